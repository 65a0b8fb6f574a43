"""A runtime that misbehaves gets a verdict, or exit 2 with the cause, and no unearned pass."""

from support import ALL, EXEC, FIRST, HOPS, LAST, PROBE, RACE, RunnerTest, event, greets, hello

HALF = "say(f'begin {case}', good[0]); "


class Output(RunnerTest):
    def check_fails(self, source, verdict, message):
        output = self.run_fake({HOPS: source}, status=1)
        self.assert_verdicts({HOPS: verdict})
        self.assertIn(message, self.cases[HOPS]["message"])
        self.assertIn(message, output)
        return output

    def test_noise_and_invalid_utf8_are_diagnostics(self):
        noise = r"raw(b'noise \xff\x00\x1b]2J\n'); print('kcts: event main x', file=sys.stderr)"
        self.run_fake({HOPS: f"{HALF}{noise}; say(*good[1:], f'end {{case}}')"}, HOPS)
        self.assertIn(r"noise \xff\x00\x1b]2J", self.cases[HOPS]["diagnostics"])
        self.assertIn("kcts: event main x", self.cases[HOPS]["diagnostics"])

    def test_crlf(self):
        self.judge("--exec", f"crlf() {{ ({EXEC} \"$@\") | sed 's/$/\\r/'; }}; crlf")
        self.assert_verdicts({})

    def test_an_event_is_not_cut_at_a_nul(self):
        self.check_fails(r"play(case, good[0] + '\0x', *good[1:])", "fail", r"enter\x00x")

    def test_invalid_utf8_in_an_event(self):
        source = HALF + r"raw(b'kcts: event main returned \xc3\n'); say(good[2], f'end {case}')"
        self.check_fails(source, "fail", r"got `returned \xc3`")

    def test_noise_cannot_hide_an_extra_event(self):
        source = HALF + "raw(b'working...'); say('event main extra', *good[1:], f'end {case}')"
        self.check_fails(source, "fail", "breaks the protocol")

    def test_an_overlong_line_is_not_taken_for_its_start(self):
        self.check_fails("play(case, good[0] + ' ' * 99999 + 'x', *good[1:])", "fail", "step 1")

    def test_malformed_lines(self):
        for line in ["event main", "evnet main enter", "end", "round 1"]:
            self.check_fails(f"play(case, *good, {line!r})", "fail", f"`kcts: {line}`")

    def test_a_crash_shows_the_events_so_far(self):
        output = self.check_fails(HALF + "raw(b'boom\\n'); crash()", "crash", "signal 10")
        self.assertEqual(self.cases[HOPS]["actual"], [event("main enter")])
        self.assertRegex(output, r"main +enter +\| +main +enter\n.*\(not reached\)")
        self.assertIn("| boom", output)

    def test_exit_0_in_mid_case(self):
        source = "say(f'begin {case}', *good); sys.exit(0)"
        self.check_fails(source, "crash", "never ended: the process exited with status 0")

    def test_stopping_in_mid_line(self):
        source = "say(f'begin {case}', *good); raw(b'kcts: end start/ho'); sys.exit(0)"
        self.check_fails(source, "crash", "`kcts: end start/ho`")

    def test_a_case_passed_over_in_silence(self):
        self.check_fails("pass", "crash", "never began")

    def test_silence(self):
        self.run_fake({"*": "pass"}, status=1)
        self.assert_verdicts(dict.fromkeys(ALL, "crash"))

    def test_a_case_that_never_ends_before_the_next(self):
        self.run_fake({HOPS: "say(f'begin {case}', *good)"}, status=1)
        self.assert_verdicts({HOPS: "crash"})

    def test_an_event_after_the_end(self):
        self.check_fails("behave(case); say(good[0])", "fail", "after the case had ended")
        self.run_fake({"exit": "ids and say('event main late')"}, FIRST, status=1)

    def test_a_case_reported_twice(self):
        self.check_fails("behave(case); behave(case)", "fail", "reported twice")

    def test_a_failure_is_not_mended_by_a_second_report(self):
        self.check_fails("play(case); behave(case)", "fail", "reported twice")

    def test_an_unknown_case(self):
        output = self.run_fake({HOPS: "behave(case); play('no/such', *good)"}, status=1)
        self.assertIn("the case no/such, which this corpus does not have", output)
        self.assert_last_line(output, 6, 1, 0)

    def test_a_case_that_was_not_asked_for(self):
        output = self.run_fake({HOPS: f"behave(case); behave({LAST!r})"}, HOPS, status=1)
        self.assertIn("which was not asked for", output)
        self.assertEqual(list(self.cases), [HOPS])

    def test_an_event_before_any_case(self):
        output = self.run_fake({FIRST: "say(*good); behave(case)"}, status=1)
        self.assertIn("before any case began", output)


