"""kcts run --explore: the search, and what it reports."""

import json
import re

from toys import FOLDER, RACE, ExploreTest, kcts


class Searching(ExploreTest):
    def test_sound_claims_pass_under_every_schedule(self):
        for claim in (
            "is_first",
            "mutex",
            "spin_lock",
            "condition",
            "waits_an_hour",
            "woken_sleeper",
        ):
            self.assert_sound(claim)
        for claim in "mutex_on_a_thread", "c11":
            self.assert_sound(claim, preemptions="1")
        for claim in "future", "condition", "call_once", "shared_ptr":
            self.assert_sound(claim, "claims.cpp")
        self.assert_sound("thread", "claims.cpp", "1")

    def test_each_fault_is_found_at_its_line_and_replayed(self):
        faults = [
            ("check_then_set", "forbidden log", "the late store"),
            ("plain", "forbidden log", "the plain write"),
            ("plain_on_a_thread", "forbidden log", "the plain write"),
            ("two_preemptions", "forbidden log", None),
            ("tries_once", "forbidden log", None),
            ("trusts_a_timer", "forbidden log", None),
            ("lock_order", "Deadlock", "the second lock"),
            ("lost_wakeup", "Deadlock", "the wait"),
            ("forgotten_sleeper", "Deadlock", "the sleep"),
            ("livelock", "Livelock", None),
            ("use_after_free", "memory that it has freed", "the late use"),
            ("double_free", "frees a block twice", None),
            ("crash", "Segmentation fault", "the crash"),
        ]
        for claim, message, mark in faults:
            with self.subTest(claim):
                found = self.assert_found(claim, message, mark)
                schedule = found["race"]["schedule"]
                self.assertNotEqual(schedule, "none")
                self.assertIn(f"--explore --schedule {schedule}\n", self.output)
                again = self.explore(claim, "--schedule", schedule, status=1)
                self.assertEqual(again["race"]["turns"], found["race"]["turns"])
                self.assertEqual(again["actual"], found["actual"])

    def test_a_search_is_the_same_each_time(self):
        for claim, status in ("mutex", 0), ("two_preemptions", 1):
            first, second = (self.explore(claim, status=status)["race"] for _ in range(2))
            self.assertEqual(first, second)

    def test_a_place_in_the_cpp_library_is_shown_by_its_caller(self):
        self.explore("shared_lock", status=1, source="claims.cpp")
        self.assertRegex(self.output, r"is preempted.*\n +claims.cpp:\d+ .*take")
        self.explore("check_then_set", status=1, source="claims.cpp")
        self.assertRegex(self.output, r"is preempted.*\n +claims.cpp:\d+ .*check_then_set")

    def test_each_thread_has_a_column(self):
        self.explore("check_then_set", status=1)
        heading = re.search(r"(?m)^( +)main( +)thread1$", self.output)
        self.assertRegex(self.output, rf"(?m)^{heading[1]}is preempted, in jobs.complete$")
        self.assertRegex(self.output, rf"(?m)^ {{{heading[0].index('thread1')}}}is done$")
        self.assertRegex(self.output, rf"(?m)^{heading[1]}logs one-won false$")

    def test_the_bound_and_the_kind_of_step_limit_what_is_found(self):
        race = self.explore("two_preemptions", "--preemptions", "1", status=0)["race"]
        self.assertEqual((race["preemptions"], race["exhausted"]), (1, True))
        self.assertTrue(self.explore("plain", "--sync-only", status=0)["race"]["sync_only"])
        self.explore("check_then_set", "--sync-only", status=1)

    def test_a_search_that_is_not_whole_says_so(self):
        for claim, options, extent in (
            ("mutex", ["--max-schedules", "5"], "limit"),
            ("changes_each_round", [], "diverged"),
            ("mutex", ["--schedule", "none"], "replayed"),
        ):
            self.explore(claim, *options, status=0 if extent == "replayed" else 2)
            race = json.loads((FOLDER / "results.json").read_text())["cases"][0]["race"]
            self.assertEqual(
                (race["extent"], race["exhausted"], race["thin"]), (extent, False, True)
            )

    def test_allowed_logs_that_never_came_are_named(self):
        race = "race/jobs/complete-against-fail"
        kcts("run", race, "--schedule", "none", "--json", "one.json")
        self.assertEqual(
            json.loads((FOLDER / "one.json").read_text())["cases"][0]["race"]["unseen"], [1]
        )
        done = kcts("run", race, "--explore", "--max-schedules", "1")
        self.assertIn("(1 schedule, cut short by a limit; never gave allowed log 2)", done.stdout)
        self.assertIn("0 of 1 exhausted 2 preemptions", done.stdout)

    def test_a_wait_that_it_cannot_see_times_out_with_its_schedule(self):
        case = self.explore("blocks_for_real", "--timeout", "2", status=1)
        self.assertEqual((case["verdict"], case["race"]["schedule"]), ("timeout", "none"))


class Refusing(ExploreTest):
    def test_options_that_make_no_sense(self):
        for text, *arguments in (
            ("none is selected", "start", "--explore"),
            ("excludes --exec", "--explore", "--exec", "true"),
            ("go with --explore", "--preemptions", "3"),
            ("from 1 to 9", "--explore", "--preemptions", "10"),
            ("name the one", "race", "--schedule", "none"),
            ("the text that a failure printed", RACE, "--schedule", "1:64"),
            ("the text that a failure printed", RACE, "--schedule", "1:1,"),
            ("switch 1 of the schedule cannot be made", RACE, "--schedule", "999999:1"),
            ("switch 1 of the schedule cannot be made", RACE, "--schedule", "1:7"),
        ):
            with self.subTest(arguments):
                self.assert_refused(text, *arguments)


class Merging(ExploreTest):
    def merged(self, *names):
        results = json.loads(kcts("merge", *names, "--json", "-").stdout)
        return results["exit_status"], results["cases"][0]["race"].get("extent")

    def test_an_explored_race_takes_the_place_of_its_rounds_but_hides_no_failure(self):
        self.explore("mutex", status=0, name="whole.json")
        rounds = json.loads((FOLDER / "whole.json").read_text())  # Real ones need two free cores.
        [case] = rounds["cases"]
        del case["race"]["schedules"], case["race"]["exhausted"], case["race"]["extent"]
        (FOLDER / "rounds.json").write_text(json.dumps(rounds))
        case |= {"verdict": "fail", "outcome": "failed", "failure": "fail"}
        (FOLDER / "failed.json").write_text(json.dumps(rounds))
        self.explore("mutex", "--max-schedules", "1", status=2, name="short.json")
        self.explore("plain", status=1, name="found.json")
        for pair, expected in (
            (("rounds.json", "whole.json"), (0, "exhausted")),
            (("rounds.json", "short.json"), (0, None)),
            (("rounds.json", "found.json"), (1, "stopped")),
            (("failed.json", "whole.json"), (1, None)),
        ):
            self.assertEqual([self.merged(*pair), self.merged(*pair[::-1])], [expected] * 2)
        self.assertEqual(kcts("merge", "whole.json", "found.json", "--json", "-").returncode, 2)
