"""The named porting faults: each is a patch to ref/, under a sentence and the id that it breaks."""

import re
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness.mutants import trial
from harness.mutants.workshop import Copy, copy_of_reference

FOLDER = Path(__file__).with_name("faults")
RACE_SECONDS = 30
FUZZED_PROGRAMS = 5000


@dataclass(frozen=True)
class Fault:
    path: Path
    summary: str
    breaks: str

    @property
    def is_race(self) -> bool:
        return self.breaks.startswith("RACE-")

    def apply(self, copy: Copy) -> None:
        command = ["patch", "--batch", "--forward", "--fuzz=0", "-p1", "-i", str(self.path)]
        run = subprocess.run(command, cwd=copy.root, capture_output=True, text=True, check=False)
        if run.returncode:
            raise ValueError(f"{self.path.name} no longer fits ref/:\n{run.stdout}{run.stderr}")


def read_fault(path: Path) -> Fault:
    header = re.match(r"(?s)(.+?)\nBreaks: *(\S+) *\n", path.read_text())
    if not header:
        raise ValueError(f"{path.name} must start with a sentence, and then a line 'Breaks: ID'")
    return Fault(path, " ".join(header[1].split()), header[2])


def all_faults() -> list[Fault]:
    return [read_fault(path) for path in sorted(FOLDER.glob("*.patch"))]


def fuzz(adapter: Path) -> int | None:
    """The length of the shrunk program that shows the fault, if the fuzzer finds one."""
    options = ["--adapter", str(adapter), "--programs", str(FUZZED_PROGRAMS), "--timeout", "1"]
    run = subprocess.run([trial.KCTS, "fuzz", *options], capture_output=True, check=False)
    shrunk = re.search(rb"Shrunk from \d+ operations to (\d+)", run.stdout)
    return int(shrunk[1]) if shrunk else None


def race(adapter: Path, cases: list[str]) -> list[trial.Kill]:
    deadline = time.monotonic() + RACE_SECONDS
    kills: list[trial.Kill] = []
    while not kills and time.monotonic() < deadline:
        kills = trial.failures(adapter, ["--jobs", "1", "--fail-fast", *cases], 5)
    return kills


def confirmed(adapter: Path, cases: list[str]) -> list[trial.Kill]:
    """A hang waits rather than works, so many run at once."""
    suspects = trial.failures(adapter, ["--jobs", "4", *cases], trial.HASTY)
    again = [kill.case for kill in suspects if kill.case]
    options = ["--isolate", "--jobs", "8", *again]
    return trial.failures(adapter, options, trial.PATIENT) if again else []


def judge(fault: Fault, own: list[str], others: list[str]) -> dict[str, Any]:
    """`own` are the cases of the requirement that it breaks; one of those must catch it."""
    if not own:
        raise ValueError(f"{fault.path.name}: there is no requirement {fault.breaks}")
    with copy_of_reference() as copy:
        fault.apply(copy)
        try:
            adapter = copy.adapter()
        except subprocess.CalledProcessError as error:
            message = f"{fault.path.name} does not compile:\n{error.stderr.decode()}"
            raise ValueError(message) from None
        began = time.monotonic()
        if fault.is_race:
            kills = race(adapter, own)
        else:
            kills = trial.failures(adapter, ["--isolate", *own], trial.PATIENT)
        seconds = time.monotonic() - began
        if others and not fault.is_race:
            kills += confirmed(adapter, others)
        return {
            "name": fault.path.stem,
            "summary": fault.summary,
            "breaks": fault.breaks,
            "caught": any(kill.case in own for kill in kills),
            "seconds": round(seconds, 2),
            "cases": [kill.case for kill in kills if kill.case],
            "fuzzer_operations": None if fault.is_race else fuzz(adapter),
        }
