"""Reads an expected log, with the marks that say which parts of it are only observed."""

import re
from dataclasses import dataclass, field

from tools.catalog.spec import ID, CatalogError, Place

MARK = re.compile(rf"({ID}) +([a-z-]+)(?: +(.+))?")
# Each freedom, and what may follow it.
FREEDOMS = {
    "any-cancellation": "",
    "or": ".+",
    "any-thread": "",
    "optional": "",
    "extra": "",
    "later": "([1-9][0-9]*)?",
    "earlier": "([1-9][0-9]*)?",
    "any-order": "",
}


@dataclass(frozen=True)
class Event:
    thread: str
    kind: str
    detail: str


@dataclass(frozen=True)
class Mark:
    rule: str
    freedom: str
    arguments: list[str]


@dataclass(frozen=True)
class Line(Event):
    marks: list[Mark]


@dataclass
class Pattern:
    """One log as it is written. With a rule, it is a legal alternative to the one before it."""

    log: int  # which of the case's exact logs it stands for
    rule: str | None = None
    events: list[Line] = field(default_factory=list)

    @property
    def exact(self) -> list[Event]:
        return [
            Event(line.thread, line.kind, line.detail)
            for line in self.events
            if all(mark.freedom != "extra" for mark in line.marks)
        ]

    @property
    def rules(self) -> list[str]:
        marked = [mark.rule for line in self.events for mark in line.marks]
        return [self.rule, *marked] if self.rule else marked


def parse_mark(text: str, place: Place) -> Mark:
    match = MARK.fullmatch(text.strip())
    if (
        not match
        or match[2] not in FREEDOMS
        or not re.fullmatch(FREEDOMS[match[2]], match[3] or "")
    ):
        raise CatalogError(
            f"{place}: '~{text.strip()}' must be a requirement and one of {', '.join(FREEDOMS)}"
        )
    return Mark(
        match[1], match[2], [each.strip() for each in match[3].split("|")] if match[3] else []
    )


def parse_patterns(text: str, place: Place) -> list[Pattern]:
    patterns = [Pattern(0)]
    for line in text.splitlines():
        event, *marks = line.split(" ~")
        match event.strip().split(maxsplit=2):
            case ["or"] if not marks:
                patterns.append(Pattern(patterns[-1].log + 1))
            case ["or"]:
                patterns.append(Pattern(patterns[-1].log, " ".join(marks).strip()))
            case [thread, kind, *detail]:
                parsed = [parse_mark(mark, place) for mark in marks]
                patterns[-1].events.append(Line(thread, kind, "".join(detail), parsed))
            case _:
                raise CatalogError(f"{place}: the event '{line}' needs a thread and a kind")
    return patterns
