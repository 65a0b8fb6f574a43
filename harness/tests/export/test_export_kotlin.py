"""`kcts export-kotlin`, and the files that `kcts run --each` hands out. $KCTS is the runner."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness.tests.small_home import small_kcts
from harness.toolchains.oracle import unconfirmed
from harness.toolchains.twins import JVM_ONLY

KCTS = Path(os.environ["KCTS"]).resolve()
CASES = json.loads((KCTS.parent / "catalog.json").read_text())["cases"]
TWINS = {case["id"]: set(case["twin_needs"]) for case in CASES if case["twin"]}
MAINS = {case["id"] for case in CASES if "suspend-main" in case["features"]}
FEW = {"core", "context", "safe"}
THREADED = "start/or-return/continues-on-resumers-thread"
BARE = "compiler/arguments/between-two-others"
ON_A_MACHINE = "machine/locals/loop-keeps-its-counter"
SAMPLE = {case: TWINS[case] for case in [*list(TWINS)[::50], *MAINS, THREADED, BARE, ON_A_MACHINE]}
THREADS = """\
\ufeff// Mine.
@file:OptIn(Mine::class)
@file:Other
package kcts // Needed.

import kotlin.coroutines.Continuation
import my.Lock
import kcts.*

fun threadName() = "mine"
"""


def names_the_jvm(text):
    return any(name in text for name in ("java.", "ThreadLocal", " Thread.", "exitProcess"))


def setUpModule():
    home = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()), "home")
    InScratchFolder.runner = small_kcts(KCTS.parent, home, SAMPLE)


class InScratchFolder(unittest.TestCase):
    """Its kcts knows only the sample, unless a test sets `runner`."""

    runner = KCTS

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def kcts(self, *arguments):
        command = [self.runner, *arguments]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True)

    def files(self):
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        return {str(path.relative_to(self.folder)): path.read_text() for path in paths}


class Export(InScratchFolder):
    def export(self, *arguments):
        run = self.kcts("export-kotlin", ".", *arguments)
        self.assertEqual(run.returncode, 0, run.stderr)
        manifest = json.loads((self.folder / "manifest.json").read_text())
        twins = manifest["self_tests"] + manifest["cases"] + manifest["left_out"]
        listed = {"manifest.json", *manifest["program"], *(twin["file"] for twin in twins)}
        self.exported = self.files()
        self.assertEqual(listed, set(self.exported))
        return {case["id"] for case in manifest["cases"] + manifest["left_out"]}

    def test_a_suspend_main_is_only_a_single_file(self):
        self.export("--subject", "compiler")
        files = self.files()
        self.assertTrue(MAINS)
        for case in MAINS:
            self.assertNotIn(case, files["program/table.kt"])
            self.assertIn("\nsuspend fun main() {\n", files[f"cases/{case}.kt"])

    def test_holds_every_twin_in_both_forms(self):
        self.runner = KCTS
        self.assertEqual(self.export("--name", "mine", "--version", "0.1"), set(TWINS))
        files = self.exported
        for case in TWINS.keys() - MAINS:
            call = "runSweep" if case.startswith("sweep/") else "runCase"
            self.assertIn(f'"{case}" -> {call}', files["program/table.kt"])
            self.assertIn(f'{call}("{case}"', files[f"cases/{case}.kt"])
        self.assertIn('hello("mine", "0.1", "core,', files["program/main.kt"])

    def test_the_self_tests_come_first(self):
        self.export(THREADED)
        ids = re.findall(r'"(.*)",', self.files()["program/table.kt"])
        self.assertEqual(ids, ["self-test/log", "self-test/results", "self-test/threads", THREADED])

    def test_a_compiler_case_names_nothing_of_the_jvm(self):
        self.runner = KCTS
        chosen = self.export("--subject", "compiler", "--name", "mine")
        self.assertEqual(chosen, {case["id"] for case in CASES if case["subject"] == "compiler"})
        bare = [case["id"] for case in CASES if not case["machine"]]
        bare = [case for case in bare if "threads" not in TWINS[case]]
        for name in [*bare, "self-test/log", "self-test/ways"]:
            text = self.exported[f"cases/{name}.kt"]
            self.assertFalse(names_the_jvm(text), name)
            self.assertIn('hello("mine", "unknown", "core")', text)
        self.assertNotIn("import kotlinx", "".join(self.exported.values()))

    def test_a_program_of_such_cases_is_common_kotlin(self):
        self.export(BARE)
        self.assertFalse(names_the_jvm("".join(self.exported.values())))

    def test_a_case_on_a_machine_reads_the_real_thread_where_kcts_judges(self):
        self.export(BARE, ON_A_MACHINE)
        for name in f"cases/{ON_A_MACHINE}.kt", "program/support/threads.kt":
            self.assertIn("ThreadLocal", self.exported[name])
        self.assertNotIn("program/support/no-threads.kt", self.exported)

    def test_a_pattern_selects(self):
        self.assertEqual(self.export(THREADED), {THREADED})

    def test_few_capabilities_still_read_the_real_thread(self):
        expected = {case for case, needs in SAMPLE.items() if needs <= {"core", "threads"}}
        self.assertEqual(self.export("--capabilities", "core"), expected)
        files = self.files()
        self.assertIn("program/support/threads.kt", files)
        self.assertNotIn("program/support/no-threads.kt", files)
        self.assertNotIn("import kotlinx", "".join(files.values()))

    def test_without_threads_nothing_is_of_the_jvm(self):
        expected = {case for case, needs in SAMPLE.items() if needs <= FEW}
        self.assertEqual(self.export("--capabilities", ",".join(FEW), "--no-threads"), expected)
        self.assertFalse(names_the_jvm("".join(self.exported.values())))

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
            (["out", "--format", "xml"], "needs box or stdout"),
            (["out", THREADED, "--format", "box"], "it runs on several threads"),
            (["out", "--threads", "gone.kt"], "No such file"),
            (["out", "--name", 'a"$b'], "--name needs a word"),
        ):
            with self.subTest(cause):
                run = self.kcts("export-kotlin", *arguments)
                self.assertEqual(run.returncode, 2)
                self.assertIn(cause, run.stderr)
                self.assertEqual(self.files(), {})


class WithoutKcts(InScratchFolder):
    """`make single-files` runs a sample of these on real Kotlin."""

    def export(self, form, *arguments):
        run = self.kcts("export-kotlin", form, "--format", form, *arguments)
        self.assertEqual(run.returncode, 0, run.stderr)
        return json.loads((self.folder / form / "manifest.json").read_text())

    def check_files(self, form, twins):
        """A case is there only if one log alone is legal, and then it is common Kotlin."""
        manifest = self.export(form)
        kept, left = ({c["id"] for c in manifest[key]} for key in ("cases", "left_out"))
        self.assertEqual((kept | left, kept & left), (set(twins), set()))
        self.assertGreater(len(kept), len(twins) / 2)
        for case in (case for case in CASES if case["id"] in kept):
            [log] = case["logs"]
            self.assertEqual((case["level"], case["patterns"]), ("contract", []))
            self.assertEqual({event["thread"] for event in log}, {"main"})
        files = manifest["self_tests"] + manifest["cases"]
        texts = [(self.folder / form / each["file"]).read_text() for each in files]
        for each, text in zip(files, texts, strict=True):
            if not JVM_ONLY & set(each["needs"]):
                self.assertFalse(names_the_jvm(text), each["id"])
        return texts

    def test_every_box_test_is_sound_and_cannot_end_its_runner(self):
        self.runner = KCTS
        texts = "".join(self.check_files("box", TWINS))
        for absent in "exitProcess", "fun main(", "println(":
            self.assertFalse(absent in texts, absent)

    def test_programs_are_sound(self):
        self.check_files("stdout", SAMPLE)

    def test_the_platforms_own_threads_are_asked(self):
        (self.folder / "mine.kt").write_text(THREADS)
        [case] = self.export("box", ON_A_MACHINE, "--threads", "mine.kt")["cases"]
        self.assertIn('threadName() = "mine"', (self.folder / "box" / case["file"]).read_text())

    def test_the_log_is_written_out(self):
        case = BARE
        self.export("box", case)
        self.export("stdout", case)
        files = self.files()
        self.assertIn('    expected.add("main returns \\"123\\"")\n', files[f"box/cases/{case}.kt"])
        output = files[f"stdout/cases/{case}.out"]
        self.assertTrue(output.startswith("main way direct\nmain note 1\n"), output)
        self.assertTrue(output.endswith("\nmain throws boom\nend\n"), output)


class OwnThreads(InScratchFolder):
    def setUp(self):
        super().setUp()
        (self.folder / "mine.kt").write_bytes(THREADS.replace("\n", "\r\n").encode())

    def test_they_take_the_place_of_the_jvms_in_every_file(self):
        self.kcts("export-kotlin", "out", "--threads", "mine.kt", "--subject", "runtime")
        files = {name[4:]: text for name, text in self.files().items() if name.startswith("out/")}
        self.assertEqual(files["program/support/threads.kt"], THREADS[1:])
        self.assertNotIn("ReentrantLock", "".join(files.values()))
        texts = [
            files[f"cases/{c['id']}.kt"]
            for c in CASES
            if c["id"] in SAMPLE and c["subject"] == "runtime"
        ]
        self.assertTrue(any("@file:OptIn(Mine::class, " in text for text in texts))
        for text in texts:
            for once in ("@file:OptIn(", "@file:Other\n", "coroutines.Continuation\n", '= "mine"'):
                self.assertEqual(text.count(once), 1, text)
            starts = re.findall(r"(?m)^(@file|package|import|fun|class)\b", text)
            self.assertRegex(" ".join(starts), r"^(@file )+(package )?(import )+(fun ?|class )+$")
            self.assertIn("\nimport my.Lock\n", text)
            self.assertNotIn("package kcts", text)

    def test_each_hands_out_the_same_file(self):
        self.kcts("export-kotlin", "out", THREADED, "--threads", "mine.kt")
        self.kcts("run", THREADED, "--threads", "mine.kt", "--each", "cp {} .; false")
        files = self.files()
        self.assertEqual(files[f"{Path(THREADED).name}.kt"], files[f"out/cases/{THREADED}.kt"])

    def test_a_file_that_cannot_serve_is_refused(self):
        for contents, flags, cause in (
            (b"fun threadName() = 1\n", [], "lacks the line `package kcts`"),
            (THREADS.encode("utf-16"), [], "save it as UTF-8"),
            (b"@file:OptIn(\n A::class)\npackage kcts\n", [], "on one line"),
            (b"package kcts\n", ["--no-threads"], "--no-threads denies"),
        ):
            (self.folder / "mine.kt").write_bytes(contents)
            run = self.kcts("export-kotlin", "out", "--threads", "mine.kt", *flags)
            self.assertEqual(run.returncode, 2)
            self.assertIn(cause, run.stderr)


class Guide(InScratchFolder):
    def test_its_script_compiles_and_runs_a_file(self):
        """With a compiler that copies the file, and a JVM that prints the log of the case in it."""
        self.kcts("export-kotlin", "logs", "--format", "stdout", "--subject", "compiler")
        guide = Path("docs/compilers.md").read_text(encoding="utf-8")
        for name, text in {
            "judge.sh": re.search(r"(?s)```sh\n(#!.*?)```", guide)[1],
            "kotlinc": '#!/bin/sh\n[ "$2" = -d ] && cp "$1" "$3/MainKt"\n',
            "java": """#!/bin/sh
                id=$(sed -n 's/^    runCase("\\(.*\\)").*/\\1/p' "${2%:stdlib.jar}/$3")
                echo kcts: hello protocol=1 name=k version=1 runs=twins capabilities=core
                echo "kcts: begin $id"
                sed "s|^end|kcts: end $id|; s|^main|kcts: event &|" "logs/cases/$id.out"
            """,
        }.items():
            (self.folder / name).write_text(text)
            (self.folder / name).chmod(0o755)
        path = f"{self.folder}:{Path(self.runner).parent}:{os.environ['PATH']}"
        run = subprocess.run(
            ["./judge.sh", BARE],
            cwd=self.folder,
            env=os.environ | {"PATH": path, "STDLIB": "stdlib.jar"},
            capture_output=True,
            text=True,
        )
        self.assertIn("1 passed, 0 failed, 0 skipped", run.stdout, run.stderr)


class Each(InScratchFolder):
    def handed_out(self, *options):
        self.kcts("run", "--each", "echo {} >>handed; false", *options)
        handed = (self.folder / "handed").read_text().splitlines()
        paths = [path for path in handed if "/self-test/" not in path]
        return {str(Path(path).relative_to(Path(self.runner).parent / "kotlin")) for path in paths}

    def test_few_capabilities_get_the_files_that_read_the_real_thread(self):
        expected = {f"cases/{c}.kt" for c, needs in SAMPLE.items() if needs <= {"core", "threads"}}
        self.assertEqual(self.handed_out("--capabilities", "core"), expected)

    def test_a_platform_without_threads_gets_its_own(self):
        expected = {f"cases-no-threads/{c}.kt" for c, needs in SAMPLE.items() if needs <= FEW}
        self.assertEqual(self.handed_out("--capabilities", ",".join(FEW), "--no-threads"), expected)

    def test_other_modes_refuse_these_options(self):
        run = self.kcts("run", "--no-threads")
        self.assertEqual(run.returncode, 2)
        self.assertIn("go with --each", run.stderr)


class Oracle(InScratchFolder):
    def test_every_skipped_twin_is_unconfirmed(self):
        self.runner = KCTS
        hello = "kcts: hello protocol=1 name=idle version=1 runs=twins capabilities="
        self.kcts("run", "--exec", f"echo {hello}", "--json", "results.json")
        results = self.folder / "results.json"
        self.assertEqual(set(unconfirmed(results)), TWINS.keys() - MAINS)
        self.assertEqual(set(unconfirmed(results, single_files=True)), set(TWINS))
