"""kcts fuzz, on runtimes that keep objects after a program."""

import os
import re
import shlex
import unittest
from unittest import mock

from test_command import fuzz, kcts
from test_partial import PARTIAL, partial

FEW = ("--programs", "200")
STARTS_A_JOB = ("--replay", "job(plain,own-job);start-job(0)")

# Under AddressSanitizer, the leaks that these tests make would also end the host.
SANITIZER = {"ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0"}


@mock.patch.dict(os.environ, SANITIZER)
class Leaks(unittest.TestCase):
    def test_a_leak_on_either_side_is_shrunk_and_replays(self):
        for side in "--adapter", "--against":
            with self.subTest(side):
                done = fuzz(side, PARTIAL, *FEW, fault="leak")
                self.assertEqual(done.returncode, 1)
                self.assertRegex(done.stdout, r"Shrunk from \d+ operations to 2:")
                self.assertRegex(done.stdout, r"leaks \d+ objects? of partial\.")
                self.assertNotIn("of libkont.", done.stdout)
                replay = shlex.split(re.search("replay: kcts fuzz(.*)", done.stdout)[1])
                self.assertIn("start-job(0)", replay[-1])
                self.assertEqual(fuzz(*replay, fault="leak").returncode, 1)
                self.assertEqual(fuzz(*replay).returncode, 0)

    def test_the_same_leak_on_both_sides_is_no_agreement(self):
        self.assertEqual(partial("--against", PARTIAL, *STARTS_A_JOB, fault="leak").returncode, 1)

    def test_a_leak_is_not_charged_to_the_programs_after_it(self):
        done = partial("--keep-going", *FEW, fault="leak")
        leaking = int(re.search(r"(?m)^ +(\d+) +\d+  partial leaks$", done.stdout)[1])
        self.assertLess(leaking, 50)
        self.assertIn(f"\n{200 - leaking} agreed, {leaking} differed\n", done.stdout)

    def test_what_a_runtime_keeps_only_one_of_is_no_leak(self):
        for fault in "first", "last":
            for programs in FEW, STARTS_A_JOB:
                done = partial(*programs, fault=fault)
                self.assertEqual(done.returncode, 0, done.stdout)

    def test_an_adapter_without_the_count_is_not_accused(self):
        for fault, lacks in ("", "destructors"), ("", "destructors.0"), ("promise", ""):
            done = partial(*STARTS_A_JOB, fault=f"leak {fault}", lacks=lacks)
            self.assertEqual(done.returncode, 0, done.stdout)

    def test_leaks_can_be_allowed(self):
        self.assertEqual(partial("--allow-leaks", *FEW, fault="leak").returncode, 0)
        self.assertIn(" --allow-leaks --replay ", partial("--allow-leaks", fault="yield").stdout)

    def test_only_the_fuzzer_asks_for_the_count(self):
        self.assertIn("in destructors.live_objects", partial(*STARTS_A_JOB, fault="count").stdout)
        for fault in "count", "promise":
            done = kcts("run", "lifetime/*", "--adapter", PARTIAL, "--require", "all", fault=fault)
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
