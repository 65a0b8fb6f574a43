"""The fixtures of the releases, and today's commands."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["KCTS_BUILD"]).resolve()
RELEASES = Path(__file__).resolve().parent
SOURCE = RELEASES.parents[2]
LAST = RELEASES / "1.1"
RESULTS = [
    RELEASES / "1.0/results.json",
    *(LAST / f"{name}.json" for name in ("results", "shard", "race", "explored")),
]


def listed(name):
    return (LAST / f"{name}.txt").read_text().splitlines()


def released_requirements():
    """The list has the last id of each topic."""
    topics = (last.rpartition("-") for last in listed("requirements"))
    return [f"{topic}-{n}" for topic, _, last in topics for n in range(1, int(last) + 1)]


class ReleaseTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def output(self, *command, status=0, **environment):
        environment["KCTS_SOUND_ADAPTER"] = str(BUILD / "adapters/libkont.so")
        done = subprocess.run(
            command, env=os.environ | environment, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, status, done.stdout[-4000:] + done.stderr)
        return done.stdout

    def kcts(self, *arguments, **settings):
        """What the command writes with --json."""
        path = self.folder / "output.json"
        self.output(BUILD / "kcts", *arguments, "--json", path, **settings)
        return json.loads(path.read_text())
