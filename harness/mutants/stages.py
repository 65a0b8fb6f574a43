"""What a mutant has to get through, from the cheapest on."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from harness.mutants import trial
from harness.mutants.reach import Chosen, Run
from harness.mutants.trial import Kill
from harness.mutants.workshop import ASAN, EXPLORED, PLAIN, TSAN, Copy

SLOW = 0.02  # seconds that a case takes on the reference, with the start of its process
FIRST_BATCH, SLOW_BATCH = 12, 4  # Each later batch is GROWTH times as large.
GROWTH = 5
# Under a sanitizer or the explorer a race costs a tenth of a second, and a sweep ten times that.
RACES, SWEEPS = 12, 1
FEW_CASES, SANITIZED_PARTS = 100, 2
BRIEF_PART = 0.4  # seconds. Under TSan a part of ref/tests takes many times as long.


def is_quick(case: Run) -> bool:
    return case.seconds < SLOW and not case.race and not case.sweep


def names(runs: Iterable[Run]) -> list[str]:
    return [run.name for run in runs]


def patience(runs: Iterable[Run], slowdown: int = 1) -> float:
    """A program hangs if it takes a second longer than ten times what the reference needs."""
    return slowdown * (1 + 10 * max(run.seconds for run in runs))


def batches(runs: list[Run], size: int) -> Iterator[list[Run]]:
    while runs:
        yield runs[:size]
        runs, size = runs[size:], size * GROWTH


def first(kills: Iterable[Kill | None]) -> Kill | None:
    return next(filter(None, kills), None)


def plainly(adapter: Path, cases: list[Run], size: int) -> Kill | None:
    return first(
        trial.first_failure(adapter, names(batch), patience(batch))
        for batch in batches(cases, size)
    )


def quick_cases(adapter: Path, chosen: Chosen) -> Kill | None:
    return plainly(adapter, [case for case in chosen.cases if is_quick(case)], FIRST_BATCH)


def slow_cases(copy: Copy, chosen: Chosen) -> Kill | None:
    slow = [case for case in chosen.cases if not is_quick(case)]
    return plainly(copy.adapter(), slow, SLOW_BATCH) if slow else None


def races(chosen: Chosen) -> list[Run]:
    return [case for case in chosen.cases if case.race and not case.sweep][:RACES]


def sanitized(copy: Copy, build: str, cases: list[Run]) -> Kill | None:
    if not cases:
        return None
    return trial.first_report(build, copy.adapter(build), names(cases), patience(cases, 5))


def quick_under_asan(copy: Copy, chosen: Chosen) -> Kill | None:
    return sanitized(copy, ASAN, [case for case in chosen.cases if is_quick(case)])


def slow_under_asan(copy: Copy, chosen: Chosen) -> Kill | None:
    sweeps = [case for case in chosen.cases if case.sweep][:SWEEPS]
    bulky = [] if any(map(is_quick, chosen.cases)) else chosen.cases[:SWEEPS]
    return sanitized(copy, ASAN, [*races(chosen), *sweeps] or bulky)


def under_tsan(copy: Copy, chosen: Chosen) -> Kill | None:
    threaded = [case for case in chosen.cases if is_quick(case) and not case.steady]
    sweeps = [case for case in chosen.cases if case.sweep and case.race][:SWEEPS]
    return sanitized(copy, TSAN, [*threaded, *races(chosen), *sweeps])


def explored(copy: Copy, chosen: Chosen) -> Kill | None:
    cases = names(races(chosen))
    return trial.first_bad_schedule(copy.adapter(EXPLORED), cases) if cases else None


@cache
def reference_passes(build: str, part: str, seconds: float) -> bool:
    """To run every part under the sanitizers beforehand would take a minute."""
    return not trial.own_test_fails(Path(build, "tests/libkont"), part, seconds)


def tested(copy: Copy, build: str, parts: list[Run], slowdown: int) -> bool:
    if not parts:
        return False
    program = copy.tests(build)
    return any(
        trial.own_test_fails(program, *run) and (build == PLAIN or reference_passes(build, *run))
        for run in ((part.name, patience([part], slowdown)) for part in parts)
    )


def own_tests(copy: Copy, chosen: Chosen) -> Kill | None:
    return Kill("test", None) if tested(copy, PLAIN, chosen.tests, 1) else None


def sanitized_tests(copy: Copy, chosen: Chosen) -> Kill | None:
    """For what few cases reach, such as the census."""
    brief = [part for part in chosen.tests if part.seconds < BRIEF_PART]
    few = brief[:SANITIZED_PARTS] if len(chosen.cases) < FEW_CASES else []
    return Kill("test", None) if any(tested(copy, each, few, 5) for each in (ASAN, TSAN)) else None


LATER = (
    quick_under_asan,
    slow_cases,
    own_tests,
    slow_under_asan,
    under_tsan,
    explored,
    sanitized_tests,
)


def later_stages(copy: Copy, chosen: Chosen) -> Kill | None:
    return first(stage(copy, chosen) for stage in LATER)
