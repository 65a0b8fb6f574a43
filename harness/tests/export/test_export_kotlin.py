"""`kcts export-kotlin`, and the files that `kcts run --each` hands out. $KCTS is the runner."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness.toolchains.oracle import unconfirmed

KCTS = Path(os.environ["KCTS"]).resolve()
CASES = json.loads((KCTS.parent / "catalog.json").read_text())["cases"]
TWINS = {case["id"]: set(case["twin_needs"]) for case in CASES if case["twin"]}
FEW = {"core", "context", "safe"}
THREADED = "start/or-return/continues-on-resumers-thread"


class InScratchFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def kcts(self, *arguments):
        return subprocess.run([KCTS, *arguments], cwd=self.folder, capture_output=True, text=True)

    def files(self):
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        return {str(path.relative_to(self.folder)): path.read_text() for path in paths}


class Export(InScratchFolder):
    def export(self, *arguments):
        run = self.kcts("export-kotlin", ".", *arguments)
        self.assertEqual(run.returncode, 0, run.stderr)
        manifest = json.loads((self.folder / "manifest.json").read_text())
        listed = {"manifest.json", *manifest["program"], *(c["file"] for c in manifest["cases"])}
        self.assertEqual(listed, set(self.files()))
        return {case["id"] for case in manifest["cases"]}

    def test_holds_every_twin_in_both_forms(self):
        self.assertEqual(self.export("--name", "mine", "--version", "0.1"), set(TWINS))
        files = self.files()
        for case in TWINS:
            self.assertIn(f'"{case}" -> runCase', files["program/table.kt"])
            self.assertIn(f'runCase("{case}")', files[f"cases/{case}.kt"])
        self.assertIn('hello("mine", "0.1", "core,', files["program/main.kt"])

    def test_a_pattern_selects(self):
        self.assertEqual(self.export(THREADED), {THREADED})

    def test_few_capabilities_still_read_the_real_thread(self):
        expected = {case for case, needs in TWINS.items() if needs <= {"core", "threads"}}
        self.assertEqual(self.export("--capabilities", "core"), expected)
        files = self.files()
        self.assertIn("program/support/threads.kt", files)
        self.assertNotIn("program/support/no-threads.kt", files)
        self.assertNotIn("import kotlinx", "".join(files.values()))

    def test_without_threads_nothing_is_of_the_jvm(self):
        expected = {case for case, needs in TWINS.items() if needs <= FEW}
        self.assertEqual(self.export("--capabilities", ",".join(FEW), "--no-threads"), expected)
        self.assertNotRegex("".join(self.files().values()), r"import java|exitProcess")

    def test_a_second_export_restores_what_is_missing_and_keeps_the_rest(self):
        self.export(THREADED)
        (self.folder / "notes").write_text("mine")
        before = self.files()
        (self.folder / "program/main.kt").unlink()
        self.assertEqual(self.kcts("export-kotlin", ".", THREADED).returncode, 0)
        self.assertEqual(self.files(), before)

    def test_a_file_in_the_way_stops_it_before_it_writes(self):
        (self.folder / "manifest.json").write_text("mine")
        for folder, cause in ((".", "exists and differs"), ("manifest.json", "Not a directory")):
            run = self.kcts("export-kotlin", folder)
            self.assertEqual(run.returncode, 2)
            self.assertIn(cause, run.stderr)
            self.assertEqual(self.files(), {"manifest.json": "mine"})

    def test_bad_usage_is_named(self):
        for arguments, cause in (
            ([], "needs a folder"),
            (["out", "nowhere"], "no case matches"),
            (["out", "--capabilities", "destructors"], "no capability 'destructors'"),
            (["out", "--capabilities", ""], "needs a list"),
            (["out", "--capabilities", "threads", "--no-threads"], "denies"),
            (["out", THREADED, "--no-threads"], "no selected case"),
            (["out", "--name", 'a"$b'], "--name needs a word"),
        ):
            with self.subTest(cause):
                run = self.kcts("export-kotlin", *arguments)
                self.assertEqual(run.returncode, 2)
                self.assertIn(cause, run.stderr)
                self.assertEqual(self.files(), {})


class Each(InScratchFolder):
    def handed_out(self, *options):
        self.kcts("run", "--each", "echo {} >>handed", *options)
        paths = (self.folder / "handed").read_text().splitlines()
        return {str(Path(path).relative_to(KCTS.parent / "kotlin")) for path in paths}

    def test_few_capabilities_get_the_files_that_read_the_real_thread(self):
        expected = {f"cases/{c}.kt" for c, needs in TWINS.items() if needs <= {"core", "threads"}}
        self.assertEqual(self.handed_out("--capabilities", "core"), expected)

    def test_a_platform_without_threads_gets_its_own(self):
        expected = {f"cases-no-threads/{c}.kt" for c, needs in TWINS.items() if needs <= FEW}
        self.assertEqual(self.handed_out("--capabilities", ",".join(FEW), "--no-threads"), expected)

    def test_other_modes_refuse_these_options(self):
        run = self.kcts("run", "--no-threads")
        self.assertEqual(run.returncode, 2)
        self.assertIn("go with --each", run.stderr)


class Oracle(InScratchFolder):
    def test_every_skipped_twin_is_unconfirmed(self):
        hello = "kcts: hello protocol=1 name=idle version=1 runs=twins capabilities="
        self.kcts("run", "--exec", f"echo {hello}", "--json", "results.json")
        self.assertEqual(set(unconfirmed(self.folder / "results.json")), set(TWINS))
