"""The named porting faults: each is a patch to ref/, under a sentence and the id that it breaks."""

import re
import subprocess
import time
from pathlib import Path
from typing import Any

from harness.mutants import trial
from harness.mutants.patches import Patch, read_patches
from harness.mutants.workshop import EXPLORED, PLAIN


def all_faults() -> list[Patch]:
    return read_patches("faults", "Breaks")


def is_race(fault: Patch) -> bool:
    return fault.rule.startswith("RACE-")


def fuzz(adapter: Path, programs: int) -> int | None:
    """The length of the shrunk program that shows the fault, if the fuzzer finds one."""
    command = [trial.KCTS, "fuzz", "--adapter", str(adapter), "--programs", str(programs)]
    command.append("--allow-leaks")  # The floors count differences in behaviour.
    # A difference that does not come again may be a busy machine's, and has ended the search.
    for timeout in (1, trial.LONG):
        run = subprocess.run([*command, f"--timeout={timeout}"], capture_output=True, check=False)
        shrunk = re.search(rb"Shrunk from \d+ operations to (\d+)", run.stdout)
        if shrunk or run.returncode == trial.CONFORMS:
            return int(shrunk[1]) if shrunk else None
    if run.returncode != trial.FAILS:
        raise trial.NoVerdictError(run.stderr.decode(errors="replace"))
    return None


def confirmed(adapter: Path, cases: list[str]) -> list[trial.Kill]:
    """A hang waits rather than works, so many run at once."""
    suspects = trial.failures(adapter, ["--strict", "--jobs", "4", *cases], trial.HASTY)
    again = [kill.case for kill in suspects if kill.case]
    options = ["--strict", "--isolate", "--jobs", "8", *again]
    return trial.failures(adapter, options, trial.PATIENT) if again else []


def judge(
    fault: Patch, cases: list[dict[str, Any]], observed: bool, quick: bool, programs: int
) -> dict[str, Any]:
    """A case of the requirement that it breaks must catch it: for a promise, without --strict."""
    if observed:
        own = [case["id"] for case in cases if fault.rule in (*case["spec"], *case["observed"])]
    else:
        own = [
            case["id"]
            for case in cases
            if fault.rule in case["spec"] and case["level"] != "observed"
        ]
    if not own:
        raise ValueError(f"{fault.path.name}: no case binds a runtime to {fault.rule}")
    strictness = ["--strict"] if observed else []
    with fault.adapter(EXPLORED if is_race(fault) else PLAIN) as adapter:
        began = time.monotonic()
        if is_race(fault):
            options = ["--explore", "--jobs", "1", *(["--fail-fast"] if quick else [])]
        else:
            options = ["--isolate"]
        timeout = trial.SANITIZED if is_race(fault) else trial.PATIENT
        kills = trial.failures(adapter, [*options, *strictness, *own], timeout, fault.rule)
        seconds = time.monotonic() - began
        caught = any(kill.case for kill in kills)
        if not quick and not is_race(fault):
            kills += confirmed(adapter, [case["id"] for case in cases if case["id"] not in own])
        return {
            "name": fault.path.stem,
            "summary": fault.summary,
            "breaks": fault.rule,
            "caught": caught,
            "seconds": round(seconds, 2),
            "cases": [kill.case for kill in kills if kill.case],
            "fuzzer_operations": None if is_race(fault) else fuzz(adapter, programs),
        }
