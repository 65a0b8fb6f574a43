"""A named change to ref/: a sentence, a line that names a requirement, and a patch."""

import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from harness.mutants.workshop import PLAIN, Copy, copy_of_reference


@dataclass(frozen=True)
class Patch:
    path: Path
    summary: str
    rule: str

    def apply(self, copy: Copy, *options: str) -> None:
        command = ["patch", "--batch", "--forward", "--fuzz=0", "-p1", "-i", str(self.path)]
        command += options
        run = subprocess.run(command, cwd=copy.root, capture_output=True, text=True, check=False)
        if run.returncode:
            raise ValueError(f"{self.path.name} no longer fits ref/:\n{run.stdout}{run.stderr}")

    @contextmanager
    def built(self, build: str = PLAIN, lean: bool = False) -> Iterator[tuple[Copy, Path]]:
        with copy_of_reference(lean) as copy:
            self.apply(copy)
            try:
                adapter = copy.adapter(build)
            except subprocess.CalledProcessError as error:
                message = f"{self.path.name} does not compile:\n{error.stderr.decode()}"
                raise ValueError(message) from None
            yield copy, adapter

    @contextmanager
    def adapter(self, build: str = PLAIN) -> Iterator[Path]:
        with self.built(build) as (_, adapter):
            yield adapter


def read_patches(folder: str, keyword: str) -> list[Patch]:
    patches = []
    for path in sorted(Path(__file__).with_name(folder).glob("*.patch")):
        header = re.match(rf"(?s)(.+?)\n{keyword}: *(\S+) *\n", path.read_text())
        if not header:
            raise ValueError(
                f"{path.name} must start with a sentence, and then a line '{keyword}: ID'"
            )
        patches.append(Patch(path, " ".join(header[1].split()), header[2]))
    return patches
