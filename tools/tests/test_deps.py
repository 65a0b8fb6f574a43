"""tools/deps.sh against the Makefile. `make bare` tries the packages themselves."""

import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

RULES = re.findall(r"(?m)^([a-z][a-z -]*):((?:\\\n|[^=\n])*)$", Path("Makefile").read_text())


class Deps(unittest.TestCase):
    def setUp(self):
        self.bin = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for tool in ("sort", "grep"):
            (self.bin / tool).symlink_to(shutil.which(tool))

    def deps(self, *arguments):
        """It sees only the commands in self.bin, so it can install nothing."""
        command = ["tools/deps.sh", *arguments]
        return subprocess.run(command, env={"PATH": self.bin}, capture_output=True, text=True)

    def packages(self, target):
        done = self.deps(target)
        self.assertEqual(done.returncode, 0, done.stderr)
        return set(done.stdout.rpartition(":")[2].split())

    def test_every_target_gets_the_packages_of_its_prerequisites(self):
        packages = {name: self.packages(name) for names, _ in RULES for name in names.split()}
        self.assertLess(packages["run"], packages["check"])
        for names, prerequisites in RULES:
            for name in names.split():
                for each in packages.keys() & re.findall(r"[a-z-]+", prerequisites):
                    self.assertEqual(packages[each] - packages[name], set(), f"{name}: {each}")

    def test_an_unknown_target_is_refused(self):
        self.assertEqual(self.deps("chek").returncode, 2)

    def test_a_hint_names_what_is_missing_and_installs_nothing(self):
        for name, script in [
            ("apt-get", "exit 1"),
            ("dpkg-query", '[ "$4" = g++ ] || echo installed'),
        ]:
            (self.bin / name).write_text(f"#!/bin/sh\n{script}\n")
            (self.bin / name).chmod(0o755)
        done = self.deps("--hint", "check")
        self.assertEqual(done.returncode, 0)
        self.assertIn("missing: g++. `make deps check`", done.stderr)
        self.assertEqual(self.deps("--hint", "run").stderr, "")
