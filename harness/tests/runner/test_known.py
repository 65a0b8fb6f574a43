"""--known-failures and --update-known-failures."""

import re

from support import EXEC, FIRST, FREED, HOPS, LAST, PROBE, RACE, RunnerTest, greets

WRONG = "play(case)"
CRASH = "say(f'begin {case}'); crash()"
UPDATE = "--update-known-failures"


class Gate(RunnerTest):
    def setUp(self):
        super().setUp()
        self.file = self.folder / "known"

    def gate(self, text, script, *arguments, status=0):
        if text is not None:
            self.file.write_bytes(text.encode())
        return self.run_fake(script, "--known-failures", "known", *arguments, status=status)

    def listed(self):
        lines = self.file.read_text().splitlines()
        return dict(line.split("  ", 1) for line in lines if line and line[0] != "#")


class KnownFailures(Gate):
    def test_listed_failures_do_not_gate_and_keep_their_reasons(self):
        text = f"\ufeff# No threads\r\n# yet.\r\n  start/[hl]*  \r\n\r\n{RACE}# bug 7\r\nlifetime"
        output = self.gate(text, {HOPS: WRONG, LAST: CRASH, RACE: WRONG, FREED: WRONG})
        listed = [HOPS, LAST, RACE, FREED]
        self.assert_verdicts(dict.fromkeys(listed, "known-failure"))
        reasons = [self.cases[name]["reason"] for name in listed]
        self.assertEqual(reasons, ["No threads yet.", "No threads yet.", "bug 7", None])
        self.assertEqual(self.cases[LAST]["failure"], "crash")
        self.assert_last_line(output, 2, 0, 4)

    def test_other_failures_still_gate(self):
        self.gate(HOPS, {HOPS: WRONG, LAST: WRONG}, status=1)

    def test_an_unexpected_pass_fails_the_run(self):
        output = self.gate(f"\n{PROBE}\n", {}, status=1)
        self.assert_verdicts({PROBE: "unexpected-pass"})
        self.assertIn("known:2 lists it as a known failure", output)

    def test_a_line_must_match_the_corpus_not_the_selection(self):
        self.gate(f"{HOPS}\n", {}, FIRST)
        output = self.gate("start/gone\n", {}, FIRST, status=1)
        self.assertIn("known:1: 'start/gone' matches no case in the corpus.", output)

    def test_an_unsupported_case_stays_unsupported(self):
        self.gate(PROBE, greets("core,destructors"))
        self.assert_verdicts({PROBE: "unsupported"})

    def test_bad_files(self):
        command = ["run", "--exec", EXEC, "--known-failures", "known"]
        self.assert_refused("cannot read known", *command)
        for contents, cause in [
            (b"\nstart/hops is broken\n", "known:2: 'start/hops is broken' has a space"),
            (HOPS.encode("utf-16"), "save the file as UTF-8"),
            (b"# why\rstart/hops\r", "ends in CR alone"),
            (b"#" * (2**20 + 1), "at most 1048576 bytes"),
        ]:
            self.file.write_bytes(contents)
            self.assert_refused(cause, *command, UPDATE)
            self.assertEqual(self.file.read_bytes(), contents)

    def test_update_keeps_comments_and_line_ends(self):
        before = f"# Header\n\nstart/*  # no threads\ngone\n# Rare\n {RACE} #as is\n{PROBE}"
        after = (
            f"# Header\n\n{HOPS}  # no threads\n{LAST}  # no threads\n# Rare\n {RACE} #as is\n"
            f"\n# Cause: ...\n{FREED}  fail at step 1\n"
        )
        script = dict.fromkeys([HOPS, LAST, RACE, FREED], WRONG)
        for line_end in ["\n", "\r\n"]:
            self.gate(before.replace("\n", line_end), script, UPDATE)
            text = re.sub(r"Cause: [^\r\n]+", "Cause: ...", self.file.read_bytes().decode())
            self.assertEqual(text, after.replace("\n", line_end))
        self.gate(None, script)

    def test_update_leaves_cases_that_did_not_run(self):
        self.gate("start\n", {}, FIRST, UPDATE)
        self.assertEqual(self.file.read_text(), f"{HOPS}\n{LAST}\n")

    def test_update_creates_the_file_and_lists_only_what_gates(self):
        self.gate(None, {HOPS: WRONG, PROBE: WRONG}, UPDATE)
        self.assertEqual(self.listed(), {HOPS: "fail at step 1"})
        self.gate(None, {HOPS: WRONG, PROBE: WRONG}, UPDATE, "--strict")
        self.assertEqual(list(self.listed()), [HOPS, PROBE])

    def test_update_replaces_the_file_behind_a_link_and_keeps_its_mode(self):
        real = self.folder / "real"
        real.write_text(f"{FIRST}\n")
        real.chmod(0o640)
        self.file.symlink_to(real)
        with real.open() as old:
            self.gate(None, {}, UPDATE)
            self.assertEqual(old.read(), f"{FIRST}\n")
        self.assertTrue(self.file.is_symlink())
        self.assertEqual((real.read_text(), real.stat().st_mode & 0o777), ("", 0o640))


