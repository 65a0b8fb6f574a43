"""kcts fuzz, on a runtime that is incomplete, or wrong in several ways."""

import re
import shlex
import unittest
from pathlib import Path

from test_command import BUILD, fuzz

PARTIAL = BUILD / "tests/fuzz-partial.so"
HARNESS = Path(__file__).resolve().parents[2]
RUNS = 32  # No table has more entries.


def partial(*arguments, lacks="", fault=""):
    return fuzz("--adapter", PARTIAL, *arguments, lacks=lacks, fault=fault)


def used(done):
    return re.search(r"(?m)^Operations used:(.*)", done.stdout)[1].split()


def tables():
    """The entries of each capability but `core`, in order."""
    text = "".join(path.read_text() for path in sorted(HARNESS.glob("include/kcts/adapter_*.h")))
    found = re.findall(r"/\* Capability `([\w-]+)`.*?typedef struct(.*?)\n}", text, re.S)
    return {name: re.findall(r"\(\*(\w+)\)\(", members) for name, members in found}


def fuzzed_tables():
    language = (HARNESS / "fuzz/language.c").read_text()
    return {name: each for name, each in tables().items() if re.search(rf'[" ]{name}\.', language)}


class Incomplete(unittest.TestCase):
    def test_jobs_are_tested_with_no_other_capability(self):
        lacks = " ".join(tables().keys() - {"jobs"})
        done = partial("--programs", "300", lacks=lacks)
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertLessEqual({"job", "cancel", "complete", "join", "states"}, set(used(done)))
        self.assertRegex(done.stdout, r"(?m)^Not used:.* launch ")
        done = partial(lacks=lacks, fault="cancel")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, r"--replay '.*job\(plain")

    def test_a_capability_takes_only_the_operations_that_call_it(self):
        for lacks, gone in [
            ("builders", "launch async scope with-context"),
            ("delay", "advance delay timeout on-timeout timed share-in:lingering"),
            ("mutex", "mutex lock with-lock try-lock unlock"),
            ("state-flows", "state-flow compare-and-set"),
            ("deferred", "job:deferred await"),
        ]:
            done = partial("--programs", "150", lacks=lacks)
            self.assertIn(f"Left out, as partial lacks {lacks}: {gone}\n", done.stdout)
            self.assertEqual(set(gone.split()) & set(used(done)), set())
            self.assertIn("\n150 agreed, 0 differed\n", done.stdout)

    def test_any_capability_may_be_missing(self):
        for name in fuzzed_tables():
            with self.subTest(name):
                done = partial("--programs", "100", lacks=name)
                self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_any_entry_may_be_absent(self):
        """A few at a time, from tables that are far apart."""
        entries = [
            f"{name}.{position}"
            for name, table in fuzzed_tables().items()
            for position in range(len(table))
        ]
        for first in range(RUNS):
            lacks = " ".join(entries[first::RUNS])
            with self.subTest(lacks):
                done = partial("--programs", "60", lacks=lacks)
                self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_an_absent_entry_is_named_and_is_no_agreement(self):
        lacks = f"jobs.{tables()['jobs'].index('join')}"
        done = partial("--programs", "500", lacks=lacks)
        self.assertIn("Left out, as partial lacks jobs.join: join\n", done.stdout)
        self.assertNotIn("join", used(done))
        self.assertIn("\n500 agreed, 0 differed\n", done.stdout)
        program = "job(plain,own-job);start(or-return,lambda,inherited){join(0)}"
        for side in "--adapter", "--against":
            done = fuzz(side, PARTIAL, "--replay", program, lacks=lacks)
            self.assertEqual(done.returncode, 2)
            self.assertIn("needs jobs.join, which partial lacks", done.stderr)

    def test_an_operation_with_nothing_to_act_on_is_not_used(self):
        done = partial(
            "--programs",
            "300",
            "--without",
            "launch,async",
            "--without",
            "job,launch-in,share-in,state-in",
        )
        self.assertIn("resume", used(done))
        self.assertEqual({"job", "cancel", "join", "await"} & set(used(done)), set())


class SeveralFaults(unittest.TestCase):
    def test_each_difference_is_shown_once_and_every_program_is_counted(self):
        fault = "yield start"
        done = partial("--keep-going", "--programs", "200", fault=fault)
        self.assertEqual(done.returncode, 1)
        self.assertNotRegex(done.stdout, r"\b(fails?|failure|fault)\b")
        groups = re.findall(r"(?m)^ +(\d+) +(\d+)  (partial .*)", done.stdout)
        self.assertEqual(len({line for _, _, line in groups}), len(groups))
        self.assertCountEqual(
            [seed for _, seed, _ in groups], re.findall(r"Seed (\d+) differs", done.stdout)
        )
        differed = sum(int(count) for count, _, _ in groups)
        self.assertGreater(differed, 2 * len(groups))
        self.assertIn(f"\n{200 - differed} agreed, {differed} differed\n", done.stdout)

        replays = [shlex.split(each) for each in re.findall("replay: kcts fuzz(.*)", done.stdout)]
        for replay in replays:
            self.assertEqual(fuzz(*replay, fault=fault).returncode, 1)
        causes = {(("yield" in each[-1]), ("start-job" in each[-1])) for each in replays}
        self.assertEqual(causes, {(True, False), (False, True)})

    def test_a_process_that_is_killed_from_outside_is_no_difference(self):
        done = partial("--keep-going", fault="start killed")
        self.assertEqual(done.returncode, 2)
        self.assertIn("the process of partial was killed from outside", done.stderr)
        self.assertNotIn("differ", done.stdout)

    def test_faults_in_locks_channels_and_flows_are_found_and_shrunk(self):
        for fault, sign in ("owner", "unlock("), ("overflow", ",drop-"), ("take", "take("):
            with self.subTest(fault):
                done = partial("--programs", "500", fault=fault)
                self.assertEqual(done.returncode, 1)
                self.assertRegex(done.stdout, r"operations to [2-8]:")
                self.assertIn(sign, done.stdout.partition("--replay")[2])

    def test_leaving_out_an_operation_uncovers_the_next_difference(self):
        fault = "yield start"
        self.assertIn("start-job(0)", partial("--without", "yield", fault=fault).stdout)
        done = partial("--without", "yield,start-job", "--programs", "300", fault=fault)
        self.assertEqual(done.returncode, 0)
