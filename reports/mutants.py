"""What `make mutants` measured."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from reports.fields import Fields, ReportError, read_json
from reports.suite import Place

KILLS = {
    "log": "a wrong log",
    "crash": "a crash",
    "hang": "a hang",
    "sanitizer": "a sanitizer",
    "explorer": "an explored schedule",
    "test": "libkont's own tests",
}


class Mutant(NamedTuple):
    fate: str
    place: Place
    operator: str
    before: str
    after: str
    by: str
    reason: str


class Fault(NamedTuple):
    name: str
    summary: str
    breaks: str
    caught: bool
    cases: list[str]
    fuzzer_operations: int  # 0 if the fuzzer did not find it


@dataclass(frozen=True)
class Mutation:
    mutants: list[Mutant]
    faults: list[Fault]

    def having(self, fate: str) -> list[Mutant]:
        return [each for each in self.mutants if each.fate == fate]


def read_mutation(path: Path) -> Mutation:
    document = Fields(read_json(path), str(path))
    if (version := document.get("format", int)) != 1:
        raise ReportError(f"{path}: has format {version}, and this kcts reads only format 1")
    mutants = [
        Mutant(
            place=Place(each.get("file", str), each.get("line", int)),
            **{key: each.get(key, str) for key in ("fate", "operator", "before", "after")},
            **{key: each.get(key, str, "") for key in ("by", "reason")},
        )
        for each in document.objects("mutants")
    ]
    faults = [
        Fault(
            **{key: each.get(key, str) for key in ("name", "summary", "breaks")},
            caught=each.get("caught", bool),
            cases=each.strings("cases"),
            fuzzer_operations=each.get("fuzzer_operations", int, 0),
        )
        for each in document.objects("faults")
    ]
    return Mutation(mutants, faults)
