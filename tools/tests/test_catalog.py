"""The traceability checks, each on a small suite with one thing wrong."""

import tempfile
import unittest
from pathlib import Path

from tools.catalog.catalog import read_catalog
from tools.catalog.checks import problems
from tools.catalog.logs import Event
from tools.catalog.spec import CatalogError

REQUIREMENT = "### START-1 Title\n\nOne\nstatement.\n\n*contract, runtime.* Source: [KEEP].\n"
REQUIREMENT += "\n[KEEP]: https://a.example/keep\n"
TWIN = "// needs: core\n// case: start/one\n"
FILES = {
    "VERSION": "1.1.0\n",
    "cases/released.txt": "# None yet.\n",
    "spec/start.md": REQUIREMENT,
    "ref/src/start.c": "/* [START-1] */\n",
    "cases/start/one.c": '\n{"start/one", "elsewhere/one"}\n',
    "cases/start/one.kt": TWIN,
}
ROW = {
    "id": "start/one",
    "spec": "START-1",
    "expected": 'main  completion  value "a b"\nmain end\n',
    "needs": "core",
    "file": "cases/start/one.c",
    "race": False,
}


def read(files=None, copies=1, **row):
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        for name, text in (FILES | (files or {})).items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(text.encode())
        tables = {"capabilities": ["core", "threads", "destructors"], "rows": [ROW | row] * copies}
        return read_catalog(root, tables)


class CatalogTest(unittest.TestCase):
    def assert_finds(self, problem, *arguments, **row):
        self.assertIn(problem, "\n".join(problems(read(*arguments, **row))))

    def test_a_sound_suite(self):
        catalog = read()
        self.assertEqual(list(problems(catalog)), [])
        self.assertEqual(catalog.requirements[0].text, "One statement.")
        self.assertEqual(str(catalog.requirements[0].citations[0]), "ref/src/start.c:1")
        self.assertEqual(str(catalog.cases[0].machine), "cases/start/one.c:2")
        expected = [Event("main", "completion", 'value "a b"'), Event("main", "end", "")]
        self.assertEqual(catalog.cases[0].logs, [expected])

    def test_crlf_and_stray_spaces(self):
        untidy = {name: text.replace("\n", " \r\n") for name, text in FILES.items()}
        self.assertEqual(read(untidy), read())

    def test_ids(self):
        self.assert_finds("duplicate requirement START-1", {"spec/other.md": REQUIREMENT})
        self.assert_finds("duplicate case start/one", copies=2)
        self.assert_finds("duplicate twin start/one", {"cases/start/two.kt": TWIN})
        self.assert_finds("names unknown requirement START-2", spec="START-1 START-2")
        self.assert_finds("unknown requirement START-9", {"ref/src/a.c": "[START-1, START-9]"})
        self.assert_finds("needs unknown capability flows", needs="core flows")
        self.assert_finds("must start with start/", id="elsewhere/one")

    def test_gaps(self):
        self.assert_finds("START-1 has no case", copies=0)
        self.assert_finds("the twin start/one has no case", copies=0)
        self.assert_finds("START-1 is not cited", {"ref/src/start.c": "START-1"})
        self.assert_finds("has no twin", {"cases/start/one.kt": ""})
        self.assert_finds("must start with '// needs: core threads'", needs="core threads")
        self.assert_finds("names no requirement", spec="")

    def test_a_file_of_twins_may_add_only_what_its_support_needs(self):
        twin = {"cases/start/one.kt": TWIN.replace("core", "core threads")}
        self.assert_finds("must start with '// needs: core'", twin)
        support = {"harness/kotlin/core.kt": "// needs: core threads\n"}
        self.assertEqual(list(problems(read(twin | support))), [])

    def test_logs_that_would_pass_too_much(self):
        self.assert_finds("expects an empty log", expected="")
        self.assert_finds("allows several logs", expected="main a\nor\nmain b\n")

    def test_the_compilers_requirements_need_no_citation(self):
        files = {"spec/start.md": REQUIREMENT.replace("runtime", "compiler"), "ref/src/start.c": ""}
        self.assertEqual(list(problems(read(files))), [])

    def test_only_lifetime_cases_go_without_a_twin(self):
        files = {
            "spec/start.md": REQUIREMENT.replace("contract", "lifetime"),
            "cases/start/one.kt": "",
        }
        self.assertEqual(list(problems(read(files, needs="core destructors"))), [])
        self.assert_finds("must need destructors", files)

    def test_one_observed_requirement_makes_the_case_observed(self):
        other = REQUIREMENT.replace("START-1", "START-2").replace("contract", "observed")
        self.assertEqual(
            read({"spec/z.md": other}, spec="START-2 START-1").cases[0].level, "observed"
        )

    def test_a_malformed_requirement_is_named(self):
        with self.assertRaisesRegex(CatalogError, r"spec/start\.md:1: START-1 needs one paragraph"):
            read({"spec/start.md": REQUIREMENT.replace("contract", "vague")})

    def test_marks(self):
        other = REQUIREMENT.replace("START-1", "START-2").replace("contract", "observed")
        files = {"spec/z.md": other, "ref/src/z.c": "[START-2]"}
        log = "main a ~START-2 extra\nmain b 1  ~START-2 or 2 | 3\nor ~START-2\nmain c\n"
        catalog = read(files, expected=log)
        self.assertEqual(list(problems(catalog)), [])
        case = catalog.cases[0]
        self.assertEqual((case.level, case.observed), ("contract", ["START-2"]))
        self.assertEqual(case.logs, [[Event("main", "b", "1")]])
        self.assertEqual(case.patterns[0].events[1].marks[0].arguments, ["2", "3"])
        self.assert_finds("START-1, which is no observed", expected="main a ~START-1 later\n")
        self.assert_finds("observed as a whole", files, expected=log, spec="START-2")
        self.assert_finds("allows an empty log", files, expected="main a ~START-2 optional\n")
        for mark in ("START-2 sooner", "START-2 later 0", "START-2 or", "optional"):
            with self.assertRaisesRegex(CatalogError, "must be a requirement and one of"):
                read(files, expected=f"main a ~{mark}\n")

    def test_links(self):
        self.assert_finds("has no link", {"spec/start.md": REQUIREMENT.replace("[KEEP].", "it.")})
        linked = REQUIREMENT.replace("[KEEP].", "the [`text`][label].")
        rule = read({"spec/start.md": linked + "\n[Label]: https://a.example/b\n"}).requirements[0]
        self.assertEqual((rule.source, rule.links[0].url), ("the `text`.", "https://a.example/b"))
        with self.assertRaisesRegex(CatalogError, r"does not define the link \[label\]"):
            read({"spec/start.md": linked})

    def test_a_case_dates_from_the_first_release_that_has_it(self):
        self.assertEqual(read().cases[0].since, "1.1")
        self.assertEqual(read({"cases/released.txt": "0.9 start/ one\n"}).cases[0].since, "0.9")

    def test_a_released_case_must_stay(self):
        files = {"cases/released.txt": "0.9 start/ one two\n"}
        self.assert_finds("start/two came with 0.9, and must stay", files)
