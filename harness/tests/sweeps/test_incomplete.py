"""Sweeps on runtimes that lack an entry, crash or hang, and on damaged output."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import HOST, KCTS, REFERENCE, altering, faults_of, run, run_altered, run_one

SWEEP = "sweep/sync/semaphore"


class Runtimes(unittest.TestCase):
    def test_an_absent_entry_is_left_out(self):
        done, case = run_altered(SWEEP, "semaphore.with_permit", "absent")
        self.assertEqual((done.returncode, case["verdict"]), (0, "pass"))
        self.assertEqual(case["sweep"]["left_out"], ["with-permit"])
        self.assertIn("did without semaphore.with_permit", done.stdout)
        self.assertIn("SYNC-4", case["spec"])
        self.assertNotIn("SYNC-8", case["spec"])

    def test_an_absent_entry_takes_only_its_own_operation_out_of_the_pairs(self):
        _, case = run_altered(f"{SWEEP}-before-the-waiter-runs", "semaphore.try_acquire", "absent")
        self.assertEqual((case["verdict"], case["sweep"]["left_out"]), ("pass", ["try-acquire"]))

    def test_a_line_that_rests_on_an_absent_entry_is_left_out(self):
        for sweep, entry, operation in (
            ("sweep/race/buffered", "channels.cancel", "cancel"),
            ("sweep/job/producer", "jobs.supervisor_new", "supervisor"),
        ):
            _, case = run_altered(sweep, entry, "absent")
            self.assertEqual((case["failure"], case["sweep"]["left_out"]), (None, [operation]))

    def test_a_baseline_and_junit_show_what_is_left_out(self):
        with tempfile.TemporaryDirectory() as folder:
            before, junit = f"{folder}/before.json", Path(folder, "junit.xml")
            subprocess.run([KCTS, "run", SWEEP, "--json", before], capture_output=True, check=True)
            options = ["--baseline", before, "--junit", junit]
            _, case = run_altered(SWEEP, "semaphore.with_permit", "absent", *options)
            self.assertIn("did without semaphore.with_permit", junit.read_text())
        self.assertEqual(case["change"], "unsupported")

    def test_without_its_object_a_sweep_is_unsupported(self):
        _, case = run_altered(SWEEP, "semaphore.semaphore_new", "absent")
        self.assertEqual(case["verdict"], "unsupported")

    def test_require_forbids_leaving_an_entry_out(self):
        done, _ = run_altered(SWEEP, "semaphore.with_permit", "absent", "--require", "semaphore")
        self.assertEqual(done.returncode, 1)
        self.assertIn("semaphore.with_permit", done.stdout)

    def test_a_crash_names_its_sequence_and_the_sweep_goes_on(self):
        done, case = run_altered(SWEEP, "semaphore.with_permit", "crash")
        (fault,) = faults_of(case)
        self.assertEqual((done.returncode, case["verdict"]), (1, "crash"))
        self.assertEqual(fault["sequence"], "semaphore:1:0 with-permit")
        self.assertEqual(case["stopped"]["entry"], "semaphore.with_permit")
        self.assertEqual(case["manner"], "crash at SYNC-9 with-permit crash")
        self.assertGreater(case["sweep"]["sequences"], 500)

    def test_so_does_a_hang(self):
        _, case = run_altered(SWEEP, "semaphore.with_permit", "hang", "--timeout", "1")
        self.assertEqual(case["verdict"], "timeout")
        self.assertEqual(faults_of(case)[0]["sequence"], "semaphore:1:0 with-permit")
        self.assertGreater(case["sweep"]["sequences"], 500)

    def test_triage_joins_sweeps_that_crash_at_one_place(self):
        with tempfile.TemporaryDirectory() as folder:
            results = f"{folder}/results.json"
            command = [KCTS, "run", SWEEP, "sweep/state/value", "--json", results]
            command += ["--adapter", "build/tests/altered.so"]
            settings = os.environ | altering("builders.launch", "crash")
            subprocess.run(command, env=settings, capture_output=True, check=False)
            told = subprocess.check_output([KCTS, "triage", results], text=True)
        self.assertRegex(told, r"^2 failures, 1 likely cause")

    def test_an_entry_that_breaks_the_abi_fails_it(self):
        _, case = run_altered(SWEEP, "semaphore.try_acquire", "box")
        self.assertEqual(case["verdict"], "fail")
        self.assertIn("where a boolean is due", case["message"])


class Logs(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.lines = subprocess.check_output([HOST, REFERENCE, SWEEP], text=True).splitlines()

    def judge(self, lines):
        return run_one(SWEEP, "--log", "-", text="\n".join(lines) + "\n")[1]

    def test_a_whole_log_passes_however_its_lines_are_broken(self):
        self.assertEqual(self.judge(self.lines)["verdict"], "pass")
        broken = [line.replace(" release ", " release\r\nkcts: sweep  ") for line in self.lines]
        self.assertEqual(self.judge(broken)["verdict"], "pass")

    def test_no_sequence_may_be_missing_repeated_or_cut_short(self):
        lines, middle = self.lines, len(self.lines) // 2
        while " -" in lines[middle]:
            middle += 1
        before, line, after = lines[:middle], lines[middle], lines[middle + 1 :]
        first_step = " ".join(line.split()[:4])
        for name, log in {
            "none": [*lines[:2], lines[-1]],
            "one missing": [*before, *after],
            "the last missing": [*lines[:-2], lines[-1]],
            "one twice": [*before, line, line, *after],
            "one too many": [*lines[:-1], line, lines[-1]],
            "cut short": [*before, f"{first_step} .", *after],
            "falsely skipped": [*before, f"{first_step} {line.split()[4]} - .", *after],
            "an outcome missing": [*before, line.replace(" 1=unit", ""), *after],
            "an outcome of nobody": [*before, line.replace(" 1=unit", " 1=unit 299=7"), *after],
            "an event": [*before, "kcts: event main stray", line, *after],
        }.items():
            with self.subTest(name):
                self.assertEqual(self.judge(log)["verdict"], "fail")

    def test_a_fault_does_not_excuse_a_log_that_breaks_off_after_it(self):
        wrong = [line.replace(" try-acquire 2=true", " try-acquire 2=false") for line in self.lines]
        self.assertEqual(self.judge(wrong)["manner"], "fail at SYNC-9 try-acquire false")
        for name, log in {
            "an early end": [*wrong[:-50], wrong[-1]],
            "garbage": [*wrong[:-50], "kcts: sweep garbage", *wrong[-50:]],
            "an absent entry": [*wrong[:-50], "kcts: unsupported semaphore.release"],
        }.items():
            with self.subTest(name):
                self.assertRegex(self.judge(log)["manner"], "try-acquire false, and breaks off$")

    def test_a_race_without_rounds_is_no_pass_but_must_be_played_in_each_order(self):
        sweep, after_each = "sweep/race/mutex", "kcts: sweep next\n"
        *races, _ = subprocess.check_output([HOST, REFERENCE, sweep], text=True).split(after_each)
        *earlier, orders = (re.sub(r".*\nkcts: round\n", "", race) for race in races)

        def with_rounds(race):
            played = race.splitlines()[-1]
            return race if " - " in played else race + f"{played}\nkcts: round\n" * 5

        def verdict(last):
            log = after_each.join([*map(with_rounds, earlier), last, ""])
            log += f"kcts: contested {log.count('kcts: round')}\nkcts: end {sweep}\n"
            return run_one(sweep, "--log", "-", text=log)[1]["verdict"]

        verdicts = [verdict(last) for last in (with_rounds(orders), orders, "")]
        self.assertEqual(verdicts, ["pass", "inconclusive", "fail"])

    def test_the_manner_counts_the_faults_that_are_not_kept(self):
        def beyond_the_limit(words):
            log = [
                re.sub(r" 2=\S+", f" 2=word{i % words}", line) for i, line in enumerate(self.lines)
            ]
            return int(re.search(r", and (\d+) more$", self.judge(log)["manner"])[1])

        self.assertLess(beyond_the_limit(19), beyond_the_limit(23))


class Options(unittest.TestCase):
    def test_bad_ones_are_refused_with_their_cause(self):
        for arguments, cause in [
            ([SWEEP, "--sequence", "semaphore:1:0 lock"], "has no operation 'lock'"),
            ([SWEEP, "--sequence", "semaphore:1:0 acquire*999"], "at most 300"),
            ([SWEEP, "--sequence", "semaphore:1:0 + acquire + release"], "just two"),
            ([SWEEP, "--sequence", "semaphore:1:0 acquire | release"], "sweep/race/"),
            ([SWEEP, "--sequence", "acquire release"], "must start by making"),
            ([SWEEP, "--sequence", "FEW*3"], "does not define"),
            ([SWEEP, "--sequence", "semaphore:1:0 + acquire"], "a step of its own"),
            ([SWEEP, "--sequence", "semaphore:1:0 acquire*2x"], "positive number"),
            ([SWEEP, "--sequence", "semaphore:1:0 acquire~2"], "only a set"),
            ([SWEEP, "--sequence", "semaphore:1:0 acquire + + release"], "just two"),
            ([SWEEP, "--sequence", "semaphore:1:0", "--json", "-"], "excludes --json"),
            (["sweep/race/mutex", "--sequence", "mutex lock|lock lock|lock"], "only one race"),
            (["sweep", "--sequence", "mutex lock"], "name the one"),
            (["start", "--deeper", "1"], "none is selected"),
            ([SWEEP, "--deeper", "1", "--log", "-"], "excludes --deeper"),
            (["sweep/race/mutex", "--schedule", "none"], "needs --sequence"),
        ]:
            with self.subTest(arguments):
                done, _ = run(*arguments, text="")
                self.assertEqual(done.returncode, 2)
                self.assertIn(cause, done.stderr)

    def test_deeper_plays_more_in_the_same_memory(self):
        def measure(*arguments):
            script = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], check=True);"
            script += "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
            command = ["python3", "-c", script, KCTS, "run", "sweep/select/dropping", *arguments]
            words = subprocess.check_output(command, text=True).split()
            return int(words[words.index("played") + 1]), int(words[-1])

        (few, small), (many, large) = measure(), measure("--deeper", "1")
        self.assertGreater(many, 10 * few)
        self.assertLess(large, small + 1024)  # KiB
