"""Holds the corpus to each mechanical mutant."""

import subprocess
from pathlib import Path
from typing import Any

from harness.mutants import exclusions, trial
from harness.mutants.generate import Mutant, generate
from harness.mutants.trial import Kill, Slow
from harness.mutants.workshop import EXPLORED, SANITIZED, Copy, copy_of_reference

Record = dict[str, Any]


def all_mutants() -> tuple[list[Mutant], dict[str, str]]:
    """The mutants of ref/src, and the reason for each that is excluded, by its name."""
    files = sorted(Path("ref/src").glob("*/*.[ch]"))
    mutants = generate({str(file): file.read_text() for file in files})
    written = exclusions.parse(exclusions.FILE.read_text(), {mutant.name for mutant in mutants})
    return mutants, {each.name: exclusions.GUARDED for each in mutants if each.guarded} | written


def attack(copy: Copy, adapter: Path, cases: list[str], slow: Slow, excluded: bool) -> Kill | None:
    """An excluded mutant is run too, since a kill shows that its reason is false."""
    kill = trial.first_failure(
        adapter, [case for case in cases if case not in slow.cases], trial.HASTY
    ) or trial.first_failure(adapter, [case for case in cases if case in slow.cases], trial.LONG)
    if kill or excluded:
        return kill
    for build in SANITIZED:
        chosen = [case for case in cases if case not in slow.bulky]
        if trial.sanitizer_objects(build, copy.adapter(build), chosen or cases):
            return Kill("sanitizer", None)
    races = [case for case in cases if case in slow.races]
    if races and (kill := trial.first_bad_schedule(copy.adapter(EXPLORED), races)):
        return kill
    return Kill("test", None) if trial.own_tests_object(copy.tests()) else None


def judge(
    mutant: Mutant, cases: list[str], slow: Slow, reason: str | None
) -> tuple[str, Record] | None:
    """Its fate and its record, or None if it does not compile."""
    record: Record = {
        "name": mutant.name,
        "file": mutant.file,
        "line": mutant.lines[0],
        "operator": mutant.operator,
        "before": mutant.before,
        "after": mutant.after,
    }
    with copy_of_reference() as copy:
        (copy.root / mutant.file).write_text(mutant.source)
        try:
            adapter = copy.adapter()
        except subprocess.CalledProcessError:
            return None
        kill = attack(copy, adapter, cases, slow, reason is not None)
    if kill:
        return "killed", record | kill._asdict()
    if reason:
        return "excluded", record | {"reason": reason}
    return "survived", record | {"cases": len(cases)}


def baseline(cases: list[str]) -> Slow:
    """The slow cases. Fails if the unchanged reference does: every mutant would seem killed."""
    with copy_of_reference() as copy:
        adapter = copy.adapter()
        slow = trial.slow_cases(adapter)
        if kill := attack(copy, adapter, cases, slow, excluded=False):
            raise ValueError(f"the unchanged reference fails: {kill.by}, {kill.case or 'no case'}")
    return slow
