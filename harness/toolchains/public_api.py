"""Check that the spec names or sets aside each public declaration of kotlinx.coroutines.

The library uses Kotlin's explicit API mode, so its sources mark all that is public.
"""

import argparse
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

HEADING = "## Not specified"

# Strings and comments, which may hold anything. A comment may hold another.
COMMENT = r"/\*(?:/\*.*?\*/|.)*?\*/"
QUOTED = r'''""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])\''''
OPAQUE = re.compile(f"{COMMENT}|//[^\n]*|{QUOTED}", re.DOTALL)
GENERICS = re.compile(r"<[^<>(){}\n]*>")
TOKEN = re.compile(r"@?[\w.?]+|[(){}]")
KINDS = {"class", "interface", "object", "fun", "val", "var", "typealias"}
HIDING = {"internal", "private", "override", "@Deprecated", "@InternalCoroutinesApi"}

# A declaration's name, after those of the types around it.
Declaration = tuple[str, ...]


def tokens_of(source: str) -> list[str]:
    source = OPAQUE.sub(" ", source)
    while GENERICS.search(source):
        source = GENERICS.sub("", source)
    return TOKEN.findall(source)


def declarations_in(source: str) -> Iterator[Declaration]:
    """Those that are public, and are not overrides, deprecated or internal API."""
    tokens = tokens_of(source)
    around: list[Declaration | None] = [()]  # for each open bracket; None if nothing in it counts
    modifiers: list[set[str]] = [set()]
    opening: list[Declaration | None] = [None]  # the public type whose body would come next
    for token, following in pairwise(tokens):
        if token in ("(", "{"):
            around.append(opening[-1])
            modifiers.append(set())
            opening.append(None)
        elif token in (")", "}"):
            del around[-1], modifiers[-1], opening[-1]
            if token == "}":
                modifiers[-1], opening[-1] = set(), None
        elif token in KINDS and following != "interface":
            owner, marks = around[-1], modifiers[-1]
            declared = None
            if owner is not None and "public" in marks and not marks & HIDING:
                is_companion = "companion" in marks
                declared = owner if is_companion else (*owner, following.rpartition(".")[2])
                if not is_companion and following != "(":
                    yield declared
            modifiers[-1] = set()
            opening[-1] = declared if token in ("class", "interface", "object") else None
        else:
            modifiers[-1].add(token)


def declarations(sources_jar: Path) -> set[Declaration]:
    with zipfile.ZipFile(sources_jar) as jar:
        files = [
            name for name in jar.namelist() if name.endswith(".kt") and "/internal/" not in name
        ]
        return {each for name in files for each in declarations_in(jar.read(name).decode())}


def names_in(text: str) -> set[str]:
    return {word for code in re.findall(r"`([^`]*)`", text) for word in re.findall(r"\w+", code)}


def complaints(api: Iterable[Declaration], spec: Path) -> list[str]:
    readme = (spec / "README.md").read_text(encoding="utf-8")
    section = readme.partition(HEADING)[2].partition("\n## ")[0]
    table = "\n".join(line for line in section.splitlines() if line.startswith("|"))
    listed, whole_types = names_in(table), set(re.findall(r"`(\w+)\.\*`", table))
    topics = [path for path in spec.glob("*.md") if path.name != "README.md"]
    named = {name for path in topics for name in names_in(path.read_text(encoding="utf-8"))}
    api = sorted(api)
    known = named | listed
    missing = [each for each in api if each[-1] not in known and each[0] not in whole_types]
    unknown = listed.difference(*api)
    return [
        *(f"{'.'.join(each)} is neither in the spec nor under '{HEADING}'" for each in missing),
        *(f"{name} is under '{HEADING}', but is no public declaration" for name in sorted(unknown)),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources_jar", type=Path)
    parser.add_argument("spec", type=Path)
    arguments = parser.parse_args()
    api = declarations(arguments.sources_jar)
    if found := complaints(api, arguments.spec):
        sys.exit("\n".join(found))
    print(f"The spec accounts for all {len(api)} public declarations of kotlinx.coroutines.")


if __name__ == "__main__":
    main()
