"""Exceptions, stacks and traces, and cases that end at an absent or invalid entry."""

import re

from support import EXEC, FIRST, HOPS, PROBE, RACE, RunnerTest, case, catalog, greets

BEGIN = "say(f'begin {case}', good[0]); "
LIBRARY = """\
static inline __attribute__((always_inline)) void inner(volatile int *p) {
    *p = 1;
}
void outer(volatile int *p) {
    inner(p);
}
"""


def stops(*lines):
    return BEGIN + f"say(*{lines!r}); sys.exit(0)"


class Entries(RunnerTest):
    def test_an_absent_entry_makes_its_case_unsupported(self):
        self.run_fake({HOPS: stops("unsupported probes.count", "event thread1 late")})
        self.assert_verdicts({HOPS: "unsupported"})
        self.assertEqual(self.cases[HOPS]["reason"], "needs the entry probes.count")
        self.assertEqual([self.cases[n]["entry"] for n in (FIRST, HOPS)], [None, "probes.count"])

    def test_require_names_the_capability_of_the_entry(self):
        for name, status in [("probes", 1), ("all", 1), ("core", 0)]:
            script = {HOPS: stops("unsupported probes.count")}
            self.run_fake(script, "--require", name, status=status)

    def test_an_absent_entry_hides_no_failure(self):
        for name, lines in [
            (HOPS, ["event main wrong"]),
            (HOPS, ["evnet"]),
            (FIRST, ["event main extra"]),
            (RACE, ["round", "event main won 3"]),
            (RACE, ["round", "event main won 3", "round"]),
        ]:
            self.run_fake({name: stops(*lines, "unsupported core.x")}, name, status=1)
            self.assert_verdicts({name: "fail"}, [])
        self.run_fake({FIRST: "play(case); say('unsupported core.x')"}, FIRST, status=1)
        self.run_fake({HOPS: stops("unsupported")}, HOPS, status=1)

    def test_an_invalid_result_fails_at_any_level(self):
        output = self.run_fake({PROBE: stops("invalid core.new returned null")}, status=1)
        self.assert_verdicts({PROBE: "fail"})
        self.assertIn("The entry core.new returned null.", output)
        self.assertEqual(self.cases[PROBE]["entry"], "core.new")


class Releases(RunnerTest):
    def setUp(self):
        super().setUp()
        cases = [
            {**case(FIRST, [["main enter"]]), "since": "1.0"},
            {**case(HOPS, [["main enter"]]), "since": "1.1"},
            {**case(PROBE, [["main enter"]], needs=["probes"]), "since": "1.1"},
        ]
        self.install({**catalog(), "since": {"probes": "1.1"}, "cases": cases})

    def test_a_later_capability_is_not_among_all(self):
        for more, name, status in [
            ("", "all", 0),
            ("release=nightly", "all", 0),
            ("release=1.1", "all", 1),
            ("release=1.10", "all", 1),
            ("", "probes", 1),
        ]:
            self.run_fake(greets("core", more=more), "--require", name, status=status)

    def test_only_a_later_case_may_be_unknown(self):
        for unknown, more, name, status in [
            (HOPS, "", "all", 0),
            (HOPS, "", "core", 0),
            (HOPS, "release=1.1", "all", 1),
            (FIRST, "release=0.3", "all", 1),
            (PROBE, "", "probes", 1),
        ]:
            script = {**greets(more=more), unknown: "say(f'unknown {case}')"}
            self.run_fake(script, "--require", name, status=status)

    def test_an_older_log_need_not_hold_later_cases(self):
        log = self.call(["sh", "-c", f"{EXEC} {FIRST}"]).stdout
        self.judge("--log", "-", "--require", "all", input=log)
        self.judge("--log", "-", input=log.replace(" runs", " release=1.1 runs"), status=1)

    def test_nobody_is_asked_for_a_machine_that_does_not_exist(self):
        cases = [case(FIRST, [["main enter"]]), {**case(HOPS, [[]]), "machine": None}]
        self.install({**catalog(), "cases": cases})
        self.run_fake({}, "--require", "all")
        self.assertEqual(list(self.cases), [FIRST])
        log = self.call(["sh", "-c", f"{EXEC} {FIRST}"]).stdout
        self.judge("--log", "-", "--require", "all", input=log)
        self.assertEqual(list(self.cases), [FIRST])
        self.run_fake({}, HOPS, status=2)
        self.assertEqual(self.cases[HOPS]["reason"], "has no C machine")


