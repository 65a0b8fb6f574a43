"""The tool that measures the corpus. `make mutants` is what runs it."""

import json
import os
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from harness.mutants import catalogue, exclusions, mechanical, score, variants
from harness.mutants.__main__ import floors_of, parse_arguments
from harness.mutants.generate import generate
from harness.mutants.ledger import Ledger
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

    def test_the_path_of_a_failed_allocation_counts(self):
        self.assertFalse([each.name for each in self.mutants if each.guarded])

    def test_the_loss_of_a_check_counts_unless_it_is_for_null(self):
        source = "void f(void) {\n    KONT__CHECK_JOB(a);\n    KONT__CHECK_GIVEN(b);\n}\n"
        counted = [each.name for each in generate({"a.c": source}) if not each.guarded]
        self.assertEqual(counted, ["a.c f drop KONT__CHECK_JOB(a)"])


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


class FloorTest(unittest.TestCase):
    def shortfalls(self, options, killed, survived, found, length=8, caught=True, excluded=0):
        fault = {"name": "slip", "breaks": "A-1", "caught": caught, "fuzzer_operations": length}
        faults = [fault] * found + [fault | {"caught": True, "fuzzer_operations": None}]
        with mock.patch("sys.argv", ["mutants", *options]):
            floors = floors_of(parse_arguments())
        results = {"killed": killed, "survived": survived, "excluded": excluded, "faults": faults}
        return " ".join(score.shortfalls(results, floors))

    def test_each_run_passes_at_its_floors_and_fails_just_below(self):
        for options, killed, survived, found in [
            ([], 95, 5, 126),
            (["--survivors", "earlier.json"], 95, 5, 126),
            (["--quick"], 51, 5, 90),
            (["--quick", "--seed", "7"], 44, 11, 90),
        ]:
            with self.subTest(options):
                self.assertEqual(self.shortfalls(options, killed, survived, found), "")
                self.assertIn("killed", self.shortfalls(options, killed - 1, survived + 1, found))
                self.assertIn("killed", self.shortfalls(options, 0, 0, found))
                self.assertIn("fuzzer", self.shortfalls(options, killed, survived, found - 1))
                self.assertIn("fuzzer", self.shortfalls(options, killed, survived, found, length=9))

    def test_a_whole_run_may_exclude_a_tenth(self):
        self.assertEqual(self.shortfalls([], 90, 0, 126, excluded=10), "")
        self.assertIn("excluded", self.shortfalls([], 89, 0, 126, excluded=11))

    def test_a_part_is_held_to_what_it_can_show(self):
        self.assertEqual(self.shortfalls(["--faults"], 0, 0, 126), "")
        self.assertIn("fuzzer", self.shortfalls(["--faults"], 0, 0, 125))
        self.assertEqual(self.shortfalls(["slip"], 0, 1, 1), "")
        self.assertIn("no case of A-1", self.shortfalls(["slip"], 0, 0, 1, caught=False))

    def test_the_variants_fail_if_one_is_accused_or_lost(self):
        count = len(variants.all_variants())
        self.assertIsNone(variants.shortfall(count, count, whole=True))
        self.assertIsNone(variants.shortfall(1, 1, whole=False))
        self.assertIn("wrong about 1", variants.shortfall(count - 1, count, whole=True))
        fewer = variants.FLOOR - 1
        self.assertIn("at least", variants.shortfall(fewer, fewer, whole=True))

    def test_a_quick_run_keeps_the_sweeps_and_races_of_the_variants_rule(self):
        names = ["sweep/sync/mutex", "sweep/job/one", "sweep/race/mutex", "job/new/starts-once"]
        self.assertEqual(variants.without_the_slow(names, "none"), names[3:])
        self.assertEqual(variants.without_the_slow(names, "RACE-30"), names[2:])


class LedgerTest(unittest.TestCase):
    def test_a_run_goes_on_from_what_was_settled_and_still_holds(self):
        mutants = GeneratorTest.mutants[:6]
        fates = [
            {"fate": "killed", "by": "log", "case": "a/b"},
            {"fate": "excluded", "reason": "Still so."},
            {"fate": "excluded", "reason": exclusions.SAME_CODE},
            {"fate": "excluded", "reason": "No longer."},
            {"fate": "survived"},
            {"fate": "killed", "name": "gone"},
        ]
        earlier = Ledger(programs=9)
        for mutant, fate in zip(mutants, fates, strict=True):
            earlier.add(mechanical.describe(mutant) | fate)
        for name in "caught", "missed", "gone":
            earlier.add({"name": name, "caught": name != "missed"})
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "results.json")
        earlier.save(path)
        for programs, faults in (9, ["caught"]), (10, []):
            later = Ledger(programs)
            later.carry(path, mutants, {mutants[1].name: "Still so."}, ["caught", "missed"])
            self.assertEqual([*later.mutants], [each.name for each in mutants[:3]])
            self.assertEqual([*later.faults], faults)
        results = later.save(path)
        self.assertEqual([results[key] for key in ("killed", "excluded", "carried")], [1, 2, 3])


class ReferenceTest(unittest.TestCase):
    def check_fit(self, patches, rules):
        with copy_of_reference() as copy:
            for patch in patches:
                with self.subTest(patch.path.name):
                    self.assertIn(patch.rule, rules)
                    patch.apply(copy, "--dry-run")

    def test_the_exclusions_name_mutants_of_the_reference(self):
        mutants, reasons = mechanical.all_mutants()
        self.assertLessEqual(100 * len(reasons), score.EXCLUDED_LIMIT * len(mutants))

    def test_each_fault_fits_the_reference_and_names_a_requirement(self):
        catalog = json.loads(Path(os.environ["KCTS_BUILD"], "catalog.json").read_text())
        ids = {each["id"] for each in catalog["requirements"]}
        faults = catalogue.all_faults()
        self.assertGreaterEqual(len(faults), score.FAULTS_FLOOR)
        self.check_fit(faults, ids)

    def test_each_variant_fits_the_reference_and_breaks_no_promise(self):
        catalog = json.loads(Path(os.environ["KCTS_BUILD"], "catalog.json").read_text())
        ids = {each["id"] for each in catalog["requirements"] if each["level"] == "observed"}
        self.check_fit(variants.all_variants(), ids | {variants.NO_RULE})

    def test_a_patch_changes_its_copy_and_then_fits_no_more(self):
        fault = catalogue.all_faults()[0]
        with copy_of_reference() as copy:
            self.assertEqual(copy.changed(), [])
            fault.apply(copy)
            self.assertTrue(copy.changed())
            with self.assertRaisesRegex(ValueError, "no longer fits"):
                fault.apply(copy, "--dry-run")
