"""The installed library, which is not instrumented, lets an application see its mistakes."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PACKAGE = Path(os.environ.get("KCTS_BUILD", "build")).resolve() / "package"
STATIC = PACKAGE / "libkont.a"
FREED = "an object is used after its last release"
ENVIRONMENT = {**os.environ, "ASAN_OPTIONS": "fast_unwind_on_malloc=0"}
VALGRIND = ("valgrind", "--quiet", "--leak-check=full", "--error-exitcode=9")


class Checkers(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def compile(self, library: Path, *flags: str) -> str:
        program = str(self.folder / "application")
        source = str(Path(__file__).with_name("application.c"))
        command = ["gcc", "-g", "-Iref/include", *flags, source, str(library), "-pthread"]
        subprocess.run([*command, "-o", program], check=True)
        return program

    def expect(self, command: list[str], *words: str) -> None:
        """With no words, the command must succeed and report nothing."""
        ran = subprocess.run(command, capture_output=True, text=True, check=False, env=ENVIRONMENT)
        if not words:
            self.assertEqual((ran.returncode, ran.stderr), (0, ""))
            return
        self.assertNotEqual(ran.returncode, 0, command)
        for word in words:
            self.assertIn(word, ran.stderr)

    def expect_all_under_asan(self, program: str) -> None:
        self.expect([program, "none"])
        self.expect([program, "leak"], "Direct leak", " in leak ")
        self.expect([program, "uncancelled_job"], "Indirect leak", " in launch_and_forget ")
        stacks = ("heap-use-after-free", "freed by thread", "previously allocated by")
        self.expect([program, "double_release"], f"kont_release: {FREED}", *stacks)
        self.expect([program, "missing_retain"], f"kont_resume_with: {FREED}", *stacks)

    def test_asan_and_the_static_library(self) -> None:
        self.expect_all_under_asan(self.compile(STATIC, "-fsanitize=address"))

    def test_asan_and_the_shared_library(self) -> None:
        version = Path("VERSION").read_text().strip()
        library = self.folder / f"libkont.so.{version.split('.')[0]}"
        library.symlink_to(PACKAGE / f"libkont.so.{version}")
        flags = ("-fsanitize=address", f"-Wl,-rpath,{self.folder}")
        self.expect_all_under_asan(self.compile(library, *flags))

    def test_valgrind(self) -> None:
        program = [*VALGRIND, self.compile(STATIC)]
        self.expect([*program, "none"])
        self.expect([*program, "leak"], "definitely lost", "leak (application.c")
        self.expect([*program, "double_release"], "Invalid read", FREED)

    def test_no_checker(self) -> None:
        program = self.compile(STATIC)
        self.expect([program, "double_release", "count"], f"kont_release: {FREED}")
        self.expect([program, "missing_retain", "count"], f"kont_resume_with: {FREED}")
        self.assertEqual(subprocess.check_output([program, "leak", "count"]), b"1 live\n")
