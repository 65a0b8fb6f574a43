"""The requirements and the cases, from the catalog in the runner's home."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from reports.fields import read_json
from reports.results import Event

LEVELS = ("contract", "observed", "lifetime")
# The spec reads from the small parts to the large. Other topics follow these.
READING_ORDER = (
    "result frame machine compiler start safe context intercept probe sequence"
    " cancellable dispatch delay job builder timeout race lifetime"
)


class Place(NamedTuple):
    file: str
    line: int


class Span(NamedTuple):
    """Whole lines of a file. They count from 1."""

    file: str
    first: int
    last: int


class Link(NamedTuple):
    text: str
    url: str


class Mark(NamedTuple):
    rule: str
    freedom: str
    arguments: list[str]

    @property
    def meaning(self) -> str:
        by = "".join(f", by at most {lines} line{'s' * (lines != '1')}" for lines in self.arguments)
        return {
            "any-cancellation": "may be any CancellationException",
            "or": f"may be {' or '.join(self.arguments)}",
            "any-thread": "may be on another thread",
            "optional": "may be missing",
            "extra": "may happen, though it does not on Kotlin/JVM",
            "later": f"may come later{by}",
            "earlier": f"may come earlier{by}",
            "any-order": "may change places with its like",
        }.get(self.freedom, " ".join([self.freedom, *self.arguments]))


class Pattern(NamedTuple):
    """A log as its row writes it. With a rule, it is legal only as a departure from that."""

    log: int  # the index of the exact log that it stands for
    rule: str | None
    events: list[Event]
    marks: list[list[Mark]]  # of each event


@dataclass(frozen=True, eq=False)
class Case:
    id: str
    spec: list[str]
    observed: list[str]  # the requirements that its marks name, or a sweep's models
    level: str
    needs: list[str]
    logs: list[list[Event]]
    patterns: list[Pattern]
    race: bool
    plan: str | None  # of a sweep, as one word
    machine: Place | None
    twin: Place | None
    c: list[Span]
    kotlin: list[Span]

    @property
    def topic(self) -> str:
        return self.id.partition("/")[0]

    @property
    def plan_lines(self) -> list[str]:
        return (self.plan or "").replace(",", " ").replace(";", "\n").splitlines()

    @property
    def operations(self) -> list[str]:
        """The words of its plan that are no sets."""
        return list(dict.fromkeys(re.findall(r"[a-z][a-z-]*", self.plan or "")))


@dataclass(frozen=True, eq=False)
class Requirement:
    id: str
    title: str
    text: str
    level: str
    subject: str
    source: str
    links: list[Link]
    topic: str
    citations: list[Place]
    cases: list[Case] = field(default_factory=list)


@dataclass(frozen=True)
class Suite:
    version: str
    home: Path
    requirements: dict[str, Requirement]
    cases: dict[str, Case]

    @property
    def root(self) -> Path:
        return self.home / "source"

    @cached_property
    def sweeps(self) -> list[Case]:
        return [case for case in self.cases.values() if case.plan]

    def by_topic(self) -> dict[str, list[Requirement]]:
        topics: dict[str, list[Requirement]] = {topic: [] for topic in READING_ORDER.split()}
        for each in self.requirements.values():
            topics.setdefault(each.topic, []).append(each)
        return {topic: requirements for topic, requirements in topics.items() if requirements}

    def read(self, file: str) -> str:
        return (self.root / file).read_text(encoding="utf-8")


def read_patterns(case: dict[str, Any]) -> list[Pattern]:
    unmarked = ({"log": n, "rule": None, "events": log} for n, log in enumerate(case["logs"]))
    return [
        Pattern(
            each["log"],
            each["rule"],
            [Event(line["thread"], line["kind"], line["detail"]) for line in each["events"]],
            [[Mark(**mark) for mark in line.get("marks", [])] for line in each["events"]],
        )
        for each in case["patterns"] or unmarked
    ]


def read_suite(home: Path) -> Suite:
    catalog = read_json(home / "catalog.json")
    requirements = {
        each["id"]: Requirement(
            **{
                key: each[key]
                for key in ("id", "title", "text", "level", "subject", "source", "topic")
            },
            links=[Link(**link) for link in each["links"]],
            citations=[Place(**place) for place in each["citations"]],
        )
        for each in catalog["requirements"]
    }
    cases = {
        each["id"]: Case(
            **{key: each[key] for key in ("id", "spec", "observed", "level", "needs", "race")},
            plan=each["plan"],
            logs=[[Event(**event) for event in log] for log in each["logs"]],
            patterns=read_patterns(each),
            machine=Place(**each["machine"]) if each["machine"] else None,
            twin=Place(**each["twin"]) if each["twin"] else None,
            c=[Span(*span) for span in each["code"]["machine"]],
            kotlin=[Span(*span) for span in each["code"]["twin"]],
        )
        for each in catalog["cases"]
    }
    for case in cases.values():
        for name in dict.fromkeys(case.spec + case.observed):
            requirements[name].cases.append(case)
    return Suite(catalog["version"], home, requirements, cases)
