"""How requirements are judged, how runs are joined, and what the summary says of them."""

import copy
import json

from reports.tests.support import (
    CASE,
    CATALOG,
    DETAIL,
    FOUR,
    MARKED,
    ONE,
    RACE,
    SWEEP,
    THREE,
    TWO,
    SiteTest,
    case_in,
    events,
    fault,
    on_another_thread,
    output,
    swept,
    throwing,
)


class TraceabilityTest(SiteTest):
    def row(self, name):
        requirements = json.loads(self.read("traceability.json"))["requirements"]
        return next(each for each in requirements if each["id"] == name)

    def rulings(self, name):
        each = self.row(name)
        pairs = zip(each["statuses"], each["reasons"], strict=True)
        return [f"{status}: {reason}" for status, reason in pairs]

    def statuses(self, name):
        return [ruling.partition(":")[0] for ruling in self.rulings(name)]


class RulingTest(TraceabilityTest):
    def test_what_is_no_pass_meets_nothing(self):
        older, lacking = self.results(name="older"), self.results(name="lacking")
        case_in(older, TWO).update(expected=[], actual=[])
        lacking["cases"].remove(case_in(lacking, TWO))
        self.build(
            self.results(name="narrow", capabilities="core"),
            self.results(name="emulating", emulated="threads"),
            older,
            lacking,
            self.results({RACE: [*events(RACE), "round"]}, runs="twins"),
        )
        start, end = (
            "partly tested: 1 of its 3 cases passed; 1",
            "1 of another level cannot decide it.",
        )
        self.assertEqual(
            self.rulings("TEST-1"),
            [
                f"{start} could not run (needs threads); {end}",
                f"{start} passed by emulation; {end}",
                f"{start} passed in an older form; {end}",
                f"{start} did not run; {end}",
                f"met: 2 of its 3 cases passed; {end}",
            ],
        )
        self.assertEqual(self.statuses("TEST-4"), ["not tested"] * 4 + ["met"])
        self.assertIn("Only the Kotlin twins", self.rulings("TEST-4")[0])
        self.assertRegex(
            self.rulings(case_in(lacking, RACE)["spec"][0])[4], "^not tested: .* no real contest"
        )

    def test_an_explored_race_takes_the_place_of_its_few_rounds(self):
        rounds = self.results({RACE: [*events(RACE), "round"]})
        explored = copy.deepcopy(rounds) | {"cases": [copy.deepcopy(case_in(rounds, RACE))]}
        race = explored["cases"][0]["race"]
        race |= {"schedules": 7, "preemptions": 2, "exhausted": True, "thin": False}
        explored["cases"][0] |= {"verdict": "pass", "outcome": "passed"}
        rule = explored["cases"][0]["spec"][0]
        self.build(rounds)
        self.assertEqual(self.statuses(rule), ["not tested"])
        self.build(rounds, explored)
        self.assertEqual(self.statuses(rule), ["met"])
        page = self.read(f"cases/{RACE}.html")
        self.assertIn("1 of 7 schedules, which exhaust 2 preemptions, on", page)
        self.assertIn("None of 7 schedules", page)

        turn = {"thread": 1, "name": "thread1", "why": "is <preempted>", "stack": ["f at a.c:3"]}
        race |= {"exhausted": False, "schedule": "12:1", "turns": [turn]}
        explored["cases"][0] |= {"verdict": "fail", "failure": "fail", "outcome": "failed"}
        self.build(rounds, explored)
        page = self.read(f"cases/{RACE}.html")
        for text in "is &lt;preempted&gt;", "f at a.c:3", "--schedule 12:1":
            self.assertIn(text, page)

    def test_an_observed_case_counts_for_a_contract_only_by_breaking_off(self):
        crashing = self.results(on_another_thread(DETAIL), name="crashing")
        stopped = {"entry": "jobs.cancel", "stack": ["cancel at port.cpp:7"]}
        case_in(crashing, DETAIL).update(verdict="crash", failure="crash", stopped=stopped)
        self.build(self.results(on_another_thread(DETAIL)), crashing)
        self.assertEqual(self.statuses("TEST-1"), ["met", "blocked"])
        self.assertEqual(self.statuses("TEST-2")[0], "broken")
        self.assertRegex(self.read(f"cases/{DETAIL}.html"), "stopped in .*jobs.cancel.*port.cpp:7")

    def test_a_departure_blames_only_what_is_observed(self):
        moved = on_another_thread(MARKED)
        wrong = {MARKED: ["event main first 1", "event main second 2"]}
        self.build(
            self.results(moved),
            self.results(moved, "--strict", name="strict"),
            self.results(wrong, name="wrong"),
        )
        self.assertEqual(self.statuses("TEST-3"), ["met", "met", "broken"])
        self.assertIn("With --strict, 1 failed on what is only observed", self.rulings("TEST-3")[1])
        self.assertEqual(self.rulings("TEST-2")[:2], ["broken: 1 case departed from it."] * 2)
        self.assertNotIn(self.statuses("TEST-2")[2], ("met", "broken"))
        page = self.read(f"cases/{MARKED}.html")
        self.assertIn("may be on another thread", page)
        self.assertEqual(page.count("It departs only from what is observed"), 2)

    def test_a_case_that_never_got_there_blocks_its_requirement(self):
        self.build(self.results(throwing(ONE, TWO, THREE)))
        self.assertEqual(
            self.rulings("TEST-30"), ["blocked: Its case failed, likely because TEST-1 is broken."]
        )
        self.assertRegex(self.read("runs/good.html"), "is broken. See .*cause 1.*BadCast")

    def test_a_broken_requirement_comes_first(self):
        known = self.shop.folder / "known.txt"
        known.write_text(f"{THREE}\n")
        wrong = on_another_thread(THREE)
        self.build(
            self.results(wrong, runs="twins"),
            self.results(wrong, "--known-failures", known, name="known", runs="twins"),
        )
        rows = json.loads(self.read("traceability.json"))["requirements"]
        order = [each["id"] for each in rows]
        self.assertLess(order.index("TEST-30"), order.index("TEST-1"))
        self.assertEqual(self.rulings("TEST-30"), ["broken: Its case failed."] * 2)


