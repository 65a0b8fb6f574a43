"""The bridge, on the asyncio driver: as it is, with a faulty port, and misbehaving."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[3]
KCTS = Path(os.environ["KCTS_BUILD"]).resolve() / "kcts"
DRIVER = shlex.join([sys.executable, "-B", str(Path(__file__).with_name("altered.py"))])
EXAMPLE = SOURCE / "harness/adapters/asyncio"
LOCKS = "sync/mutex/free-lock-ignores-the-job"
TIMES_OUT = "timeout/both-forms/expire-at-a-limit-of-one"
SWEEP = "sweep/sync/mutex"
LOCKED = "CALLS['mutex.mutex_new'] = lambda on: (m := asyncio.Lock(), setattr(m, '_locked', on))[0]"
UNFAIR = (
    "asyncio.Lock._wake_up_first = lambda self: "
    "self._waiters and not self._waiters[-1].done() and self._waiters[-1].set_result(True)"
)


class BridgeTest(unittest.TestCase):
    def kcts(self, *arguments, change="", status=0, driver=DRIVER):
        with tempfile.TemporaryDirectory() as folder:
            results, starts = Path(folder, "results.json"), Path(folder, "starts")
            starts.touch()
            options = ["--json", results] if arguments[0] == "run" else []
            done = subprocess.run(
                [KCTS, arguments[0], "--driver", driver, *options, *arguments[1:]],
                env=os.environ | {"CHANGE": change, "STARTS": str(starts)},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                check=False,
            )
            self.assertEqual(done.returncode, status, done.stdout[-3000:])
            self.output = done.stdout
            self.starts = len(starts.read_text().split()) - 1  # but for the greeting
            cases = json.loads(results.read_bytes())["cases"] if results.exists() else []
            return {case["id"]: case for case in cases}

    def one(self, case, *arguments, **options):
        return self.kcts("run", case, *arguments, **options)[case]


class ExampleTest(BridgeTest):
    def test_it_is_short_and_judged_as_listed(self):
        self.assertLess(len((EXAMPLE / "driver.py").read_text().splitlines()), 300)
        known = ("--known-failures", EXAMPLE / "known-failures.txt")
        cases = self.kcts("run", "--timeout", "60", *known).values()
        self.assertGreaterEqual(sum(case["verdict"] != "unsupported" for case in cases), 60)
        self.assertEqual(cases and {case["emulated"] for case in cases}, {False})

    def test_a_stand_in_is_no_capability(self):
        for capability in ("context", "cancellable"):
            self.kcts("run", LOCKS, "--require", capability, status=1)

    def test_a_case_about_what_the_port_lacks_is_skipped(self):
        cases = self.kcts("run", "dispatch", "context", "cancellable", "start", LOCKS)
        judged = {name for name, case in cases.items() if case["verdict"] != "unsupported"}
        self.assertEqual({name for name in judged if "/yield/" not in name}, {LOCKS})

    def test_what_the_port_prints_is_harmless(self):
        noise = 'print("kcts: end x\\n{}", end="", flush=True)'
        change = f"{noise}; CALLS['mutex.is_locked'] = lambda lock: {noise} or lock.locked()"
        self.assertEqual(self.one(LOCKS, change=change)["verdict"], "pass")

    def test_lines_may_end_in_crlf_and_be_blank(self):
        change = "TO_BRIDGE.reconfigure(newline='\\r\\n'); TO_BRIDGE.write(' \\n\\n')"
        self.assertEqual(self.one(LOCKS, change=change)["verdict"], "pass")

    def test_a_launcher_may_close_its_descriptors(self):
        launcher = "import subprocess, sys; sys.exit(subprocess.call(sys.argv[1:]))"
        driver = f"{sys.executable} -c {shlex.quote(launcher)} {DRIVER}"
        self.assertEqual(self.one(LOCKS, driver=driver)["verdict"], "pass")

    def test_the_trace_has_the_messages(self):
        self.one(LOCKS, "--trace")
        self.assertIn('-> {"call":"mutex.mutex_new","args":[false]}', self.output)
        self.assertIn('<- {"invoke": ', self.output)


class FaultyPortTest(BridgeTest):
    def test_a_lock_that_wakes_the_newest_waiter(self):
        self.assertEqual(self.one(SWEEP)["verdict"], "pass")
        self.assertEqual(self.one(SWEEP, change=UNFAIR, status=1)["verdict"], "fail")

    def test_a_timeout_that_is_late(self):
        change = "AWAITS['timeouts.with_timeout'] = lambda limit, b: with_timeout(limit + 1, b)"
        self.assertEqual(self.one(TIMES_OUT)["verdict"], "pass")
        self.assertEqual(self.one(TIMES_OUT, change=change, status=1)["verdict"], "fail")

    def test_the_fuzzer_shrinks_a_difference(self):
        self.kcts("fuzz", "--without", "get-completed", status=1)
        self.assertIn("No program ran a coroutine", self.output)
        self.assertRegex(self.output, r"replay: kcts fuzz --driver .* 'semaphore\(1,0\);release")


class RefusalTest(BridgeTest):
    def test_it_costs_no_process_at_any_depth(self):
        topics = ("job", "await", "sync/mutex", "timeout")
        change = "AWAITS['mutex.lock'] = AWAITS['deferred.await'] = lambda *a: refuse('a wait')"
        known = ("--known-failures", EXAMPLE / "known-failures.txt")
        change += "; del AWAITS['job-helpers.await_all']"
        cases = self.kcts("run", *topics, "--jobs", "1", *known, change=change)
        self.assertEqual(self.starts, 1)
        reasons = [case["reason"] for case in cases.values()]
        self.assertGreater(reasons.count("mutex.lock refuses a wait"), 1)
        self.assertIn("needs the entry job-helpers.await_all", reasons)
        self.assertIn("pass", {case["verdict"] for case in cases.values()})

    def test_a_driver_that_will_not_unwind_is_replaced(self):
        change = (
            "def stubborn(*arguments):\n"
            "    while True: ask({'refuse': 'all'})\n"
            "CALLS['mutex.mutex_new'] = stubborn"
        )
        cases = self.kcts("run", LOCKS, TIMES_OUT, "--jobs", "1", change=change)
        self.assertEqual(cases[LOCKS]["reason"], "mutex.mutex_new refuses all")
        self.assertEqual(cases[TIMES_OUT]["verdict"], "pass")

    def test_a_sweep_leaves_out_only_the_arguments(self):
        left_out = self.one(SWEEP)["sweep"]["left_out"]
        alone = self.starts
        together = self.kcts("run", SWEEP, f"{SWEEP}-before-the-waiter-runs", "--jobs", "1")
        self.assertEqual((together[SWEEP]["sweep"]["left_out"], self.starts), (left_out, alone))
        self.assertIn("lock:1", left_out)
        self.assertNotIn("lock", left_out)

    def test_a_sweep_skips_a_call_that_is_refused_in_one_state(self):
        change = (
            "CALLS['mutex.unlock'] = lambda lock, owner: "
            "lock.release() if lock.locked() and not owner else refuse('no guard')\n"
        )
        sweep = self.one(SWEEP, change=change)["sweep"]
        self.assertNotIn("unlock", sweep["left_out"])
        self.assertIn("some calls of mutex.unlock", sweep["lacking"])
        self.assertEqual(self.one(SWEEP, change=change + UNFAIR, status=1)["verdict"], "fail")

    def test_a_missing_iterator_takes_no_other_operation_with_it(self):
        left_out = self.one("sweep/channel/before-the-waiter-runs", status=1)["sweep"]["left_out"]
        self.assertEqual({"has-next", "send", "receive"}.intersection(left_out), {"has-next"})

    def test_a_sweep_with_no_call_left_does_not_pass(self):
        change = "del AWAITS['mutex.lock']"
        self.assertEqual(self.one(SWEEP, change=change, status=2)["verdict"], "unsupported")

    def test_a_pair_loses_only_the_operation_that_is_refused(self):
        change = "CALLS['mutex.unlock'] = lambda *a: refuse('all')"
        sweep = self.one(f"{SWEEP}-before-the-waiter-runs", change=f"{LOCKED}; {change}")["sweep"]
        self.assertEqual({"lock", "unlock"}.intersection(sweep["left_out"]), {"unlock"})

    def test_a_sweep_tries_channels_with_no_callback(self):
        sweep = self.one("sweep/channel/unlimited")["sweep"]
        self.assertIn("on_undelivered", sweep["left_out"])
        self.assertGreater(sweep["sequences"], 100)

    def test_require_makes_it_a_failure(self):
        change = "CALLS['mutex.mutex_new'] = lambda locked: refuse('all')"
        case = self.one(LOCKS, "--require", "mutex", change=change, status=1)
        self.assertEqual((case["verdict"], case["outcome"]), ("unsupported", "failed"))


class MisbehaviourTest(BridgeTest):
    def misbehave(self, action, *arguments):
        change = f"CALLS['mutex.is_locked'] = lambda lock: {action}"
        cases = self.kcts("run", LOCKS, TIMES_OUT, *arguments, change=change, status=1)
        self.assertEqual(cases[TIMES_OUT]["verdict"], "pass")
        self.assertIn("the driver asyncio", cases[LOCKS]["message"])
        return cases[LOCKS]

    def test_a_driver_that_dies(self):
        for action, fate in ("os._exit(0)", "status 0"), ("os.abort()", "Aborted"):
            case = self.misbehave(action)
            self.assertEqual(case["verdict"], "crash")
            self.assertIn(fate, case["message"])
            self.assertIn('it was sent: {"call":"mutex.is_locked"', case["diagnostics"])

    def test_a_driver_that_fails_at_its_exit(self):
        change = (
            "CALLS['mutex.mutex_new'] = lambda locked: setattr(os, '_exit', fail) or asyncio.Lock()"
        )
        case = self.one(
            LOCKS, change=f"fail = lambda status, end=os._exit: end(9); {change}", status=1
        )
        self.assertIn("status 9", case["message"])

    def test_a_driver_that_dies_after_it_has_refused_a_step(self):
        change = "CALLS['mutex.is_locked'] = lambda lock: ask({'refuse': 'all'}) and os._exit(3)"
        self.assertIn("status 3", self.one(SWEEP, change=change, status=1)["message"])

    def test_a_misspelt_outcome_is_no_success(self):
        change = "CALLS['mutex.unlock'] = lambda *a: print('{\"throw\": 1}', file=TO_BRIDGE)"
        self.assertIn('{"throw": 1}', self.one(LOCKS, change=change, status=1)["message"])

    def test_a_driver_that_hangs(self):
        case = self.misbehave("FROM_BRIDGE.readline()", "--timeout", "3")
        self.assertEqual(case["verdict"], "timeout")
        self.assertIn('it was sent: {"call":"mutex.is_locked"', case["diagnostics"])

    def test_a_line_that_breaks_the_format(self):
        for line, words in [
            ("locked", "no JSON"),
            ("[true]", "no JSON object"),
            ("{}", 'either "value"'),
            ('{"value": 7}', "where a boolean is due"),
            ('{"value": 1.5}', "no value"),
            ('{"value": {"ref": "a"}}', "no integer"),
            ('{"thrown": {"ref": 1}}', "where an exception is due"),
            ('{"thrown": {"ref": 1, "exception": "Error"}}', "unknown kind"),
            ('{"suspended": true}', 'either "value"'),
            ('{"invoke": 99999, "args": []}', "function that it was not given"),
            ('{"resume": 0, "value": null}', "frame that it was not given"),
        ]:
            with self.subTest(line):
                case = self.misbehave(f"print({line!r}, file=TO_BRIDGE)")
                self.assertEqual((case["verdict"], case["entry"]), ("fail", "mutex.is_locked"))
                self.assertIn(words, case["message"])
                self.assertIn(f"`{line}`", case["message"])

    def test_a_line_that_is_too_long(self):
        self.assertIn("1 MiB", self.misbehave("'x' * 2**21")["message"])

    def test_a_hello_that_cannot_be_used(self):
        hello = {"kcts": 1, "name": "mine", "version": "1"}
        least = ["bridge.reset", "core.exception_new", "bridge.idle"]
        for said, words in [
            (hello | {"kcts": 2}, "version 2 of the wire format"),
            (hello, "faulty hello"),
            (hello | {"entries": ["channels.sned"]}, "'channels.sned'"),
            (hello | {"entries": ["core.frame_new"]}, "'core.frame_new'"),
            (hello | {"entries": least[1:]}, "lacks bridge.reset"),
            (hello | {"entries": least[:2]}, "lacks bridge.idle"),
            (hello | {"entries": least, "without": ["jobs"]}, "without 'jobs'"),
            (hello | {"entries": least, "name": "my port"}, "one word"),
        ]:
            with self.subTest(said):
                driver = f"echo {shlex.quote(json.dumps(said))} >$KCTS_TO_BRIDGE"
                self.kcts("run", driver=driver, status=2)
                self.assertIn(words, self.output)
        for driver, words in ("echo {}", "$KCTS_TO_BRIDGE"), ("no-such-driver", "not found"):
            self.kcts("run", driver=driver, status=2)
            self.assertIn(words, self.output)


class ListTest(unittest.TestCase):
    def listed(self, *arguments):
        return subprocess.check_output([KCTS, "list", *arguments], text=True).splitlines()

    def test_raw_cases_stay_and_those_with_a_raw_start_cross(self):
        crossing = set(self.listed("--bridge"))
        self.assertLessEqual({"timeout/expired/throws", *self.listed("sweep")}, crossing)
        self.assertEqual(crossing.intersection(self.listed("start", "frame", "compiler")), set())

    def test_an_entry_has_the_arguments_of_the_wire(self):
        self.assertEqual(
            self.listed("--entries", "mutex.lock"), ["await  mutex.lock(mutex, owner)"]
        )
        self.assertIn("merge([flows]) -> flow", self.listed("--entries", "merged-flows.merge")[0])
