"""How bytecode mutants are named, and what counts as a kill of one."""

import unittest
from unittest import mock

from harness.mutants.kotlinx import sites, trial
from harness.mutants.kotlinx.sites import Source
from harness.mutants.trial import Kill
from harness.mutants.watch import NoVerdictError

SOURCES = {
    "lib/A.kt": Source("A.kt", ["package lib", " own()", " callsInline()", " list.forEach {}"]),
    "lib/inner/B.kt": Source("inner/B.kt", ["package lib.inner", " first()", " second()"]),
}
A, B = "+ 1 A.kt|lib/AKt", "+ 2 B.kt|lib/inner/BKt"
MAP = (
    f"SMAP|A.kt|Kotlin|*S Kotlin|*F|{A}|{B}|+ 3 Lists.kt|kotlin/ListsKt|*L|1#1,4:1|2#2,2:5|70#3:7|"
    f"*S KotlinDebug|*F|{A}|*L|3#1:5,2|4#1:7|*E|"
)
COPY = "SMAP|B.kt|Kotlin|*S Kotlin|*F|+ 1 B.kt|lib/inner/BKt$f$1|*L|1#1,3:1|*E|"
LISTING = f"""class\tlib/AKt\tA.kt\t{MAP}
0\tf\t2\tnegate
1\tf\t2\tdrop own
2\tf\t6\tnegate
3\tf\t7\tnegate
class\tlib/Platform\tPlatform.kt\t
4\tg\t2\tnegate
class\tlib/AKt$inlined$1\tB.kt\t{COPY}
5\th\t2\tnegate
"""


class Sites(unittest.TestCase):
    def test_each_site_of_the_common_source_is_named_by_where_it_was_written(self):
        self.assertEqual(
            [(site.number, site.name, site.text) for site in sites.parse(LISTING, SOURCES)],
            [
                (0, "A.kt:2:1", "own()"),
                (1, "A.kt:2:2", "own()"),
                (2, "inner/B.kt:3:1", "second()"),
                (3, "A.kt:4:1", "list.forEach {}"),
                (5, "inner/B.kt:2:1", "first()"),
            ],
        )

    def test_a_word_names_a_file_a_line_or_a_site(self):
        found = sites.parse(LISTING, SOURCES)
        for word, numbers in {
            "A.kt": [0, 1, 3],
            "A.kt:2": [0, 1],
            "A.kt:2:2": [1],
            "A": [],
        }.items():
            self.assertEqual([site.number for site in sites.named(found, word)], numbers)


def case(verdict, *needs, name="a"):
    return [{"id": name, "verdict": verdict, "needs": needs, "race": None}]


class Kills(unittest.TestCase):
    def judge(self, mutant, unchanged=(), ids="a"):
        """Each list has what the runs of that library give, in turn. All must be used."""
        runs = {"mutant": list(mutant), "unchanged": list(unchanged)}
        with mock.patch.object(trial, "run", lambda program, *_: runs[program[0]].pop(0)):
            kill = trial.first_kill(list(ids), ["mutant"], ["unchanged"])
        self.assertEqual(runs, {"mutant": [], "unchanged": []})
        return kill

    def test_a_wrong_log_on_one_thread_is_enough(self):
        self.assertEqual(self.judge([case("fail")]), Kill("log", "a"))

    def test_other_verdicts_kill_nothing_and_the_remaining_cases_still_run(self):
        for verdict in ("pass", "inconclusive", "known-failure", "unexpected-pass"):
            kill = self.judge([case(verdict), case("fail", name="b")], ids="ab")
            self.assertEqual(kill, Kill("log", "b"))

    def test_a_failure_that_the_machine_may_have_caused_must_come_again(self):
        for first in (case("timeout"), case("crash"), case("fail", "threads")):
            self.assertIsNone(self.judge([first, case("pass")]))
        self.assertEqual(self.judge([case("timeout")] * 2, [case("pass")]), Kill("hang", "a"))

    def test_a_case_that_the_unchanged_library_fails_too_kills_nothing(self):
        flaky = case("fail", "timers")
        self.assertIsNone(self.judge([flaky, flaky], [flaky]))

    def test_a_busy_machine_gets_more_time(self):
        slow = case("timeout")
        self.assertIsNone(self.judge([[], slow, slow, case("pass")], [slow]))

    def test_a_machine_that_stays_too_busy_gives_no_verdict(self):
        for mutant in (case("timeout"), []):
            with self.assertRaises(NoVerdictError):
                self.judge([mutant] * 9, [case("timeout")] * 9)
