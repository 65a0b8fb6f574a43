"""traits.json, and triage of libkont with a fault that spoils logs in many topics."""

import json
import subprocess
import unittest
from pathlib import Path

from harness.mutants import catalogue, trial
from harness.tests.triage.bars import alone, causes_of

CATALOG = json.loads(Path("build/catalog.json").read_bytes())
TRAITS = json.loads(Path("build/traits.json").read_bytes())
FAULTS = {fault.path.stem: fault for fault in catalogue.all_faults()}
UNTHREADED = [
    case["id"]
    for case in CATALOG["cases"]
    if case["machine"] and {"threads", "timers"}.isdisjoint(case["needs"])
]


class Traits(unittest.TestCase):
    def test_they_cover_the_catalog_and_nearly_all_that_can_be_is_recorded(self):
        inferred = {case["id"]: case["inferred"] for case in TRAITS["cases"]}
        self.assertCountEqual(inferred, [c["id"] for c in CATALOG["cases"] if not c["plan"]])
        self.assertCountEqual(TRAITS["requirements"], [r["id"] for r in CATALOG["requirements"]])
        self.assertLess(sum(inferred.get(case, 0) for case in UNTHREADED), len(UNTHREADED) // 50)

    def test_a_second_record_is_the_same(self):
        command = ["build/recorded/kcts-recorder", "build/recorded/libkont.so"]
        self.assertTrue(subprocess.check_output(command) == subprocess.check_output(command))


class OneFault(unittest.TestCase):
    def causes(self, name):
        with FAULTS[name].adapter() as adapter:
            trial.run(adapter, ["--patience", "3600", *UNTHREADED], trial.SANITIZED)
            return causes_of(adapter.with_suffix(".json"))

    def test_failures_that_share_only_a_call_within_another_are_one_cause(self):
        (cause,) = self.causes("completion-waits-for-start")
        self.assertEqual(cause["rule"], "FRAME-3")
        self.assertGreater(len({case.split("/")[0] for case in cause["cases"]}), 3)

    def test_races_that_are_preempted_in_the_same_functions_are_one_cause(self):
        cases = [*UNTHREADED, "job/race/*", "race/timeout/*", "race/jobs/*"]
        (cause,) = alone(FAULTS["race-timeout-against-completion"], cases)
        self.assertGreater(len(cause["breaks"] + cause["blocks"]), 3)

    def test_it_is_one_cause_that_names_its_rule_and_blocks_those_that_rest_on_it(self):
        first, *others = self.causes("intercepted-ignores-context")
        self.assertEqual(first["rule"], "INTERCEPT-1")
        self.assertGreater(len(first["cases"]), 200)
        self.assertLessEqual(len(others), 2)
        self.assertLessEqual(sum(len(cause["cases"]) for cause in others), 10)
        self.assertEqual({rule.split("-")[0] for rule in first["breaks"]}, {"INTERCEPT"})
        self.assertIn("DISPATCH-1", first["blocks"])
