"""traits.json, and triage of libkont with a fault that spoils hundreds of logs."""

import json
import subprocess
import unittest
from pathlib import Path

from harness.mutants import catalogue, trial
from harness.tests.triage.bars import causes_of

CATALOG = json.loads(Path("build/catalog.json").read_bytes())
TRAITS = json.loads(Path("build/traits.json").read_bytes())
UNTHREADED = [
    case["id"]
    for case in CATALOG["cases"]
    if case["machine"] and {"threads", "timers"}.isdisjoint(case["needs"])
]


class Traits(unittest.TestCase):
    def test_they_cover_the_catalog_and_nearly_all_that_can_be_is_recorded(self):
        inferred = {case["id"]: case["inferred"] for case in TRAITS["cases"]}
        self.assertCountEqual(inferred, [case["id"] for case in CATALOG["cases"]])
        self.assertCountEqual(TRAITS["requirements"], [r["id"] for r in CATALOG["requirements"]])
        self.assertLess(sum(inferred[case] for case in UNTHREADED), len(UNTHREADED) // 50)

    def test_a_second_record_is_the_same(self):
        command = ["build/recorded/kcts-recorder", "build/recorded/libkont.so"]
        self.assertTrue(subprocess.check_output(command) == subprocess.check_output(command))


class OneFault(unittest.TestCase):
    def test_it_is_one_cause_that_names_its_rule_and_blocks_those_that_rest_on_it(self):
        (fault,) = (
            f for f in catalogue.all_faults() if f.path.stem == "intercepted-ignores-context"
        )
        with fault.adapter() as adapter:
            trial.run(adapter, ["--patience", "3600", *UNTHREADED], trial.SANITIZED)
            first, *others = causes_of(adapter.with_suffix(".json"))
        self.assertEqual(first["rule"], "INTERCEPT-1")
        self.assertGreater(len(first["cases"]), 200)
        self.assertLessEqual(len(others), 2)
        self.assertLessEqual(sum(len(cause["cases"]) for cause in others), 10)
        self.assertEqual({rule.split("-")[0] for rule in first["breaks"]}, {"INTERCEPT"})
        self.assertIn("DISPATCH-1", first["blocks"])
