"""Which cases a change needs. One that is wrongly left out could hide an accusation."""

import unittest

from harness.mutants import changes, probes

SOURCE = """\
static const kind quiet = {
    .silent = true,
};

static int first(int a) {
    if (a) {
        return 1;
    } else if (a &&
               a) {
        a = (pair){
            1, 2}.left;
    }
    switch (a) {
    case 1:
        break;
    }
    return a;
}

/* Twice. */
static int second(int a) {
    return 2 * a;
}
"""


class ProbeTest(unittest.TestCase):
    def test_each_statement_gets_one_and_keeps_its_line(self):
        lines = probes.with_probes(SOURCE, 0)[0].splitlines()
        probed = [number for number, line in enumerate(lines, 1) if "PROBE(" in line]
        self.assertEqual(probed, [5, 6, 9, 12, 14, 16, 21])

    def test_a_line_has_the_probe_that_is_passed_before_it(self):
        places = probes.with_probes(SOURCE, 10)[1]
        found = [places.statements.get(line) for line in (2, 6, 7, 8, 11, 15, 17, 22)]
        self.assertEqual(found, [None, {10}, {11}, {10}, {12}, {14}, {15}, {16}])
        self.assertEqual([places.functions.get(line) for line in (2, 17, 22)], [None, 10, 16])


class ChangeTest(unittest.TestCase):
    def changed(self, old, new):
        return changes.changed_in(SOURCE, SOURCE.replace(old, new))

    def test_a_change_in_a_function_names_it(self):
        self.assertEqual(self.changed("2 * a", "a + a"), [21])
        self.assertEqual(self.changed("int a", "long a"), [5, 21])

    def test_comments_and_new_definitions_change_nothing(self):
        self.assertEqual(self.changed("Twice", "Two\ntimes"), [])
        self.assertEqual(self.changed("/* T", "int n = 1;\nint f(void) {\n}\n/* T"), [])

    def test_data_and_macros_may_change_anything(self):
        self.assertIsNone(self.changed("true", "false"))
        self.assertIsNone(self.changed("true,", "true,\n    .loud = true,"))
        self.assertIsNone(self.changed("/* T", "#define a b\n/* T"))
