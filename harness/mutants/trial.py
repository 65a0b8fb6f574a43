"""Runs cases on a changed reference, and says how they failed."""

import json
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from harness.mutants import excerpt, watch
from harness.mutants.watch import NoVerdictError

KCTS = "build/kcts"
HOST = "build/kcts-host"
CONFORMS, FAILS = 0, 1
KINDS = {"fail": "log", "crash": "crash", "timeout": "hang"}
PATIENT, LONG, SANITIZED = 3, 15, 120  # time-outs in seconds
# A mutant may allocate, or start threads, without end. Each thread's stack counts towards this.
# The address space is no measure: the C library reserves 64 MiB of it for each of many threads.
CONFINED = ["prlimit", f"--data={2 << 30}"]
UNHURRIED = ["--patience", "86400"]  # Every failure is wanted, whatever it costs.
SCHEDULES = 1000  # of each race; those with fewer preemptions come first
# Nobody reads a report, and to name its functions takes longer than the run.
TERSE = {
    "ASAN_OPTIONS": "symbolize=0",  # With malloc_context_size=0 it would see no leak.
    "TSAN_OPTIONS": "symbolize=0:halt_on_error=1:atexit_sleep_ms=0",
}


class Kill(NamedTuple):
    by: str  # log, crash, hang, sanitizer, explorer or test
    case: str | None


def kcts_run(
    adapter: Path, arguments: Sequence[str], only: Sequence[str] | None, log: bytes = b""
) -> tuple[subprocess.CompletedProcess[bytes], dict[str, Any]]:
    """The runner's process, and its results if it wrote any."""
    results = adapter.with_suffix(".json")
    results.unlink(missing_ok=True)
    home = {"KCTS_HOME": str(excerpt.home(adapter.parent / "home", only))} if only else {}
    command = [KCTS, "run", "--quiet", "--json", str(results), *arguments]
    done = subprocess.run(
        command, input=log, env=os.environ | home, capture_output=True, check=False
    )
    return done, json.loads(results.read_bytes()) if results.exists() else {}


def no_verdict(done: subprocess.CompletedProcess[bytes]) -> NoVerdictError:
    said = (done.stdout + done.stderr).decode(errors="replace")
    return NoVerdictError(f"`kcts run` gave no verdict:\n{said}")


def run(
    adapter: Path, arguments: Sequence[str], timeout: float, only: Sequence[str] | None = None
) -> tuple[int, list[Any]]:
    """The exit status, and the cases of the results. `only` has the ids of a part of the corpus.

    An adapter that does not load has FAILS and no cases. Any status but CONFORMS and FAILS means
    that the run was whole, and inconclusive. One that the machine spoiled raises NoVerdictError.
    """
    options = ["--adapter", str(adapter), "--wrap", " ".join(CONFINED), "--timeout", str(timeout)]
    done, written = kcts_run(adapter, [*options, *UNHURRIED, *arguments], only)
    cases = written.get("cases", [])
    if done.returncode in (CONFORMS, FAILS) or written.get("complete"):
        return done.returncode, cases
    if any(case["outcome"] == "failed" for case in cases):  # What was judged before stands.
        return FAILS, cases
    if timeout < LONG:  # On a busy machine even the greeting can overrun a short one.
        return run(adapter, arguments, LONG, only)
    if not cases and (watch.run([HOST, adapter], LONG).status != 0 or written):  # It was refused.
        return FAILS, []
    raise no_verdict(done)


def failures(
    adapter: Path,
    arguments: Sequence[str],
    timeout: float,
    only: Sequence[str] | None = None,
    rule: str | None = None,
) -> list[Kill]:
    """With a rule, a sweep counts only if it blames that one."""
    status, cases = run(adapter, arguments, timeout, only)
    kills = [
        Kill(KINDS[case["failure"]], case["id"])
        for case in cases
        if case["failure"]
        if not (rule and case["sweep"]) or rule in (case["departs"] or case["spec"])
    ]
    # With no case to blame, it went wrong as it loaded or as it ended.
    return kills or ([Kill("crash", None)] if status == FAILS else [])


def open_case(output: bytes) -> str | None:
    """The case that a host was in when it stopped."""
    _, begun, rest = output.rpartition(b"kcts: begin ")
    is_open = begun and b"kcts: end " not in rest
    return rest.partition(b"\n")[0].decode(errors="replace") if is_open else None


def first_failure(adapter: Path, cases: list[str], patience: float) -> Kill | None:
    """The host runs alone, so that a hang is timed fairly, and then the runner judges its log."""
    ending = watch.run([*CONFINED, HOST, adapter, *cases], patience)
    if ending.status != 0:
        return Kill("hang" if ending.status is None else "crash", open_case(ending.output))
    done, written = kcts_run(adapter, ["--log", "-", "--strict"], cases, ending.output)
    for case in written.get("cases", []):
        if case["failure"]:
            return Kill(KINDS[case["failure"]], case["id"])
    if done.returncode not in (CONFORMS, FAILS) and not written.get("complete"):
        raise no_verdict(done)
    return Kill("log", None) if done.returncode == FAILS else None


def first_bad_schedule(adapter: Path, races: list[str]) -> Kill | None:
    options = ["--explore", "--max-schedules", str(SCHEDULES), "--strict", "--fail-fast"]
    kills = failures(adapter, [*options, "--jobs", "1"], LONG, races)
    return Kill("explorer", kills[0].case) if kills and kills[0].case else None


def first_report(build: str, adapter: Path, cases: list[str], patience: float) -> Kill | None:
    """Under a sanitizer. The logs have been judged already, so only the host's end counts."""
    ending = watch.run([f"{build}/kcts-host", adapter, *cases], patience, **TERSE)
    return None if ending.status == 0 else Kill("sanitizer", open_case(ending.output))


def own_test_fails(program: Path, part: str, patience: float) -> bool:
    """Some tests measure time, which a busy machine can spoil, so a failure must come twice."""
    for _ in range(2):
        status = watch.run([program], patience, CK_RUN_CASE=part, **TERSE).status
        if not status:
            return status is None
    return True
