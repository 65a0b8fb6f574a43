"""Runs twins on a changed library, and makes sure that a failure is the change's doing."""

import json
import shlex
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from harness.mutants.trial import KINDS, UNHURRIED, Kill
from harness.mutants.watch import NoVerdictError
from harness.toolchains import twins
from harness.toolchains.oracle import ORACLE, excuses

Case = dict[str, Any]  # as in a results file
Program = Sequence[str]

# Time-outs in seconds. Each is tried if the machine is too busy for the one before.
TIMEOUTS = (2, 6, 18, 54)
MARGIN = 3  # A hang takes so many times as long as the unchanged library is allowed.
RACE_RUNS = 3


def run(program: Program, ids: Sequence[str], timeout: float, *options: str) -> list[Case]:
    """The cases that got a verdict."""
    with tempfile.TemporaryDirectory() as scratch:
        results = Path(scratch, "results.json")
        command: list[twins.Word] = [twins.KCTS, "run", "--exec", shlex.join(program), "--strict"]
        command += [*excuses(ORACLE.name), *UNHURRIED, "--jobs", "1", "--timeout", str(timeout)]
        command += ["--quiet", "--json", results, *options, *ids]
        subprocess.run(command, capture_output=True, check=False)
        return list(json.loads(results.read_bytes())["cases"]) if results.exists() else []


def went_wrong(case: Case) -> bool:
    """Not an inconclusive race, a known failure, or one that now passes."""
    return case["verdict"] in KINDS


def is_repeatable(case: Case) -> bool:
    """A wrong log, in which neither time nor the scheduler had a part."""
    return case["verdict"] == "fail" and not {"threads", "timers", "pools"} & set(case["needs"])


def confirmed(case: Case, mutant: Program, unchanged: Program) -> Case | None:
    """The failure must come again alone, and the unchanged library must then do well."""
    options = ["--fail-fast", "--repeat", str(RACE_RUNS if case["race"] else 1)]
    for timeout in TIMEOUTS:
        again = run(mutant, [case["id"]], MARGIN * timeout, *options)
        if again and not went_wrong(again[0]):
            return None
        control = run(unchanged, [case["id"]], timeout, *options)
        if again and control and not went_wrong(control[0]):
            return again[0]
        if control and control[0]["verdict"] == "fail":  # The case is flaky.
            return None
    raise NoVerdictError(f"The machine is too busy to judge {case['id']}.")


def first_kill(ids: Sequence[str], mutant: Program, unchanged: Program) -> Kill | None:
    timeouts = list(TIMEOUTS)
    while ids:
        if not timeouts:
            raise NoVerdictError(f"`kcts run` gives no verdict on {shlex.join(mutant)}")
        cases = run(mutant, ids, timeouts[0], "--fail-fast")
        for case in filter(went_wrong, cases):
            if failure := case if is_repeatable(case) else confirmed(case, mutant, unchanged):
                return Kill(KINDS[failure["verdict"]], failure["id"])
        if not cases:
            del timeouts[0]
        judged = {case["id"] for case in cases}
        ids = [each for each in ids if each not in judged]
    return None
