"""A runtime that hangs, however stubbornly, costs bounded time and leaves no process behind."""

from support import (
    ALL,
    BEGIN,
    DEAF,
    FIRST,
    FREED,
    HOPS,
    LAST,
    PROBE,
    RACE,
    RunnerTest,
    case,
    catalog,
    event,
)

BRIEF = ["--timeout", "4"]  # A fake on a loaded machine starts well within it.


class Hangs(RunnerTest):
    def test_the_rest_of_a_batch_runs_after_a_hang(self):
        last_words = "lambda *_: (say('stopped core.start', 'stack here'), os._exit(1))"
        script = {HOPS: f"signal.signal(signal.SIGTERM, {last_words}); {BEGIN}hang()"}
        output = self.run_fake(script, *BRIEF, status=1)
        self.assertIn("It stopped in core.start.\n      here\n", output)
        self.assert_verdicts({HOPS: "timeout"})
        self.assertEqual(self.cases[HOPS]["actual"], [event("main enter")])
        self.assertIn("timed out after 4 s", output)
        self.assertEqual(
            (self.cases[HOPS]["runs"], self.cases[HOPS]["order_dependent"]), (2, False)
        )
        self.assert_no_survivors()

    def test_stubborn_hangs_and_endless_floods(self):
        finish = "lambda *_: (say(f'end {case}'), os._exit(0))"
        script = {
            FIRST: f"signal.signal(signal.SIGTERM, {finish}); {BEGIN}hang()",
            HOPS: DEAF + BEGIN + "leave_child(); hang()",
            LAST: BEGIN + "os.close(1); os.close(2); hang()",
            PROBE: BEGIN + "\nwhile True: raw(b'x' * 65536)",
            FREED: "behave(case); hang()",
            RACE: BEGIN + "\nwhile True: say(*['round', *good] * 1000)",
        }
        self.run_fake(script, *BRIEF, "--isolate", "--jobs", "6", status=1)
        self.assert_verdicts(dict.fromkeys(ALL, "timeout"))
        self.assertEqual(self.results["summary"]["failed"], len(ALL))
        self.assert_no_survivors()

    def test_no_hello_in_time(self):
        self.assert_refused("timed out", "run", "--exec", "sleep 600; :", "--timeout", "0.1")

    def test_a_program_that_never_begins_a_case_is_given_up(self):
        greet = "echo kcts: hello protocol=1 name=a version=1 runs=machines capabilities=core"
        command = f'stall() {{ {greet}; [ -z "$1" ] || sleep 600; }}; stall'
        self.install({**catalog(), "cases": [case(f"many/{i}", [[]]) for i in range(64)]})
        for flags in [[], ["--isolate"]]:
            output = self.judge(
                "--exec", command, "--timeout", "2", "--jobs", "3", *flags, status=2
            )
            self.assertIn("3 processes in a row timed out before their first case", output)


class Patience(RunnerTest):
    """Sixty cases, of which those that the tests name hang."""

    def setUp(self):
        super().setUp()
        self.names = [f"many/{i}" for i in range(60)]
        self.install({**catalog(), "cases": [case(name, [["main a"]]) for name in self.names]})

    def having(self, verdict):
        return {name for name, entry in self.cases.items() if entry["verdict"] == verdict}

    def test_a_run_that_hangs_everywhere_stops_as_incomplete(self):
        output = self.run_fake({"*": BEGIN + "hang()"}, *BRIEF, "--patience", "1", status=1)
        self.assertFalse(self.results["complete"])
        self.assertIn("to go on, raise --patience or lower --timeout", output)
        self.assertGreater(len(self.results["not_run"]), len(self.names) // 2)
        self.assert_no_survivors()

    def test_suspected_hangs_wait_for_the_other_cases_and_are_not_accused_in_haste(self):
        hanging = set(self.names[::10])
        script = dict.fromkeys(hanging, BEGIN + "hang()")
        self.run_fake(script, *BRIEF, "--jobs", "1", "--patience", "8", status=1)
        self.assertFalse(self.results["complete"])
        self.assertLess(self.having("timeout"), hanging)
        for name in self.having("timeout"):
            self.assertIn("timed out after 4 s", self.cases[name]["message"])
        asked = self.calls()
        last_batch = max(index for index, ids in enumerate(asked) if self.names[-1] in ids)
        self.assertGreater(last_batch, 2)
        self.assertNotIn([self.names[10]], asked[:last_batch])

    def test_a_run_stops_whose_cases_fail_slowly_in_one_process(self):
        script = {"*": "say(f'begin {case}'); time.sleep(0.5); say(f'end {case}')"}
        self.run_fake(script, "--jobs", "1", "--patience", "0.4", status=1)
        self.assertGreater(len(self.results["not_run"]), 0)

    def test_failures_that_are_listed_cost_none(self):
        script = dict.fromkeys(self.names[:3], BEGIN + "crash()")
        (self.folder / "known").write_text("many/[012] crash")
        self.run_fake(script, "--known-failures", "known", "--patience", "1e-9")
        self.assertEqual(len(self.having("pass")), len(self.names) - 3)
