"""The tool that measures the corpus. `make mutants` is what runs it."""

import json
import os
import unittest
from pathlib import Path

from harness.mutants import catalogue, exclusions, mechanical, score, variants
from harness.mutants.generate import generate
from harness.mutants.workshop import copy_of_reference

SOURCE = """\
/* if (comment) 1 */
enum {
    IDLE,
    BUSY
};

static const kind quiet = {"if (string) 2", .silent = true};

static thing *take(thing *self,
                   bool wait) {
    thing *next = wait ? self->next : NULL;
    if (KONT__OOM(!next)) {
        forget(self);
        return NULL;
    }
    lock(self);
    tell(self,
         next);
    for (; self->count; self = next) {
        self->state = BUSY;
    }
    return next;
}
"""


class GeneratorTest(unittest.TestCase):
    mutants = generate({"a.c": SOURCE})

    def test_each_operator_changes_code_and_nothing_else(self):
        self.assertCountEqual(
            [(each.name, each.after) for each in self.mutants],
            [
                ("a.c take negate wait", "!(wait)"),
                ("a.c take negate KONT__OOM(!next)", "!(KONT__OOM(!next))"),
                ("a.c take negate self->count", "!(self->count)"),
                ("a.c take drop forget(self)", ""),
                ("a.c take drop lock(self)", ""),
                ("a.c take drop tell(self, next)", ""),
                ("a.c take drop self->state = BUSY", ""),
                ("a.c take swap lock(self); tell(self, next)", "tell(self, next); lock(self)"),
                ("a.c take return next", "(void)(next), NULL"),
                ("a.c take constant BUSY", "IDLE"),
                ("a.c quiet constant true", "false"),
            ],
        )

    def test_a_mutant_knows_its_lines_and_its_source(self):
        mutant = next(each for each in self.mutants if "drop tell" in each.name)
        self.assertEqual(mutant.lines, range(17, 19))
        self.assertEqual(mutant.source, SOURCE.replace("tell(self,\n         next)", ""))

    def test_only_the_body_of_a_guard_is_guarded(self):
        guarded = [each.name for each in self.mutants if each.guarded]
        self.assertEqual(guarded, ["a.c take drop forget(self)"])


class ExclusionTest(unittest.TestCase):
    def test_a_reason_covers_its_paragraph(self):
        text = "# One\r\n# reason.\r\n a \r\nb\r\n\r\n# Another.\r\nc"
        self.assertEqual(
            exclusions.parse(text, set("abcd")),
            {"a": "One reason.", "b": "One reason.", "c": "Another."},
        )

    def test_a_name_needs_a_reason_and_a_mutant(self):
        with self.assertRaisesRegex(ValueError, ":4: no reason"):
            exclusions.parse("# Why.\na\n\nb", set("ab"))
        with self.assertRaisesRegex(ValueError, ":2: there is no mutant 'z'"):
            exclusions.parse("# Why.\nz", set("ab"))


class ScoreTest(unittest.TestCase):
    def test_the_floors(self):
        fault = {"name": "slip", "breaks": "A-1", "caught": True, "fuzzer_operations": 8}
        results = {"killed": 95, "survived": 5, "faults": [fault] * 10}
        self.assertEqual(
            score.shortfalls(results) + score.shortfalls_of_whole(results, 15, 100), []
        )
        results |= {"killed": 94, "faults": [fault] * 9 + [fault | {"caught": False}]}
        self.assertEqual(len(score.shortfalls(results)), 2)
        results["faults"][-1]["fuzzer_operations"] = 9
        self.assertEqual(len(score.shortfalls_of_whole(results, 16, 100)), 2)


class ReferenceTest(unittest.TestCase):
    def test_the_exclusions_name_mutants_of_the_reference(self):
        mutants, reasons = mechanical.all_mutants()
        self.assertLessEqual(100 * len(reasons), score.EXCLUDED_LIMIT * len(mutants))

    def test_each_fault_fits_the_reference_and_names_a_requirement(self):
        catalog = json.loads(Path(os.environ["KCTS_BUILD"], "catalog.json").read_text())
        ids = {each["id"] for each in catalog["requirements"]}
        faults = catalogue.all_faults()
        self.assertGreaterEqual(len(faults), 40)
        for fault in faults:
            with self.subTest(fault.path.name), copy_of_reference() as copy:
                self.assertIn(fault.rule, ids)
                fault.apply(copy)
                self.assertTrue(copy.changed())

    def test_each_variant_fits_the_reference_and_breaks_no_promise(self):
        catalog = json.loads(Path(os.environ["KCTS_BUILD"], "catalog.json").read_text())
        ids = {each["id"] for each in catalog["requirements"] if each["level"] == "observed"}
        for variant in variants.all_variants():
            with self.subTest(variant.path.name), copy_of_reference() as copy:
                self.assertIn(variant.rule, ids | {variants.NO_RULE})
                variant.apply(copy)
                self.assertTrue(copy.changed())
