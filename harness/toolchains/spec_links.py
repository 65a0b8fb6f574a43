"""Hold the spec's links to upstream's sources jars, and see that each requirement names its API."""

import argparse
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from harness.toolchains import public_api
from harness.toolchains.pins import CURRENT

KOTLINX = f"https://github.com/Kotlin/kotlinx.coroutines/blob/{CURRENT.kotlinx}/"
STDLIB = f"https://github.com/JetBrains/kotlin/blob/v{CURRENT.kotlin}/libraries/stdlib/"
CORE, CORE_JAR = f"{KOTLINX}kotlinx-coroutines-core", "kotlinx-coroutines-core-jvm"
# For each folder of a repository, the jar that has its files, and their folder there.
FOLDERS = {
    f"{CORE}/common/src/": f"{CORE_JAR}/commonMain/",
    f"{CORE}/concurrent/src/": f"{CORE_JAR}/concurrentMain/",
    f"{CORE}/jvm/src/": f"{CORE_JAR}/jvmMain/",
    f"{STDLIB}src/": "kotlin-stdlib/commonMain/",
    f"{STDLIB}jvm/src/": "kotlin-stdlib/jvmMain/",
}
SUFFIX = "-sources.jar"

DECLARATION = re.compile(
    r"\b(?:class|interface|object|fun(?! interface)|va[lr]|typealias)\s+"
    r"(?:\(.*?\)\.|[\w?]+\.)*(\w+)"
    r"|^ *([A-Z][A-Z_]+) *(?:[,;]|$)",  # an entry of an enum
    re.MULTILINE,
)
HIDDEN = re.compile(r"\b(?:internal|private|InternalCoroutinesApi)\b")

Sources = dict[str, str]


class Declared(NamedTuple):
    name: str
    line: int
    depth: int
    promises: bool  # It is public, and the link shows its documentation.


class BadLinkError(Exception):
    pass


def read_sources(folder: Path) -> Sources:
    sources = {}
    for path in folder.glob(f"*{SUFFIX}"):
        with zipfile.ZipFile(path) as jar:
            for name in jar.namelist():
                if name.endswith(".kt"):
                    sources[f"{path.name.removesuffix(SUFFIX)}/{name}"] = jar.read(name).decode()
    return sources


@cache
def declarations(source: str) -> list[Declared]:
    bare = public_api.OPAQUE.sub(lambda found: "\n" * found[0].count("\n"), source)
    while public_api.GENERICS.search(bare):
        bare = public_api.GENERICS.sub("", bare)
    found, before = [], ""
    for number, line in enumerate(bare.splitlines(), 1):
        if match := DECLARATION.search(line):
            is_public = not HIDDEN.search(before + line[: match.start()])
            found.append(Declared(match[1] or match[2], number, depth(line), is_public))
        before = f"{before}{line} " if line.lstrip().startswith("@") and not match else ""
    return found


def depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def targets(source: str, first: int, last: int) -> list[Declared]:
    """What documentation is of; for code, what it declares and what it stands in."""
    lines = source.splitlines()
    if not 1 <= first <= last <= len(lines):
        raise BadLinkError(f"the file has no lines {first} to {last}")
    declared = declarations(source)
    following = [each for each in declared if each.line >= first][:1]
    if lines[first - 1].lstrip().startswith(("/**", "*")):
        return following
    around = [
        each for each in declared if each.line < first and each.depth < depth(lines[first - 1])
    ]
    shown = [each for each in following if each.line <= last] + around[-1:]
    return [each._replace(promises=False) for each in shown]


def promises(link: dict[str, str], sources: Sources) -> bool:
    """Whether the link leads to a promise. Raises if it does not lead to what it names."""
    url, _, anchor = link["url"].partition("#")
    if not url.endswith(".kt"):
        return True  # A guide, the KEEP or the language's specification, which no jar holds.
    files = (url.replace(folder, FOLDERS[folder]) for folder in FOLDERS if url.startswith(folder))
    source = sources.get(next(files, ""))
    if source is None:
        raise BadLinkError("the pinned release has no such file")
    name = link["text"].strip("`").removesuffix("()")
    if name.endswith(".kt"):
        if name != Path(url).name:
            raise BadLinkError(f"it leads to {Path(url).name}")
        return False
    lines = re.fullmatch(r"L(\d+)(?:-L(\d+))?", anchor)
    if not lines:
        raise BadLinkError("it names a declaration, but no lines")
    found = targets(source, int(lines[1]), int(lines[2] or lines[1]))
    for target in found:
        if target.name == name.rpartition(".")[2]:
            return target.promises
    raise BadLinkError(f"it leads to {found[0].name if found else 'no declaration'}")


def flaws(requirement: dict[str, Any], sources: Sources, api: set[str]) -> Iterator[str]:
    promised = False
    for link in requirement["links"]:
        try:
            promised |= promises(link, sources)
        except BadLinkError as error:
            promised = True  # One complaint is enough.
            yield f"has a wrong link for {link['text']}: {error}"
    if requirement["level"] == "contract" and not promised:
        yield "is a contract, but links to no guide and to no public declaration's documentation"
    if requirement["subject"] == "runtime" and not public_api.names_in(requirement["text"]) & api:
        yield "does not name the API that it is about"


def complaints(requirements: list[dict[str, Any]], sources: Sources) -> list[str]:
    linked = " ".join(link["text"] for each in requirements for link in each["links"])
    api = public_api.names_in(linked) - {"kt"}
    for file, source in sources.items():
        if file.startswith("kotlinx") or "/coroutines/" in file:
            api.update(*public_api.declarations_in(source))
    api = {name for name in api if not name.endswith("Exception")}
    return [
        f"{each['file']}:{each['line']}: {each['id']} {flaw}"
        for each in requirements
        for flaw in flaws(each, sources, api)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jars", type=Path, help="the folder of the sources jars")
    parser.add_argument("catalog", type=Path)
    arguments = parser.parse_args()
    requirements = json.loads(arguments.catalog.read_bytes())["requirements"]
    if found := complaints(requirements, read_sources(arguments.jars)):
        sys.exit("\n".join(found))
    print(f"The links of all {len(requirements)} requirements lead to what they name.")


if __name__ == "__main__":
    main()
