"""What a user stored with any release opens whole."""

import json
import shlex

from harness.tests.release.support import BUILD, LAST, RELEASES, RESULTS, ReleaseTest

START = "start/or-return"
FAULTY = ("--adapter", BUILD / "tests/faulty.so")
ALTERED = ("--adapter", BUILD / "tests/altered.so")


def as_much_as(old, new):
    """`new`, without the keys that came after `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_much_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_much_as, old, new))
    return new


def by_id(results):
    return {case["id"]: case for case in results["cases"]}


class Results(ReleaseTest):
    maxDiff = None

    def test_merge_loses_nothing(self):
        for path in RESULTS:
            with self.subTest(path):
                old, new = json.loads(path.read_text()), self.kcts("merge", path)
                self.assertEqual(as_much_as(by_id(old), by_id(new)), by_id(old))
                for key in ("implementation", "strict", "required", "summary"):
                    self.assertEqual(as_much_as(old[key], new[key]), old[key])

    def test_triage_places_every_failure(self):
        for path in RESULTS:
            with self.subTest(path):
                cases = json.loads(path.read_text())["cases"]
                causes = self.kcts("triage", path)["causes"]
                self.assertCountEqual(
                    [name for cause in causes for name in cause["cases"]],
                    [case["id"] for case in cases if case["failure"]],
                )

    def test_they_serve_as_a_baseline(self):
        case = f"{START}/returns-after-suspending"
        for path in RELEASES.glob("*/results.json"):
            results = self.kcts("run", case, "--baseline", path, "--timeout", "120")
            self.assertEqual(by_id(results)[case]["change"], "mended", path)


class KnownFailures(ReleaseTest):
    def judge(self, release, case, *options, status=0, fault=""):
        known = ("--known-failures", RELEASES / release / "known-failures.txt")
        environment = {"KCTS_ENTRY": "core.resume_with", "KCTS_FAULT": fault}
        command = ("run", case, "--strict", "--timeout", "120", *known, *options)
        return by_id(self.kcts(*command, status=status, **environment))[case]

    def test_a_line_of_1_0_excuses_any_failure_for_its_reason(self):
        old = json.loads((RELEASES / "1.0/results.json").read_text())["cases"]
        known = [case for case in old if case["verdict"] == "known-failure"]
        self.assertTrue(known)
        for case in known:
            new = self.judge("1.0", case["id"], *FAULTY, fault="value")
            self.assertEqual((new["verdict"], new["reason"]), ("known-failure", case["reason"]))
        self.assertEqual(self.judge("1.0", case["id"], *FAULTY, fault="crash")["failure"], "crash")
        self.assertEqual(self.judge("1.0", case["id"], status=1)["verdict"], "unexpected-pass")

    def test_a_manner_excuses_its_failure_and_no_other(self):
        for case, adapter, fault, other in [
            (f"{START}/returns-after-suspending", FAULTY, "value", "lost"),
            (f"{START}/throws-after-suspending", ALTERED, "crash", "throws"),
            (f"{START}/continues-on-resumers-thread", FAULTY, "throws", "value"),
            (f"{START}/completes-before-start-returns", FAULTY, "value", "none"),
            (f"{START}/reference-completes-before-start-returns", FAULTY, "value", "crash"),
            (f"{START}/another-thread-completes-first", FAULTY, "crash", "value"),
        ]:
            with self.subTest(case):
                result = self.judge("1.1", case, *adapter, fault=fault)
                self.assertEqual(result["verdict"], "known-failure")
                self.judge("1.1", case, *adapter, fault=other, status=1)

    def test_flaky(self):
        case = "start/create/resume-returns-at-first-suspension"
        self.assertEqual(self.judge("1.1", case, *FAULTY, fault="lost")["failure"], "fail")
        self.assertIsNone(self.judge("1.1", case, *FAULTY)["failure"])

    def test_timeout(self):
        case = "start/create/runs-nothing-until-resumed"
        result = self.judge("1.1", case, *FAULTY, "--timeout", "1", fault="hang")
        self.assertEqual((result["verdict"], result["failure"]), ("known-failure", "timeout"))

    def test_rejected(self):
        """The compiler takes only the self-tests, and the recorded log stands for their output."""
        self.folder.joinpath("compile").write_text("case $1 in */self-test/*) ;; *) exit 1 ;; esac")
        self.folder.joinpath("run").write_text(
            'sed -n "1p; /begin self-test.$(basename "$2" .kt)/,/kcts: end/p" "$1"'
        )
        compiler = shlex.join(["sh", str(self.folder / "compile")])
        program = shlex.join(["sh", str(self.folder / "run"), str(LAST / "twins.log")])
        options = ("--compile", compiler + " {}", "--each", program + " {}", "--no-threads")
        result = self.judge("1.1", f"{START}/null-is-a-receiver", *options)
        self.assertEqual((result["verdict"], result["failure"]), ("known-failure", "rejected"))


class Logs(ReleaseTest):
    def assert_verdicts(self, log, verdicts, *others):
        results = self.kcts("run", *verdicts, *others, "--log", RELEASES / log, status=1)
        cases = by_id(results)
        self.assertEqual({name: cases[name]["verdict"] for name in verdicts}, verdicts)
        self.assertEqual(results["problems"], [])
        return results

    def test_the_host_of_1_0(self):
        race = "race/safe/resume-against-resume"
        verdicts = {
            f"{START}/returns-without-suspending": "pass",
            f"{START}/returns-after-suspending": "fail",
            "race/family/flags-of-a-waiting-parent-against-cancel": "unsupported",  # It came later.
        }
        result = by_id(self.assert_verdicts("1.0/host.log", verdicts, race))[race]
        self.assertEqual((result["failure"], result["race"]["rounds"]), (None, 2))

    def test_the_host_of_1_1(self):
        verdicts = {
            f"{START}/returns-without-suspending": "pass",
            f"{START}/throws-before-first-suspension": "pass",
            f"{START}/returns-after-suspending": "fail",
            f"{START}/throws-after-suspending": "crash",
            "job/cancel/while-completing": "unsupported",
            "job/cause/child-of-failed-parent": "fail",
        }
        cases = by_id(self.assert_verdicts("1.1/host.log", verdicts))
        stopped = cases[f"{START}/throws-after-suspending"]["stopped"]
        self.assertEqual((stopped["entry"], len(stopped["stack"])), ("core.resume_with", 2))
        (exception,) = cases[f"{START}/returns-after-suspending"]["exceptions"]
        self.assertEqual(exception["entry"], "core.resume_with")
        self.assertEqual(cases["job/cause/child-of-failed-parent"]["entry"], "jobs.job_new")

    def test_the_twins_of_1_1(self):
        verdicts = {
            f"{START}/returns-after-suspending": "pass",
            "compiler/unit/function-ends-in-a-call-with-a-value": "pass",
            "intercept/start/tail-call-resumes-through-a-wrapper": "fail",
        }
        self_tests = self.assert_verdicts("1.1/twins.log", verdicts)["self_tests"]
        passed = {each["id"] for each in self_tests if each["verdict"] == "pass"}
        self.assertEqual(passed, {"self-test/log", "self-test/results"})