class Exits(RunnerTest):
    def test_the_case_that_spoils_the_exit_is_found(self):
        leak = f"if {HOPS!r} in ids: sys.exit('leak of 8 bytes')"
        output = self.run_fake({"exit": leak}, status=1)
        self.assert_verdicts({HOPS: "crash"})
        self.assertIn("The case ended, but then the process exited with status 1.", output)
        self.assertIn("| leak of 8 bytes", output)

    def test_a_spoilt_exit_gates_even_in_an_observed_case(self):
        self.run_fake({PROBE: "play(case)", "exit": f"if {PROBE!r} in ids: crash()"}, status=1)
        self.assert_verdicts({PROBE: "crash"})

    def test_the_run_fails_if_no_case_is_guilty_alone(self):
        output = self.run_fake({"exit": "if len(ids) > 1: sys.exit('leak')"}, status=1)
        self.assert_verdicts({})
        self.assertIn("None was seen to do that alone.\nleak", self.results["problems"][0])
        self.assert_last_line(output, 6, 1, 0)

    def test_last_words_do_not_overtake_output_that_is_still_unread(self):
        backlog = f"""
import fcntl
fcntl.fcntl(1, fcntl.F_SETPIPE_SZ, 1 << 20)
raw(b"noise\\n" * 150000 + b"kcts: begin {HOPS}\\n")
posix.write(2, b"No space left on device\\n")
sys.exit(1)
"""
        script = {FIRST: f"behave(case)\nif {HOPS!r} in ids: exec({backlog!r})"}
        output = self.run_fake(script, FIRST, HOPS, "--jobs", "1", status=2)
        self.assertIn(f"on {HOPS}, the process", output)

    def test_a_death_between_cases(self):
        self.run_fake({HOPS: "behave(case); crash()"}, status=1)
        self.assert_verdicts({HOPS: "crash"})

    def test_a_spoilt_exit_fails_fast_too(self):
        self.run_fake({"exit": f"if {RACE!r} in ids: crash()"}, "--fail-fast", status=1)
        self.assert_verdicts({RACE: "crash"})


class Greetings(RunnerTest):
    def test_programs_that_do_not_speak_the_protocol(self):
        self.assert_refused("no `kcts: hello` line", "run", "--exec", "true")
        self.assert_refused("not found", "run", "--exec", "./no-such-program")

    def test_bad_hellos(self):
        for line, cause in [
            (hello().replace("protocol=1", "protocol=2"), "it speaks protocol 2"),
            (hello().replace("name=fake", ""), "lacks name="),
            (hello().replace("name=fake", "name=my fake"), "'fake' where key=value belongs"),
            (hello(runs="both"), "runs=both"),
            ("hello protocol=1 name=a version=1 runs=twins", "lacks capabilities="),
        ]:
            self.script({"hello": f"say({line!r})"})
            self.assert_refused(cause, "run", "--exec", EXEC)

    def test_a_hello_and_then_a_failure(self):
        self.script({**greets(), "exit": "sys.exit(3)"})
        self.assert_refused("exited with status 3", "run", "--exec", EXEC)

    def test_cases_without_a_hello(self):
        output = self.run_fake({"hello": "ids or say(HELLO)"}, status=2)
        self.assertIn("before any `kcts: hello` line", output)
        self.assertEqual(self.cases, {})
