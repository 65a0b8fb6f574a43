"""Runs cases on a changed reference, and says how they failed."""

import json
import os
import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path
from subprocess import DEVNULL
from typing import Any, NamedTuple

KCTS = "build/kcts"
HOST = "build/kcts-host"
CONFORMS, FAILS = 0, 1
KINDS = {"fail": "log", "crash": "crash", "timeout": "hang"}
# Time-outs in seconds. A busy machine can overrun the first, so a hang is confirmed.
HASTY, PATIENT, LONG, SANITIZED = 0.4, 3, 15, 120
# A mutant may allocate, or start threads, without end. Each thread's stack counts towards this.
CONFINED = ["--wrap", f"prlimit --as={2 << 30}"]
UNHURRIED = ["--patience", "86400"]  # Every failure is wanted, whatever it costs.
SCHEDULES = 2000  # of each race; those with fewer preemptions come first
SLOW = 0.01  # what a case takes on the reference
# The parts of ref/tests that are about what no case can see, the quickest first.
OWN_TESTS = """waiters hooks api channel-results throwing routines spare-frames internals
    exception-graphs jobless-sharing misuse job-cycles allocation tours debug resources shutdown
    exception-cycles"""


# The statuses of a process that was killed from outside, as for want of memory, and of a shell's.
KILLED = (-signal.SIGKILL, 128 + signal.SIGKILL)
TIMED_OUT = 124  # the status of `timeout`


class NoVerdictError(ValueError):
    """A run was spoiled, as by a full disk. It says nothing of the code that it ran."""


class Kill(NamedTuple):
    by: str  # log, crash, hang, sanitizer, explorer or test
    case: str | None


class Slow(NamedTuple):
    cases: set[str]  # They run only if the others have passed.
    bulky: set[str]  # Those that are not among the races. Under a sanitizer they cost seconds.
    races: set[str]  # All of them, slow or not, except the sweeps, which take a minute to explore.


def status_of(command: Sequence[str], limit: float, **variables: str) -> int:
    """Of a program that is run without the runner."""
    timed = ["timeout", str(limit), *command]
    environment = os.environ | variables
    done = subprocess.run(timed, env=environment, stdout=DEVNULL, stderr=DEVNULL, check=False)
    if done.returncode in KILLED:
        raise NoVerdictError(f"{command[0]} was killed from outside")
    return done.returncode


def run(adapter: Path, arguments: Sequence[str], timeout: float) -> tuple[int, list[Any]]:
    """The exit status, and the cases of the results.

    An adapter that does not load has FAILS and no cases. Any status but CONFORMS and FAILS means
    that the run was whole, and inconclusive. One that the machine spoiled raises NoVerdictError.
    """
    results = adapter.with_suffix(".json")
    results.unlink(missing_ok=True)
    options = ["--quiet", "--timeout", str(timeout), "--json", str(results)]
    command = [KCTS, "run", "--adapter", str(adapter), *CONFINED, *UNHURRIED, *options, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    written = json.loads(results.read_bytes()) if results.exists() else {}
    cases = written.get("cases", [])
    if done.returncode in (CONFORMS, FAILS) or written.get("complete"):
        return done.returncode, cases
    if any(case["outcome"] == "failed" for case in cases):  # What was judged before stands.
        return FAILS, cases
    if timeout < LONG:  # On a busy machine even the greeting can overrun a short one.
        return run(adapter, arguments, PATIENT if timeout < PATIENT else LONG)
    if not cases and (status_of([HOST, str(adapter)], LONG) or written):  # It was refused.
        return FAILS, []
    raise NoVerdictError(f"`kcts run` gave no verdict:\n{done.stdout}{done.stderr}")


def slow_cases(adapter: Path) -> Slow:
    cases = run(adapter, [], LONG)[1]
    races = {case["id"] for case in cases if case["race"] and not case["sweep"]}
    slow = {case["id"] for case in cases if case["seconds"] > SLOW}
    for _ in range(2):  # On a busy machine any case may be slow once.
        slow &= {case["id"] for case in run(adapter, [*slow], LONG)[1] if case["seconds"] > SLOW}
    return Slow(slow, slow - races, races)


def failures(
    adapter: Path, arguments: Sequence[str], timeout: float, rule: str | None = None
) -> list[Kill]:
    """With a rule, a sweep counts only if it blames that one."""
    status, cases = run(adapter, arguments, timeout)
    kills = [
        Kill(KINDS[case["failure"]], case["id"])
        for case in cases
        if case["failure"]
        if not (rule and case["sweep"]) or rule in (case["departs"] or case["spec"])
    ]
    # With no case to blame, it went wrong as it loaded or as it ended.
    return kills or ([Kill("crash", None)] if status == FAILS else [])


def first_failure(adapter: Path, cases: list[str], timeout: float) -> Kill | None:
    options = ["--strict", "--fail-fast", "--jobs", "1", *cases]
    kill = next(iter(failures(adapter, options, timeout)), None) if cases else None
    if kill and timeout < PATIENT and (kill.by == "hang" or not kill.case):
        alone = failures(adapter, ["--strict", kill.case], PATIENT / 2) if kill.case else []
        return next(iter(alone or failures(adapter, options, PATIENT)), None)
    return kill


def first_bad_schedule(adapter: Path, races: list[str]) -> Kill | None:
    options = ["--explore", "--max-schedules", str(SCHEDULES), "--strict", "--fail-fast"]
    kills = failures(adapter, [*options, "--jobs", "1", *races], LONG)
    return Kill("explorer", kills[0].case) if kills and kills[0].case else None


def objects(command: Sequence[str], limit: float, **variables: str) -> bool:
    """Whether the program fails. A hang is confirmed."""
    status = status_of(command, limit, **variables)
    return bool(status_of(command, 3 * limit, **variables) if status == TIMED_OUT else status)


def sanitizer_objects(build: str, adapter: Path, cases: list[str]) -> bool:
    """The logs have been judged already, so the host's exit status is all that counts."""
    return objects([f"{build}/kcts-host", str(adapter), *cases], SANITIZED)


def own_tests_object(program: Path) -> bool:
    """Check ends a hung test when `timeout` ends Check."""
    return any(objects([str(program)], LONG, CK_RUN_CASE=part) for part in OWN_TESTS.split())
