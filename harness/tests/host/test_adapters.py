"""Deliberately broken runtimes, behind the real host and the real runner."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["KCTS_BUILD"]).resolve()
CASE = "start/or-return/continues-on-resumers-thread"
ORDERED = "start/create/runs-nothing-until-resumed"
# It resumes nothing, and runs after those two.
UNHARMED = "start/start-coroutine/throws-what-completion-throws"


def run(adapter, *arguments, **environment):
    environment |= {"KCTS_SOUND_ADAPTER": str(BUILD / "adapters/libkont.so")}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "results.json")
        command = [BUILD / "kcts", "run", "--strict", "--adapter", BUILD / adapter, "--json", path]
        done = subprocess.run(
            [*command, *arguments],
            env=os.environ | environment,
            capture_output=True,
            text=True,
            check=False,
        )
        cases = json.loads(path.read_text())["cases"] if path.exists() else []
    return done, {case["id"]: case for case in cases}


class FaultyRuntimeTest(unittest.TestCase):
    def judge(self, fault, verdict, message, *arguments, case=CASE):
        done, cases = run(
            "tests/faulty.so", case, UNHARMED, "--jobs", "1", *arguments, KCTS_FAULT=fault
        )
        self.assertEqual(done.returncode, 1, done.stdout + done.stderr)
        self.assertEqual(cases[case]["verdict"], verdict)
        self.assertIn(message, cases[case]["message"])
        self.assertEqual(cases[UNHARMED]["verdict"], "pass")
        for part in (cases[case]["spec"][0], f"run {case}", cases[case]["actual"][0]["kind"]):
            self.assertIn(part, done.stdout)
        return cases[case]

    def test_without_a_fault(self):
        done, cases = run("tests/faulty.so", "start")
        self.assertEqual(done.returncode, 0)
        self.assertEqual({case["verdict"] for case in cases.values()}, {"pass", "unsupported"})
        self.assertTrue(cases[CASE]["emulated"])

    def test_wrong_order(self):
        self.judge("order", "fail", "order", case=ORDERED)

    def test_wrong_thread(self):
        self.assertEqual(
            self.judge("thread", "fail", "thread")["difference"], {"index": 2, "kind": "thread"}
        )

    def test_wrong_value(self):
        self.assertEqual(
            self.judge("value", "fail", "null")["difference"], {"index": 2, "kind": "value"}
        )

    def test_lost_resume(self):
        self.judge("lost", "fail", "Missing event")

    def test_unexpected_exception(self):
        self.judge("throws", "fail", "uncaught IllegalStateException#1")

    def test_crash(self):
        self.judge("crash", "crash", "signal")

    def test_hang(self):
        self.judge("hang", "timeout", "", "--timeout", "3")

    def test_exit_with_status_0(self):
        self.judge("exit", "crash", "status 0")

    def test_silence(self):
        self.judge("silence", "crash", "status 0")

    def test_an_adapter_that_cannot_be_used(self):
        for fault, cause in [
            ("abi", "built for ABI version 2"),
            ("name", "name must be one word"),
            ("no-core", "lacks the capability core"),
            ("null-entry", "of the table of core is NULL"),
            ("short-table", "the table of core gives its size"),
        ]:
            with self.subTest(fault):
                done, _ = run("tests/faulty.so", KCTS_FAULT=fault)
                self.assertEqual(done.returncode, 2)
                self.assertIn(cause, done.stderr)
        self.assertIn("does not load", run("catalog.json")[0].stderr)


class InertRuntimeTest(unittest.TestCase):
    def test_no_case_passes(self):
        for answer in ("zero", "null", "unit"):
            with self.subTest(answer):
                done, cases = run(
                    "tests/inert.so",
                    "--isolate",
                    "--jobs",
                    "8",
                    "--timeout",
                    "1",
                    KCTS_INERT=answer,
                )
                self.assertEqual(done.returncode, 1, done.stderr)
                failures = ("fail", "crash", "timeout")
                self.assertEqual(
                    [name for name, case in cases.items() if case["verdict"] not in failures], []
                )
