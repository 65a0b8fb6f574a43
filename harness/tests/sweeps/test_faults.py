"""What the sweeps find, and how they tell it."""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import KCTS, PATCHES, faults_of, patched, run, run_one

from harness.mutants.workshop import EXPLORED

UNLIMITED = "sweep/channel/unlimited"
SILENT = "unlimited-channel-reports-nothing"
STACK = "channel-is-a-stack"

# Each of these passes every case that is no sweep, or did when it was found.
SHORTEST = {
    "acquire-checks-the-job": ("sync/semaphore", "semaphore:1:0 cancelled-acquire"),
    "cancel-misses-a-closed-producer": (
        "job/producer",
        "produce close-inside cancel-producer job-state:1",
    ),
    "fast-subscriber-is-not-woken": (
        "shared/replay",
        "shared:1 collect collect-slowly emit emit emit let-go-first",
    ),
    "next-forgets-the-cause": ("channel/iterators", "channel:0 has-next close-with-cause next"),
    "on-await-does-not-start": ("job/clauses", "lazy-async on-await:1"),
    "on-send-to-a-closed-unlimited-channel-waits": ("select/buffered", "unlimited close on-send"),
    "only-senders-element-stays": ("channel/rendezvous", "channel:0 cancelled-send try-receive"),
    SILENT: ("channel/unlimited", "unlimited send cancel"),
}


def replay_commands(output):
    return [shlex.split(line) for line in re.findall(r"(?m)^    Replay: (.*)$", output)]


class Finding(unittest.TestCase):
    def test_each_fault_is_found_by_a_shortest_sequence_that_blames_its_rule(self):
        for name, (sweep, sequence) in SHORTEST.items():
            with self.subTest(name):
                done, case = run_one(f"sweep/{sweep}", "--adapter", patched(name))
                first = faults_of(case)[0]
                self.assertEqual(done.returncode, 1)
                self.assertEqual(first["rule"], PATCHES[name].rule)
                self.assertLessEqual(len(first["sequence"].split()), len(sequence.split()))
                self.assertEqual(case["spec"][0], first["rule"])

    def test_a_failure_is_told_in_kotlin_and_blames_that_rule_alone(self):
        done, case = run_one(UNLIMITED, "--adapter", patched(SILENT))
        self.assertEqual(case["spec"], ["CHANNEL-28"])
        self.assertEqual(re.findall(r"(?m)^  ([A-Z]+-\d+): ", done.stdout), ["CHANNEL-28"])
        self.assertRegex(
            done.stdout,
            r"val channel = Channel<Int\?>\(UNLIMITED\).*\n"
            r" +val call2 = launch \{ channel.send\(2\) \} +// call2: unit\n"
            r" +channel.cancel\(\)\n\n"
            r" +Allowed: undelivered: 2\n"
            r" +Came: +nothing\n",
        )

    def test_a_broken_law_is_named_after_its_operator_and_told_for_every_operator(self):
        adapter = patched("sample-ticks-on-after-a-failure")
        done, case = run_one("sweep/law/timed", "--adapter", adapter)
        self.assertEqual(case["spec"], ["LAW-9"])
        names = [each["name"] for each in faults_of(case)]
        self.assertEqual(names, ["LAW-9 sample/count-timers value"])
        self.assertIn("flow = flow.sample(10)", done.stdout)
        adapter = patched("catch-takes-the-downstream")
        sequence = "upstream retry-when by-collect throw-at:0 upstream-emits"
        done, _ = run("sweep/law/sequential", "--adapter", adapter, "--sequence", sequence)
        self.assertEqual(done.returncode, 1)
        self.assertIn("flow.retryWhen { _, n -> n == 0L && visit(2) > 0 }", done.stdout)

    def test_its_command_replays_it_and_passes_once_it_is_mended(self):
        done, case = run_one(UNLIMITED, "--adapter", patched(SILENT))
        (command,) = replay_commands(done.stdout)
        again = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(again.returncode, 1)
        self.assertIn(case["message"], again.stdout)
        self.assertIn("played 1 sequence.", again.stdout)
        mended = command[: command.index("--adapter")]
        self.assertEqual(subprocess.run(mended, capture_output=True, check=False).returncode, 0)

    def test_a_fault_that_only_a_long_walk_meets_is_shrunk(self):
        adapter = patched("waiter-on-a-new-page-is-lost")
        _, case = run_one("sweep/channel/unlimited", "--adapter", adapter)
        first = faults_of(case)[0]
        self.assertLessEqual(len(first["kotlin"].splitlines()), 11)
        alone, _ = run(case["id"], "--adapter", adapter, "--sequence", first["sequence"])
        self.assertIn(case["message"], alone.stdout)

    def test_a_race_is_found_with_a_schedule_that_replays_it(self):
        adapter = patched("race-cancelled-caller-keeps-the-lock", build=EXPLORED)
        done, case = run_one("sweep/race/mutex", "--explore", "--adapter", adapter)
        self.assertEqual(case["spec"], ["RACE-30"])
        self.assertRegex(faults_of(case)[0]["sequence"], r"^locked-mutex unlock \| cancelled-lock")
        self.assertIn("is preempted, in mutex.lock", done.stdout)
        again = subprocess.run(replay_commands(done.stdout)[0], capture_output=True, check=False)
        self.assertEqual(again.returncode, 1)

    def test_a_crash_that_needs_a_race_is_blamed_on_that(self):
        adapter = patched("race-resume-against-cancel", build=EXPLORED)
        _, case = run_one("sweep/race/mutex", "--explore", "--adapter", adapter)
        self.assertEqual((case["verdict"], case["spec"]), ("crash", ["RACE-30"]))

    def test_a_fault_that_needs_no_race_is_not_blamed_on_one(self):
        sequence = "unlimited send cancel | try-receive"
        done, _ = run("sweep/race/buffered", "--adapter", patched(SILENT), "--sequence", sequence)
        self.assertEqual(re.findall(r"(?m)^  ([A-Z]+-\d+): ", done.stdout), ["CHANNEL-28"])

    def test_it_is_found_and_blamed_alike_on_a_machine_that_is_too_busy_for_races(self):
        arguments = ["sweep/race/buffered", "--adapter", patched(SILENT)]
        _, idle = run_one(*arguments)
        cores = os.sched_getaffinity(0)
        self.addCleanup(os.sched_setaffinity, 0, cores)
        os.sched_setaffinity(0, {min(cores)})
        with subprocess.Popen(["sh", "-c", "while :; do :; done"]) as hog:
            try:
                _, busy = run_one(*arguments)
            finally:
                hog.kill()
        self.assertEqual((busy["spec"], busy["manner"]), (["CHANNEL-28"], idle["manner"]))

    def test_a_sweep_of_races_replays_a_sequence_that_has_none(self):
        replay = ["sweep/race/buffered", "--sequence", "unlimited send cancel"]
        for options, status in (([], 0), (["--explore"], 0), (["--adapter", patched(SILENT)], 1)):
            self.assertEqual(run(*replay, *options)[0].returncode, status)


