"""Which cases, and which of libkont's own tests, run each statement of the reference."""

import tempfile
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import NamedTuple

from harness.mutants import excerpt, probes, trial, watch
from harness.mutants.workshop import copy_of_reference

# The parts of ref/tests that are about what no case can see.
OWN_TESTS = """waiters hooks api channel-results throwing passing-on locks ownership refusals
    platform loops routines spare-frames internals exception-graphs jobless-sharing misuse
    job-cycles allocation tours debug resources shutdown races queues exception-cycles
    refused-tasks detours"""
ONLY_FOR = {"exception-cycles": "ref/src/objects/"}  # It takes as long as most others together.
UNSTEADY = {"threads", "timers"}  # A case that needs one may take another path each time.


class Run(NamedTuple):
    """Of a case or of a part of ref/tests, on the reference without optimization."""

    name: str
    seconds: float
    reached: bytes  # for each probe
    steady: bool
    race: bool
    sweep: bool


class Chosen(NamedTuple):
    cases: list[Run]  # the most specific first
    tests: list[Run]  # the quickest first


class Reach:
    def __init__(self, pool: Executor, with_tests: bool) -> None:
        with copy_of_reference(lean=True) as copy:
            self._places = probes.insert(copy.root)
            host: list[str | Path] = [trial.HOST, copy.adapter()]
            self._cases = list(
                pool.map(lambda case: self._record(case, [*host, case]), excerpt.cases())
            )
            tests = [copy.tests()] if with_tests else []
            parts = OWN_TESTS.split() if with_tests else []
            self._tests = list(pool.map(lambda part: self._record(part, tests), parts))
        self._tests.sort(key=lambda run: run.seconds)
        self._ranked: dict[str, list[Run]] = {}

    def _record(self, name: str, command: Sequence[str | Path]) -> Run:
        with tempfile.NamedTemporaryFile() as file:
            file.truncate(max(places.probes.stop for places in self._places.values()))
            variables = {probes.VARIABLE: file.name, "CK_RUN_CASE": name}
            ending = watch.run(command, trial.LONG, **variables)
            reached = Path(file.name).read_bytes()
        case = excerpt.cases().get(name)
        if case is None:  # A test of speed may fail here, for the probes' sake.
            return Run(name, ending.seconds, reached, steady=False, race=False, sweep=False)
        if ending.status != 0:
            raise ValueError(f"the unchanged reference fails: {name}")
        steady = UNSTEADY.isdisjoint(case["needs"])
        return Run(name, ending.seconds, reached, steady, case["race"], bool(case["plan"]))

    def _by_focus(self, file: str) -> list[Run]:
        """First the cases for which this file is the largest share of what they reach."""
        if file not in self._ranked:
            own = self._places[file].probes
            self._ranked[file] = sorted(
                self._cases,
                key=lambda run: (
                    -run.reached.count(1, own.start, own.stop) / (run.reached.count(1) or 1)
                ),
            )
        return self._ranked[file]

    def everything(self) -> Chosen:
        return Chosen(self._cases, self._tests)

    def of_lines(self, file: str, lines: range) -> Chosen:
        """Those that reach them, and then the unsteady ones that reach their function."""
        places = self._places[file]
        own = {probe for line in lines for probe in places.statements.get(line, ())}
        entries = {places.functions[line] for line in lines if line in places.functions}
        tests = [run for run in self._tests if file.startswith(ONLY_FOR.get(run.name, ""))]
        if not own:  # The lines hold data.
            return Chosen(self._by_focus(file), tests)

        def choose(runs: list[Run]) -> list[Run]:
            near = [run for run in runs if passes(run, entries)]
            return [run for run in near if passes(run, own)] + [
                run for run in near if not run.steady and not passes(run, own)
            ]

        return Chosen(choose(self._by_focus(file)), choose(tests))

    def of_functions(self, lines: Iterable[tuple[str, int]]) -> list[str]:
        """The cases that call a function with one of these lines."""
        entries = {self._places[file].functions[line] for file, line in lines}
        return [run.name for run in self._cases if passes(run, entries)]


def passes(run: Run, some: set[int]) -> bool:
    return any(run.reached[probe] for probe in some)
