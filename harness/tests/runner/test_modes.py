"""--adapter, --wrap, --each and --log."""

from support import (
    ALL,
    EXEC,
    FAKE,
    FIRST,
    FREED,
    HOPS,
    LAST,
    PROBE,
    RACE,
    RunnerTest,
    catalog,
    greets,
)


class Adapters(RunnerTest):
    home_name = "a $home with 'spaces'"

    def host(self, body):
        host = self.home / "kcts-host"
        host.write_text(f"#!/bin/sh\n{body}\n")
        host.chmod(0o755)
        (self.folder / "my.so").touch()

    def test_the_host_gets_an_absolute_path(self):
        self.host(f'echo "$1 $WRAPPED" >adapter; shift; {EXEC} "$@"')
        for flags, seen in [
            ([], f"{self.home}/adapters/libkont.so \n"),
            (["--adapter", "my.so"], f"{self.folder}/my.so \n"),
            (["--adapter", "my.so", "--wrap", "env 'WRAPPED=a b'"], f"{self.folder}/my.so a b\n"),
        ]:
            self.judge(*flags)
            self.assert_verdicts({})
            self.assertEqual((self.folder / "adapter").read_text(), seen)

    def test_an_adapter_that_does_not_load(self):
        self.assert_refused("cannot start", "run")
        self.host("echo 'built for ABI 7' >&2; exit 2")
        self.assert_refused("built for ABI 7", "run", "--adapter", "my.so")
        self.assert_refused("gone.so: No such file", "run", "--adapter", "gone.so")


class Each(RunnerTest):
    home_name = 'a $(touch hacked) "home" it\'s'

    def setUp(self):
        super().setUp()
        self.twins = [name for name in ALL if name != FREED]
        for name in self.twins:
            self.twin(name).parent.mkdir(parents=True, exist_ok=True)
            self.twin(name).touch()

    def twin(self, name):
        return self.home / f"kotlin/cases/{name}.kt"

    def test_the_path_is_one_word_however_it_is_quoted(self):
        for placeholder in ["{}", '"{}"', "'{}'"]:
            self.judge("--each", f"{FAKE} script.json {placeholder}", "--jobs", "1")
            self.assert_verdicts({FREED: "unsupported"})
        self.assertEqual(self.calls(), [[str(self.twin(name))] for name in self.twins] * 3)
        self.assertFalse((self.folder / "hacked").exists())

    def test_the_path_is_one_word_in_a_substitution_too(self):
        for placeholder in [
            '"$(realpath {})"',
            '"$(realpath "{}")"',
            '"`realpath {}`"',
            '"$( (true); echo ")" >/dev/null; realpath {})"',
            '"$(true)"{}',
        ]:
            self.judge("--each", f"{EXEC} {placeholder}", FIRST)
            self.assertEqual(self.calls()[-1], [str(self.twin(FIRST))])

    def test_runs_may_share_a_file_unless_jobs_are_asked_for(self):
        self.judge("--each", f"mkdir busy && {FAKE} script.json {{}} && rmdir busy")
        self.assert_verdicts({FREED: "unsupported"})

    def test_running_another_twins_program_is_no_failure_of_this_one(self):
        flags = ["--jobs", "2", "--known-failures", "known", "--update-known-failures"]
        output = self.judge("--each", f": {{}}; {EXEC} {FIRST}", *flags, status=2)
        self.assertIn("it ran the program of another twin", output)
        self.assertFalse((self.folder / "known").exists())

    def test_a_twin_that_does_not_compile_fails_alone(self):
        self.script({"hello": f"sys.exit('syntax error') if {HOPS!r} in ids else say(HELLO)"})
        output = self.judge("--each", f"{EXEC} {{}}", status=1)
        self.assert_verdicts({HOPS: "crash", FREED: "unsupported"})
        self.assertIn("| syntax error", output)

    def test_a_hello_rules_out_only_a_case_that_does_not_begin(self):
        for source, verdict, status in [("pass", "unsupported", 0), ("play(case)", "fail", 1)]:
            self.script({**greets("core", "twins"), PROBE: source})
            self.judge("--each", f"{EXEC} {{}}", "--strict", status=status)
            self.assert_verdicts({PROBE: verdict, FREED: "unsupported"})

    def test_a_command_that_runs_nothing(self):
        self.assert_refused("no twin printed a `kcts: hello`", "run", "--each", "true {}")

    def test_a_missing_twin(self):
        self.twin(LAST).unlink()
        self.assert_refused("cannot read the twin", "run", "--each", f"{EXEC} {{}}")
        self.assertFalse((self.folder / "calls").exists())


class Wrappers(RunnerTest):
    def test_a_wrapper_that_would_miss_a_command_is_refused(self):
        for command in ["a && b {}", "a {}; b", "a {} | b", "a\nb {}", "(a {})", "a 2>&1 & b {}"]:
            for mode in ["--exec", "--each"]:
                self.assert_refused("only the first", "run", "--wrap", "env", mode, command)

    def test_one_command_is_wrapped_whatever_it_quotes(self):
        self.script({"hello": "os.environ['WRAPPED'] and say(HELLO)"})
        command = f"env A='&&' B=\\; C=\"$(true | true)\" {FAKE} 2>&1 script.json"
        self.judge("--wrap", "env WRAPPED=1", "--exec", command, FIRST)


