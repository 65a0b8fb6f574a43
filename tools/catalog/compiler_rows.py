"""Reads the rows of the cases that have no C machine. Each is a comment above its twin."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tools.catalog.spec import ID, CatalogError, Place, numbered_lines

_FIELD = re.compile(r"// (case|tests|steps|log|failing at [0-9, ]+): *(.*)")
_FAILING = "failing at "


def events_of(text: str) -> list[str]:
    return [event.strip() for event in text.split(";")]


def is_point(event: str) -> bool:
    return event.startswith("later ")


def suspending(events: list[str]) -> Iterator[str]:
    for event in events:
        yield event
        if is_point(event):
            yield "resume"


def every_way(steps: list[str], after_failure: dict[int, list[str]]) -> Iterator[str]:
    """What `everyWay` must log. A suspension changes nothing (MACHINE-1, MACHINE-2), and a failed
    resume is an exception at that point (MACHINE-8), which ends the block by default."""
    yield from ("way direct", *steps, "way suspending", *suspending(steps))
    points = (index for index, event in enumerate(steps) if is_point(event))
    for number, index in enumerate(points, 1):
        yield from (f"way failing at {number}", *steps[: index + 1], "resume with boom")
        yield from suspending(after_failure.get(number, ["throws boom"]))


def expected_events(fields: dict[str, str], place: Place) -> list[str]:
    if ("steps" in fields) == ("log" in fields):
        raise CatalogError(f"{place}: the row needs either `// steps:` or `// log:`")
    steps = events_of(fields.get("steps", ""))
    after_failure = {
        int(number): events_of(text)
        for name, text in fields.items()
        if name.startswith(_FAILING)
        for number in re.findall("[0-9]+", name)
    }
    points = sum(map(is_point, steps))
    if beyond := sorted(after_failure.keys() - range(1, points + 1)):
        raise CatalogError(f"{place}: the steps have no suspension point {beyond[0]}")
    if "log" in fields:
        return events_of(fields["log"])
    if not points:
        raise CatalogError(f"{place}: the steps never reach `later`, so nothing would suspend")
    return list(every_way(steps, after_failure))


def comments(root: Path, path: Path) -> Iterator[tuple[Place, dict[str, str]]]:
    """The fields under each `// case:`. One that is given again goes on from its earlier line."""
    start: Place | None = None
    fields: dict[str, str] = {}
    for place, line in numbered_lines(root, path):
        if match := _FIELD.fullmatch(line):
            name, text = match.groups()
            start = start or place
            fields[name] = f"{fields[name]}; {text}" if name in fields else text
        elif start and not line.startswith("//"):
            if "case" not in fields:
                raise CatalogError(f"{start}: the row needs a line `// case: ID`")
            yield start, fields
            start, fields = None, {}


def needs_of_file(path: Path) -> str:
    header = path.read_text(encoding="utf-8-sig").partition("\n")[0]
    return "core threads" if "threads" in header.split() else "core"


def read_compiler_rows(root: Path) -> list[dict[str, Any]]:
    """Rows like those that kcts-rows prints, with their features and their line."""
    rows = []
    for path in sorted(root.glob("cases/**/*.kt")):
        for place, fields in comments(root, path):
            if len(fields) == 1:  # The twin of a row in C.
                continue
            tests = fields.get("tests", "").split()
            events = expected_events(fields, place)
            rows.append(
                {
                    "id": fields["case"],
                    "spec": " ".join(word for word in tests if re.fullmatch(ID, word)),
                    "features": [word for word in tests if not re.fullmatch(ID, word)],
                    "expected": "".join(f"main {event}\n" for event in events),
                    "needs": needs_of_file(path),
                    "file": place.file,
                    "line": place.line,
                    "race": False,
                }
            )
    return rows
