"""A user's shell, in a folder outside the checkout, with the suite installed under a prefix."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[3]
VERSION = (SOURCE / "VERSION").read_text().strip()
INHERITED_FROM_MAKE = ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "PREFIX", "DESTDIR", "ADAPTER")

PROGRAM = """\
#include <kont.h>
#include <stdio.h>

static kont_exception *print(kont_value data, kont_result result) {
    puts("resumed");
    return NULL;
}

int main(void) {
    kont_continuation *completion = kont_continuation_new(NULL, print, kont_null());
    return kont_resume_with(completion, kont_success(kont_unit())) != NULL;
}
"""


class UserTest(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.prefix = self.scratch / "a prefix"
        self.folder = self.scratch / "work"
        self.folder.mkdir()
        self.environment = {
            **{key: value for key, value in os.environ.items() if key not in INHERITED_FROM_MAKE},
            "PATH": f"{self.prefix}/bin:{os.environ['PATH']}",
            "PKG_CONFIG_PATH": f"{self.prefix}/lib/pkgconfig",
            "INSTALLED": str(self.prefix),
            "SOURCE": str(SOURCE),
        }

    def shell(self, command, status=0):
        run = subprocess.run(
            ["sh", "-ec", command],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        self.assertEqual(run.returncode, status, f"{command}\n{run.stdout[-4000:]}")
        return run.stdout

    def install(self, settings='PREFIX="$INSTALLED"', status=0):
        return self.shell(
            f'cd "$SOURCE"; {settings} tools/package/install.sh "$KCTS_BUILD"', status
        )

    def assert_installation_works(self, pattern=""):
        self.assertRegex(
            self.shell(f"kcts run {pattern} --strict --require all"),
            r"[1-9]\d* passed, 0 failed, \d+ skipped\n$",  # On a busy machine, races are.
        )
        case = "start/or-return/continues-on-resumers-thread"
        self.assertIn('"block000"', self.shell(f"kcts show {case}"))
        self.shell("kcts export-kotlin twins")
        self.assertIn("fun main", (self.folder / f"twins/cases/{case}.kt").read_text())

        (self.folder / "program.c").write_text(PROGRAM)
        self.shell("pkg-config --cflags --libs kont | xargs cc program.c -o shared")
        self.assertEqual(self.shell('LD_LIBRARY_PATH="$INSTALLED/lib" ./shared'), "resumed\n")
        self.shell(
            "pkg-config --static --cflags --libs kont | xargs cc -static program.c -o static"
        )
        self.assertEqual(self.shell("./static"), "resumed\n")
