"""Hold the sweeps alone to the mutants of libkont's channels, locks and hot flows.

A mutant counts if it changes a result on one thread: if a sweep, another case without threads or
real time, or the fuzzer tells it from the reference.
"""

import argparse
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from harness.mutants import catalogue, mechanical, trial
from harness.mutants.generate import Mutant
from harness.mutants.workshop import copy_of_reference

FILES = (
    "ref/src/channels/*",
    "ref/src/sync/*",
    "ref/src/flows/shared.[ch]",
    "ref/src/flows/state.c",
    "ref/src/flows/subscription.c",
)
FLOOR = 90  # percent
PROGRAMS = 2000  # that the fuzzer runs on a mutant which no case kills
UNSEQUENTIAL = {"threads", "timers", "destructors"}


class Cases(NamedTuple):
    sweeps: list[str]
    others: list[str]


def sequential_cases() -> Cases:
    catalog = json.loads(Path("build/catalog.json").read_bytes())
    cases = [
        case
        for case in catalog["cases"]
        if case["machine"] and UNSEQUENTIAL.isdisjoint(case["needs"])
    ]
    return Cases(
        sweeps=[case["id"] for case in cases if case["plan"]],
        others=[case["id"] for case in cases if not case["plan"]],
    )


def killer_of(mutant: Mutant, cases: Cases) -> str | None:
    """`sweeps`, `the fuzzer`, or another case's id."""
    with copy_of_reference(lean=True) as copy:
        (copy.root / mutant.file).write_text(mutant.source)
        try:
            adapter = copy.adapter()
        except subprocess.CalledProcessError:
            return None
        if trial.first_failure(adapter, cases.sweeps, trial.PATIENT):
            return "sweeps"
        if kill := trial.first_failure(adapter, cases.others, trial.PATIENT):
            return kill.case or "the exit of another case"
        return "the fuzzer" if catalogue.fuzz(adapter, PROGRAMS) else None


def main() -> None:
    parser = argparse.ArgumentParser(prog="make mutants-sweeps", description=__doc__)
    parser.add_argument("words", nargs="*", help="only those whose name holds one of these")
    words = parser.parse_args().words
    mutants = [
        mutant
        for mutant in mechanical.all_mutants()[0]
        if any(fnmatch(mutant.file, pattern) for pattern in FILES)
        and any(word in mutant.name for word in words or [""])
    ]
    cases = sequential_cases()
    with copy_of_reference(lean=True) as copy:
        if trial.first_failure(copy.adapter(), cases.sweeps, trial.LONG):
            raise ValueError("the unchanged reference fails")
    killers = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = pool.map(lambda mutant: killer_of(mutant, cases), mutants)
        for mutant, killer in zip(mutants, found, strict=True):
            killers += [killer] if killer else []
            if killer and killer != "sweeps":
                print(f"missed  {mutant.name}\n        killed by {killer}", flush=True)
    if not killers:
        raise ValueError("no selected mutant changes a sequential result")
    share = killers.count("sweeps") / len(killers)
    print(
        f"Of {len(mutants)} mutants, {len(killers)} change a sequential result."
        f" The sweeps kill {killers.count('sweeps')} of those, {share:.1%}"
    )
    if 100 * share < FLOOR and not words:
        raise ValueError(f"the sweeps must kill {FLOOR}%")


if __name__ == "__main__":
    try:
        main()
    except (ValueError, OSError) as error:
        sys.exit(f"mutants: {error}")