def on_call(number, source, otherwise):
    """Source that differs in the nth process that is asked for the case."""
    return f"exec({source!r} if read('calls').count(case) == {number} else {otherwise!r})"


class Manners(Gate):
    def test_each_manner_is_written_and_tells_its_failure_from_the_next(self):
        begin = "say(f'begin {case}', good[0]); "
        threw = "play(case, good[0], 'exception E#1 core.start {}', 'event main threw E#1')"
        manners = {
            "fail at step 1": WRONG,
            "fail at step 2: main threw E#1 (a::b from core.start)": threw.format("a::b: why"),
            "fail at step 2: main threw E#1 (c from core.start)": threw.format("c: why"),
            r"fail at step 1: t v Job@_ _ \#7": (
                "play(case, f'event t v Job@{os.getpid():08x} \\t {hex(os.getpid())} #7')"
            ),
            "fail at step 2 in core.new": begin + "say('invalid core.new is bad'); sys.exit(0)",
            "fail by a breach of the protocol": "play(case, *good, 'round')",
            "crash at step 2 in core.start": begin + "say('stopped core.start'); crash()",
            "crash before it begins": "crash()",
            "crash at exit": "behave(case); crash()",
        }
        self.file.touch()
        for manner, source in manners.items():
            with self.subTest(manner):
                self.gate(None, {HOPS: source}, HOPS, status=1)
                self.gate(None, {HOPS: source}, HOPS, UPDATE)
                self.assertEqual(self.listed(), {HOPS: manner})
                self.gate(None, {HOPS: source}, HOPS)

    def test_a_wrong_log_that_becomes_a_crash_is_explained(self):
        output = self.gate(f"{HOPS}\tfail \xa0at step 1 # why", {HOPS: CRASH}, HOPS, status=1)
        self.assertIn("known:1: fail at step 1\n    Now: crash at step 1\n", output)
        self.assertEqual((self.cases[HOPS]["verdict"], self.cases[HOPS]["reason"]), ("crash", None))
        self.gate(None, {HOPS: CRASH}, HOPS, UPDATE)
        self.assertEqual(self.file.read_text(), f"{HOPS}  crash at step 1  # why\n")

    def test_lines_stand_under_their_cause_and_follow_it(self):
        def groups():
            parts = self.file.read_text().strip().split("\n\n")
            self.assertTrue(all(re.match(r"# Cause: .*(Big|Small)", part) for part in parts), parts)
            return [[line.split()[0] for line in part.splitlines()[1:]] for part in parts]

        threw = "play(case, 'exception Throwable#1 core.start %s: why', 'event main x Throwable#1')"
        big, small = threw % "Big", threw % "Small"
        self.gate(None, {FIRST: small, HOPS: big, LAST: big}, UPDATE)
        self.assertEqual(groups(), [[HOPS, LAST], [FIRST]])
        self.gate(None, {FIRST: small, HOPS: big, LAST: small, FREED: big}, UPDATE)
        self.assertEqual(groups(), [[HOPS, FREED], [FIRST, LAST]])
        self.gate(None, {FIRST: small}, UPDATE)
        self.assertEqual(groups(), [[FIRST]])

    def test_a_verdict_alone_covers_its_kind(self):
        self.gate("start crash#why", {HOPS: CRASH}, HOPS)
        self.gate(None, {HOPS: WRONG}, HOPS, status=1)
        self.gate(None, {}, HOPS, status=1)

    def test_a_known_failure_that_passes_once_is_still_known(self):
        script = {HOPS: on_call(1, "behave(case)", WRONG)}
        self.gate(f"{HOPS} fail", script, "start", "--fail-fast")
        self.assert_verdicts({HOPS: "known-failure"}, [FIRST, LAST])

    def test_one_run_that_fails_in_another_way_fails_the_gate(self):
        for manner in ["fail at step 1", "fail", "flaky"]:
            for call, flags in [(1, []), (3, ["--repeat", "3"])]:
                (self.folder / "calls").write_text("")
                script = {HOPS: on_call(call, CRASH, WRONG)}
                self.gate(f"{HOPS} {manner}", script, HOPS, *flags, status=1)
                self.assert_verdicts({HOPS: "crash"}, [])

    def test_a_list_of_verdicts_excuses_just_those(self):
        ways = {"pass": "behave(case)", "fail": WRONG, "crash": CRASH}
        for manner, excused in {
            "flaky": ["pass", "fail"],
            "flaky timeout": ["pass", "fail"],
            "crash  flaky": ["pass", "fail", "crash"],
            "crash timeout": ["crash"],
            "fail crash": ["fail", "crash"],
        }.items():
            for way, source in ways.items():
                self.gate(f"{HOPS} {manner}", {HOPS: source}, HOPS, status=int(way not in excused))

    def test_a_race_without_a_contest_neither_belies_its_line_nor_ends_it(self):
        self.gate(f"{RACE}  fail\n", {RACE: "play(case, *good, 'round')"}, UPDATE)
        self.assert_verdicts({RACE: "inconclusive"})
        self.assertEqual(self.listed(), {RACE: "fail"})

    def test_a_listed_crash_hides_no_leak_of_the_cases_before_it(self):
        leak = {"exit": f"if {FIRST!r} in ids: sys.exit('leak')"}
        for source, verdict in [
            (CRASH, "known-failure"),
            ("say(f'begin {case}', 'unsupported core.x'); sys.exit(0)", "unsupported"),
        ]:
            self.gate(f"{LAST} crash", leak | {LAST: source}, "start", status=1)
            self.assert_verdicts({FIRST: "crash", LAST: verdict}, [HOPS])
        script = leak | {FIRST: WRONG, LAST: CRASH}
        self.gate(f"{FIRST} fail\n{LAST} crash", script, "start", status=1)

    def test_a_pass_whose_retries_never_came_is_not_yet_unexpected(self):
        self.gate(f"{FIRST} fail", {HOPS: WRONG}, "start", "--fail-fast", "--jobs", "1", status=1)
        self.assertIn(FIRST, self.results["not_run"])

    def test_a_spoilt_exit_is_not_taken_for_flakiness(self):
        script = {"exit": f"if {HOPS!r} in ids: sys.exit('leak')"}
        self.gate(None, script, "start", UPDATE)
        self.assertEqual(self.listed(), {HOPS: "crash at exit"})
        self.gate(None, script, "start")

    def test_a_flaky_line_stays_and_only_widens(self):
        text = "start/* flaky\n"
        self.gate(text, {HOPS: WRONG}, "start", UPDATE)
        self.assertEqual(self.file.read_text(), text)
        self.gate(text, {LAST: CRASH}, "start", UPDATE)
        self.assertEqual(self.listed(), {FIRST: "flaky", HOPS: "flaky", LAST: "flaky crash"})

    def test_repeats_find_the_flaky_cases(self):
        script = {
            FIRST: on_call(3, CRASH, "behave(case)"),
            HOPS: on_call(3, CRASH, WRONG),
            LAST: on_call(3, "play(case, 'event main other')", WRONG),
            FREED: WRONG,
            RACE: "play(case, *good, 'round', 'round')",
        }
        self.gate(None, script, UPDATE, "--isolate", "--jobs", "1", "--repeat", "3")
        flaky = {FIRST: "flaky crash", HOPS: "fail crash", RACE: "flaky"}
        self.assertEqual(self.listed(), {**flaky, LAST: "fail", FREED: "fail at step 1"})

    def test_an_unlisted_flaky_case_fails_and_names_its_line(self):
        script = {HOPS: on_call(1, WRONG, "behave(case)")}
        for selection in ["start", HOPS]:
            (self.folder / "calls").write_text("")
            output = self.gate("", script, selection, status=1)
            self.assertIn(f"add this to known: {HOPS}  flaky\n", output)

    def test_a_failure_that_does_not_recur_is_not_recorded_as_steady(self):
        self.gate(None, {HOPS: on_call(1, CRASH, "behave(case)")}, HOPS, UPDATE)
        self.assertEqual(self.listed(), {HOPS: "flaky crash"})


