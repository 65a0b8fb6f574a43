"""Run the corpus against the legal variants of ref/, none of which it may accuse."""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from harness.mutants import trial
from harness.mutants.patches import Patch, read_patches

FLOOR = 50
TIMEOUT = 10
NO_RULE = "none"


def all_variants() -> list[Patch]:
    return read_patches("variants", "Departs")


def accusations(adapter: Path, patterns: list[str]) -> list[str]:
    status, cases = trial.run(adapter, patterns, TIMEOUT)
    failed = [f"{case['id']}: {case['message']}" for case in cases if case["outcome"] == "failed"]
    return failed or ([f"the run ended with status {status}"] if status else [])


def blames(case: dict[str, Any], rule: str) -> bool:
    blamed = case["spec"] if case["level"] == "observed" else case["departs"]
    return bool(case["failure"]) and rule in blamed


def complaints(variant: Patch, patterns: list[str]) -> list[str]:
    with variant.adapter() as adapter:
        found = accusations(adapter, patterns)
        if variant.rule != NO_RULE:
            cases = trial.run(adapter, ["--strict", "--spec", variant.rule], TIMEOUT)[1]
            if not any(blames(case, variant.rule) for case in cases):
                found.append(f"under --strict, no case says that it departs from {variant.rule}")
    return found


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
    if not arguments.words and len(variants) < FLOOR:
        raise ValueError(f"there must be at least {FLOOR}")
    sys.exit(passed < len(variants))


if __name__ == "__main__":
    try:
        main()
    except (ValueError, OSError) as error:
        sys.exit(f"variants: {error}")
