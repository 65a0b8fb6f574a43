"""Wrong logs get the right verdict and message, and the other cases still run."""

import shlex

from support import (
    ALL,
    EXEC,
    FIRST,
    FREED,
    HOP,
    HOPS,
    KCTS,
    LAST,
    PROBE,
    RACE,
    RunnerTest,
    case,
    catalog,
    event,
    greets,
)

WRONG = "play(case)"


class Differences(RunnerTest):
    def check(self, lines, index, kind, message):
        events = [f"event {line}" for line in lines]
        output = self.run_fake({HOPS: f"play(case, *{events!r})"}, status=1)
        self.assert_verdicts({HOPS: "fail"})
        self.assertEqual(self.cases[HOPS]["difference"], {"index": index, "kind": kind})
        self.assertEqual(self.cases[HOPS]["actual"], [event(line) for line in lines])
        self.assertEqual(self.cases[HOPS]["expected"], [event(line) for line in HOP])
        self.assertFalse(self.cases[HOPS]["order_dependent"])
        self.assertIn(message, output)
        self.assert_last_line(output, 5, 1, 0)
        return output

    def test_thread_and_the_whole_message(self):
        output = self.check([*HOP[:2], 'main completion value "done"'], 2, "thread", "")
        message = """
FAIL start/hops
  Wrong thread at step 3: `completion value "done"` ran on main, not on thread1.

         expected                              actual
      1  main     enter                     |  main     enter
      2  main     returned    suspended     |  main     returned    suspended
  >   3  thread1  completion  value "done"  !  main     completion  value "done"

  START-2: Title of START-2 (contract)
    The rest runs on the resumer's thread.

  Machine: cases/start.c:7
  Twin:    start.kt:2
  Run it alone: """
        self.assertIn(message, output)
        command = shlex.split(output.split(message)[1].splitlines()[0])
        self.assertEqual(command, [KCTS, "run", HOPS, "--exec", EXEC])

    def test_order(self):
        message = "Wrong order at step 1: `returned suspended` came before `enter`."
        self.check([HOP[1], HOP[0], HOP[2]], 0, "order", message)

    def test_value(self):
        message = "Wrong value at step 2: expected `returned suspended`, got `returned 1`."
        self.check([HOP[0], "main returned 1", HOP[2]], 1, "value", message)

    def test_missing(self):
        output = self.check(HOP[1:], 0, "missing", "Missing event at step 1: expected `enter`")
        self.assertRegex(output, r">   1  main +enter +-  \(missing\)")

    def test_extra(self):
        self.check([*HOP, "main more"], 3, "extra", "Extra event at step 4: `more` was not")

    def test_wide_logs_are_shown_one_above_the_other(self):
        wide = "x" * 90
        output = self.check([HOP[0], f"main returned {wide}", HOP[2]], 1, "value", "")
        self.assertRegex(output, rf">   2 - main +returned +suspended\n +\+ main +returned +{wide}")

    def test_a_long_log_is_shown_around_its_first_difference(self):
        self.install({**catalog(), "cases": [case(HOPS, [[f"main n {i}" for i in range(99)]])]})
        output = self.run_fake({HOPS: "del good[50]; play(case, *good)"}, status=1)
        self.assertIn("(38 equal events before these)", output)
        self.assertRegex(output, r">  51  main  n  50  -  \(missing\)")
        self.assertIn("(25 more events)", output)


class Levels(RunnerTest):
    def test_all_pass(self):
        output = self.run_fake({}, "--strict", "--require", "all")
        self.assert_verdicts({})
        self.assert_last_line(output, 6, 0, 0)
        self.assertEqual(self.calls(), [[], ALL[:-1], [RACE]])
        self.assertEqual((self.results["complete"], self.results["kcts"]), (True, "9.8.7"))

    def test_an_observed_failure_is_reported_but_is_no_pass_and_does_not_gate(self):
        output = self.run_fake({PROBE: WRONG})
        self.assert_verdicts({PROBE: "fail"})
        self.assertEqual(self.cases[PROBE]["outcome"], "skipped")
        self.assertIn("fails the run only with --strict", output)
        self.assert_last_line(output, 5, 0, 1)

    def test_an_observed_failure_gates_when_strict(self):
        self.assert_last_line(self.run_fake({PROBE: WRONG}, "--strict", status=1), 5, 1, 0)

    def test_an_observed_case_may_differ_but_not_break(self):
        for source in [
            "say(f'begin {case}'); crash()",
            "pass",
            "behave(case); say(*good)",
            "play(case, 'event main uncaught Throwable#1')",
            "play(case, 'event main other', 'event thread1 uncaught Throwable#1', *good)",
        ]:
            output = self.run_fake({PROBE: source}, status=1)
            self.assertEqual(self.cases[PROBE]["outcome"], "failed")
            self.assertNotIn("only with --strict", output)

    def test_an_exception_of_its_own_that_escapes_is_only_a_difference(self):
        self.assert_last_line(
            self.run_fake({PROBE: "play(case, 'event main uncaught e')"}), 5, 0, 1
        )

    def test_a_run_in_which_all_only_differ_is_not_green(self):
        self.assertIn("No case passed", self.run_fake({PROBE: WRONG}, PROBE, status=2))

    def test_a_milder_failure_hides_no_crash(self):
        for alone in ["==", ">"]:
            source = f"say(f'begin {{case}}'); len(ids) {alone} 1 and crash(); say(f'end {{case}}')"
            self.run_fake({PROBE: source}, status=1)
            self.assert_verdicts({PROBE: "crash"})

    def test_nor_an_exception_and_a_difference_ends_no_repeats(self):
        kind = "('uncaught Throwable#1' if len(ids) > 1 else 'other')"
        self.run_fake({PROBE: f"play(case, 'event main ' + {kind})"}, status=1)
        (self.folder / "calls").unlink()
        script = {PROBE: "read('calls').count(case) == 4 and crash(); play(case)"}
        self.run_fake(script, PROBE, "--repeat", "4", "--jobs", "1", status=1)

    def test_a_lifetime_failure_gates(self):
        self.assert_last_line(self.run_fake({FREED: WRONG}, status=1), 5, 1, 0)


