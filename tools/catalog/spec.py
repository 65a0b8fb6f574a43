"""Reads the requirements in spec/ and their citations in ref/."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

ID = r"[A-Z]+-[1-9][0-9]*"
HEADING = re.compile(rf"### ({ID}) (.+)")
FOOTER = re.compile(r"\*(contract|observed|lifetime), (runtime|compiler)\.\* Source: (.+)")
LINK = re.compile(r"\[([^][]+)\](?:\[([^][]+)\])?")
DEFINITION = re.compile(r"\[([^][]+)\]: +(https://\S+)")
CITATION = re.compile(rf"\[({ID}(?:, {ID})*)\]")


class CatalogError(Exception):
    """A file that cannot be read. The message names the place and the cause."""


@dataclass(frozen=True)
class Place:
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True)
class Link:
    text: str
    url: str


@dataclass
class Requirement:
    id: str
    title: str
    text: str
    level: str
    subject: str
    source: str  # without the brackets of its links
    links: list[Link]
    topic: str
    file: str
    line: int
    citations: list[Place] = field(default_factory=list)


def numbered_lines(root: Path, path: Path) -> Iterator[tuple[Place, str]]:
    name = str(path.relative_to(root))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        yield Place(name, number), line.strip()


def paragraphs(root: Path, path: Path) -> list[tuple[Place, str]]:
    found: list[tuple[Place, str]] = []
    continues = False
    for place, line in numbered_lines(root, path):
        if line and continues and not line.startswith("#"):
            found[-1] = found[-1][0], f"{found[-1][1]} {line}"
        elif line:
            found.append((place, line))
        continues = bool(line) and not line.startswith("#")
    return found


def read_links(source: str, urls: dict[str, str], place: Place) -> list[Link]:
    """Markdown's reference links, whose labels ignore case."""
    links = []
    for text, label in LINK.findall(source):
        url = urls.get((label or text).casefold())
        if not url:
            raise CatalogError(f"{place}: the file does not define the link [{label or text}]")
        links.append(Link(text, url))
    return links


def read_requirements(root: Path) -> list[Requirement]:
    """A requirement is a heading of the third level, one paragraph, and a line of attributes."""
    requirements = []
    for path in sorted(root.glob("spec/*.md")):
        parts = paragraphs(root, path)
        definitions = DEFINITION.findall(path.read_text(encoding="utf-8"))
        urls = {label.casefold(): url for label, url in definitions}
        for index, (place, part) in enumerate(parts):
            if not part.startswith("### "):
                continue
            heading = HEADING.fullmatch(part)
            if not heading:
                raise CatalogError(f"{place}: expected '### TOPIC-1 Title'")
            following = [text for _, text in parts[index + 1 : index + 3]]
            footer = FOOTER.fullmatch(following[1]) if len(following) == 2 else None
            if not footer:
                raise CatalogError(
                    f"{place}: {heading[1]} needs one paragraph, then '*LEVEL, SUBJECT.* Source: …'"
                )
            level, subject, source = footer.groups()
            requirements.append(
                Requirement(
                    heading[1],
                    heading[2],
                    following[0],
                    level,
                    subject,
                    LINK.sub(r"\1", source),
                    read_links(source, urls, place),
                    path.stem,
                    place.file,
                    place.line,
                )
            )
    return requirements


def read_citations(root: Path) -> list[tuple[str, Place]]:
    """The ids that comments in the reference give in square brackets."""
    paths = sorted([*root.glob("ref/src/**/*.[ch]"), *root.glob("ref/include/**/*.h")])
    return [
        (cited, place)
        for path in paths
        for place, line in numbered_lines(root, path)
        for group in CITATION.findall(line)
        for cited in group.split(", ")
    ]
