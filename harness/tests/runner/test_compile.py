"""--compile, the verdict `rejected`, and the self-tests of the twins' support code."""

import json

from junitparser import Error, Failure, JUnitXml, Skipped
from support import EXEC, FIRST, HOPS, LAST, RunnerTest, case, catalog, greets

BARE = "compiler/bare"
LOG, WAYS, RESULTS = (f"self-test/{name}" for name in ("log", "ways", "results"))
CASES = [FIRST, HOPS, LAST, BARE]
WRONG = "play(case, 'event main wrong')"
ERROR = "error: no such thing <here>"
KNOWN = ["--known-failures", "known", "--update-known-failures"]

# It refuses a file that says so, and otherwise leaves the file's path as its program.
COMPILER = f"""\
[ -z "$(ls -A "$KCTS_OUT")" ] || exit 127
echo "$KCTS_OUT" >>folders
echo "$1:1:1: warning: unused error" >&2
echo "kcts: begin nonsense"
if grep -q refuse "$1"; then echo "$1:12:3: {ERROR}" >&2; echo '1 error(s)'; exit 1; fi
. "$1"
echo "$1" >"$KCTS_OUT/program"
"""
RUN = f'{EXEC} "$(cat "$KCTS_OUT/program")"'
TWO_STEPS = ["--compile", "sh compiler {}", "--each", RUN]
ONE_STEP = ["--each", f"sh compiler {{}} >&2 && {RUN}"]


class CompilerTest(RunnerTest):
    def setUp(self):
        super().setUp()
        contents = catalog()
        bare = case(BARE, [["main bare"]], "START-2") | {"machine": None, "subject": "compiler"}
        contents["cases"] = [*contents["cases"][:3], bare]
        contents["self_tests"] = [
            case(name, [["main sound"]]) | {"spec": [], "machine": None, "serves": serves}
            for name, serves in {
                LOG: "all",
                WAYS: "without-machine",
                RESULTS: "with-machine",
            }.items()
        ]
        self.install(contents)
        (self.folder / "compiler").write_text(COMPILER)
        (self.folder / "scratch space").mkdir()
        self.environment["TMPDIR"] = str(self.folder / "scratch space")
        self.given()

    def given(self, refused=(), wrong=()):
        for name in [*CASES, LOG, WAYS, RESULTS]:
            self.twin(name).parent.mkdir(parents=True, exist_ok=True)
            self.twin(name).write_text("refuse" if name in refused else "")
        self.script(greets("core", "twins", "release=1.1") | dict.fromkeys(wrong, WRONG))

    def twin(self, name):
        return self.home / f"kotlin/cases/{name}.kt"

    def started(self):
        names = [word for call in self.calls() for word in call]
        return [name.split("/kotlin/cases/")[-1].removesuffix(".kt") for name in names]

    def known(self):
        return (self.folder / "known").read_text()

    def triage(self):
        return json.loads(self.kcts("triage", "results.json", "--json", "-").stdout)

    def junit(self):
        [suite] = JUnitXml.fromfile(str(self.folder / "junit.xml"))
        return {each.name: each.result[0] for each in suite if each.result}


