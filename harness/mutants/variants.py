"""Run the corpus against the legal variants of ref/, none of which it may accuse."""

import argparse
import os
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from harness.mutants import excerpt, trial
from harness.mutants.changes import changed_functions
from harness.mutants.patches import Patch, read_patches
from harness.mutants.reach import Reach
from harness.mutants.watch import NoVerdictError

FLOOR = 169  # variants: all that there are
TIMEOUT = 10
NO_RULE = "none"
FEW = 5  # variants, which run all cases in the time that it takes to find which they need


def all_variants() -> list[Patch]:
    return read_patches("variants", "Departs")


def accusations(adapter: Path, patterns: list[str], only: list[str] | None = None) -> list[str]:
    status, cases = trial.run(adapter, patterns, TIMEOUT, only)
    failed = [f"{case['id']}: {case['message']}" for case in cases if case["outcome"] == "failed"]
    if status not in (trial.CONFORMS, trial.FAILS):
        raise NoVerdictError("no case gave a verdict")
    return failed or (["it does not load, or does not end well"] if status else [])


def blames(case: dict[str, Any], rule: str) -> bool:
    blamed = case["spec"] if case["level"] == "observed" else case["departs"]
    return bool(case["failure"]) and rule in blamed


def unnoticed(cases: list[dict[str, Any]], rule: str) -> list[str]:
    if any(blames(case, rule) for case in cases):
        return []
    if any(case["verdict"] == "inconclusive" for case in cases):
        raise NoVerdictError(f"a race of {rule} had no contest; run it on two idle cores")
    return [f"under --strict, no case says that it departs from {rule}"]


def names_rule(case: dict[str, Any], rule: str) -> bool:
    return rule in (*case["spec"], *case["observed"])


def without_the_slow(names: Iterable[str], rule: str) -> list[str]:
    """Races and sweeps take most of a run's time, so only those about the rule stay."""
    cases = map(excerpt.cases().__getitem__, names)
    return [
        case["id"] for case in cases if names_rule(case, rule) or not (case["race"] or case["plan"])
    ]


def complaints(variant: Patch, patterns: list[str], reach: Reach | None, quick: bool) -> list[str]:
    """A case that calls no changed function runs as it does on the reference, and is left out."""
    with variant.built(lean=True) as (copy, adapter):
        changed = changed_functions(copy) if reach else None
        only = reach.of_functions(changed) if reach and changed else None
        if quick:
            only = without_the_slow(only or excerpt.cases(), variant.rule)
        found = accusations(adapter, patterns, only)
        if variant.rule != NO_RULE:
            own = [name for name, case in excerpt.cases().items() if names_rule(case, variant.rule)]
            cases = trial.run(adapter, ["--strict"], TIMEOUT, own)[1] if own else []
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
    parser.add_argument(
        "--quick", action="store_true", help="only the races and sweeps of its rule"
    )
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
        all_cases = arguments.cases or len(variants) <= FEW
        reach = None if all_cases else Reach(pool, with_tests=False)
        results = pool.map(
            lambda each: complaints(each, arguments.cases, reach, arguments.quick), variants
        )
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
