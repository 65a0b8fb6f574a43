"""JUnit XML and TAP, read by real consumers, and output on a terminal."""

import contextlib
import os
import pty
import subprocess

from junitparser import JUnitXml
from support import EXEC, FIRST, FREED, HOPS, KCTS, LAST, PROBE, RACE, RunnerTest, greets

MARKUP = r"""raw(b'</failure>]]>&\x01\xff\nok 9\n'); play(case, 'event main <b>&" # TODO')"""
MIXED = {**greets("core,probes"), HOPS: MARKUP, LAST: "play(case)", PROBE: "play(case)"}
KNOWN = ["--known-failures", "known"]


class Consumers(RunnerTest):
    def setUp(self):
        super().setUp()
        (self.folder / "known").write_text(f"{LAST} # <why> & # more\n")

    def junit(self, script, *arguments, status):
        self.run_fake(script, "--junit", "junit.xml", *arguments, status=status)
        (suite,) = JUnitXml.fromfile(str(self.folder / "junit.xml"))
        declared = (suite.tests, suite.failures, suite.errors, suite.skipped)
        suite.update_statistics()
        self.assertEqual((suite.tests, suite.failures, suite.errors, suite.skipped), declared)
        return declared, {case.name: case.result for case in suite}

    def test_junit(self):
        counts, results = self.junit(MIXED, *KNOWN, status=1)
        self.assertEqual(counts, (6, 1, 0, 3))
        self.assertEqual((results[FIRST], results[RACE]), ([], []))
        self.assertIn('`<b>&" # TODO`', results[HOPS][0].message)
        self.assertIn(r"</failure>]]>&\x01\xff", results[HOPS][0].text)
        self.assertEqual(results[LAST][0].message, "known-failure: <why> & # more")
        self.assertEqual(results[FREED][0].message, "unsupported: needs destructors")

    def test_junit_shows_failures_that_are_no_cases(self):
        counts, _ = self.junit({"exit": "if len(ids) > 1: crash()"}, status=1)
        self.assertEqual(counts, (7, 1, 0, 0))
        counts, _ = self.junit(greets(""), status=2)
        self.assertEqual(counts, (7, 0, 1, 6))

    def test_no_older_file_outlives_a_run_that_is_refused_or_killed(self):
        flags = ["--exec", EXEC, "--json", "results.json", "--junit", "junit.xml", "--tap"]
        for source, status, cause in [
            ("sys.exit(3)", 2, "no `kcts: hello` line"),
            ("os.kill(os.getppid(), 9)", -9, "was killed"),
        ]:
            self.junit({}, status=0)
            self.script({"hello": source})
            tap = self.kcts("run", *flags, status=status).stdout
            self.assertEqual("Bail out!" in tap, status == 2)
            self.load_results()
            self.assertEqual((self.results["exit_status"], self.cases), (2, {}))
            self.assertIn(cause, self.results["stopped"])
            self.assertEqual(JUnitXml.fromfile(str(self.folder / "junit.xml")).errors, 1)

    def test_results_on_standard_output_replace_no_file(self):
        script = f'echo before >log; "$0" run --exec "{EXEC}" --junit /dev/stdout >>log'
        self.assertEqual(self.call(["sh", "-c", script, KCTS]).returncode, 0)
        log = (self.folder / "log").read_text()
        self.assertRegex(log, r"(?s)^before\n.*6 passed.*</testsuites>\n$")

    def prove(self, script, *arguments, status):
        """The TAP text alone must tell `prove` what the exit status says."""
        tap = self.run_fake(script, "--tap", *arguments, status=status)
        (self.folder / "tap").write_text(tap, encoding="utf-8")
        done = self.call(["prove", "--exec", "cat", "tap"])
        self.assertEqual(done.returncode == 0, status == 0, done.stdout)
        self.assertNotIn("Parse errors", done.stdout)
        return done.stdout + done.stderr

    def test_tap(self):
        self.assertIn("Tests=6", self.prove({**MIXED, HOPS: "behave(case)"}, *KNOWN, status=0))
        self.assertIn("Failed test:  2\n", self.prove(MIXED, *KNOWN, status=1))

    def test_no_character_ends_a_line_for_one_reader_only(self):
        ends = "\v\f\r\x1c\x85\u2028\u2029"
        source = f"raw({ends.encode()!r} + b'\\n'); play(case, 'event main a' + {ends!r} + 'b')"
        (self.folder / "known").write_text(f"{LAST} # a\u2028b\n", encoding="utf-8")
        tap = self.run_fake({HOPS: source, LAST: source}, "--tap", *KNOWN, status=1)
        self.assertEqual(tap.splitlines(), tap.split("\n")[:-1])

    def test_tap_fails_where_no_case_does(self):
        self.assertIn("Failed test:  3\n", self.prove({}, *KNOWN, status=1))
        spoilt = {"exit": "if len(ids) > 1: crash()"}
        self.assertIn("Failed test:  7\n", self.prove(spoilt, status=1))
        self.assertIn("no case ran", self.prove(greets(""), status=2))


class Terminals(RunnerTest):
    def on_terminal(self, **variables):
        self.script({HOPS: "play(case)"})
        ours, theirs = pty.openpty()
        options = {"cwd": self.folder, "env": {**self.environment, **variables}, "stdout": theirs}
        output = b""
        with subprocess.Popen([KCTS, "run", "--exec", EXEC], **options):
            os.close(theirs)
            with contextlib.suppress(OSError):  # How Linux reports the end of a terminal.
                while chunk := os.read(ours, 4096):
                    output += chunk
        os.close(ours)
        return output.decode()

    def test_a_terminal_gets_progress_and_colour(self):
        output = self.on_terminal()
        self.assertIn("\r\x1b[K[0/6]", output)
        self.assertIn("\x1b[31mFAIL", output)

    def test_no_color(self):
        output = self.on_terminal(NO_COLOR="1")
        self.assertNotRegex(output, r"\x1b\[\d*m")
        self.assertTrue(output.endswith("\n5 passed, 1 failed, 0 skipped\r\n"))

    def test_a_pipe_gets_a_plain_line_a_case(self):
        output = self.run_fake({HOPS: "play(case)"}, "start", status=1)
        lines = [line.split() for line in output.splitlines()[:3]]
        self.assertEqual(lines, [["pass", FIRST], ["fail", HOPS], ["pass", LAST]])
        self.assertNotRegex(output, "[\x1b\r]")
        self.assertNotIn(FIRST, self.run_fake({}, "--quiet"))
