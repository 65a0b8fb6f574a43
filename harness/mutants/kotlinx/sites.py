"""Names the sites that Bytecode.java prints, by their places in the library's common source."""

import re
import zipfile
from collections import Counter
from pathlib import Path, PurePosixPath
from typing import NamedTuple

COMMON = "commonMain/"


class Source(NamedTuple):
    path: str  # below commonMain
    lines: list[str]


class Site(NamedTuple):
    name: str  # FILE:LINE:N, for the Nth site of that line
    number: int  # as Bytecode.java counts
    file: str
    line: int
    method: str  # where the code is, which for an inline function is its caller
    operator: str
    text: str


# A file is known by its package and its name, as in kotlinx/coroutines/flow/Merge.kt.
Sources = dict[str, Source]
Place = tuple[str, int]


def common_sources(jar: Path) -> Sources:
    sources = {}
    with zipfile.ZipFile(jar) as archive:
        for name in archive.namelist():
            text = archive.read(name).decode() if name.startswith(COMMON) else ""
            if package := re.search(r"^package ([\w.]+)", text, re.MULTILINE):
                key = f"{package[1].replace('.', '/')}/{PurePosixPath(name).name}"
                sources[key] = Source(name.removeprefix(COMMON), text.splitlines())
    return sources


def beside(class_name: str, file: str) -> str:
    return str(PurePosixPath(class_name).with_name(file))


def places(source_map: str, line: int) -> list[Place]:
    """Where a line of a class came from, and if it was inlined, where the call is (JSR 45)."""
    found = []
    for stratum in source_map.split("*S ")[1:]:
        named = re.findall(r"\+ (\d+) ([^|]+)\|([^|]+)", stratum)
        files = {key: beside(class_name, file) for key, file, class_name in named}
        ranges = re.findall(r"\|(\d+)#(\d+)(?:,(\d+))?:(\d+)(?:,(\d+))?", stratum)
        for first, key, count, start, step in ranges:
            offset = (line - int(start)) // int(step or 1)
            if 0 <= offset < int(count or 1):
                found.append((files[key], int(first) + offset))
    return found


def parse(listing: str, sources: Sources) -> list[Site]:
    """The sites in the classes of the common source."""
    sites = []
    counts: Counter[str] = Counter()
    for block in f"\n{listing}".split("\nclass\t")[1:]:
        heading, *rows = block.splitlines()
        class_name, file, source_map = heading.split("\t")
        # The copy of an object in an inline function is in its caller's package.
        own = (places(source_map, 1) or [(beside(class_name, file), 1)])[0][0]
        for row in rows if own in sources else []:
            number, method, mark, operator = row.split("\t")
            candidates = [*places(source_map, int(mark)), (own, int(mark))]
            key, line = next(place for place in candidates if place[0] in sources)
            path, lines = sources[key]
            place = f"{path}:{line}"
            counts[place] += 1
            name, text = f"{place}:{counts[place]}", "".join(lines[line - 1 : line]).strip()
            method = f"{PurePosixPath(class_name).name}.{method}"
            sites.append(Site(name, int(number), path, line, method, operator, text))
    return sites


def named(sites: list[Site], word: str) -> list[Site]:
    """A word is FILE, FILE:LINE or a whole name."""
    return [site for site in sites if f"{site.name}:".startswith(f"{word}:")]
