"""Results files, as docs/results.md describes them."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from reports.fields import Fields, ReportError, read_json

FORMAT = 1
PASSES = ("pass", "unexpected-pass")
FAILURES = ("fail", "crash", "timeout", "known-failure")


class Event(NamedTuple):
    thread: str
    kind: str
    detail: str


class Tally(NamedTuple):
    allowed: bool
    times: int
    events: list[Event]


@dataclass(frozen=True)
class Result:
    verdict: str
    expected: list[Event]
    actual: list[Event]
    message: str
    reason: str
    diagnostics: str
    emulated: bool
    thin: bool  # a race with few rounds
    failure: str
    tallies: list[Tally]


@dataclass(frozen=True)
class Run:
    name: str
    version: str
    twins: bool
    emulated: list[str]
    complete: bool
    problems: list[str]
    results: dict[str, Result]


def read_events(fields: Fields, key: str) -> list[Event]:
    return [
        Event(each.get("thread", str), each.get("kind", str), each.get("detail", str))
        for each in fields.objects(key)
    ]


def read_result(fields: Fields) -> Result:
    race = fields.member("race", optional=True)
    result = Result(
        verdict=fields.get("verdict", str),
        expected=read_events(fields, "expected"),
        actual=read_events(fields, "actual"),
        message=fields.get("message", str, ""),
        reason=fields.get("reason", str, ""),
        diagnostics=fields.get("diagnostics", str, ""),
        emulated=fields.get("emulated", bool, False),
        thin=race.get("thin", bool, False),
        failure=fields.get("failure", str, ""),
        tallies=[
            Tally(each.get("allowed", bool), each.get("count", int), read_events(each, "events"))
            for each in race.objects("logs", optional=True)
        ],
    )
    if result.verdict not in (*PASSES, *FAILURES, "unsupported"):
        raise ReportError(f"{fields.where}: unknown verdict {result.verdict[:40]!r}")
    if result.verdict in PASSES and result.actual != result.expected:
        raise ReportError(f"{fields.where}: passes, yet its two logs differ")
    return result


def read_run(path: Path) -> Run:
    root = Fields(read_json(path), f"{path}: is not a kcts results file: the document")
    number = root.get("format", int)
    if number != FORMAT:
        raise ReportError(
            f"{path}: has format {number}, and this kcts reads format {FORMAT}: use a newer kcts"
        )
    implementation = root.member("implementation")
    root.where = str(path)
    results: dict[str, Result] = {}
    for each in root.objects("cases"):
        case_id = each.get("id", str)
        if case_id in results:
            raise ReportError(f"{each.where}: repeats the case {case_id[:200]!r}")
        results[case_id] = read_result(each)
    return Run(
        name=implementation.get("name", str),
        version=implementation.get("version", str),
        twins=implementation.get("runs", str, "machines") == "twins",
        emulated=implementation.strings("emulated"),
        complete=root.get("complete", bool, True),
        problems=root.strings("problems"),
        results=results,
    )