class Strictness(unittest.TestCase):
    SWEEP = "sweep/channel/before-the-waiter-runs"

    def test_a_legal_runtime_departs_and_fails_only_a_strict_run(self):
        adapter = patched("conflated-receiver-gets-the-last")
        done, case = run_one(self.SWEEP, "--adapter", adapter)
        self.assertEqual((done.returncode, case["departs"]), (0, ["CHANNEL-38"]))
        done, case = run_one(self.SWEEP, "--adapter", adapter, "--strict")
        self.assertEqual((done.returncode, case["departs"]), (1, ["CHANNEL-38"]))
        self.assertIn("departs from CHANNEL-38", case["message"])

    def test_it_may_depart_for_each_of_many_waiters_at_once(self):
        adapter = patched("cancel-always-cancels-a-sender")
        sequence = "channel:0 send*70 close cancel"
        done, _ = run("sweep/channel/rendezvous", "--adapter", adapter, "--sequence", sequence)
        self.assertEqual(done.returncode, 0, done.stdout)


class SeveralFaults(unittest.TestCase):
    def test_they_are_reported_apart(self):
        done, case = run_one(UNLIMITED, "--adapter", patched(SILENT, STACK))
        shown = re.findall(r"(?m)^  ([A-Z]+-\d+): ", done.stdout)
        self.assertEqual(shown[:2], ["CHANNEL-28", "CHANNEL-6"])
        self.assertEqual(len(replay_commands(done.stdout)), len(shown))
        self.assertGreater(case["sweep"]["sequences"], 2000)

    def test_a_known_failure_excuses_only_its_own(self):
        with tempfile.TemporaryDirectory() as folder:
            known = ["--known-failures", str(Path(folder, "known.txt"))]
            run(UNLIMITED, "--adapter", patched(SILENT), *known, "--update-known-failures")
            self.assertIn("fail at CHANNEL-28 cancel nothing", Path(known[1]).read_text())
            verdicts = [
                run_one(UNLIMITED, "--adapter", patched(*names), *known)[1]["verdict"]
                for names in ([SILENT], [SILENT, STACK], [STACK], [])
            ]
        self.assertEqual(verdicts, ["known-failure", "fail", "fail", "unexpected-pass"])

    def test_so_does_one_in_a_sweep_of_races(self):
        sweep = "sweep/race/buffered"
        with tempfile.TemporaryDirectory() as folder:
            known = ["--known-failures", str(Path(folder, "known.txt"))]
            run(sweep, "--adapter", patched(SILENT), *known, "--update-known-failures")
            self.assertIn("fail at CHANNEL-28", Path(known[1]).read_text())
            verdicts = [
                run_one(sweep, "--adapter", patched(name), *known)[1]["verdict"]
                for name in (SILENT, STACK)
            ]
        self.assertEqual(verdicts, ["known-failure", "fail"])

    def test_triage_gives_one_cause_for_the_sweeps_that_one_fault_fails(self):
        with tempfile.TemporaryDirectory() as folder:
            results = str(Path(folder, "results.json"))
            command = [KCTS, "run", "channel", "sweep/channel", "--adapter", patched(SILENT)]
            subprocess.run([*command, "--json", results], capture_output=True, check=False)
            told = subprocess.run(
                [KCTS, "triage", results], capture_output=True, text=True, check=False
            )
        self.assertRegex(told.stdout, r"^\d failures, 1 likely cause: 1 requirement broken")
        self.assertIn("CHANNEL-28", told.stdout)
