"""A run that is sure to fail spends bounded time on its failures."""

from support import BEGIN, BRIEF, RunnerTest, case, catalog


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
