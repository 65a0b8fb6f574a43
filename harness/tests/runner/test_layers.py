"""The folders of the kcts command depend on each other in one direction."""

import re
import unittest
from pathlib import Path

HARNESS = Path(__file__).resolve().parents[2]
LAYERS = ["base", "sweeps", "judging", "triage", "output", "execution", "fuzz", "commands"]


class Layers(unittest.TestCase):
    def test_a_folder_includes_only_itself_and_those_before_it(self) -> None:
        sources = [*HARNESS.glob("runner/**/*.[ch]"), *HARNESS.glob("fuzz/**/*.[ch]")]
        self.assertTrue(sources)
        for source in sources:
            for name in re.findall(r'#include "(.+)"', source.read_text()):
                header = (source.parent / name).resolve()
                if header in sources:
                    with self.subTest(source=str(source), header=name):
                        self.assertLessEqual(layer(header), layer(source))


def layer(path: Path) -> int:
    top, below = path.relative_to(HARNESS).parts[:2]
    return LAYERS.index(below if top == "runner" else top)