class Rejections(CompilerTest):
    def test_each_case_has_an_empty_folder_that_goes_away(self):
        self.judge(*TWO_STEPS, "--jobs", "3", "--name", "mine", "--version", "0.1")
        self.assert_verdicts({}, CASES)
        self.assertEqual(len(set((self.folder / "folders").read_text().splitlines())), 7)
        self.assertEqual(list((self.folder / "scratch space").iterdir()), [])
        self.assertEqual(self.cases[FIRST]["diagnostics"], "")
        implementation = self.results["implementation"]
        self.assertEqual((implementation["name"], implementation["version"]), ("mine", "0.1"))

    def test_a_refusal_gets_one_line_and_accuses_nothing(self):
        self.given(refused=[HOPS], wrong=[FIRST])
        for flags in [[], ["--quiet"], ["--verbose"]]:
            output = self.judge(*TWO_STEPS, *flags, status=1)
            [line] = [line for line in output.splitlines() if HOPS in line]
            self.assertRegex(line, rf"(?i)^rejected +{HOPS}  \(?{ERROR}\)?$")
            self.assertNotIn("START-2", output)
        self.assert_verdicts({FIRST: "fail", HOPS: "rejected"}, CASES)
        self.assertNotIn(HOPS, self.started())
        triage = self.triage()
        self.assertEqual([cause["cases"] for cause in triage["causes"]], [[FIRST]])
        self.assertEqual(triage["rejected"], [{"summary": ERROR, "cases": [HOPS], "failing": 1}])
        self.assertEqual(triage["requirements"], {"broken": ["START-1"], "blocked": []})

    def test_alone_it_shows_all_that_the_compiler_said(self):
        self.given(refused=[HOPS])
        output = self.judge(*TWO_STEPS, HOPS, status=1)
        for part in ["| 1 error(s)", f"File:    {self.twin(HOPS)}", "--compile 'sh compiler {}'"]:
            self.assertIn(part, output)
        self.assertNotIn("START-2", output)

    def test_the_gate_on_what_is_accepted(self):
        self.given(refused=[HOPS])
        self.assert_last_line(self.judge(*TWO_STEPS, "--allow-rejected"), 3, 0, 1)
        self.judge(*TWO_STEPS, "--allow-rejected", HOPS, status=2)
        self.kcts("merge", "results.json", "--json", "merged.json")
        self.assertEqual(json.loads((self.folder / "merged.json").read_text())["exit_status"], 2)
        self.given(refused=[HOPS], wrong=[FIRST])
        self.judge(*TWO_STEPS, "--allow-rejected", status=1)

    def test_a_program_that_does_not_start_is_no_refusal(self):
        self.script(
            {"hello": f"sys.exit('VerifyError') if {HOPS!r} in ids else say(HELLO)"},
        )
        self.judge(*TWO_STEPS, "--allow-rejected", status=1)
        self.assert_verdicts({HOPS: "crash"}, CASES)

    def test_a_compiler_that_dies_hangs_or_is_missing(self):
        self.twin(HOPS).write_text("ulimit -c 0; kill -SEGV $$")
        for command in ["exec sh compiler {}", "sh compiler {} && true"]:
            self.judge("--compile", command, "--each", RUN, "--allow-rejected", HOPS, status=1)
            self.assertEqual(self.cases[HOPS]["verdict"], "crash")
            self.assertIn("Segmentation fault", self.cases[HOPS]["message"])
        self.twin(HOPS).write_text("exec ./no-such-linker")
        output = self.judge(*TWO_STEPS, "--allow-rejected", *KNOWN, status=2)
        self.assertRegex(output, "--compile cannot be run: .*no-such-linker")
        self.assertFalse((self.folder / "known").exists())
        self.install(catalog())
        flags = ["--compile", "sleep 600; : {}", "--each", RUN, "--timeout", "0.1"]
        self.judge(*flags, "--allow-rejected", HOPS, status=1)
        self.assertEqual(self.cases[HOPS]["verdict"], "timeout")

    def test_a_failure_of_the_machine_is_no_verdict_on_the_compiler(self):
        listed = f"{HOPS}  fail at step 1\n"
        (self.folder / "known").write_text(listed)
        for source, cause in {
            "kill -KILL $$": "killed from outside",
            "sh -c 'kill -KILL $$' || exit 1": "a child killed from outside",
            "cp compiler /dev/full || exit 1": "a full disk",
            "echo Error: ENOSPC: no space left on device, write; exit 1": "a full disk",
            "echo memory allocation of 8 bytes failed; exit 134": "out of memory",
            "exit 247": "killed from outside",
            "echo java.lang.OutOfMemoryError: Metaspace; exit 2": "out of memory",
        }.items():
            self.twin(HOPS).write_text(source)
            for mode in [[*TWO_STEPS, "--allow-rejected"], ONE_STEP]:
                self.judge(*mode, *KNOWN, FIRST, HOPS, status=2)
                self.assertRegex(self.results["stopped"], f"^on {HOPS}, .*{cause}")
                self.assertEqual((self.results["not_run"], self.known()), ([HOPS], listed))

    def test_a_case_without_a_machine_is_counted_if_it_is_asked_of_machines(self):
        self.run_fake({})
        self.assert_verdicts({}, CASES[:3])
        self.assertEqual(self.results["left_out"], 0)
        self.assert_last_line(self.run_fake({}, FIRST, BARE), 1, 0, 1)

    def test_known_rejections_hide_no_miscompilation(self):
        self.given(refused=[HOPS, LAST])
        self.judge(*TWO_STEPS, *KNOWN)
        self.assertEqual(self.known(), f"# Cause: {ERROR}\n{HOPS}  rejected\n{LAST}  rejected\n")
        self.assertEqual(self.triage()["causes"], [])
        self.given(wrong=[HOPS])
        self.judge(*TWO_STEPS, *KNOWN[:2], "--allow-rejected", status=1)
        self.assert_verdicts({HOPS: "fail", LAST: "unexpected-pass"}, CASES)

    def test_allowed_rejections_are_not_listed(self):
        self.given(refused=[HOPS], wrong=[FIRST])
        self.judge(*TWO_STEPS, *KNOWN, "--allow-rejected")
        self.assertIn(FIRST, self.known())
        self.assertNotIn(HOPS, self.known())

    def test_changes_since_a_baseline(self):
        self.given(refused=[FIRST, HOPS, BARE])
        self.kcts("run", *TWO_STEPS, "--json", "old.json", status=1)
        self.given(refused=[LAST, BARE], wrong=[HOPS])
        self.judge(*TWO_STEPS, "--baseline", "old.json", status=1)
        changes = [self.cases[name]["change"] for name in CASES]
        self.assertEqual(changes, ["new-pass", "new-failure", "rejected", None])

    def test_junit_and_tap(self):
        self.given(refused=[HOPS])
        flags = [*TWO_STEPS, "--junit", "junit.xml", "--tap"]
        output = self.judge(*flags, status=1)
        self.assertIn(f"\nnot ok 2 - {HOPS}\n#   rejected: {ERROR}\nok 3", output)
        failure = self.junit()[HOPS]
        self.assertEqual(
            (type(failure), failure.type, failure.message), (Failure, "rejected", ERROR)
        )
        output = self.judge(*flags, "--allow-rejected")
        self.assertIn(f"\nok 2 - {HOPS} # SKIP rejected: {ERROR}\nok 3", output)
        skipped = self.junit()[HOPS]
        self.assertEqual((type(skipped), skipped.message), (Skipped, f"rejected: {ERROR}"))

    def test_bad_usage_is_named(self):
        for cause, *arguments in [
            ("--compile needs --each", "--compile", "c {}"),
            ("--compile needs {}", "--compile", "c", "--each", "r {}"),
            ("--each needs {}", "--each", "r"),
            ("--allow-rejected needs --compile", "--each", "r {}", "--allow-rejected"),
            ("go with --each", "--name", "mine"),
            ("--name needs a word", *TWO_STEPS, "--name", "a b"),
            ("--subject needs compiler or runtime", "--subject", "linker"),
            ("has the subject compiler", "--subject", "compiler", FIRST),
        ]:
            self.assert_refused(cause, "run", *arguments)

    def test_the_subject_selects(self):
        for subject, names in {"compiler": [BARE], "runtime": CASES[:3]}.items():
            self.assertEqual(self.kcts("list", "--subject", subject).stdout.split(), names)
            self.judge(*TWO_STEPS, "--subject", subject)
            self.assert_verdicts({}, names)


