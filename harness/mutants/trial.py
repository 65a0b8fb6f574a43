"""Runs cases on a changed reference, and says how they failed."""

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

KCTS = "build/kcts"
KINDS = {"fail": "log", "crash": "crash", "timeout": "hang"}
# Seconds. No case needs a tenth of the first, but a busy machine may: a hang is confirmed.
HASTY, PATIENT, SANITIZED = 0.4, 1.5, 60


class Kill(NamedTuple):
    by: str  # log, crash, hang or sanitizer
    case: str | None


def failures(adapter: Path, arguments: Sequence[str], timeout: float) -> list[Kill]:
    results = adapter.with_suffix(".json")
    results.unlink(missing_ok=True)
    options = ["--strict", "--quiet", "--timeout", str(timeout), "--json", str(results)]
    command = [KCTS, "run", "--adapter", str(adapter), *options, *arguments]
    run = subprocess.run(command, capture_output=True, check=False)
    if run.returncode == 0:
        return []
    cases = json.loads(results.read_bytes())["cases"] if results.exists() else []
    kills = [Kill(KINDS[case["failure"]], case["id"]) for case in cases if case["failure"]]
    return kills or [Kill("crash", None)]  # outside any case: as it loaded, or as it ended


def first_failure(adapter: Path, cases: list[str]) -> Kill | None:
    options = ["--fail-fast", "--jobs", "1"]
    kill = next(iter(failures(adapter, [*options, *cases], HASTY)), None)
    if kill and (kill.by == "hang" or not kill.case):
        alone = failures(adapter, [kill.case], PATIENT) if kill.case else []
        return next(iter(alone or failures(adapter, [*options, *cases], PATIENT)), None)
    return kill


def sanitizer_objects(build: str, adapter: Path, cases: list[str]) -> bool:
    """The logs have been judged already, so the host's exit status is all that counts."""
    command = [f"{build}/kcts-host", str(adapter), *cases]
    try:
        run = subprocess.run(command, capture_output=True, timeout=SANITIZED, check=False)
    except subprocess.TimeoutExpired:
        return True
    return run.returncode != 0
