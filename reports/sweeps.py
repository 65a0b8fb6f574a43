"""What a sweep's result says of each of its many requirements, and how to replay its faults."""

import shlex

from reports.results import PASSES, Fault, Result, Run
from reports.suite import Case

# A sweep's verdicts on one requirement that are neither a pass nor a failure of it.
FAILED_ELSEWHERE, NOT_APPLIED = "failed-elsewhere", "not-applied"


def rules_broken(result: Result) -> list[str]:
    """If it fails with no fault, its `spec` is what it applied until then, and accuses nothing."""
    if not result.sweep or not result.went_wrong:
        return []
    faulted = {fault.rule for fault in result.sweep.faults if not fault.departs}
    return [rule for rule in result.spec if rule in faulted] or result.departs


def verdict_on(rule: str, case: Case, run: Run, verdict: str) -> str:
    """A case's verdict as it bears on one requirement. Only a sweep's differs from its own."""
    result = run.results.get(case.id)
    if not case.plan or not result or rule in result.departs or rule in rules_broken(result):
        return verdict
    if result.went_wrong and not result.departs:
        return FAILED_ELSEWHERE
    if verdict not in PASSES and verdict != "departs" and not result.went_wrong:
        return verdict
    if rule not in result.spec and rule not in result.observed:
        return NOT_APPLIED
    return "emulated" if result.emulated else "inconclusive" if result.thin else "pass"


def by_rule(faults: list[Fault]) -> list[list[Fault]]:
    """In the order of the results, which have the gravest first."""
    groups: dict[tuple[str, bool], list[Fault]] = {}
    for fault in faults:
        groups.setdefault((fault.rule, fault.departs), []).append(fault)
    return list(groups.values())


def replay_command(case: Case, run: Run, fault: Fault) -> str:
    words = ["kcts", "run", case.id, "--sequence", fault.sequence]
    words += ["--exec", "COMMAND"] if run.twins else ["--adapter", "./mine.so"]
    words += ["--strict"] * fault.departs
    if fault.schedule:
        words += ["--explore", "--schedule", fault.schedule]
    elif case.race:
        words += ["--repeat", "100"]
    return shlex.join(words)