class Explored(Gate):
    """The fake stands in for kcts-explorer."""

    FAILS = "play(case, 'explore times 9', *good, 'round', 'event main won 3', 'round')"
    ENDS = "play(case, 'explore times 900', *good, 'round', 'explore done %s')"

    def explore(self, text, source, *arguments, status=0):
        explorer = self.home / "kcts-explorer"
        explorer.write_text(f'#!/bin/sh\nshift; {EXEC} "$@"\n')
        explorer.chmod(0o755)
        self.file.write_text(text)
        self.script({RACE: source})
        return self.judge("--explore", "--known-failures", "known", *arguments, status=status)

    def test_a_schedule_that_fails_is_no_matter_of_luck(self):
        for before in ["", f"{RACE}  flaky\n"]:
            self.explore(before, self.FAILS, UPDATE)
            self.assertEqual(self.listed(), {RACE: "fail"})

    def test_an_exhausted_search_ends_the_line_of_its_race(self):
        for manner in ["fail", "flaky"]:
            self.explore(f"{RACE}  {manner}\n", self.ENDS % "exhausted", UPDATE)
            self.assertEqual(self.listed(), {})

    def test_one_that_is_cut_short_is_no_pass_and_says_what_to_do(self):
        for extent, advice in [("limit", "raise --max-schedules"), ("diverged", "deterministic")]:
            output = self.explore(f"{RACE}  fail\n", self.ENDS % extent, UPDATE, status=2)
            self.assert_verdicts({RACE: "inconclusive"}, [])
            self.assertIn(advice, output)
            self.assertEqual((self.listed(), self.cases[RACE]["runs"]), ({RACE: "fail"}, 1))
