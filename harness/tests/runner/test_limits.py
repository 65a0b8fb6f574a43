"""A machine that is short of files, threads or disk neither loses results nor accuses a runtime."""

import json
import os
import resource
import subprocess
import unittest
from pathlib import Path

from support import ALL, EXEC, FIRST, HOPS, KCTS, RunnerTest

SANITIZED = any(name in Path(KCTS).read_bytes() for name in [b"__asan_init", b"__tsan_init"])


def limited(**limits):
    def apply():
        for name, value in limits.items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (value, value))

    return {"preexec_fn": apply}


class Processes(RunnerTest):
    def test_few_descriptors_mean_fewer_processes(self):
        self.judge("--exec", EXEC, "--isolate", "--jobs", "8", **limited(NOFILE=14))
        self.assert_verdicts({})

    def test_a_process_that_cannot_start_leaves_incomplete_results(self):
        host = self.home / "kcts-host"
        host.write_text(f'#!/bin/sh\nshift; [ -z "$1" ] || rm "$0"; {EXEC} "$@"\n')
        host.chmod(0o755)
        self.assertIn("cannot start", self.judge("--isolate", "--jobs", "1", status=2))
        self.assert_verdicts({}, [FIRST])
        self.assertEqual(self.results["not_run"], ALL[1:])

    def test_a_host_that_is_refused_a_thread_accuses_nobody(self):
        leave = "say(f'begin {case}'); print('%s', file=sys.stderr); sys.exit(2)"
        output = self.run_fake({HOPS: leave % "kcts-host: cannot start a thread: why"}, status=2)
        self.assertIn(f"on {HOPS}, the process could not start a thread", output)
        self.assertIn(HOPS, self.results["not_run"])
        self.run_fake({HOPS: leave % "a runtime that gives up"}, status=1)

    @unittest.skipUnless(Path("/proc/self/schedstat").exists(), "the kernel does not count waits")
    def test_a_case_that_is_given_no_core_is_given_more_time(self):
        core = {min(os.sched_getaffinity(0))}
        pin = {"preexec_fn": lambda: os.sched_setaffinity(0, core)}
        for _ in range(4):
            hog = subprocess.Popen(["sh", "-c", "while :; do :; done"], **pin)
            self.addCleanup(hog.wait)
            self.addCleanup(hog.kill)
        works = "say(f'begin {case}')\nwhile time.process_time() < 0.28: pass\n"
        self.script({FIRST: works + "say(*good, f'end {case}')"})
        self.judge("--exec", EXEC, FIRST, "--timeout", "1", **pin)

    def test_a_process_that_is_killed_from_outside_accuses_and_excuses_nobody(self):
        (self.folder / "known").write_text(f"{HOPS} crash")
        for flags in [[], ["--known-failures", "known"]]:
            self.run_fake({HOPS: "say(f'begin {case}'); crash(9)"}, *flags, status=2)
            self.assertIn("killed from outside", self.results["stopped"])
            self.assert_verdicts({}, [FIRST])

    @unittest.skipIf(SANITIZED, "a sanitizer needs unlimited address space")
    def test_a_want_of_memory_is_not_taken_for_a_bad_file(self):
        self.judge("--exec", EXEC)
        self.results["cases"][0]["diagnostics"] = "x" * (12 << 20)
        (self.folder / "large.json").write_text(json.dumps(self.results))
        statuses = set()
        for megabytes in range(16, 160, 16):
            command = [KCTS, "merge", "large.json", "--json", "results.json"]
            done = self.call(command, **limited(AS=megabytes << 20))
            statuses.add(done.returncode)
            if done.returncode == 0:
                self.load_results()
                self.assertEqual(len(self.cases[FIRST]["diagnostics"]), 12 << 20)
                break
            self.assertIn("out of memory", done.stderr)
        self.assertEqual(statuses, {0, 2})

    @unittest.skipIf(SANITIZED, "a sanitizer needs unlimited address space")
    def test_without_room_for_threads_a_failure_proves_nothing(self):
        """The limit on processes does not bind root, but that on memory for their stacks does."""
        cramped = limited(STACK=8 << 20, AS=200 << 20)
        self.judge("--exec", EXEC, **cramped)
        self.script({HOPS: "play(case)"})
        self.assertIn("more threads", self.judge("--exec", EXEC, status=2, **cramped))


class Disks(RunnerTest):
    def test_one_file_that_cannot_be_written_costs_no_other(self):
        self.script({HOPS: "play(case)"})
        for full, other in [("--json", "--junit"), ("--junit", "--json")]:
            flags = [full, "/dev/full", other, other[2:]]
            self.assert_refused("cannot write /dev/full", "run", "--exec", EXEC, *flags)
            self.assertIn(HOPS, (self.folder / other[2:]).read_text())

    def test_known_failures_that_cannot_be_written_stay_and_cost_no_results(self):
        self.script({HOPS: "play(case)"})
        text = "#" * 100_000 + "\n"
        (self.folder / "known").write_text(text)
        flags = ["--known-failures", "known", "--update-known-failures", "--json", "results.json"]
        done = self.kcts("run", "--exec", EXEC, *flags, status=2, **limited(FSIZE=90_000))
        self.assertIn("cannot write known", done.stderr)
        self.assertEqual([path.read_text() for path in self.folder.glob("known*")], [text])
        self.load_results()
        self.assert_verdicts({HOPS: "fail"})
