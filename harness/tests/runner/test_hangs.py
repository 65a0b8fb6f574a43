"""A runtime that hangs, however stubbornly, costs bounded time and leaves no process behind."""

from support import (
    ALL,
    BEGIN,
    BRIEF,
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
