"""What counts as a kill or as an accusation, given each way in which the runner can end."""

import json
import os
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from harness.mutants import catalogue, excerpt, trial, variants, watch
from harness.mutants.trial import Kill
from harness.mutants.watch import NoVerdictError


def case(verdict, outcome, failure=None):
    return {
        "id": "a/b",
        "verdict": verdict,
        "outcome": outcome,
        "failure": failure,
        "message": "why",
        "level": "observed",
        "spec": ["A-1"],
    }


PASSED = case("pass", "passed")
CRASHED = case("crash", "failed", "crash")
INCONCLUSIVE = case("inconclusive", "skipped")


class TrialTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.adapter = self.folder / "adapter.so"
        self.stand_in("HOST", "exit 0")

    def script(self, name, text):
        path = self.folder / name
        path.write_text(f"#!/bin/sh\ncd '{self.folder}'\n{text}\n")
        path.chmod(0o755)
        return path

    def stand_in(self, name, text):
        self.enterContext(mock.patch.object(trial, name, str(self.script(name, text))))

    def ends(self, status, complete, *cases):
        results = json.dumps({"complete": complete, "cases": cases})
        self.stand_in("KCTS", f"echo '{results}' >adapter.json; exit {status}")

    def failures(self):
        return trial.failures(self.adapter, [], trial.PATIENT)

    def test_a_failure_counts_even_if_the_run_ends_early(self):
        for status, complete in (1, True), (2, False):
            self.ends(status, complete, PASSED, CRASHED)
            self.assertEqual(self.failures(), [Kill("crash", "a/b")])
            self.assertEqual(variants.accusations(self.adapter, []), ["a/b: why"])

    def test_an_adapter_that_is_refused_is_killed(self):
        self.ends(2, False)
        self.assertEqual(self.failures(), [Kill("crash", None)])
        self.assertTrue(variants.accusations(self.adapter, []))

    def test_an_inconclusive_race_neither_kills_nor_accuses_nor_acquits(self):
        self.ends(0, True, PASSED, INCONCLUSIVE)
        self.assertEqual(self.failures() + variants.accusations(self.adapter, []), [])
        self.ends(2, True, INCONCLUSIVE)
        self.assertEqual(self.failures(), [])
        self.assertRaises(NoVerdictError, variants.accusations, self.adapter, [])
        self.assertRaises(NoVerdictError, variants.unnoticed, [PASSED, INCONCLUSIVE], "A-1")
        self.assertTrue(variants.unnoticed([PASSED], "A-1"))
        self.assertEqual(variants.unnoticed([INCONCLUSIVE, CRASHED], "A-1"), [])

    def test_a_spoiled_run_is_no_verdict(self):
        self.ends(2, False, PASSED)
        self.assertRaises(NoVerdictError, self.failures)
        for text in "exit 2", "kill -KILL $$":
            self.stand_in("KCTS", text)
            self.assertRaises(NoVerdictError, self.failures)
            self.assertRaises(NoVerdictError, catalogue.fuzz, self.adapter, 1)
        self.ends(2, False)
        self.stand_in("HOST", "kill -KILL $$")
        self.assertRaises(NoVerdictError, self.failures)

    def test_a_run_that_is_spoiled_once_is_made_again(self):
        self.stand_in("KCTS", "test -e tried && exit 0; touch tried; exit 2")
        self.assertEqual(self.failures(), [])

    def test_an_own_test_kills_only_if_it_fails_twice(self):
        for text, fails in [
            ('test "$CK_RUN_CASE" = api', False),
            ("test -e tried && exit 0; touch tried; exit 1", False),
            ("exit 1", True),
        ]:
            self.assertEqual(trial.own_test_fails(self.script("t", text), "api", 9), fails)

    def test_a_sanitizer_kills_only_by_the_hosts_own_failure(self):
        self.script("kcts-host", "echo kcts: begin a/b; exit 1")
        kill = trial.first_report(str(self.folder), self.adapter, [], 9)
        self.assertEqual(kill, Kill("sanitizer", "a/b"))
        self.script("kcts-host", "kill -KILL $$")
        with self.assertRaises(NoVerdictError):
            trial.first_report(str(self.folder), self.adapter, [], 9)

    def test_the_log_of_a_host_is_judged_by_the_runner(self):
        build = Path(os.environ["KCTS_BUILD"]).resolve()
        self.enterContext(mock.patch.object(excerpt, "BUILD", build))
        self.enterContext(mock.patch.multiple(trial, KCTS=str(build / "kcts"), CONFINED=[]))
        name = next(iter(excerpt.cases()))
        host = f"'{build}/kcts-host' '{build}/adapters/libkont.so'"
        for rest, kill in [
            ("", None),
            ("| grep -v 'kcts: event'", Kill("log", name)),
            ("| grep -v 'kcts: end'; kill -SEGV $$", Kill("crash", name)),
            ("; exit 1", Kill("crash", None)),
        ]:
            self.stand_in("HOST", f"{host} $2 {rest}")
            self.assertEqual(trial.first_failure(self.adapter, [name], 9), kill)


class WatchTest(unittest.TestCase):
    def test_a_program_hangs_if_it_or_its_child_sleeps_or_spins(self):
        for text in "sleep 99", "while :; do :; done", "(while :; do :; done) & wait":
            self.assertIsNone(watch.run(["sh", "-c", text], 0.1).status)

    def test_to_wait_for_a_core_is_no_hang(self):
        with mock.patch.object(watch, "look_at", return_value=(0.0, False)):
            self.assertEqual(watch.run(["sleep", "0.3"], 0.01).status, 0)