class SweepTest(TraceabilityTest):
    def verdicts(self, name):
        return next(case["verdicts"] for case in self.row(name)["cases"] if case["id"] == SWEEP)

    def test_a_failure_counts_only_against_the_rules_that_it_breaks(self):
        self.build(swept(self.results(), fault("TEST-5"), fault("TEST-8", departs=True)))
        self.assertEqual(self.rulings("TEST-5"), ["broken: 1 of its 2 cases failed."])
        self.assertEqual(
            self.rulings("TEST-6"), ["met: 1 of its 2 cases passed; 1 sweep gave no verdict on it."]
        )
        for name in ("TEST-7", "TEST-8"):
            self.assertEqual(
                self.rulings(name), ["not tested: Its case failed on another requirement."]
            )
        self.assertEqual(self.verdicts("TEST-5"), ["fail"])
        self.assertEqual(self.verdicts("TEST-6"), ["failed-elsewhere"])
        self.assertEqual(self.read("traceability.csv").count(",broken\n"), 1)
        self.assertRegex(self.read("summary.md"), r"\(exit 1\) \| \d+ \| 1 \| 0 \|")
        self.assertIn("<small>on TEST-5</small>", self.read("matrix.html"))

    def test_it_may_break_a_rule_that_it_does_not_list(self):
        self.build(swept(self.results(), fault("TEST-30")), swept(self.results(name="right")))
        self.assertEqual(
            self.rulings("TEST-30"), ["broken: 1 of its 2 cases failed.", "met: Its case passed."]
        )
        self.assertEqual(self.verdicts("TEST-30"), ["fail", "not-applied"])

    def test_a_failure_with_no_fault_accuses_no_rule(self):
        document = swept(self.results())
        case_in(document, SWEEP).update(verdict="crash", failure="crash", outcome="failed")
        self.build(document)
        self.assertEqual(self.statuses("TEST-5") + self.statuses("TEST-7"), ["met", "not tested"])
        self.assertIn("counts against none", self.read(f"cases/{SWEEP}.html"))

    def test_a_pass_counts_only_for_the_rules_that_it_applied(self):
        narrow = swept(self.results(name="narrow"), applied=["TEST-5"])
        self.build(swept(self.results()), narrow)
        self.assertEqual(self.rulings("TEST-5"), ["met: Both its cases passed."] * 2)
        self.assertEqual(self.statuses("TEST-6"), ["met", "met"])
        self.assertEqual(self.verdicts("TEST-6"), ["pass", "not-applied"])
        self.assertEqual(
            self.rulings("TEST-7"),
            ["met: Its case passed.", "not tested: Its case did not apply it."],
        )
        self.assertEqual(self.statuses("TEST-8"), ["met", "met"])

    def test_a_pass_does_not_make_up_for_another_case(self):
        lacking = swept(self.results(name="lacking"))
        lacking["cases"].remove(case_in(lacking, FOUR))
        self.build(swept(self.results(on_another_thread(FOUR))), lacking)
        self.assertEqual(self.statuses("TEST-5"), ["broken", "partly tested"])

    def test_a_sweep_that_was_not_judged_demotes_nothing(self):
        absent = self.results(name="absent")
        absent["cases"].remove(case_in(absent, SWEEP))
        emulated = swept(self.results(name="emulating"))
        case_in(emulated, SWEEP)["emulated"] = True
        self.build(self.results(), absent, emulated)
        self.assertEqual(self.verdicts("TEST-5"), ["unsupported", "absent", "emulated"])
        self.assertEqual(self.statuses("TEST-5"), ["met"] * 3)
        self.assertEqual(self.statuses("TEST-7"), ["not tested"] * 3)

    def test_a_departure_breaks_only_the_observed_rule(self):
        departure = fault("TEST-8", departs=True)
        strict = self.results({}, "--strict", name="strict")
        self.build(swept(self.results(), departure), swept(strict, departure))
        self.assertEqual(self.rulings("TEST-8"), ["broken: 1 case departed from it."] * 2)
        self.assertEqual(self.verdicts("TEST-8"), ["departs", "fail"])
        self.assertEqual(self.statuses("TEST-7"), ["met", "met"])
        self.assertEqual(self.verdicts("TEST-7"), ["pass", "pass"])


