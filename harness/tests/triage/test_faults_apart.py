"""Triage on libkont with three catalogued faults at once."""

import hashlib
import json
import subprocess
import unittest
from collections import Counter
from itertools import combinations
from pathlib import Path

from harness.mutants import catalogue, trial
from harness.mutants.workshop import copy_of_reference

SEEDS = range(1, 6)
# Races fail now and then, so no one fault accounts for them. A case that waits for a timer may
# time out on a busy machine.
CASES = [
    case["id"]
    for case in json.loads(Path("build/catalog.json").read_bytes())["cases"]
    if case["machine"] and not case["race"] and "timers" not in case["needs"]
]


def shuffled(seed):
    faults = [fault for fault in catalogue.all_faults() if not catalogue.is_race(fault)]
    return sorted(faults, key=lambda f: hashlib.sha256(f"{seed} {f.path.name}".encode()).digest())


def causes_with(faults):
    with copy_of_reference() as copy:
        for fault in faults:
            fault.apply(copy)
        adapter = copy.adapter()
        trial.run(adapter, ["--strict", "--jobs", "6", *CASES], trial.PATIENT)
        command = [trial.KCTS, "triage", adapter.with_suffix(".json"), "--json", "-"]
        return [cause["cases"] for cause in json.loads(subprocess.check_output(command))["causes"]]


def three_faults(seed):
    """The first three that fit together, and of which each fails a case that the others pass."""
    failing = {}
    for newest in shuffled(seed):
        failing[newest] = {case for cause in causes_with([newest]) for case in cause}
        for pair in combinations(list(failing)[:-1], 2):
            faults = [*pair, newest]
            times = Counter(case for fault in faults for case in failing[fault])
            owner = {case: f.path.stem for f in faults for case in failing[f] if times[case] == 1}
            try:
                if len(set(owner.values())) == len(faults):
                    return owner, causes_with(faults)
            except (ValueError, subprocess.CalledProcessError):
                continue
    raise AssertionError("no three faults fit together")


class FaultsApart(unittest.TestCase):
    def test_each_fault_leads_a_cause_and_few_cases_are_filed_under_another(self):
        for seed in SEEDS:
            owner, causes = three_faults(seed)
            with self.subTest(seed=seed, faults=sorted(set(owner.values()))):
                tallies = [
                    Counter(owner[case] for case in each if case in owner) for each in causes
                ]
                leaders = [tally.most_common(1)[0] for tally in tallies if tally]
                self.assertEqual({name for name, _ in leaders}, set(owner.values()))
                # Two faults can spoil cases of one requirement in one way, so a stray may remain.
                filed = sum(tally.total() for tally in tallies)
                strays = filed - sum(count for _, count in leaders)
                self.assertLessEqual(strays, max(1, filed // 20), tallies)
