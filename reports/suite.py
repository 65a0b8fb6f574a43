"""The requirements and the cases, from the catalog in the runner's home."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from reports.fields import read_json
from reports.results import Event

LEVELS = ("contract", "observed", "lifetime")


class Place(NamedTuple):
    file: str
    line: int


@dataclass(frozen=True)
class Case:
    id: str
    spec: list[str]
    level: str
    needs: list[str]
    logs: list[list[Event]]
    race: bool
    machine: Place
    twin: Place | None

    @property
    def topic(self) -> str:
        return self.id.partition("/")[0]


@dataclass(frozen=True)
class Requirement:
    id: str
    title: str
    text: str
    level: str
    subject: str
    source: str
    topic: str
    citations: list[Place]
    cases: list[Case] = field(default_factory=list)


@dataclass(frozen=True)
class Suite:
    version: str
    root: Path
    requirements: dict[str, Requirement]
    cases: dict[str, Case]

    def read(self, file: str) -> str:
        return (self.root / file).read_text(encoding="utf-8")


def read_suite(home: Path) -> Suite:
    catalog = read_json(home / "catalog.json")
    requirements = {
        each["id"]: Requirement(
            **{
                key: each[key]
                for key in ("id", "title", "text", "level", "subject", "source", "topic")
            },
            citations=[Place(**place) for place in each["citations"]],
        )
        for each in catalog["requirements"]
    }
    cases = {
        each["id"]: Case(
            **{key: each[key] for key in ("id", "spec", "level", "needs", "race")},
            logs=[[Event(**event) for event in log] for log in each["logs"]],
            machine=Place(**each["machine"]),
            twin=Place(**each["twin"]) if each["twin"] else None,
        )
        for each in catalog["cases"]
    }
    for case in cases.values():
        for name in case.spec:
            requirements[name].cases.append(case)
    return Suite(catalog["version"], home / "source", requirements, cases)
