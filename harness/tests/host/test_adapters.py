"""Deliberately broken runtimes, behind the real host and the real runner."""

import unittest

from support import run

CASE = "start/or-return/continues-on-resumers-thread"
ORDERED = "start/create/runs-nothing-until-resumed"
# It resumes nothing, and runs after those two.
UNHARMED = "start/start-coroutine/throws-what-completion-throws"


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

    def test_exit_with_status_0(self):
        self.judge("exit", "crash", "status 0")

    def test_silence(self):
        self.judge("silence", "crash", "status 0")

    def test_an_adapter_that_cannot_be_used(self):
        for fault, cause in [
            ("abi", "built for ABI version 2"),
            ("name", "name must be one word"),
            ("no-core", "lacks the capability core"),
            ("no-size", "the table of core gives its size as 0"),
            ("release", "gives its release as 1"),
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
                # A few cases wait for a block that never runs.
                options = ("--isolate", "--jobs", "8", "--timeout", "5")
                done, cases = run("tests/inert.so", *options, KCTS_INERT=answer)
                self.assertEqual(done.returncode, 1, done.stderr)
                failed = ("fail", "timeout")
                self.assertEqual([key for key in cases if cases[key]["verdict"] not in failed], [])