class Stacks(RunnerTest):
    def test_only_an_unexpected_exception_is_shown(self):
        self.install({**catalog(), "cases": [case(HOPS, [["main caught E#1"]])]})
        lines = ["exception E#1 - Fine: expected", "event main caught E#1"]
        lines += ["exception E#10 core.start Odd: kcts: event \0", "stack a.B(B.kt:3)", "stack c"]
        output = self.run_fake({HOPS: f"play(case, *{lines}, 'event main threw E#10')"}, status=1)
        text = r"Odd: kcts: event \x00"
        self.assertIn(f"E#10, from core.start, is {text}\n      a.B(B.kt:3)\n      c\n", output)
        self.assertNotIn("Fine", output)
        expected = [
            {"name": "E#1", "entry": None, "text": "Fine: expected", "stack": []},
            {"name": "E#10", "entry": "core.start", "text": text, "stack": ["a.B(B.kt:3)", "c"]},
        ]
        self.assertEqual(self.cases[HOPS]["exceptions"], expected)

    def test_a_race_keeps_the_exceptions_of_the_round_that_it_shows(self):
        lines = []
        for number, won in enumerate(["1", "E#1", "2"]):
            lines += [f"exception E#1 - round {number}", f"event main won {won}", "round"]
        self.run_fake({RACE: f"play(case, *{lines})"}, RACE, status=1)
        self.assertEqual([e["text"] for e in self.cases[RACE]["exceptions"]], ["round 1"])

    def test_remarks_are_bounded_and_change_no_verdict(self):
        remarks = "*['exception E#1 - ' + 'x' * 20000, *['stack s'] * 99, 'trace t'] * 20"
        script = {HOPS: f"play(case, {remarks}, *good)", FIRST: f"play(case, {remarks})"}
        self.run_fake(script, status=1)
        self.assert_verdicts({FIRST: "fail"})
        self.assertEqual([len(e["stack"]) for e in self.cases[FIRST]["exceptions"]], [64] * 16)

    def test_the_frames_of_a_crash_get_their_functions_and_lines(self):
        (self.folder / "a.c").write_text(LIBRARY)
        self.call(["cc", "-g", "-O1", "-fcf-protection=none", "-shared", "a.c", "-o", "a (1).so"])
        (offset,) = re.findall(r"(\w+) T outer", self.call(["nm", "a (1).so"]).stdout)
        frames = [f"+0x{int(offset, 16):x})[0x7f12]", "outer+0x1) [0x7f34]", "gone+0x1)"]
        lines = ["stopped core.start", *(f"stack {self.folder}/a (1).so({f}" for f in frames)]
        lines.append("stack /no/such.so(+0x1f)[0x7f56]")
        output = self.run_fake({HOPS: BEGIN + f"say(*{lines}); crash()"}, HOPS, status=1)
        found = [
            f"{f} at {self.folder}/a.c:{n} (a (1).so)" for f, n in [("inner", 2), ("outer", 5)]
        ]
        stack = [*found, *found, "gone (a (1).so)", "?? (such.so+0x1f)"]
        self.assertEqual(self.cases[HOPS]["stopped"], {"entry": "core.start", "stack": stack})
        self.assertIn(f"It stopped in core.start.\n      {found[0]}\n", output)

    def test_a_name_from_cpp_is_shown_without_its_arguments(self):
        names = {"_ZN1a3runISt4pairIiiEEEvT_": "void a::run<>()", "_ZltR1AS0_": "operator<(A&, A&)"}
        source = "".join(f"void {name}(void) {{}}\n" for name in names)
        self.call(["cc", "-shared", "-xc", "-", "-o", "a.so"], input=source)
        lines = ["stopped -", *(f"stack a.so({name}+0x1)" for name in names)]
        self.run_fake({HOPS: BEGIN + f"say(*{lines}); crash()"}, HOPS, status=1)
        stack = [f"{name} (a.so)" for name in names.values()]
        self.assertEqual(self.cases[HOPS]["stopped"], {"entry": None, "stack": stack})


class Traces(RunnerTest):
    def test_calls_stand_among_the_events(self):
        source = "play(case, 'trace call ' + os.environ['KCTS_TRACE'], *good, 'trace return')"
        output = self.run_fake({FIRST: source}, FIRST, "--trace")
        self.assertIn(f"TRACE {FIRST}\n  call 1\n  * event main enter\n  return\n", output)

    def test_a_long_trace_keeps_its_start_and_its_end(self):
        source = "play(case, *(f'trace call {i}' for i in range(99999)), *good)"
        output = self.run_fake({FIRST: source}, FIRST, "--trace")
        self.assertRegex(output, r"(?s)call 5000\n.*lines omitted.*call 99998\n")
        self.assertLess(len(output), 250_000)

    def test_where_there_is_none(self):
        self.assertIn("no `kcts: trace` line", self.run_fake({}, FIRST, "--trace", status=2))
        self.script(greets(runs="twins"))
        self.assert_refused("twins make none", "run", "--trace", "--exec", EXEC)
        self.assert_refused("make none", "run", "--trace", "--each", "x {}")
