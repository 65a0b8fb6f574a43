import tempfile
import unittest

from tools.coverage import count, shortfalls
from tools.guards import find_guards

SOURCE = """\
int f(void) {
    if (KONT__OOM(!a || !b)) {
        if (c) {
            free(c);
        }
        return 1;
    }
    if (same || KONT__OOM(!a)) {
        return 2;
    } else if (ready &&
               KONT__MISUSE(twice)) {
        return 3;
    }
    if (!KONT__OOM(!a)) {
        return 4;
    }
}
"""


def summary(lines=1000, branches=1000, everything=1000, unguarded=1000):
    def figures(hit, total=1000):
        return {"hit": hit, "total": total}

    return {
        "corpus": {"lines": figures(lines), "branches": figures(branches)},
        "all": {"lines": figures(0, unguarded), "all_lines": figures(everything)},
    }


class CoverageTest(unittest.TestCase):
    def test_only_what_a_guard_alone_reaches_is_set_aside(self):
        guards = find_guards(SOURCE)
        self.assertEqual(guards.bodies, {3, 4, 5, 6, 12})
        self.assertEqual(guards.conditions, {2, 8, 11, 14})

    def test_counts(self):
        with tempfile.NamedTemporaryFile("w") as file:
            file.write(SOURCE)
            file.flush()
            records = [
                "DA:2,5",
                "DA:6,0",
                "DA:9,0",
                "BRDA:2,0,0,0",
                "BRDA:10,0,0,-",
                "BRDA:10,0,1,2",
            ]
            trace = "\n".join([f"SF:{file.name}", *records])
            figures = {key: tuple(each.values()) for key, each in count(trace).items()}
        self.assertEqual(
            figures,
            {"lines": (1, 2), "all_lines": (1, 3), "branches": (1, 2), "all_branches": (1, 3)},
        )

    def test_each_floor_holds(self):
        self.assertEqual(shortfalls(summary(962, 905, 995, 961)), [])
        for short in ({"lines": 961}, {"branches": 865}, {"everything": 993}, {"unguarded": 960}):
            self.assertEqual(len(shortfalls(summary(**short))), 1, short)
