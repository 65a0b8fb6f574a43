"""Reads the rows that kcts-rows prints, and finds their twins."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tools.catalog.spec import CatalogError, Place, numbered_lines

LEVELS = ["contract", "observed", "lifetime"]


@dataclass(frozen=True)
class Event:
    thread: str
    kind: str
    detail: str


@dataclass(frozen=True)
class Twin:
    id: str
    needs: list[str]
    place: Place


@dataclass
class Case:
    id: str
    spec: list[str]
    level: str
    needs: list[str]
    logs: list[list[Event]]
    race: bool
    machine: Place
    twin: Place | None


def read_twins(root: Path) -> list[Twin]:
    twins = []
    for path in sorted(root.glob("cases/**/*.kt")):
        needs: list[str] = []
        for place, line in numbered_lines(root, path):
            if match := re.fullmatch(r"// needs:(.*)", line):
                needs = match[1].split()
            elif match := re.fullmatch(r"// case: *(\S+)", line):
                twins.append(Twin(match[1], needs, place))
    return twins


def parse_logs(text: str, place: Place) -> list[list[Event]]:
    logs: list[list[Event]] = [[]]
    for line in text.splitlines():
        match line.strip().split(maxsplit=2):
            case ["or"]:
                logs.append([])
            case [thread, kind, *detail]:
                logs[-1].append(Event(thread, kind, "".join(detail)))
            case _:
                raise CatalogError(f"{place}: the event '{line}' needs a thread and a kind")
    return logs


def read_case(
    root: Path, row: dict[str, Any], levels: dict[str, str], twins: dict[str, Twin]
) -> Case:
    """A case takes the least binding level among its requirements."""
    lines = numbered_lines(root, root / row["file"])
    place = next((place for place, line in lines if f'"{row["id"]}"' in line), None)
    if place is None:
        raise CatalogError(
            f"{row['file']}: write the id {row['id']} as one string, so that it can be found"
        )
    spec = row["spec"].split()
    twin = twins.get(row["id"])
    return Case(
        id=row["id"],
        spec=spec,
        level=max(
            (levels[each] for each in spec if each in levels), key=LEVELS.index, default="contract"
        ),
        needs=row["needs"].split(),
        logs=parse_logs(row["expected"], place),
        race=row["race"],
        machine=place,
        twin=twin.place if twin else None,
    )