class SelfTests(CompilerTest):
    def assert_nobody_accused(self, output):
        self.assertNotIn("START-", output)
        self.assertFalse(self.results["complete"])
        self.assertIn("no requirement is accused", self.results["stopped"])
        self.assertEqual(self.triage()["requirements"], {"broken": [], "blocked": []})

    def test_those_that_the_cases_rest_on_run_first_and_count_nowhere(self):
        for name, own in [(BARE, WAYS), (FIRST, RESULTS)]:
            self.assert_last_line(self.judge(*TWO_STEPS, name), 1, 0, 0)
            self.assertEqual(self.started()[-3:], [LOG, own, name])
            self.assertEqual([each["id"] for each in self.results["self_tests"]], [LOG, own])

    def test_one_that_runs_wrong_is_said_once_and_stops_the_run(self):
        self.given(wrong=[LOG, WAYS, *CASES])
        (self.folder / "known").write_text(f"{FIRST}\n")
        for mode in [TWO_STEPS, ONE_STEP, ["--exec", EXEC]]:
            output = self.judge(*mode, *KNOWN, "--junit", "junit.xml", status=2)
            self.assert_nobody_accused(output)
            self.assertEqual(output.count("FAIL"), 1)
            self.assertIn(f"FAIL {LOG}", output)
            self.assertEqual(self.results["not_run"], CASES)
            self.assertEqual(self.known(), f"{FIRST}\n")
            error = self.junit()["kcts/incomplete"]
            self.assertIsInstance(error, Error)
            self.assertIn(LOG, error.text)
        self.assertTrue(set(CASES).isdisjoint(self.started()))
        self.assertRegex(
            self.judge(*TWO_STEPS, "--tap", status=2), rf"(?s)# FAIL {LOG}.*\nBail out!"
        )

    def test_a_run_in_which_nothing_compiles_writes_its_files(self):
        self.given(refused=[*CASES, LOG, WAYS, RESULTS])
        lines = "".join(f"{name}  rejected\n" for name in CASES)
        for mode in [TWO_STEPS, ONE_STEP]:
            (self.folder / "known").unlink(missing_ok=True)
            output = self.judge(*mode, *KNOWN, "--name", "mine", "--quiet", status=2)
            self.assert_nobody_accused(output)
            self.assertEqual(output.count("REJECTED"), 1)
            self.assertEqual(self.known(), f"# Cause: {ERROR}\n{lines}")
            self.assertEqual(self.results["implementation"]["name"], "mine")

    def test_while_one_does_not_compile_a_failure_gets_no_verdict(self):
        self.given(refused=[WAYS, HOPS], wrong=[FIRST])
        (self.folder / "known").write_text(f"{FIRST}  crash\n")
        self.assert_nobody_accused(self.judge(*TWO_STEPS, *KNOWN, "--allow-rejected", status=2))
        self.assert_verdicts({HOPS: "rejected"}, CASES[1:])
        self.assertEqual(self.results["not_run"], [FIRST])
        self.assertEqual(self.known(), f"{FIRST}  crash\n")

    def test_a_command_that_is_missing_or_silent_writes_no_known_failures(self):
        for command in ["./no-such-compiler {}", "true {}"]:
            self.assert_nobody_accused(self.judge("--each", command, *KNOWN, status=2))
            self.assertFalse((self.folder / "known").exists())

    def test_with_sound_support_and_no_compile_step_a_refusal_stays_a_crash(self):
        self.given(refused=[HOPS])
        self.judge(*ONE_STEP, status=1)
        self.assert_verdicts({HOPS: "crash"}, CASES)

    def test_older_programs_and_adapters_are_not_asked(self):
        for hello in [greets("core", "twins"), greets("core", "machines", "release=1.1")]:
            self.run_fake(hello, FIRST)
        self.assertEqual(set(self.started()), {FIRST})

    def test_in_a_log(self):
        for wrong, names, status in [([], [LOG], 0), ([], [], 0), ([LOG, FIRST], [LOG], 2)]:
            self.given(wrong=wrong)
            log = self.call(["sh", "-c", f'{EXEC} "$@"', "sh", *names, *CASES]).stdout
            output = self.judge("--log", "-", input=log, status=status)
        self.assert_nobody_accused(output)
        self.assertEqual(self.results["not_run"], [FIRST])

    def test_a_merged_run_keeps_the_failure_of_one_shard(self):
        self.given(wrong=[WAYS])
        self.kcts("run", *TWO_STEPS, "--name", "a", FIRST, "--json", "first.json")
        self.kcts("run", *TWO_STEPS, "--name", "a", BARE, "--json", "second.json", status=2)
        self.kcts("merge", "first.json", "second.json", "--json", "results.json")
        self.load_results()
        failures = {each["id"]: each["failure"] for each in self.results["self_tests"]}
        self.assertEqual(failures, {LOG: None, RESULTS: None, WAYS: "fail"})
        self.assertEqual(self.results["exit_status"], 2)
