"""What the marks of an expected log allow, and what they do not."""

import json

from support import KCTS, RunnerTest, case, catalog, event, hello

from tools.catalog.logs import parse_patterns

NAME = "start/marked"


def marked(text, copies=None, race=False):
    patterns = parse_patterns(text.replace("; ", "\n"), "row")
    return case(NAME, []) | {
        "race": race,
        "logs": [[vars(each) for each in one.exact] for one in patterns if not one.rule],
        "patterns": [
            vars(one) | {"events": [vars(e) | {"marks": [*map(vars, e.marks)]} for e in one.events]}
            for one in patterns
        ],
        "observed": sorted({rule for one in patterns for rule in one.rules}),
        "copies": copies,
    }


class MarksTest(RunnerTest):
    def judged(self, row, actual, *options):
        self.install(catalog() | {"cases": [row]})
        events = [
            each if each in ("round", "unsupported a.b") else f"event {each}"
            for each in actual.split("; ")
        ]
        lines = [hello(), f"begin {NAME}", *events]
        lines += [] if actual.endswith("a.b") else [f"end {NAME}"]
        (self.folder / "log").write_text("".join(f"kcts: {line}\n" for line in lines))
        self.call([KCTS, "run", "--log", "log", "--json", "out.json", *options])
        return json.loads((self.folder / "out.json").read_text())["cases"][0]

    def check(self, expected, legal, wrong, departs=("A-1",), **options):
        row = marked(expected, **options)
        for actual in legal:
            with self.subTest(actual):
                got = self.judged(row, actual)
                self.assertEqual((got["verdict"], got["departs"]), ("pass", list(departs)))
                got = self.judged(row, actual, "--strict")
                self.assertEqual((got["outcome"], got["departs"]), ("failed", list(departs)))
        for actual in wrong:
            with self.subTest(actual):
                got = self.judged(row, actual)
                self.assertEqual((got["outcome"], got["departs"]), ("failed", []))

    def test_the_exact_log_departs_from_nothing(self):
        got = self.judged(marked("m a ~A-1 optional; m b"), "m a; m b", "--strict")
        self.assertEqual((got["verdict"], got["departs"], got["observed"]), ("pass", [], ["A-1"]))

    def test_any_cancellation(self):
        self.check(
            "m a thrown stop ~A-1 any-cancellation",
            ["m a thrown CancellationException#1", "m a thrown TimeoutCancellationException#1"],
            ["m a value CancellationException#1", "m a thrown Throwable#1", "m a thrown other"],
        )

    def test_other_details_and_threads(self):
        self.check("m a 1 ~A-1 or 2 | x*", ["m a 2", "m a x y"], ["m a 3", "t a 2", "m b 2"])
        self.check("m a 1 ~A-1 any-thread", ["t a 1"], ["t a 2"])

    def test_optional_and_extra(self):
        self.check("m a ~A-1 optional; m b", ["m b"], ["m b; m a", "m a", "m a; m a; m b"])
        self.check("m a ~A-1 extra; m b", ["m a; m b"], ["m b; m a", "m a; m a; m b"])

    def test_moves(self):
        self.check(
            "m a; m b ~A-1 later; m c; m d",
            ["m a; m c; m d; m b"],
            ["m b; m a; m c; m d", "m a; m c; m d"],
        )
        self.check("m a ~A-1 later 1; m b; m c", ["m b; m a; m c"], ["m b; m c; m a"])
        self.check("m a; m b; m c ~A-1 earlier 1", ["m a; m c; m b"], ["m c; m a; m b"])
        self.check(
            "m a ~A-1 any-order; m b ~A-1 any-order; m c", ["m b; m a; m c"], ["m a; m c; m b"]
        )

    def test_another_log(self):
        self.check("m a; m b; or ~A-1; m c", ["m c"], ["m a; m c"])

    def test_only_the_needed_requirements_are_blamed(self):
        expected = "m a ~A-1 optional; m b ~A-2 or 1; m c"
        self.check(expected, ["m a; m b 1; m c"], [], ["A-2"])
        self.check(expected, ["m b 1; m c"], [], ["A-1", "A-2"])

    def test_numbers_correspond_one_to_one(self):
        first = "m a CancellationException#1"
        self.check(
            "m a stop ~A-1 any-cancellation; m b E#1; m c E#1; m d E#2",
            [f"{first}; m b E#2; m c E#2; m d E#3"],
            [
                f"{first}; m b E#2; m c E#3; m d E#4",
                f"{first}; m b E#2; m c E#2; m d E#2",
                f"{first}; m b F#2; m c F#2; m d E#3",
                "m a stop; m b E#2; m c E#2; m d E#3",
            ],
        )

    def test_a_copy_counts_only_where_the_case_accepts_copies(self):
        self.check("m a thrown e", ["m a thrown copy-of-e"], ["m a thrown copy-of-f"], copies="A-1")
        self.check("m a thrown e ~A-1 later", [], ["m a thrown copy-of-e"])

    def test_a_race(self):
        self.check(
            "m a ~A-1 or 1; or; m b",
            ["m b; round; m a 1; round" + "; m b; round" * 198],
            ["m a 1; round; m c; round", "m c; round; m a 1; round"],
            race=True,
        )

    def test_a_failure_points_past_the_departures(self):
        row = marked("m a ~A-1 or 1; m b ~A-1 later; m c 1")
        got = self.judged(row, "m a 1; m c 2; m b")
        self.assertEqual(got["difference"], {"index": 1, "kind": "value"})
        self.assertEqual(got["expected"][1], event("m c 1"))

    def test_a_departure_does_not_fail_a_case_that_meets_an_absent_entry(self):
        row = marked("m a ~A-1 or 1; m b")
        self.assertEqual(self.judged(row, "m a 1; unsupported a.b")["verdict"], "unsupported")
        self.assertEqual(self.judged(row, "m a 2; unsupported a.b")["verdict"], "fail")
