"""kcts merge, and the reading of results files."""

import json

from support import ALL, FIRST, HOPS, LAST, PROBE, RunnerTest, greets

WRONG = "play(case)"


class Merging(RunnerTest):
    def part(self, name, script, *arguments, status=0):
        self.run_fake(script, *arguments, status=status)
        (self.folder / "results.json").rename(self.folder / name)
        return name

    def merge(self, *names):
        self.kcts("merge", *names, "--json", "results.json")
        self.load_results()
        return self.results

    def test_shards_give_the_results_of_the_whole_run(self):
        def timeless(results):
            cases = [{**case, "seconds": 0} for case in results["cases"]]
            return {**results, "seconds": 0, "cases": cases}

        script = {HOPS: WRONG}
        self.run_fake(script, "--isolate", status=1)
        whole = self.results
        names = [
            self.part(str(i), script, "--isolate", "--shard", f"{i}/3", status=int(i == 2))
            for i in (3, 1, 2)
        ]
        self.assertEqual(timeless(self.merge(*names)), timeless(whole))
        self.assertEqual(json.loads(self.kcts("merge", *names, "--json", "-").stdout), self.results)

    def test_a_missing_shard_leaves_it_incomplete_until_it_comes(self):
        names = [self.part(str(i), {}, "start", "race", "--shard", f"{i}/3") for i in (1, 2, 3)]
        merged = self.merge(*names[:2])
        self.assertEqual(
            [merged[key] for key in ("complete", "exit_status", "stopped", "not_run", "left_out")],
            [False, 2, "it lacks the shard 3/3", [LAST], 2],
        )
        merged = self.merge("results.json", names[2])
        self.assertEqual((merged["complete"], merged["exit_status"]), (True, 0))
        self.assertEqual(self.merge(*names[:2], self.part("a", {}, LAST))["exit_status"], 0)
        other = self.part("b", {}, "lifetime", "probe", "--shard", "2/2")
        self.assertEqual(self.merge(*names, other)["not_run"], [PROBE])

    def test_a_rerun_of_failures_does_not_pose_as_the_whole(self):
        self.part("old", {HOPS: WRONG}, status=1)
        merged = self.merge(self.part("new", {}, "--baseline", "old", "--only-failed"))
        self.assertEqual((merged["exit_status"], len(merged["not_run"])), (2, len(ALL) - 1))

    def test_a_part_in_which_nothing_ran_spoils_nothing(self):
        empty = self.part("a", greets("core"), PROBE, status=2)
        self.assertEqual(self.merge(empty)["exit_status"], 2)
        self.assertEqual(self.merge(empty, self.part("b", greets("core"), FIRST))["exit_status"], 0)

    def test_an_incomplete_part_makes_the_whole_incomplete(self):
        cut = self.part("a", {HOPS: WRONG}, "--fail-fast", "--isolate", "--jobs", "1", status=1)
        merged = self.merge(self.part("b", {}, LAST), cut)
        self.assertEqual((merged["complete"], merged["not_run"]), (False, ALL[3:]))
        self.assertEqual(merged["summary"], {"passed": 2, "failed": 1, "skipped": 3})
        lost = self.part("c", {"hello": "ids or say(HELLO)"}, FIRST, status=2)
        self.assertEqual(self.merge("b", lost)["exit_status"], 2)

    def test_what_is_not_one_run(self):
        self.part("a", {}, FIRST)
        for script, arguments, cause in [
            ({}, ["start"], f"b holds {FIRST}, as an earlier file does"),
            ({}, [HOPS, "--strict"], "`strict` is false in one, and true in the other"),
            ({}, [HOPS, "--require", "core"], "`required` is"),
            ({"hello": "say(HELLO.replace('1.0', '2'))"}, [HOPS], '`version` is "1.0" in one'),
        ]:
            self.assert_refused(cause, "merge", "a", self.part("b", script, *arguments), "--json=c")
        self.assert_refused("needs results files", "merge", "a")
        self.assertFalse((self.folder / "c").exists())

    def test_files_as_people_save_them_and_bad_ones(self):
        path = self.folder / self.part("a", {}, FIRST)
        text = path.read_text()
        sound = json.loads(text)
        path.write_text("\ufeff" + text.replace("\n", "\r\n"), encoding="utf-8")
        self.assertEqual(self.merge("a"), sound)
        for contents, cause in [
            ("", "this is not JSON"),
            (text[:-99], "this is not JSON"),
            ("[]", "it lacks `format`"),
            ({"format": 2}, "has format 2"),
            ({"selections": [{}]}, "a selection lacks `patterns`"),
            ({"cases": [1]}, "it has a wrong value for `cases`"),
            ({"cases": [{"id": FIRST}]}, "its case 1 lacks `spec`"),
            ({"cases": [{**sound["cases"][0], "actual": [{}]}]}, "a wrong value for `actual`"),
            ({"cases": sound["cases"] * 2}, "twice"),
        ]:
            path.write_text(contents if isinstance(contents, str) else json.dumps(sound | contents))
            self.assert_refused(cause, "merge", "a", "--json", "b")
        self.assert_refused("cannot read gone", "merge", "gone", "--json", "b")