class RunsTest(SiteTest):
    def names(self):
        return [
            each["name"] for each in json.loads(self.read("traceability.json"))["implementations"]
        ]

    def test_shards_are_one_run(self):
        changes = on_another_thread(CASE)
        self.build(self.results(changes))
        whole = {name: self.read(name) for name in ("traceability.json", "matrix.html")}
        self.build(*(self.results(changes, "--shard", f"{n}/3") for n in (2, 1, 3)))
        self.assertEqual(self.names(), ["good"])
        self.assertEqual([name for name, text in whole.items() if self.read(name) != text], [])

    def test_a_part_does_not_pose_as_the_whole(self):
        old = self.shop.folder / "old.json"
        old.write_text(json.dumps(self.results(throwing(ONE))))
        for runs, ending, reason in [
            ([("--shard", "1/3"), ("--shard", "2/3")], "could not judge", "lacks the shard 3/3"),
            ([("--shard", "2/2")], "could not judge", "lacks the shard 1/2"),
            ([("--baseline", old, "--only-failed")], "could not judge", "a rerun of failures"),
            ([(ONE,)], "passed", "cases not selected"),
        ]:
            self.build(*(self.results({}, *options) for options in runs))
            for page in ("summary.md", "index.html", "runs/good.html"):
                text = self.read(page).replace("\\", "")
                self.assertIn(f"{ending} (exit", text)
                self.assertIn(reason, text)

    def test_only_shards_of_one_run_are_joined(self):
        first, second = (self.results({}, "--shard", f"{n}/2") for n in (1, 2))
        strict = self.results({}, "--shard", "2/2", "--strict")
        other = self.results({}, "--shard", "2/2", name="other")
        self.build(first, other, strict, first, second, second)
        self.assertEqual(self.names(), ["good", "other", "good", "good"])

    def test_two_runs_of_one_implementation_are_compared(self):
        self.build(
            self.results(on_another_thread(ONE)),
            self.results(name="another"),
            self.results(on_another_thread(CASE), version="2"),
        )
        broke, mended = self.read("changes.html").split("Broke")[1].split("Mended")
        self.assertEqual((CASE in broke, ONE in broke), (True, False))
        self.assertEqual((CASE in mended, ONE in mended), (False, True))
        self.assertIn(CASE, self.read("runs/good.html"))
        self.assertIn(ONE, self.read("runs/good_1.html"))

    def test_the_summary_says_why_a_run_fails(self):
        known = self.shop.folder / "known.txt"
        known.write_text(f"{ONE}\n")
        cut = self.results(name="cut")
        cut["not_run"] = [cut["cases"].pop()["id"]]
        self.build(
            self.results(),
            self.results({}, "--require", "threads", TWO, ONE, name="narrow", capabilities="core"),
            self.results({}, "--known-failures", known, name="mended"),
            self.results(throwing(ONE, TWO), name="throwing"),
            cut | {"complete": False, "stopped": "interrupted", "exit_status": 2},
        )
        table, *sections = self.read("summary.md").replace("\\", "").split("### ")
        self.assertIn(f"{len(CATALOG['cases'])} cases", table)
        for name, ending in [
            ("good", "✅ passed (exit 0)"),
            ("narrow", "❌ failed (exit 1)"),
            ("mended", "❌ failed (exit 1)"),
            ("cut", "❌ could not judge (exit 2)"),
        ]:
            self.assertIn(f"| {name} 1 | {ending} |", table)
        for section, texts in zip(
            sections,
            [
                ("1 case could not run, which --require forbids", f"`{TWO}` (unsupported)"),
                ("1 case passed, against the known-failures file", f"`{ONE}` (unexpected-pass)"),
                ("2 cases failed", "BadCast"),
                ("incomplete (interrupted): 1 case did not run",),
            ],
            strict=True,
        ):
            for text in texts:
                self.assertIn(text, section)