class Logs(RunnerTest):
    def record(self, *names):
        return self.call(["sh", "-c", f'{EXEC} "$@"', "sh", *names]).stdout

    def replay(self, text, *arguments, status=0):
        (self.folder / "log").write_bytes(text.encode())
        return self.judge("--log", "log", *arguments, status=status)

    def test_a_log_as_people_save_it(self):
        text = self.record(*ALL)
        for saved in [
            text,
            "\ufeff" + text.replace("\n", " \r\n\r\n  "),
            text.rstrip(),
            text.replace("\n", "\x1b[0m\n"),
            text.replace("\n", "\r\x1b(B\x1b[m\n\x1b[38;5;2m"),
            text.replace("\n", "\x1b[m\x0f\n\x1b[?25h\x1b[0G"),
            text.replace("kcts", "\x1b[01;31m\x1b[Kkcts\x1b[m\x1b[K"),
        ]:
            self.replay(saved)
            self.assert_verdicts({})

    def test_standard_input_and_a_selection(self):
        self.judge("--log", "-", HOPS, input=self.record(*ALL))
        self.assert_verdicts({}, [HOPS])

    def test_the_joined_output_of_several_processes(self):
        died = self.record(FIRST, HOPS).removesuffix(f"kcts: end {HOPS}\n")
        self.replay(died + self.record(*reversed(ALL[2:])), status=1)
        self.assert_verdicts({HOPS: "crash"})

    def test_a_log_that_is_cut_short_does_not_pass(self):
        output = self.replay(self.record(FIRST, HOPS)[:-22], "start", status=1)
        self.assert_verdicts({HOPS: "crash", LAST: "crash"}, [FIRST])
        self.assertIn("the log stops in the middle of it", output)
        self.assertIn("the log does not hold it", output)

    def test_unsupported_cases_need_not_appear(self):
        self.script(greets("core,destructors"))
        self.replay(self.record(*(name for name in ALL if name != PROBE)))
        self.assert_verdicts({PROBE: "unsupported"})

    def test_a_hello_that_is_cut_hides_no_case_that_ran(self):
        for source, verdict in [("play(case)", "fail"), ("say(f'begin {case}')", "crash")]:
            self.script({FREED: source})
            text = self.record(*ALL[:-1]).replace(",probes,", ",pro\nbes,")
            self.replay(text, *ALL[:-1], status=1)
            self.assert_verdicts({FREED: verdict}, ALL[:-1])

    def test_a_hello_that_is_cut_excuses_no_absent_case(self):
        whole = "core,probes,destructors"
        lacking = self.record(FIRST, HOPS, LAST, RACE)
        for size in range(len(whole)):
            cut = f"length={len(whole)} capabilities={whole[:size]}"
            output = self.replay(lacking.replace(f"capabilities={whole}", cut), status=1)
            self.assert_verdicts({PROBE: "crash", FREED: "crash"})
            self.assertIn("its hello is cut short", output)

    def test_nor_does_one_without_a_length_if_the_cut_shows(self):
        for cut, cases in [("core,", []), ("core,prob", []), ("core,pr...", []), ("core", [PROBE])]:
            text = self.record(FIRST, *cases).replace("core,probes,destructors", cut)
            self.replay(text, FIRST, PROBE, FREED, status=1)
            self.assertEqual(self.cases[FREED]["verdict"], "crash")

    def test_a_main_function_is_judged_only_if_the_log_holds_it(self):
        contents = catalog()
        contents["cases"][ALL.index(LAST)]["features"] = ["suspend-main"]
        self.install(contents)
        self.script({LAST: "play(case)"})
        self.replay(self.record(FIRST, HOPS), "start", "--require", "all")
        self.assert_verdicts({LAST: "unsupported"}, [FIRST, HOPS])
        self.replay(self.record(FIRST, HOPS, LAST), "start", status=1)

    def test_output_without_a_line_end_fails_one_case(self):
        text = self.record(*ALL)
        for line in [f"kcts: begin {HOPS}", f"kcts: end {HOPS}"]:
            output = self.replay(text.replace(line, f"working...{line}"), status=1)
            self.assert_verdicts({HOPS: "fail"})
            self.assertIn(f"without a line end broke the protocol: `working...{line}`", output)
            self.judge("--log", "log", FIRST, LAST)

    def test_files_that_cannot_be_judged(self):
        text = self.record(*ALL)
        log = self.folder / "log"
        self.assert_refused("No such file", "run", "--log", "log")
        self.assert_refused("Is a directory", "run", "--log", ".")
        for contents, cause in [
            (b"", "no line starts with `kcts: hello`"),
            (text.replace("\n", "\r").encode(), "end in CR alone"),
            (text.replace("\n", "#033[0m\n").encode(), "added after each line"),
            (text.replace("\n", "\0\n").encode(), "added after each line"),
            (text.encode("utf-16"), "must be UTF-8"),
            ((text + text.replace("name=fake", "name=other")).encode(), "two implementations"),
        ]:
            log.write_bytes(contents)
            self.assert_refused(cause, "run", "--log", "log")
        with log.open("wb") as file:
            file.truncate(2**30 + 1)
        self.assert_refused("at most 1 GiB", "run", "--log", "log")
