"""kcts fuzz --each, on a fake compiler with planted faults."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

KCTS = Path(os.environ["KCTS_BUILD"]).resolve() / "kcts"
FAKE = shlex.quote(str(KCTS.with_name("tests") / "fake-kotlin"))
ONE_STEP = ["--each", f"{FAKE} both {{}}"]
TWO_STEPS = ["--compile", f"{FAKE} compile {{}}", "--each", f"{FAKE} run {{}}"]

# What the fake looks for in a program's text, and the least program that has it.
TAILREC = "tailrec suspend"
LEAST_TAILREC = "type:int point:later callee:tailrec start:lambda"
OBJECT = r"companion object \{ suspend"
LEAST_OBJECT = "type:int point:later callee:companion start:lambda"


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="it's $a b")))
        self.scratch = self.folder / "scratch"
        self.scratch.mkdir()
        self.sources = self.folder / "sources"

    def fuzz(self, *arguments, faults=None, kcts=KCTS):
        self.sources.write_text("")
        environment = os.environ | {
            **{f"FAULT_{name}": pattern for name, pattern in (faults or {}).items()},
            "SOURCES": str(self.sources),
            "TMPDIR": str(self.scratch),
        }
        done = subprocess.run(
            [kcts, "fuzz", *arguments], env=environment, capture_output=True, text=True, check=False
        )
        self.assertEqual(list(self.scratch.iterdir()), [])
        return done

    def compiled(self):
        return self.sources.read_text().split("\f")[:-1]

    def recipes(self):
        """Those of the first batch after the test of the support."""
        return re.findall(r"(?m)^// (.*)", self.compiled()[1])

    def count(self, word):
        count = sum(word in recipe.split() for recipe in self.recipes())
        self.assertGreater(count, 0)
        return count


class Programs(Case):
    def test_a_sound_compiler_gets_few_calls(self):
        for commands in (ONE_STEP, TWO_STEPS):
            done = self.fuzz(*commands)
            self.assertEqual(done.stdout, "1000 agreed, 0 differed, 0 rejected\n")
            self.assertEqual(done.returncode, 0)
            self.assertEqual(len(self.compiled()), 3)

    def test_a_seed_means_one_program(self):
        self.fuzz(*ONE_STEP, "--programs", "60")
        first = self.recipes()
        self.fuzz(*ONE_STEP, "--seed", "41", "--programs", "20")
        self.assertEqual(self.recipes(), first[40:])
        self.assertGreater(len(set(first)), 55)

    def test_without(self):
        self.fuzz(*ONE_STEP, "--without", "block, type:*value*", "--without", "point:later")
        self.assertNotRegex("\n".join(self.recipes()), r"block:|type:\S*value|point:later")
        self.assertGreater(self.count("point:safe"), 20)

    def test_it_needs_no_file_but_itself(self):
        alone = shutil.copy(KCTS, self.folder)
        self.assertEqual(self.fuzz(*ONE_STEP, "--programs", "5", kcts=alone).returncode, 0)


class Differences(Case):
    def test_the_first_is_shrunk_and_replays(self):
        point = r"later<Double>\(1\.5\)"
        faults = {"value": f"{TAILREC}.*{point}|{point}.*{TAILREC}"}
        done = self.fuzz(*TWO_STEPS, "--without", "type:[!d]*", faults=faults)
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, r"^Seed \d+ prints something else. Shrunk to:\n")
        self.assertRegex(done.stdout, r"\n\d+ agreed, 1 differed, 0 rejected\n$")
        self.assertIn(
            "  Without `suspend` it prints:\n    note 1\n    Success(1)\n"
            "  It prints:\n    note 1\n    Success(2)\n  replay:",
            done.stdout,
        )
        shown = re.sub(r"(?m)^    ", "", done.stdout.split("\n\n")[1]) + "\n"
        self.assertEqual(shown, self.compiled()[-1])
        replay = shlex.split(done.stdout.split("replay: kcts fuzz")[1].splitlines()[0])
        self.assertEqual(replay[-1], LEAST_TAILREC.replace("type:int", "type:double"))
        self.assertEqual(self.fuzz(*replay, faults=faults).returncode, 1)
        self.assertEqual(self.fuzz(*replay).returncode, 0)

    def test_each_distinct_one_is_shown_once(self):
        faults = {"value": TAILREC, "cast": OBJECT}
        done = self.fuzz(*ONE_STEP, "--keep-going", "--programs", "500", faults=faults)
        self.assertEqual(done.stdout.count("Shrunk to"), 2)
        for word, row in [
            ("callee:tailrec", f"prints something else: {LEAST_TAILREC}"),
            ("callee:companion", f"throws java.lang.ClassCastException: {LEAST_OBJECT}"),
        ]:
            self.assertRegex(done.stdout, rf"\n +{self.count(word)} +\d+  {row}\n")
        self.assertLess(len(self.compiled()), 20)

    def test_each_way_is_compared(self):
        for fault, sign in [
            ("swallow", "if (++notes == 1) c.resumeWithException"),
            ("at_once", "Either twin may be the wrong one."),
            ("lost", "The program never completes"),
            ("plain", "The twin without `suspend` goes wrong"),
            ("batch_only", "This program alone does not show the difference."),
            ("skip", "The program exits early"),
        ]:
            with self.subTest(fault):
                done = self.fuzz(*ONE_STEP, "--replay", LEAST_TAILREC, faults={fault: "tailrec"})
                self.assertEqual(done.returncode, 1)
                self.assertIn(sign, done.stdout)

    def test_a_program_that_ends_its_batch_is_blamed_alone(self):
        for commands, fault, symptom in [
            (ONE_STEP, "crash", "crashes"),
            (ONE_STEP, "exit", "exits early"),
            (ONE_STEP, "status", "crashes"),
            (ONE_STEP, "verify", "does not load"),
            (TWO_STEPS, "verify", "does not load"),
            (TWO_STEPS, "misleading_verify", "does not load"),
            (ONE_STEP, "compiler_crash", "crashes the compiler"),
            (TWO_STEPS, "compiler_crash", "crashes the compiler"),
        ]:
            with self.subTest(fault):
                short = "operand,statement,tail,block,type:[!i]*,callee:[!fmt]*,start:[!l]*"
                options = ["--keep-going", "--programs", "16", "--without", short]
                done = self.fuzz(*commands, *options, faults={fault: TAILREC})
                count = self.count("callee:tailrec")
                self.assertEqual(done.returncode, 1)
                self.assertIn(f"  {symptom}: {LEAST_TAILREC}\n", done.stdout)
                self.assertIn(f"\n{16 - count} agreed, {count} differed, 0 rejected\n", done.stdout)

    def test_a_twin_that_does_not_load_without_suspend_is_named(self):
        done = self.fuzz(*TWO_STEPS, "--replay", LEAST_TAILREC, faults={"verify": "tailrec fun"})
        self.assertIn("The twin without `suspend` goes wrong", done.stdout)

    def test_a_hang_leaves_no_process(self):
        options = ["--replay", LEAST_TAILREC, "--timeout", "1"]
        done = self.fuzz(*ONE_STEP, *options, faults={"hang": TAILREC})
        self.assertIn("The program hangs", done.stdout)
        self.assertFalse(Path("/proc", Path(f"{self.sources}.pid").read_text()).exists())

    def test_a_crash_that_no_program_repeats_alone_is_not_green(self):
        done = self.fuzz(*ONE_STEP, "--programs", "3", faults={"crash_in_company": "."})
        self.assertEqual(done.returncode, 2)
        self.assertIn("A batch failed, but not when it was run again in parts", done.stdout)
        self.assertIn("| out of memory", done.stdout)


class Refusals(Case):
    def test_a_refusal_is_counted_and_loses_no_other_program(self):
        for commands, fault, reason, calls in [
            (ONE_STEP, "refuse_by_line", "no support for f_NsN", 3),
            (TWO_STEPS, "refuse", "not yet supported", 30),
        ]:
            with self.subTest(fault):
                options = ["--programs", "100", "--allow-rejected"]
                done = self.fuzz(*commands, *options, faults={fault: TAILREC})
                count = self.count("callee:tailrec")
                self.assertEqual(done.returncode, 0)
                self.assertIn(f"\n{100 - count} agreed, 0 differed, {count} rejected", done.stdout)
                self.assertRegex(done.stdout, rf"\n +{count} +\d+  {reason}")
                self.assertRegex(done.stdout, "Only in rejected programs: .*callee:tailrec")
                self.assertLessEqual(len(self.compiled()), calls)

    def test_only_a_refusal_can_be_allowed(self):
        """All programs but the first fail to compile."""
        self.fuzz(*ONE_STEP, "--programs", "6")
        others = "|".join(f"^{recipe}" for recipe in self.recipes()[1:])
        for commands in (ONE_STEP, TWO_STEPS):
            for fault, options, status, sign in [
                ("refuse", [], 1, "a rejection fails the run"),
                ("refuse", ["--allow-rejected"], 0, "1 agreed, 0 differed, 5 rejected"),
                ("compiler_crash", ["--allow-rejected"], 1, "crashes the compiler"),
                ("compiler_killed", ["--allow-rejected"], 2, "was killed from outside"),
                ("full_disk", ["--allow-rejected"], 2, "met a full disk"),
                ("killed", [], 2, "the command of --each was killed from outside"),
            ]:
                with self.subTest(fault):
                    done = self.fuzz(*commands, "--programs", "6", *options, faults={fault: others})
                    self.assertEqual(done.returncode, status)
                    self.assertIn(sign, done.stdout + done.stderr)

    def test_common_refusals_cost_little_more_than_a_call_each(self):
        self.fuzz(*ONE_STEP, "--programs", "50", faults={"refuse": "operand:|statement:"})
        self.assertLess(len(self.compiled()), 75)

    def test_a_run_that_compared_nothing_is_not_green(self):
        for arguments, faults, cause in [
            (ONE_STEP, {"refuse": "."}, "the plainest program is rejected: not yet supported"),
            (ONE_STEP, {"value": "."}, "the plainest program prints something else"),
            (["--each", "true {}"], {}, "the plainest program exits early"),
            (
                [*ONE_STEP, "--programs", "4", "--without", "type:int", "--allow-rejected"],
                {"refuse": "^type:[^i]"},
                "Nothing was compared",
            ),
            (["--each", "./absent {}"], {}, "cannot run the command of --each"),
            (["--compile", "./absent {}", "--each", "true"], {}, "the command of --compile"),
        ]:
            with self.subTest(cause):
                done = self.fuzz(*arguments, faults=faults)
                self.assertEqual(done.returncode, 2)
                self.assertIn(cause, done.stdout + done.stderr)

    def test_bad_usage(self):
        for arguments, cause in [
            ([*ONE_STEP, "--adapter", "a.so"], "takes no --adapter, --driver or --against"),
            ([*ONE_STEP, "--against", "a.so"], "takes no --adapter, --driver or --against"),
            (["--compile", "c {}"], "--compile needs --each"),
            (["--adapter", "a.so", "--allow-rejected"], "so they need --each"),
            (["--adapter", "a.so", "--known-failures", "a"], "so they need --each"),
            ([*ONE_STEP, "--known-failures", "absent.txt"], "absent.txt"),
            ([*ONE_STEP, "--known-failures", "a", "--replay", "b"], "takes no --known-failures"),
            (["--each", "run"], "--each needs {}"),
            (["--compile", "c", "--each", "run {}"], "--compile needs {}"),
            ([*ONE_STEP, "--without", "launch"], "'launch' names no kind of shape"),
            ([*ONE_STEP, "--without", "point"], "a program needs a point"),
            ([*ONE_STEP, "--replay", ""], "starts with a type"),
            ([*ONE_STEP, "--replay", "type:int point:soon"], "'point:soon' is no shape"),
            ([*ONE_STEP, "--replay", "type:int point:later tail:call start:lambda"], "must fit"),
            ([*ONE_STEP, "--replay", "type:int" + " point:later" * 9], "at most 8 shapes"),
        ]:
            with self.subTest(cause):
                done = self.fuzz(*arguments)
                self.assertEqual(done.returncode, 2)
                self.assertIn(cause, done.stderr)
                self.assertEqual(self.compiled(), [])