class Capabilities(RunnerTest):
    def test_unsupported_cases_are_not_asked_for(self):
        output = self.run_fake(greets("core,destructors,from-the-future", more="key=value"))
        self.assert_verdicts({PROBE: "unsupported"})
        self.assertEqual(self.cases[PROBE]["reason"], "needs probes")
        self.assertNotIn(PROBE, self.calls()[1])
        self.assertIn("1 unsupported (it lacks probes)", output)

    def test_require(self):
        for name, status, failed in [("core", 0, 0), ("probes", 1, 1), ("all", 1, 2)]:
            output = self.run_fake(greets("core"), "--require", name, status=status)
            self.assert_last_line(output, 4, failed, 2 - failed)

    def test_require_holds_even_if_no_selected_case_needs_it(self):
        output = self.run_fake(greets("core"), FIRST, "--require", "probes", status=1)
        self.assertIn("The required capability probes is missing.", output)

    def test_twins_skip_cases_without_one(self):
        self.run_fake(greets(runs="twins"))
        self.assert_verdicts({FREED: "unsupported"})

    def test_a_case_that_the_program_lacks(self):
        script = {HOPS: "say(f'unknown {case}')"}
        self.run_fake(script)
        self.assert_verdicts({HOPS: "unsupported"})
        self.assertEqual(self.cases[HOPS]["reason"], "the program lacks this case")
        self.run_fake(script, "--require", "core", status=1)

    def test_emulation_is_shown(self):
        output = self.run_fake(greets(more="emulated=probes"))
        self.assertEqual([name for name in ALL if self.cases[name]["emulated"]], [PROBE])
        self.assertEqual(self.results["implementation"]["emulated"], ["probes"])
        self.assertIn("1 rest on an emulated capability", output)

    def test_a_run_in_which_no_case_ran_is_no_success(self):
        self.assertIn("No case ran", self.run_fake(greets(""), status=2))
        self.assertIn("No case ran", self.run_fake({"*": "say(f'unknown {case}')"}, status=2))


class Races(RunnerTest):
    def rounds(self, *winners):
        lines = f"(line for n in {winners} for line in (f'event main won {{n}}', 'round'))"
        return {RACE: f"play(case, *{lines})"}

    def tally(self):
        return [(log["allowed"], log["count"]) for log in self.cases[RACE]["race"]["logs"]]

    def test_rounds_are_tallied_over_repeats(self):
        output = self.run_fake(self.rounds(*[1, 2, 2] * 2000), RACE, "--repeat", "2", "--verbose")
        self.assertEqual(self.tally(), [(True, 4000), (True, 8000)])
        self.assertIn("Allowed, seen in 8000 of 12000 rounds:", output)

    def test_few_rounds_are_no_pass_however_often_repeated(self):
        for rounds, verdict, status in [(199, "inconclusive", 2), (200, "pass", 0)]:
            output = self.run_fake(self.rounds(*[1] * rounds), RACE, "--repeat", "3", status=status)
            self.assert_verdicts({RACE: verdict}, [])
            self.assertEqual(self.cases[RACE]["race"]["thin"], status == 2)
            self.assertEqual("run it on two free cores" in output, status == 2)

    def test_only_contested_rounds_count_and_those_of_all_runs_add_up(self):
        for contested, flags, runs, status in [
            (0, [], 3, 2),
            (66, [], 3, 2),
            (67, [], 3, 0),
            (50, ["--repeat", "2"], 4, 0),
        ]:
            source = f"play(case, *[*good, 'round'] * 500, 'contested {contested}')"
            self.run_fake({RACE: source}, RACE, *flags, status=status)
            race = self.cases[RACE]
            self.assertEqual((race["runs"], race["race"]["contested"]), (runs, runs * contested))

    def test_a_race_runs_while_no_other_process_does(self):
        script = {
            "hello": "say(HELLO); ids and Path(f'busy{os.getpid()}').touch()",
            RACE: "behave(case) if len(list(Path().glob('busy*'))) == 1 else play(case)",
            "exit": "ids and Path(f'busy{os.getpid()}').unlink()",
        }
        self.run_fake(script, "--isolate", "--jobs", "8", "--repeat", "3")
        self.assert_verdicts({})

    def test_one_forbidden_round_fails(self):
        output = self.run_fake(self.rounds(1, 3, 2), status=1)
        self.assert_verdicts({RACE: "fail"})
        self.assertEqual(self.tally(), [(True, 1), (True, 1), (False, 1)])
        self.assertEqual(self.cases[RACE]["actual"], [event("main won 3")])
        self.assertIn("1 of 3 rounds gave a forbidden log", output)
        self.assertRegex(output, r"Run it alone: .* --repeat 100\n")

    def test_distinct_forbidden_logs_are_bounded(self):
        self.run_fake(self.rounds(*range(10, 110)), RACE, status=1)
        self.assertEqual((len(self.tally()), self.cases[RACE]["race"]["unlisted"]), (10, 92))

    def test_misplaced_markers(self):
        for name, source, message in [
            (RACE, "play(case)", "without a single round"),
            (RACE, "play(case, *good, 'round', *good)", "no round marker closed"),
            (RACE, "play(case, *good, 'round', 'event main uncaught x')", "An exception ended"),
            (RACE, "behave(case); say('round')", "after the case had ended"),
            (RACE, "play(case, *good, 'round', 'contested 200')", "More rounds are said"),
            (RACE, "play(case, *good, 'round', 'contested -1')", "breaks the protocol"),
            (RACE, "play(case, *good, 'round', 'leaked 1')", "breaks the protocol"),
            (FIRST, "play(case, *good, 'round')", "not a race"),
        ]:
            self.assertIn(message, self.run_fake({name: source}, name, status=1))


