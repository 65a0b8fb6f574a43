"""Holds ref/src to its layers. Usage: structure.py OBJECT_FOLDER"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path("ref/src")
UPWARDS = "platform objects stdlib jobs dispatch builders sync channels flows"
LAYERS = UPWARDS.split()

# All that a layer above the platform may take from the system.
PORTABLE_NAMES = (
    "kont kont/debug kont/routine inttypes stdatomic stdbool stddef stdint stdio stdlib string"
)
PORTABLE_HEADERS = {f"{name}.h" for name in PORTABLE_NAMES.split()}
SYSTEM_NAME = re.compile(r"\b(pthread_\w+|PTHREAD_\w+|sched_\w+|stderr|abort(?=\())\b")


def goes_up(user: Path, used: Path) -> bool:
    return LAYERS.index(used.parent.name) > LAYERS.index(user.parent.name)


def wrong_includes(file: Path) -> Iterator[str]:
    text = file.read_text()
    for name in re.findall(r'#include "(.*)"', text):
        if goes_up(file, (file.parent / name).resolve()):
            yield f"{file} includes {name}, of a higher layer"
    if file.parent.name != LAYERS[0]:
        headers = set(re.findall(r"#include <(.*)>", text)) - PORTABLE_HEADERS
        for name in sorted(headers | set(SYSTEM_NAME.findall(text))):
            yield f"{file} uses {name}, which belongs in {LAYERS[0]}/"


def calls_up(sources: list[Path], objects: Path) -> Iterator[str]:
    """Public headers declare the functions of every layer, so only the symbols can tell."""
    homes, uses = {}, []
    by_object = {str(objects / source.with_suffix(".o")): source for source in sources}
    for line in subprocess.check_output(["nm", "-gPA", *by_object], text=True).splitlines():
        file, _, symbol = line.rpartition(": ")
        name, kind = symbol.split()[:2]
        if kind == "U":
            uses.append((by_object[file], name))
        else:
            homes[name] = by_object[file]
    for source, name in uses:
        if name in homes and goes_up(source, homes[name]):
            yield f"{source} uses {name} of {homes[name]}, a higher layer"


def problems(objects: Path) -> Iterator[str]:
    files = sorted(SOURCE.rglob("*.[ch]"))
    if strays := [file for file in files if file.parent not in map(SOURCE.joinpath, LAYERS)]:
        yield from (f"{file} is in none of the layers {', '.join(LAYERS)}" for file in strays)
        return
    sources = [file for file in files if file.suffix == ".c"]
    for file in files:
        yield from wrong_includes(file)
    yield from calls_up(sources, objects)


if __name__ == "__main__":
    sys.exit("\n".join(problems(Path(sys.argv[1]))) or None)
