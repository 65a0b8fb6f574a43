"""Results files, as docs/results.md describes them."""

from dataclasses import dataclass
from typing import NamedTuple

from reports.fields import Fields, ReportError, parse_json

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


class Thrown(NamedTuple):
    name: str
    entry: str
    text: str
    stack: list[str]


class Turn(NamedTuple):
    name: str  # of its thread
    thread: int
    why: str
    stack: list[str]


class Exploration(NamedTuple):
    schedules: int
    preemptions: int
    exhausted: bool
    schedule: str  # under which it failed
    turns: list[Turn]


class Fault(NamedTuple):
    """One way in which a sweep goes wrong, with the shortest sequence that shows it."""

    rule: str
    departs: bool
    times: int
    sequence: str
    schedule: str
    kotlin: str
    allowed: list[str]
    came: str


class Sweep(NamedTuple):
    sequences: int
    left_out: list[str]  # operations
    lacking: list[str]  # entries
    faults: list[Fault]


@dataclass(frozen=True)
class Result:
    spec: list[str]  # Of a sweep: the rules that it broke, or else those that it applied.
    observed: list[str]  # Of a sweep: only those that it applied.
    sweep: Sweep | None
    verdict: str
    fails_the_run: bool
    expected: list[Event]
    actual: list[Event]
    message: str
    reason: str
    diagnostics: str
    emulated: bool
    thin: bool  # a race with too little contest, or too short a search
    explored: Exploration | None
    failure: str
    tallies: list[Tally]
    difference: int  # the index of the first, or -1
    order_dependent: bool
    departs: list[str]  # the observed requirements whose marks alone let the logs differ
    exceptions: list[Thrown]
    stopped_in: str  # the entry that was running when the process died
    stopped_stack: list[str]
    entry: str  # that is absent, or returned what the ABI forbids

    @property
    def went_wrong(self) -> bool:
        """A rejected case never ran, even if it is a known failure."""
        return self.verdict in FAILURES and self.failure != "rejected"


@dataclass(frozen=True)
class Run:
    origin: str  # the file, for messages
    content: bytes
    name: str
    version: str
    twins: bool
    emulated: list[str]
    libraries: list[str]
    nameless: bool  # It heard no hello, as a shard in which no case could run.
    release: str  # of the suite
    strict: bool
    required: frozenset[str]
    exit_status: int
    complete: bool
    stopped: str
    not_run: list[str]
    left_out: int  # cases that were not selected
    problems: list[str]
    results: dict[str, Result]
    failed_self_tests: dict[str, Result]  # of the twins' support code

    @property
    def ending(self) -> str:
        word = {0: "passed", 1: "failed"}.get(self.exit_status, "could not judge")
        return f"{word} (exit {self.exit_status})"


def read_events(fields: Fields, key: str) -> list[Event]:
    return [
        Event(each.get("thread", str), each.get("kind", str), each.get("detail", str))
        for each in fields.objects(key)
    ]


def read_exploration(race: Fields) -> Exploration | None:
    if race.get("schedules", int, -1) < 0:
        return None
    return Exploration(
        race.get("schedules", int),
        race.get("preemptions", int),
        race.get("exhausted", bool),
        race.get("schedule", str, ""),
        [
            Turn(
                each.get("name", str),
                each.get("thread", int),
                each.get("why", str),
                each.strings("stack"),
            )
            for each in race.objects("turns", optional=True)
        ],
    )


def read_sweep(result: Fields) -> Sweep | None:
    if not result.get("sweep", dict, {}):
        return None
    sweep = result.member("sweep")
    faults = [
        Fault(
            **{key: each.get(key, str) for key in ("rule", "sequence", "kotlin", "came")},
            departs=each.get("departs", bool),
            times=each.get("count", int),
            schedule=each.get("schedule", str, ""),
            allowed=each.strings("allowed"),
        )
        for each in sweep.objects("faults")
    ]
    return Sweep(
        sweep.get("sequences", int), sweep.strings("left_out"), sweep.strings("lacking"), faults
    )


def read_result(fields: Fields) -> Result:
    race = fields.member("race", optional=True)
    stopped = fields.member("stopped", optional=True)
    result = Result(
        spec=fields.strings("spec"),
        observed=fields.strings("observed"),
        sweep=read_sweep(fields),
        verdict=fields.get("verdict", str),
        fails_the_run=fields.get("outcome", str) == "failed",
        expected=read_events(fields, "expected"),
        actual=read_events(fields, "actual"),
        message=fields.get("message", str, ""),
        reason=fields.get("reason", str, ""),
        diagnostics=fields.get("diagnostics", str, ""),
        emulated=fields.get("emulated", bool, False),
        thin=race.get("thin", bool, False),
        explored=read_exploration(race),
        failure=fields.get("failure", str, ""),
        tallies=[
            Tally(each.get("allowed", bool), each.get("count", int), read_events(each, "events"))
            for each in race.objects("logs", optional=True)
        ],
        difference=fields.member("difference", optional=True).get("index", int, -1),
        order_dependent=fields.get("order_dependent", bool, False),
        departs=fields.strings("departs"),
        exceptions=[
            Thrown(
                each.get("name", str),
                each.get("entry", str, ""),
                each.get("text", str),
                each.strings("stack"),
            )
            for each in fields.objects("exceptions", optional=True)
        ],
        stopped_in=stopped.get("entry", str, ""),
        stopped_stack=stopped.strings("stack"),
        entry=fields.get("entry", str, ""),
    )
    if result.verdict not in (*PASSES, *FAILURES, "rejected", "unsupported", "inconclusive"):
        raise ReportError(f"{fields.where}: unknown verdict {result.verdict[:40]!r}")
    if result.verdict in PASSES and result.actual != result.expected and not result.departs:
        raise ReportError(f"{fields.where}: passes, yet its two logs differ")
    return result


def read_run(content: bytes, origin: str) -> Run:
    document = parse_json(content, origin)
    root = Fields(document, f"{origin}: is not a kcts results file: the document")
    number = root.get("format", int)
    if number != FORMAT:
        raise ReportError(
            f"{origin}: has format {number}, and this kcts reads format {FORMAT}: use a newer kcts"
        )
    implementation = root.member("implementation")
    root.where = origin
    results: dict[str, Result] = {}
    for each in root.objects("cases"):
        case_id = each.get("id", str)
        if case_id in results:
            raise ReportError(f"{each.where}: repeats the case {case_id[:200]!r}")
        results[case_id] = read_result(each)
    return Run(
        origin=origin,
        content=content,
        name=implementation.get("name", str),
        version=implementation.get("version", str),
        twins=implementation.get("runs", str, "machines") == "twins",
        emulated=implementation.strings("emulated"),
        libraries=implementation.strings("libraries"),
        nameless=implementation.get("name", str) == "unknown"
        and not implementation.strings("capabilities"),
        release=root.get("kcts", str),
        required=frozenset(root.strings("required")),
        strict=root.get("strict", bool, False),
        exit_status=root.get("exit_status", int),
        complete=root.get("complete", bool, True),
        stopped=root.get("stopped", str, ""),
        not_run=root.strings("not_run"),
        left_out=root.get("left_out", int, 0),
        problems=root.strings("problems"),
        results=results,
        failed_self_tests={
            each.get("id", str): read_result(each)
            for each in root.objects("self_tests", optional=True)
            if each.get("failure", str, "")
        },
    )