class Company(RunnerTest):
    def test_an_order_dependent_case_still_fails(self):
        output = self.run_fake({LAST: f"play(case) if {HOPS!r} in ids else behave(case)"}, status=1)
        self.assert_verdicts({LAST: "fail"})
        self.assertTrue(self.cases[LAST]["order_dependent"])
        self.assertIn(f"it ran right after {HOPS}", output)
        self.run_fake({LAST: "play(case) if len(ids) > 1 else behave(case)"}, "--isolate")

    def test_an_order_dependent_case_fails_at_any_level(self):
        self.run_fake({PROBE: "play(case) if len(ids) > 1 else behave(case)"}, status=1)
        self.assertEqual(self.cases[PROBE]["outcome"], "failed")

    def test_an_observed_case_on_real_time_or_threads_may_vary(self):
        for promise in ("timers", "threads"):
            contents = catalog()
            contents["capabilities"].append(promise)
            contents["cases"][ALL.index(PROBE)]["needs"].append(promise)
            self.install(contents)
            script = greets(f"core,probes,destructors,{promise}")
            script[PROBE] = "play(case) if len(ids) > 1 else behave(case)"
            self.run_fake(script)
            self.assertEqual(self.cases[PROBE]["outcome"], "skipped")
            self.assertTrue(self.cases[PROBE]["order_dependent"])
            self.run_fake(script, "--strict", status=1)

    def test_each_process_is_held_to_the_first_hello(self):
        self.run_fake({"hello": "say(HELLO.replace('fake', 'other') if ids else HELLO)"}, status=2)
        self.run_fake({"hello": "say(HELLO + ' emulated=probes' * bool(ids))"})
        self.assertTrue(self.cases[PROBE]["emulated"])

    def test_one_failure_among_repeats_fails(self):
        flaky = "play(case) if read('calls').count(case) == 3 else behave(case)"
        self.run_fake({FIRST: flaky}, "--repeat", "5", "--jobs", "1", status=1)
        self.assert_verdicts({FIRST: "fail"})
        self.assertEqual(self.cases[HOPS]["runs"], 5)
        self.assertEqual(max(map(len, self.calls())), len(ALL) - 1)  # all but the race

    def test_fail_fast_stops_and_says_so(self):
        script = {HOPS: WRONG, LAST: "hang()"}
        for flags in (["--jobs", "1"], ["--jobs", "1", "--isolate"]):
            output = self.run_fake(script, "--fail-fast", "--timeout", "600", *flags, status=1)
            self.assert_verdicts({HOPS: "fail"}, [FIRST])
            self.assertEqual(self.results["not_run"], ALL[2:])
            self.assertFalse(self.results["complete"])
            self.assert_last_line(output, 1, 1, 4)

    def test_fail_fast_passes_over_what_does_not_gate(self):
        self.assert_last_line(self.run_fake({PROBE: WRONG}, "--fail-fast"), 5, 0, 1)

    def test_many_cases_take_few_bounded_batches(self):
        names = [f"many/{i}" for i in range(1200)]
        self.install({**catalog(), "cases": [case(name, [["main enter"]]) for name in names]})
        self.run_fake({}, "--jobs", "2")
        self.assert_verdicts({}, names)
        self.assertEqual([len(call) for call in self.calls()], [0, 400, 400, 400])