class YoungCompilerTest(SiteTest):
    def compiled(self, refusal, *options):
        """The results of a compiler that refuses the files that match, and is otherwise right."""
        catalog = CATALOG | {"cases": CATALOG["cases"] + CATALOG["self_tests"]}
        hello, *lines = output(catalog, {}, {"runs": "twins"})
        for name in [ONE, TWO, *(each["id"] for each in CATALOG["self_tests"])]:
            own = lines[lines.index(f"begin {name}") : lines.index(f"end {name}") + 1]
            log = "".join(f"kcts: {line}\n" for line in [hello, *own])
            (self.shop.folder / f"{name.partition('/')[2]}.kt").write_text(log)
        compiler = f"case {{}} in {refusal}) echo 'error: no <b>'; exit 1;; esac"
        steps = ["--compile", compiler, "--each", 'cat "$(basename {})"', "--json", "out.json"]
        self.shop.kcts("run", ONE, TWO, *steps, *options, cwd=self.shop.folder)
        return json.loads((self.shop.folder / "out.json").read_text())

    def test_a_rejection_breaks_nothing_whether_it_is_known_or_not(self):
        known = ["--known-failures", "known", "--update-known-failures"]
        for options, ending in [([], "1 case did not compile"), (known, "passed (exit 0)")]:
            self.build(self.compiled("*/two.kt", *options))
            rules = {r["id"]: r for r in json.loads(self.read("traceability.json"))["requirements"]}
            self.assertEqual(rules["TEST-1"]["statuses"], ["partly tested"])
            self.assertEqual(rules["TEST-4"]["statuses"], ["not tested"])
            self.assertEqual(rules["TEST-4"]["reasons"], ["Its case did not compile."])
            page = self.read("runs/good.html")
            for part in (ending, "1&nbsp;rejected", "error: no &lt;b&gt; (1)"):
                self.assertIn(part, page)
            self.assertNotIn("&nbsp;failing", page)
            self.assertIn("Rejected:\n\n- 1 case: error", self.read("summary.md"))

    def test_a_failed_self_test_is_shown_once(self):
        self.build(self.compiled("*"))
        page = self.read("runs/kotlin.html")
        self.assertEqual(page.count("self-test/"), 1)
        self.assertIn("no requirement is accused", page)
        self.assertNotIn('"broken"', self.read("traceability.json"))
