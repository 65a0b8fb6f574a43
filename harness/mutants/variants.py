"""Run the corpus against the legal variants of ref/, none of which it may accuse."""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from harness.mutants import trial
from harness.mutants.patches import Patch, read_patches

FLOOR = 146  # variants: all that there are
TIMEOUT = 10
NO_RULE = "none"


def all_variants() -> list[Patch]:
    return read_patches("variants", "Departs")


def accusations(adapter: Path, patterns: list[str]) -> list[str]:
    status, cases = trial.run(adapter, patterns, TIMEOUT)
    failed = [f"{case['id']}: {case['message']}" for case in cases if case["outcome"] == "failed"]
    if status not in (trial.CONFORMS, trial.FAILS):
        raise trial.NoVerdictError("no case gave a verdict")
    return failed or (["it does not load, or does not end well"] if status else [])


def blames(case: dict[str, Any], rule: str) -> bool:
    blamed = case["spec"] if case["level"] == "observed" else case["departs"]
    return bool(case["failure"]) and rule in blamed


def unnoticed(cases: list[dict[str, Any]], rule: str) -> list[str]:
    if any(blames(case, rule) for case in cases):
        return []
    if any(case["verdict"] == "inconclusive" for case in cases):
        raise trial.NoVerdictError(f"a race of {rule} had no contest; run it on two idle cores")
    return [f"under --strict, no case says that it departs from {rule}"]


def complaints(variant: Patch, patterns: list[str]) -> list[str]:
    with variant.adapter() as adapter:
        found = accusations(adapter, patterns)
        if variant.rule != NO_RULE:
            cases = trial.run(adapter, ["--strict", "--spec", variant.rule], TIMEOUT)[1]
            found += unnoticed(cases, variant.rule)
    return found


def shortfall(passed: int, tried: int, whole: bool) -> str | None:
    if passed < tried:
        return f"the corpus is wrong about {tried - passed}"
    return f"there must be at least {FLOOR}" if whole and tried < FLOOR else None


def main() -> None:
    parser = argparse.ArgumentParser(prog="make variants", description=__doc__)
    parser.add_argument("words", nargs="*", help="only those whose name holds one of these")
    parser.add_argument("--cases", nargs="+", default=[], metavar="PATTERN", help="only on these")
    arguments = parser.parse_args()
    variants = [
        variant
        for variant in all_variants()
        if any(word in variant.path.stem for word in arguments.words or [""])
    ]
    if not variants:
        raise ValueError("no variant is selected")
    passed = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = pool.map(lambda variant: complaints(variant, arguments.cases), variants)
        for variant, found in zip(variants, results, strict=True):
            passed += not found
            heading = f"{'WRONG' if found else 'fair ':6} {variant.rule:15} {variant.path.stem}"
            print(heading, *found, sep="\n    ", flush=True)
    print(f"The corpus is fair to {passed} of {len(variants)} legal variants")
    if reason := shortfall(passed, len(variants), whole=not arguments.words):
        raise ValueError(reason)


if __name__ == "__main__":
    try:
        main()
    except (ValueError, OSError) as error:
        sys.exit(f"variants: {error}")
