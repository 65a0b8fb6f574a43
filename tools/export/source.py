"""Read a file of twins or of support code as its header and its top-level declarations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tools.export.scan import code_only, identifiers, outline

# On an outline. The name is the first word after the keyword that is no receiver.
_DECLARATION = re.compile(
    r"(?P<modifiers>.*?)\b(?:fun\s+interface|fun|val|var|class|interface|object|typealias)\b"
    r"(?:\s*(?:\w+|#)[\s?]*\.)*\s*`?(?P<name>\w+)",
    re.DOTALL,
)
_CALL = re.compile(r"(?<![.\w])(\w+)\(")
_NAMING = re.compile(r"(?:\b(?:fun|val|var) |[(,] ?(?=\w+: ))(\w+)")
_CASE = re.compile(r"^// case: *(.*)$", re.MULTILINE)
_CASE_ID = re.compile(r"[\w-]+(/[\w-]+)+", re.ASCII)


class SourceError(Exception):
    """A file is not in the twins' format."""


@dataclass(frozen=True, eq=False)
class Declaration:
    name: str
    modifiers: frozenset[str]
    text: str  # With the comments and annotations above it.
    uses: frozenset[str]
    calls: frozenset[str]  # Those that are called with no receiver, and not declared in it.
    case: str | None

    @property
    def is_main(self) -> bool:
        """Whether it is a twin that the program's `suspend fun main` must call."""
        return self.case is not None and "suspend" in self.modifiers

    @property
    def has_row(self) -> bool:
        """Whether its comment holds the expected log, as where a case has no C machine."""
        return bool(re.search(r"(?m)^// (steps|log):", self.text))


@dataclass(frozen=True, eq=False)
class Source:
    path: Path
    text: str
    needs: tuple[str, ...]
    annotations: tuple[str, ...]
    package: str
    imports: tuple[str, ...]
    declarations: tuple[Declaration, ...]

    def fits(self, capabilities: frozenset[str]) -> bool:
        """Whether a build with these capabilities takes the file."""
        return all((need.lstrip("!") in capabilities) != (need[0] == "!") for need in self.needs)


def read(path: Path) -> Source:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
        return _parse(path, "\n".join(line.rstrip() for line in lines).strip() + "\n")
    except ValueError as error:
        raise SourceError(f"{path}: {error}") from error


def _parse(path: Path, text: str) -> Source:
    needs = re.match(r"// needs:((?: +!?[\w-]+)+)\n", text)
    if not needs:
        raise ValueError("the first line must name capabilities, as in `// needs: core threads`")
    annotations, packages, imports, declarations = [], [], [], []
    for piece, code in _top_level(text):
        words = " ".join(code.split())
        if words.startswith("@file:"):
            annotations.append(piece[code.index("@") : len(code.rstrip())])
        elif words.startswith("package "):
            packages.append(words.removeprefix("package "))
        elif words.startswith("import "):
            imports.append(words.removeprefix("import "))
        else:
            declarations.append(_declaration(piece, code))
    if len(packages) != 1:
        raise ValueError("it needs one `package` line")
    twins = {declaration.case for declaration in declarations}
    for case in _CASE.findall(text):
        if case not in twins:
            raise ValueError(f"`// case: {case}` is not above a top-level function of its own")
    return Source(
        path,
        text,
        tuple(needs[1].split()),
        tuple(annotations),
        packages[0],
        tuple(imports),
        tuple(declarations),
    )


def _top_level(text: str) -> Iterator[tuple[str, str]]:
    """Each item that starts in column 0, with the lines above it: as text, and as code only."""
    code = code_only(text)
    start = 0
    for match in re.finditer(r"^(?=[\w@])|\Z", code, re.MULTILINE):
        item = code[start : match.start()].rstrip()
        waiting = item.lstrip().startswith("@") and not _DECLARATION.match(outline(item))
        unclosed = item.count("{") + item.count("(") > item.count("}") + item.count(")")
        if not item or unclosed or (waiting and not item.lstrip().startswith("@file:")):
            continue
        end = text.index("\n", start + len(item))
        yield text[start:end], code[start:end]
        start = end
    if code[start:].strip():
        raise ValueError(f"this is not complete: {code[start:].strip().splitlines()[0]}")


def _declaration(text: str, code: str) -> Declaration:
    match = _DECLARATION.match(outline(code))
    if not match:
        raise ValueError(f"this starts in column 0 but declares nothing: {code.strip()}")
    name, modifiers = match["name"], identifiers(match["modifiers"])
    marker = _CASE.search(text[: len(code) - len(code.lstrip())])
    case = marker[1] if marker else None
    if case is not None:
        if not _CASE_ID.fullmatch(case):
            raise ValueError(f"'{case}' is not a case's id, such as start/plain")
        if "private" in modifiers or not re.search(rf"\bfun {name}\(\)", code):
            raise ValueError(f"the twin of {case} must be a public `fun {name}()`")
        if ("suspend" in modifiers) != bool(re.search(r"(?m)^// tests:.* suspend-main", text)):
            raise ValueError(
                f"the twin of {case} must be a public `fun {name}()`,"
                " with `suspend` only if it has the tag suspend-main"
            )
    calls = frozenset(_CALL.findall(code)).difference(_NAMING.findall(code))
    return Declaration(name, modifiers, text.strip(), identifiers(code), calls, case)
