"""kcts triage, and what a run prints of many failures."""

import json

from support import RunnerTest, case, catalog, hello, requirement

RULES = [requirement(f"R-{n}", "contract", "A rule.") for n in range(40)]
OBSERVED = requirement("SEEN-1", "observed", "It is so.")


def thrown(text, entry="jobs.start"):
    return [f"exception Throwable#1 {entry} {text}", "event main uncaught Throwable#1"]


def crash(entry, *frames):
    return [f"stopped {entry}", *(f"stack {frame}" for frame in frames), hello()]


class TriageTest(RunnerTest):
    def run_on(self, rows, *options, status=1):
        """Each row is a case and what it prints. A hello in a case makes that a crash."""
        self.install(
            catalog() | {"requirements": [*RULES, OBSERVED], "cases": [r for r, _ in rows]}
        )
        lines = [hello()]
        for row, output in rows:
            closed = output[-1].startswith(("hello", "unsupported", "invalid"))
            if "absent" not in row["needs"]:
                lines += [f"begin {row['id']}", *output, *([] if closed else [f"end {row['id']}"])]
        (self.folder / "log").write_text("".join(f"kcts: {line}\n" for line in lines))
        return self.judge("--log", "log", *options, status=status)

    def triage(self, rows, **options):
        self.run_on(rows, **options)
        return json.loads(self.kcts("triage", "results.json", "--json", "-").stdout)

    def groups(self, *outputs, spec=None):
        rows = [
            (case(f"t/{n}", [["main a 1"]], spec[n] if spec else f"R-{n}"), output)
            for n, output in enumerate(outputs)
        ]
        return [[int(name[2:]) for name in each["cases"]] for each in self.triage(rows)["causes"]]

    def test_exceptions_group_by_their_message_without_numbers(self):
        outputs = [thrown("E: other"), thrown("E: at 0x1f"), thrown("E: at 0x2e", "jobs.join")]
        self.assertEqual(self.groups(*outputs), [[1, 2], [0]])
        self.assertEqual(self.groups(thrown("E"), thrown("E", "jobs.join")), [[0], [1]])

    def test_crashes_group_by_their_site_outside_the_system(self):
        abort = "abort (libc.so.6)"
        outputs = [
            crash("a.a", abort, "f (x.so)"),
            crash("a.a", abort, "g (x.so)"),
            crash("a.b", "f (x.so)"),
        ]
        self.assertEqual(self.groups(*outputs), [[0, 2], [1]])

    def test_an_invalid_entry_is_one_cause(self):
        null = ["invalid jobs.key returned null"]
        self.assertEqual(
            self.groups(null, ["invalid jobs.start returned null"], null), [[0, 2], [1]]
        )

    def test_wrong_logs_need_a_likeness_and_a_subject_or_a_rule_that_nothing_meets(self):
        two, other, right = ["event main a 2"], ["event main b"], ["event main a 1"]
        self.assertEqual(self.groups(two, two), [[0], [1]])
        self.assertEqual(self.groups(two, two, other, right, spec=["R-1"] * 4), [[0, 1], [2]])
        self.assertEqual(self.groups(two, other, spec=["R-1"] * 2), [[0, 1]])

    def test_a_case_that_is_cut_short_blocks_its_requirement(self):
        rows = [
            (case(f"t/{n}", [["main a"] * (3 - n)], f"R-{n}"), thrown("E: x")) for n in range(3)
        ]
        rows.append((case("t/wrong", [["main a"]], "R-0"), ["event main b"]))
        seen = case("t/seen", [["main a"]], "SEEN-1", "observed") | {"spec": ["SEEN-1", "R-9"]}
        report = self.triage([*rows, (seen, ["event main c"])])
        self.assertEqual(
            report["requirements"], {"broken": ["R-0", "SEEN-1"], "blocked": ["R-1", "R-2"]}
        )
        first = report["causes"][0]
        self.assertEqual(first["summary"], "Unexpected exception in jobs.start: E: x")
        self.assertEqual((first["example"], first["rule"], first["binding"]), ("t/2", "R-2", 3))
        self.assertEqual(report["causes"][-1]["binding"], 0)

    def test_the_example_is_of_a_requirement_that_no_case_meets(self):
        rows = [
            (case("t/f/in-passing", [["main a"]], "R-0"), ["event main b"]),
            (case("t/f/at-fault", [["main a", "main c"]], "R-1"), ["event main b", "event main c"]),
            (case("t/f/passes", [["main a"]], "R-0"), ["event main a"]),
        ]
        (cause,) = self.triage(rows)["causes"]
        self.assertEqual((cause["example"], cause["rule"]), ("t/f/at-fault", "R-1"))

    def test_what_is_missing_takes_its_place_in_the_list(self):
        rows = [(case(f"t/{n}", [["main a"]], "R-1"), ["unsupported jobs.start"]) for n in range(2)]
        rows.append((case("t/wrong", [["main a"]], "R-2"), ["event main b"]))
        rows.append((case("t/one", [["main a"]], needs=["absent"]), ["-"]))
        rows.append((case("t/two", [["main a"]], needs=["absent", "too"]), ["-"]))
        self.assertEqual(
            self.triage(rows)["missing"],
            [
                {"name": "jobs.start", "cases": ["t/0", "t/1"]},
                {"name": "absent", "cases": ["t/one"]},
            ],
        )
        text = self.kcts("triage", "results.json", "--json", "causes.json").stdout
        self.assertRegex(text, r"(?s)2  Unsupported.* entry jobs.start.*t/wrong.*capability absent")
        self.assertEqual(len(json.loads((self.folder / "causes.json").read_text())["causes"]), 1)

    def test_many_failures_print_their_causes_and_few_in_full(self):
        rows = [
            (case(f"t/{n}", [["main a"]], "R-1"), thrown(f"E: {'xyzw'[n % 4]}"))
            for n in range(3000)
        ]
        text = self.run_on(rows, "--quiet")
        self.assertIn("3000 failures, 4 likely causes", text)
        self.assertEqual(text.count("\nFAIL "), 3)
        self.assertEqual(self.run_on(rows[:20], "--verbose").count("\nFAIL "), 20)

    def test_a_green_quiet_gate_prints_only_its_summary(self):
        rows = [(case(f"t/{n}", [["main a"]], "R-1"), thrown("E: x")) for n in range(30)]
        rows += [
            (case(f"s/{n}", [["main a"]], "SEEN-1", "observed"), ["event main b"]) for n in range(5)
        ]
        (self.folder / "known").write_text("t\n")
        text = self.run_on(rows, "--quiet", "--known-failures", "known", status=0)
        self.assertLessEqual(len(text.splitlines()), 5, text)
        text = self.run_on(rows, "--known-failures", "known", status=0)
        self.assertIn("differs s/0 (does not fail the run)", text)
        self.assertNotIn("FAIL", text)

    def test_bad_input(self):
        self.run_on([(case("t/a", [["main a"]], "R-1"), ["event main a"])], status=0)
        self.assertEqual(self.kcts("triage", "results.json").stdout, "No case failed.\n")
        for arguments, cause in (
            (["log"], "not JSON"),
            (["results.json", "results.json"], "kcts merge"),
            (["results.json", "--json", "./results.json"], "overwrite"),
        ):
            self.assertIn(cause, self.kcts("triage", *arguments, status=2).stderr)
