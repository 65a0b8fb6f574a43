"""kcts fuzz, on the reference and on broken copies of it."""

import os
import shlex
import subprocess
import unittest
from pathlib import Path

BUILD = Path(os.environ["KCTS_BUILD"]).resolve()
REFERENCE = BUILD / "adapters/libkont.so"
FAULTY = BUILD / "tests/faulty.so"


def kcts(*arguments, fault="", lacks=""):
    environment = os.environ | {
        "KCTS_SOUND_ADAPTER": str(REFERENCE),
        "KCTS_FAULT": fault,
        "KCTS_LACKS": lacks,
    }
    command = [BUILD / "kcts", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def fuzz(*arguments, fault="", lacks=""):
    return kcts("fuzz", *arguments, fault=fault, lacks=lacks)


class FuzzTest(unittest.TestCase):
    def test_the_reference_is_deterministic(self):
        done = fuzz("--adapter", REFERENCE, "--programs", "1500")
        self.assertEqual(done.returncode, 0)
        self.assertRegex(
            done.stdout, "^Operations used: start .* state-in\n1500 agreed, 0 differed\n$"
        )

    def test_a_flow_that_feeds_itself_is_not_too_long(self):
        program = (
            "flow-of(2);flow-on(second);"
            "on(start){emit;emit;emit;launch-in{flat-map(0,concat)};emit;emit};launch-in"
        )
        done = fuzz("--adapter", REFERENCE, "--replay", program)
        self.assertEqual((done.returncode, done.stdout), (0, "1 agreed, 0 differed\n"))

    def test_a_difference_is_shrunk_and_replays(self):
        for fault, sign in [
            ("value", "value null"),
            ("thread", "runtime"),
            ("crash", "signal"),
            ("exit", "status 0"),
            ("noise", "| noise kcts: event"),
        ]:
            with self.subTest(fault):
                done = fuzz("--adapter", FAULTY, fault=fault)
                self.assertEqual(done.returncode, 1)
                self.assertRegex(
                    done.stdout, r"Seed \d+ differs. Shrunk from \d+ operations to [12]:"
                )
                self.assertIn(sign, done.stdout)
                replay = shlex.split(done.stdout.split("replay: kcts fuzz")[1].splitlines()[0])
                self.assertIn(sign, fuzz(*replay, fault=fault).stdout)
                self.assertEqual(fuzz(*replay).returncode, 0)

    def test_a_crash_on_both_sides_is_no_agreement(self):
        self.assertEqual(
            fuzz("--adapter", FAULTY, "--against", FAULTY, fault="crash").returncode, 1
        )

    def test_a_hang_is_a_difference(self):
        program = "start(or-return,lambda,inherited){suspend(raw)}"
        done = fuzz("--adapter", FAULTY, "--timeout", "2", "--replay", program, fault="hang")
        self.assertEqual(done.returncode, 1)

    def test_bad_usage(self):
        for arguments, cause in [
            ([], "--adapter"),
            (["--adapter", "missing.so"], "No such file"),
            (["--each", "cat {}", "--allow-leaks"], "--allow-leaks is for a runtime"),
            (["--adapter", FAULTY, "--programs", "0"], "--programs"),
            (["--adapter", FAULTY, "--replay", "run;fly"], "at character 5: expected an operation"),
            (["--adapter", FAULTY, "--replay", "run"], "needs context, which"),
            (["--adapter", FAULTY, "--without", "run,fly"], "'fly' is no operation"),
            (["--adapter", FAULTY, "--without", "launch:safe"], "'launch:safe' is no operation"),
            (["--adapter", FAULTY, "--without", "start,launch,async,job"], "needs one of start"),
            (["--adapter", FAULTY, "--without", "start"], "none of start, launch, async and job"),
        ]:
            done = fuzz(*arguments)
            self.assertEqual(done.returncode, 2, arguments)
            self.assertIn(cause, done.stderr)
