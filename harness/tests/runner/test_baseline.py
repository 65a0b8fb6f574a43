"""--baseline and --only-failed."""

import json

from support import EXEC, HOP, HOPS, LAST, PROBE, RACE, RunnerTest, case, catalog

PASS, UNKNOWN = "behave(case)", "say(f'unknown {case}')"
EARLY, LATE = "play(case, good[0])", "play(case, *good[:2])"
CRASH = "say(f'begin {case}', good[0]); crash()"
CHANGES = {
    "mended": (EARLY, PASS),
    "further": (CRASH, LATE),
    "different": (EARLY, CRASH),
    "sooner": (LATE, EARLY),
    "broke": (PASS, LATE),
    "new-pass": (UNKNOWN, PASS),
    "new-failure": (UNKNOWN, LATE),
    "unsupported": (PASS, UNKNOWN),
    "still-fails": (LATE, LATE),
    "still-passes": (PASS, PASS),
}
LATER_KEYS = {"manner", "change", "exceptions", "stopped", "entry"}


class Baselines(RunnerTest):
    def keep(self):
        return (self.folder / "results.json").rename(self.folder / "old.json")

    def test_each_kind_of_change_since_a_file_of_either_release(self):
        self.install({**catalog(), "cases": [case(name, [HOP]) for name in CHANGES]})
        before, after = ({name: pair[i] for name, pair in CHANGES.items()} for i in (0, 1))
        self.run_fake(before, status=1)
        old, results = self.keep(), self.results
        cut = [{k: v for k, v in c.items() if k not in LATER_KEYS} for c in results["cases"]]
        for cases in [results["cases"], cut]:
            old.write_text(json.dumps({**results, "cases": cases}))
            output = self.run_fake(after, "--baseline", "old.json", status=1)
            changes = {name: entry["change"] for name, entry in self.cases.items()}
            self.assertEqual(changes, {n: None if "still" in n else n for n in CHANGES})
            self.assertIn("\nMENDED\n  mended\n\nGOT FURTHER\n  further\n", output)
            self.assertIn("Since old.json: 1 mended, 1 got further, 1 fail differently,", output)

    def test_going_on_is_further_than_being_cut_short_at_the_same_step(self):
        gives_up = "play(case, good[0], 'event main uncaught Throwable#1')"
        goes_on = "play(case, good[0], 'event main stray')"
        nearly = "play(case, good[0], 'event main returned other')"
        for before, after, change in [
            (gives_up, goes_on, "further"),
            (CRASH, goes_on, "further"),
            (gives_up.replace("uncaught", "returned thrown"), goes_on, "further"),
            (goes_on, nearly, "further"),
            (goes_on, gives_up, "sooner"),
            (gives_up, CRASH, "different"),
        ]:
            self.run_fake({HOPS: before}, HOPS, status=1)
            self.keep()
            self.run_fake({HOPS: after}, HOPS, "--baseline", "old.json", status=1)
            self.assertEqual(self.cases[HOPS]["change"], change)

    def test_a_change_of_the_suite_is_not_taken_for_progress(self):
        self.install({**catalog(), "cases": [case(HOPS, [["main other"]])]})
        script = {HOPS: f"play(case, 'event {HOP[0]}')"}
        self.run_fake(script, status=1)
        results = {**self.results, "cases": [{**self.cases[HOPS], "manner": None}]}
        self.keep().write_text(json.dumps(results))
        self.install(catalog())
        self.run_fake(script, HOPS, "--baseline", "old.json", status=1)
        self.assertIsNone(self.cases[HOPS]["change"])

    def test_only_failed_reruns_what_went_wrong_whether_or_not_it_gated(self):
        self.run_fake({HOPS: EARLY, PROBE: "play(case)"}, status=1)
        self.keep()
        output = self.run_fake({}, "--baseline", "old.json", "--only-failed", "--quiet")
        self.assert_verdicts({}, [HOPS, PROBE])
        self.assertIn("2 mended, 0 got further, 0 broke.", output)
        self.assertNotIn(HOPS, output)
        self.assertIn("4 not judged in that file", self.run_fake({}, "--baseline", "results.json"))

    def test_and_what_an_incomplete_run_never_got_to(self):
        self.run_fake({HOPS: EARLY}, "start", "--fail-fast", "--isolate", "--jobs", "1", status=1)
        self.keep()
        self.run_fake({}, "--baseline", "old.json", "--only-failed")
        self.assert_verdicts({}, [HOPS, LAST])

    def test_a_baseline_is_replaced_only_by_a_run_of_all_its_cases(self):
        self.run_fake({HOPS: EARLY}, status=1)
        old = self.keep()
        text = old.read_text()
        command = ["run", "--exec", EXEC, "--baseline", "old.json", "--json", "./old.json"]
        for part in [["--only-failed"], ["start"], ["--shard", "1/2"], ["--spec", "START-2"]]:
            self.assert_refused("of the baseline that this run leaves out", *command, *part)
        done = self.kcts(*command, "--fail-fast", status=1)
        self.assertIn("is unchanged, as the run is incomplete", done.stderr)
        self.script({"hello": "sys.exit(3)"})
        self.kcts(*command, status=2)
        self.assertEqual(old.read_text(), text)
        self.script({})
        self.kcts(*command)
        self.assertEqual(json.loads(old.read_text())["summary"]["passed"], 6)

    def test_a_race_without_a_contest_is_not_mended(self):
        self.run_fake({RACE: "play(case, 'round')"}, status=1)
        self.keep()
        self.run_fake({RACE: "play(case, *good, 'round')"}, "--baseline", "old.json")
        self.assertIsNone(self.cases[RACE]["change"])

    def test_refusals(self):
        self.run_fake({}, HOPS)
        self.keep()
        for arguments, cause in [
            ("--only-failed", "needs --baseline"),
            ("--baseline old.json --only-failed", "none of the selected cases failed"),
            ("--baseline old.json --junit old.json", "named twice"),
            ("--baseline script.json", "not a sound results file"),
        ]:
            self.assert_refused(cause, "run", "--exec", EXEC, *arguments.split())
