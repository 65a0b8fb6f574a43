"""The named porting faults: each is a patch to ref/, under a sentence and the id that it breaks."""

import re
import subprocess
import time
from itertools import product
from pathlib import Path
from typing import Any

from harness.mutants import excerpt, trial
from harness.mutants.patches import Patch, read_patches
from harness.mutants.watch import NoVerdictError
from harness.mutants.workshop import EXPLORED, PLAIN

EXPLORE = ["--explore", "--jobs", "1"]
FEW_SCHEDULES = ["--preemptions", "1"]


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
        raise NoVerdictError(run.stderr.decode(errors="replace"))
    return None


def own_cases(fault: Patch, observed: bool) -> list[dict[str, Any]]:
    """Those of the requirement that it breaks. For a promise, those that bind a plain run."""
    cases = excerpt.cases().values()
    if observed:
        return [case for case in cases if fault.rule in (*case["spec"], *case["observed"])]
    return [case for case in cases if fault.rule in case["spec"] and case["level"] != "observed"]


def catchers(
    fault: Patch, adapter: Path, own: list[dict[str, Any]], options: list[str], quick: bool
) -> list[str]:
    """The cheap attempts come first. A race, or a quick run, ends with the first that succeeds."""
    examples = [case["id"] for case in own if not case["plan"]]
    sweeps = [[case["id"]] for case in own if case["plan"]]
    hasty = quick or is_race(fault)
    if is_race(fault):
        timeout, ways = trial.SANITIZED, [[*EXPLORE, *bound] for bound in (FEW_SCHEDULES, [])]
    else:
        timeout, ways = trial.PATIENT, [["--isolate"]]
    found: list[str] = []
    for way, cases in product(ways, filter(None, [examples, *sweeps])):
        # A sweep that stops at once is not shrunk, and may then blame another rule.
        stop = ["--fail-fast"] if hasty and (cases is examples or is_race(fault)) else []
        kills = trial.failures(adapter, [*options, *way, *stop], timeout, cases, fault.rule)
        found += [kill.case for kill in kills if kill.case]
        if found and hasty:
            break
    return found


def judge(fault: Patch, observed: bool, quick: bool, programs: int) -> dict[str, Any]:
    """A case of the requirement that it breaks must catch it: for a promise, without --strict."""
    own = [case for case in own_cases(fault, observed) if case["race"] or not is_race(fault)]
    if not own:
        raise ValueError(f"{fault.path.name}: no case binds a runtime to {fault.rule}")
    with fault.built(EXPLORED if is_race(fault) else PLAIN, lean=True) as (_, adapter):
        began = time.monotonic()
        cases = catchers(fault, adapter, own, ["--strict"] if observed else [], quick)
        return {
            "name": fault.path.stem,
            "summary": fault.summary,
            "breaks": fault.rule,
            "caught": bool(cases),
            "seconds": round(time.monotonic() - began, 2),
            "cases": cases,
            "fuzzer_operations": None if is_race(fault) else fuzz(adapter, programs),
        }
