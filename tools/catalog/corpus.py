"""Reads the rows that kcts-rows prints, and finds their twins."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tools.catalog.capabilities import needs_of, plan_of, uses_kotlinx
from tools.catalog.logs import Event, Pattern, parse_patterns
from tools.catalog.spec import CatalogError, Place, Requirement, numbered_lines

LEVELS = ["contract", "observed", "lifetime"]
# The observed requirement from which a runtime departs by copying an exception.
COPIES = "RESULT-8"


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
    subject: str
    features: list[str]  # what its twin uses of Kotlin, beyond the subset of the support code
    needs: list[str]
    logs: list[list[Event]]
    patterns: list[Pattern]  # the logs with their marks; empty if there is no mark
    observed: list[str]  # the requirements that the marks name
    copies: str | None  # the requirement under which it accepts copies of exceptions
    race: bool
    plan: str | None  # of a sweep, as one word
    since: str
    row: Place
    machine: Place | None
    twin: Place | None
    twin_needs: list[str] = field(default_factory=list)  # to compile, which may be more than to run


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


def read_support_needs(root: Path) -> dict[str, list[str]]:
    """What the twins' support for each capability needs."""
    return {
        path.stem: needs.split()
        for path in root.glob("harness/kotlin/*.kt")
        for needs in re.findall(r"\A// needs:(.*)", path.read_text(encoding="utf-8"))
    }


def find_row(root: Path, row: dict[str, Any]) -> Place:
    if "line" in row:
        return Place(row["file"], row["line"])
    lines = numbered_lines(root, root / row["file"])
    place = next((place for place, line in lines if f'"{row["id"]}"' in line), None)
    if place is None:
        raise CatalogError(
            f"{row['file']}: write the id {row['id']} as one string, so that it can be found"
        )
    return place


def rules_of_sweep(
    row: dict[str, Any], requirements: dict[str, Requirement]
) -> tuple[list[str], list[str]]:
    """The contracts that its models apply, and the observed requirements."""
    applied = sorted(row["spec"].split(), key=lambda name: (name.split("-")[0], len(name), name))
    observed = [
        name for name in applied if name in requirements and requirements[name].level == "observed"
    ]
    return [name for name in applied if name not in observed], observed


def read_case(
    root: Path,
    row: dict[str, Any],
    requirements: dict[str, Requirement],
    twins: dict[str, Twin],
    since: str,
) -> Case:
    """A case takes the least binding level among its requirements."""
    place = find_row(root, row)
    spec, allowed = (
        (row["spec"].split(), []) if "plan" not in row else rules_of_sweep(row, requirements)
    )
    rules = [requirements[each] for each in spec if each in requirements]
    twin = twins.get(row["id"])
    patterns = parse_patterns(row["expected"], place)
    marked = list(dict.fromkeys(rule for pattern in patterns for rule in pattern.rules))
    return Case(
        id=row["id"],
        spec=spec,
        level=max((each.level for each in rules), key=LEVELS.index, default="contract"),
        subject="compiler" if all(each.subject == "compiler" for each in rules) else "runtime",
        features=row.get("features", []),
        needs=needs_of(row),
        logs=[pattern.exact for pattern in patterns if not pattern.rule],
        patterns=patterns if marked else [],
        observed=marked or allowed,
        copies=COPIES if uses_kotlinx(needs_of(row)) else None,
        race=row["race"],
        plan=plan_of(row),
        since=since,
        row=place,
        machine=place if place.file.endswith(".c") else None,
        twin=twin.place if twin else None,
    )
