"""Holds the corpus to each mechanical mutant."""

import subprocess
from functools import cache
from pathlib import Path
from typing import Any

from harness.mutants import exclusions, stages
from harness.mutants.generate import Mutant, generate
from harness.mutants.reach import Reach
from harness.mutants.workshop import Copy, copy_of_reference, object_code

Record = dict[str, Any]

original_code = cache(object_code)


def all_mutants() -> tuple[list[Mutant], dict[str, str]]:
    """The mutants of ref/src, and the reason for each that is excluded, by its name."""
    files = sorted(Path("ref/src").glob("*/*.[ch]"))
    mutants = generate({str(file): file.read_text() for file in files})
    written = exclusions.parse(exclusions.FILE.read_text(), {mutant.name for mutant in mutants})
    return mutants, {each.name: exclusions.GUARDED for each in mutants if each.guarded} | written


def describe(mutant: Mutant) -> Record:
    return {
        "name": mutant.name,
        "file": mutant.file,
        "line": mutant.lines[0],
        "operator": mutant.operator,
        "before": mutant.before,
        "after": mutant.after,
    }


def compiles_alike(copy: Copy, file: str) -> bool:
    return file.endswith(".c") and object_code(file, copy.root) == original_code(file)


def judge(mutant: Mutant, reach: Reach, reason: str | None) -> Record | None:
    """None if it does not compile. An excluded one runs too, as a kill refutes its reason."""
    chosen = reach.of_lines(mutant.file, mutant.lines)
    with copy_of_reference(lean=True) as copy:
        (copy.root / mutant.file).write_text(mutant.source)
        try:
            adapter = copy.adapter()
        except subprocess.CalledProcessError:
            return None
        kill = stages.quick_cases(adapter, chosen)
        if not kill and not reason:
            kill = stages.later_stages(copy, chosen)
        if not kill and not reason and compiles_alike(copy, mutant.file):
            reason = exclusions.SAME_CODE
    if kill:
        return {"fate": "killed", **describe(mutant), **kill._asdict()}
    if reason:
        return {"fate": "excluded", **describe(mutant), "reason": reason}
    return {"fate": "survived", **describe(mutant), "cases": len(chosen.cases)}


def check_reference(reach: Reach) -> None:
    """Fails if the unchanged reference does: every mutant would seem killed."""
    chosen = reach.everything()
    with copy_of_reference(lean=True) as copy:
        if kill := stages.quick_cases(copy.adapter(), chosen) or stages.later_stages(copy, chosen):
            raise ValueError(f"the unchanged reference fails: {kill.by}, {kill.case or 'no case'}")
