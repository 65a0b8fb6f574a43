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

    def causes(self):
        return json.loads(self.kcts("triage", "results.json", "--json", "-").stdout)["causes"]

    def groups(self, *outputs):
        rows = [(case(f"t/{n}", [["main a 1"]], f"R-{n}"), each) for n, each in enumerate(outputs)]
        return [[int(name[2:]) for name in each["cases"]] for each in self.triage(rows)["causes"]]

    def test_exceptions_group_by_their_message_without_numbers(self):
        outputs = [thrown("E: other"), thrown("E: at 0x1f"), thrown("E: at 0x2e", "jobs.join")]
        self.assertEqual(self.groups(*outputs), [[1, 2], [0]])
        self.assertEqual(self.groups(thrown("E"), thrown("E", "jobs.join")), [[0], [1]])

    def test_a_linkage_error_is_a_cause_of_its_own_and_breaks_no_rule(self):
        outputs = [
            thrown("ClassFormatError: Method f$1 of a/B is illegal; in a.B, of out.jar", "-"),
            thrown("ClassFormatError: Method g$2 of c/D is illegal; in c.D, of lib.jar", "-"),
            ["exception LinkageError - NoSuchMethodError: f", "stack a.C.g(c.kt:1)"],
            ["event main a 2"],
        ]
        rows = [(case(f"t/{n}", [["main a 1"]], f"R-{n}"), each) for n, each in enumerate(outputs)]
        report = self.triage(rows)
        causes = {cause["example"]: cause for cause in report["causes"]}
        self.assertEqual(causes["t/0"]["cases"], ["t/0", "t/1"])
        self.assertEqual(
            causes["t/2"]["summary"],
            "Code could not be linked: NoSuchMethodError: f; in a.C.g(c.kt:1)",
        )
        self.assertEqual(report["requirements"]["broken"], ["R-3"])
        self.assertNotIn("R-0", self.run_on(rows))

    def test_no_case_allows_a_linkage_error(self):
        expecting = case("t/any", [["main uncaught Throwable#1"]], "R-0")
        observed = case("t/seen", [["main a 1"]], "SEEN-1", "observed")
        swallowed = ["exception LinkageError - VerifyError: Bad type", "event main a 2"]
        self.run_on([(expecting, thrown("VerifyError: Bad type")), (observed, swallowed)])
        self.assertEqual([each["outcome"] for each in self.cases.values()], ["failed"] * 2)

    def test_a_stack_overflow_is_one_cause_wherever_it_strikes(self):
        outputs = [thrown("StackOverflowError", "-"), thrown("StackOverflowError: Delayed", "-")]
        self.assertEqual(self.groups(*outputs), [[0, 1]])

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

    def install_traits(self, traits, requirements=()):
        """`traits` gives one hexadecimal digit for each case, from the simplest on."""
        cases = [{"id": name, "inferred": False, "traits": traits[name]} for name in traits]
        contents = {"cases": cases, "requirements": list(requirements)}
        (self.home / "traits.json").write_text(json.dumps(contents))

    def two_faults(self):
        """Only the traits tell them apart: each case has its own rule and its own wrong event."""
        kinds = [*"bcdefghijklm", *"a" * 188]
        rows = [
            (case(f"t/{n}", [["main a"]], f"R-{n % 40}"), [f"event main {kind}"])
            for n, kind in enumerate(kinds)
        ]
        self.install_traits({f"t/{n}": "9a"[n % 2] if n < 12 else "8" for n in range(200)})
        return rows

    def test_wrong_logs_group_by_what_they_exercise_and_passing_cases_do_not(self):
        self.assertEqual(
            [cause["cases"] for cause in self.triage(self.two_faults())["causes"]],
            [[f"t/{n}" for n in range(first, 12, 2)] for first in (0, 1)],
        )

    def test_every_failure_has_a_cause_whatever_the_traits_lack(self):
        self.run_on(self.two_faults())
        self.install(catalog())
        odd = [{"id": "t/0", "traits": "f"}, {"id": "t/1", "traits": "é~zzzzz"}, {"id": 3}, 4]
        for text in "", "[]", json.dumps({"cases": odd, "requirements": [1, None]}):
            (self.home / "traits.json").write_text(text)
            causes = self.causes()
            self.assertCountEqual(
                [name for cause in causes for name in cause["cases"]], [f"t/{n}" for n in range(12)]
            )

    def test_the_most_basic_rule_is_broken_and_those_that_rest_on_it_are_blocked(self):
        rows = [(case(f"t/{n}", [["main a"]], f"R-{n}"), ["event main b"]) for n in range(20)]
        for simplest in 7, 13:
            order = [simplest, *(n for n in range(20) if n != simplest)]
            self.install_traits({f"t/{n}": "1" for n in order}, (f"R-{n}" for n in order))
            report = self.triage(rows)
            (cause,) = report["causes"]
            self.assertEqual((cause["example"], cause["rule"]), (f"t/{simplest}", f"R-{simplest}"))
            self.assertEqual(report["requirements"]["broken"], [f"R-{simplest}"])
            self.assertCountEqual(report["requirements"]["blocked"], [f"R-{n}" for n in order[1:]])
        self.assertIn("can hide others", self.kcts("triage", "results.json").stdout)
        self.run_on(rows, "--known-failures", "known", "--update-known-failures", status=0)
        self.assertIn("# Cause: R-13. Missing event at step 1", (self.folder / "known").read_text())

    def test_of_small_causes_the_more_basic_comes_first(self):
        outputs = thrown("E: x"), thrown("E: x"), thrown("E: y")
        self.assertEqual(self.groups(*outputs), [[0, 1], [2]])
        self.install_traits({}, ["R-2", "R-0", "R-1"])
        self.assertEqual(self.groups(*outputs), [[2], [0, 1]])

    def test_a_cause_tells_of_the_crashes_among_its_cases(self):
        rows = self.two_faults()
        rows[10] = rows[10][0], crash("a.a", "f (x.so)")
        (other,) = self.triage(rows)["causes"][0]["also"]
        self.assertEqual((other["summary"], other["cases"]), ("Crash in a.a: f (x.so)", ["t/10"]))
        self.assertIn("In 1 case: Crash in a.a: f", self.kcts("triage", "results.json").stdout)

    def test_a_case_that_never_began_breaks_nothing(self):
        rows = self.two_faults()
        self.run_on(rows)
        log = (self.folder / "log").read_text()
        (self.folder / "log").write_text(log[: log.index("kcts: begin t/199")])
        self.judge("--log", "log", status=1)
        lost = self.causes()[-1]
        self.assertEqual(
            [lost[key] for key in ("cases", "rule", "breaks", "blocks")],
            [["t/199"], None, [], ["R-39"]],
        )

    def test_a_case_that_is_cut_short_blocks_its_requirement(self):
        rows = [
            (case(f"t/{n}", [["main a"] * (3 - n)], f"R-{n}"), thrown("E: x")) for n in range(3)
        ]
        rows.append((case("w/wrong", [["main a"]], "R-0"), ["event main b"]))
        rows += [(case(f"p/{n}", [["main a"]], "R-30"), ["event main a"]) for n in range(100)]
        seen = case("s/seen", [["main a"]], "SEEN-1", "observed") | {"spec": ["SEEN-1", "R-9"]}
        report = self.triage([*rows, (seen, ["event main c"])])
        self.assertEqual(
            report["requirements"], {"broken": ["R-0", "SEEN-1"], "blocked": ["R-2", "R-1"]}
        )
        first = report["causes"][0]
        self.assertEqual(first["summary"], "Unexpected exception in jobs.start: E: x")
        self.assertEqual((first["example"], first["rule"], first["binding"]), ("t/2", "R-2", 3))
        self.assertEqual(report["causes"][-1]["binding"], 0)

    def test_only_a_pass_speaks_for_a_requirement(self):
        both = case("t/wrong", [["main a"]]) | {"spec": ["R-0", "R-1"]}
        rows = [(case(f"t/{n}", [["main a"]], "R-0"), ["event main a"]) for n in range(9)]
        self.run_on([(both, ["event main b"]), *rows])
        self.assertEqual(self.causes()[0]["rule"], "R-1")
        path = self.folder / "results.json"
        results = json.loads(path.read_text())
        for each in results["cases"][1:]:
            each.update(verdict="inconclusive", outcome="skipped")
        path.write_text(json.dumps(results))
        self.assertEqual(self.causes()[0]["rule"], "R-0")

    def test_what_fails_the_run_comes_first(self):
        rows = [(case(f"t/{n}", [["main a"]], "R-1"), ["unsupported jobs.start"]) for n in range(2)]
        rows += [(case(f"known/{n}", [["main a"]], "R-3"), thrown("E: old")) for n in range(3)]
        rows.append((case("t/wrong", [["main a"]], "R-2"), ["event main b"]))
        rows.append((case("t/one", [["main a"]], needs=["absent"]), ["-"]))
        rows.append((case("t/two", [["main a"]], needs=["absent", "too"]), ["-"]))
        (self.folder / "known").write_text("known\n")
        self.run_on(rows, "--known-failures", "known")
        text = self.kcts("triage", "results.json", "--json", "causes.json").stdout
        self.assertRegex(
            text, r"(?s)t/wrong.*do not fail the run.*E: old.*2  Unsup.* jobs.start.*ility absent"
        )
        self.assertNotIn("can hide others", text)
        report = json.loads((self.folder / "causes.json").read_text())
        self.assertEqual([cause["failing"] for cause in report["causes"]], [1, 0])
        self.assertEqual(
            report["missing"],
            [
                {"name": "jobs.start", "cases": ["t/0", "t/1"], "failing": 0},
                {"name": "absent", "cases": ["t/one"], "failing": 0},
            ],
        )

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
