"""Builds libkont's adapter from a changed copy of ref/, with the commands of a real build."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

PLAIN = "build"
EXPLORED = "explored"  # the plain build's other adapter, for --explore
ASAN, TSAN = "build/asan", "build/tsan"
QUICKLY = ["-O0", "-g0", "-w", "-pipe"]
# This links in half the time, but a stack then has no lines.
LEANLY = ["-Wl,-S", *(["-fuse-ld=gold"] if shutil.which("ld.gold") else [])]


def ninja_for(build: str) -> list[str]:
    file = "build.ninja" if build == PLAIN else f"{build}/build.ninja"
    return [os.environ.get("NINJA", "ninja"), "-f", file]


@cache
def recipe(build: str) -> tuple[dict[str, list[str]], list[str]]:
    """The compiler's command for each source of the library, and the adapter's link command."""
    target = "libkont-explore.so" if build == EXPLORED else "libkont.so"
    folder = PLAIN if build == EXPLORED else build
    listing = [*ninja_for(folder), "-t", "commands", f"{folder}/adapters/{target}"]
    *steps, link = map(shlex.split, subprocess.check_output(listing, text=True).splitlines())
    # cc -MD -MF DEPFILE FLAGS... -c SOURCE -o OBJECT
    return {
        step[-3]: [step[0], *step[4:-2]] for step in steps if step[-3].startswith("ref/src/")
    }, link


@cache
def link_of_tests(build: str) -> list[str]:
    listing = [*ninja_for(build), "-t", "commands", "-s", f"{build}/tests/libkont"]
    command = subprocess.check_output(listing, text=True)  # It holds a $(pkg-config ...).
    return subprocess.check_output(
        ["sh", "-c", f"printf '%s\\n' {command}"], text=True
    ).splitlines()


def object_code(source: str, root: Path = Path()) -> bytes:
    """The assembly that the plain build makes of a source."""
    command = [*recipe(PLAIN)[0][source], "-S", "-g0", "-w", "-o", "-"]
    text = subprocess.run(command, cwd=root, capture_output=True, check=True).stdout
    labels: dict[bytes, bytes] = {}  # Their numbers depend on the statements that were read.
    return re.sub(
        rb"\.L\w+", lambda label: labels.setdefault(label[0], b".L%d" % len(labels)), text
    )


class Copy:
    """A copy of ref/ to change."""

    def __init__(self, root: Path, lean: bool) -> None:
        self.root = root
        self._compiled: dict[Path, list[bytes]] = {}  # the changed files that each object has
        self._linker_flags = LEANLY if lean else []
        for part in ("ref/src", "ref/include"):
            shutil.copytree(part, root / part)

    def changed(self) -> list[str]:
        files = (path.relative_to(self.root) for path in self.root.glob("ref/**/*.[ch]"))
        return [str(file) for file in files if file.read_bytes() != (self.root / file).read_bytes()]

    def objects(self, build: str) -> list[str]:
        """Compiles what has changed. Raises CalledProcessError if it does not compile."""
        compilers = recipe(build)[0]
        sources = {source: compilers.get(source, []) for source in self.changed()}
        texts = [(self.root / source).read_bytes() for source in sources]
        if any(source.endswith(".h") for source in sources):  # As one file, all is soon compiled.
            (self.root / "all.c").write_text("".join(f'#include "{each}"\n' for each in compilers))
            sources = {"all.c": [*next(iter(compilers.values()))[:-1], "all.c"]}
        objects = []
        for source, command in sources.items():
            made = (self.root / source).with_suffix(f".{Path(build).name}.o")
            if self._compiled.get(made) != texts:
                whole = [*command, *QUICKLY, "-o", str(made)]
                subprocess.run(whole, cwd=self.root, capture_output=True, check=True)
                self._compiled[made] = texts
            objects.append(str(made))
        return objects

    def link(self, link: list[str], build: str, name: str) -> Path:
        # These objects come before the library, so the linker leaves its own ones out.
        command = [link[0], *self.objects(build), *link[1:], *self._linker_flags]
        command[command.index("-o") + 1] = str(self.root / name)
        subprocess.run(command, capture_output=True, check=True)
        return self.root / name

    def adapter(self, build: str = PLAIN) -> Path:
        return self.link(recipe(build)[1], build, "adapter.so")

    def tests(self, build: str = PLAIN) -> Path:
        """The program of ref/tests."""
        return self.link(link_of_tests(build), build, "libkont")


@contextmanager
def copy_of_reference(lean: bool = False) -> Iterator[Copy]:
    with tempfile.TemporaryDirectory(prefix="kcts-mutant-") as scratch:
        yield Copy(Path(scratch), lean)
