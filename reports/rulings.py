"""What a run says of one requirement, and why."""

from collections import Counter
from typing import NamedTuple

from reports.results import FAILURES, Result, Run
from reports.runner import Cause, Triage
from reports.suite import Case, Requirement
from reports.sweeps import FAILED_ELSEWHERE, NOT_APPLIED, rules_broken
from reports.verdicts import GROUP_OF

STATUSES = ("met", "broken", "blocked", "partly tested", "not tested")
# How a case that neither meets nor breaks a requirement fared, after a number of cases.
SHORTFALLS = {
    "inconclusive": "had no real contest",
    "emulated": "passed by emulation",
    "outdated": "passed in an older form",
    "rejected": "did not compile",
    "absent": "did not run",
    FAILED_ELSEWHERE: "failed on another requirement",
    NOT_APPLIED: "did not apply it",
}


class Ruling(NamedTuple):
    status: str
    reason: str
    causes: tuple[Cause, ...] = ()


def deciding_cases(requirement: Requirement, verdicts: dict[Case, str]) -> list[Case]:
    """An observed case may fail on a detail, and then says nothing of a contract that it names.

    A sweep that neither passes nor fails on the requirement leaves it to the other cases, if any.
    """
    own = [case for case in verdicts if not case.plan]
    of_its_level = [
        case for case in own if case.level == requirement.level or requirement.id in case.observed
    ]
    sweeps = [
        case
        for case, verdict in verdicts.items()
        if case.plan and (not own or GROUP_OF.get(verdict) in ("passing", "failing"))
    ]
    return (of_its_level or own) + sweeps


def counts_against(requirement: Requirement, case: Case, result: Result, decides: bool) -> bool:
    accused = rules_broken(result) if case.plan else case.spec
    if result.departs or not result.went_wrong or requirement.id not in accused:
        return False
    return decides or result.failure in ("crash", "timeout")  # No level allows those.


def fate(case: Case, run: Run, verdict: str) -> str:
    """Of a case that does not count against the requirement."""
    if verdict in SHORTFALLS:
        return SHORTFALLS[verdict]
    result = run.results[case.id]
    if verdict == "unsupported":
        return f"could not run ({result.reason or verdict})"
    passed = GROUP_OF[verdict] == "passing" or result.departs
    return "passed" if passed else "failed on another requirement"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def share(count: int, total: int) -> str:
    if count < total:
        return f"{count} of its {total} cases"
    return {1: "Its case", 2: "Both its cases"}.get(total, f"All its {total} cases")


def rule_on(
    requirement: Requirement, run: Run, verdicts: dict[Case, str], triage: Triage, departing: int
) -> Ruling:
    """`verdicts` has its cases, each with its verdict on this requirement.

    `departing` counts the cases of the whole run that depart from the requirement.
    """
    if requirement.subject == "compiler" and not run.twins:
        return Ruling("not tested", "Only the Kotlin twins test a compiler. This run was of C.")
    if not verdicts:
        return Ruling("not tested", "It has no case.")
    deciding = deciding_cases(requirement, verdicts)
    failing = [
        case
        for case in verdicts
        if case.id in run.results
        and counts_against(requirement, case, run.results[case.id], case in deciding)
    ]
    total = len(verdicts)
    if failing or departing:
        tested = requirement.id not in triage.blocked and any(case in deciding for case in failing)
        if tested or departing:
            reasons = [f"{share(len(failing), total)} failed."] * bool(failing)
            reasons += [f"{counted(departing, 'case')} departed from it."] * bool(departing)
            causes = tuple(each for each in triage.causes if requirement.id in each.breaks)
            return Ruling("broken", " ".join(reasons), causes)
        names = {case.id for case in failing}
        causes = tuple(each for each in triage.causes if not names.isdisjoint(each.cases))
        how = "broke off too soon to test it"
        if rules := [c.rule for c in causes if c.rule in c.breaks and c.rule != requirement.id]:
            how = f"failed, likely because {rules[0]} is broken"
        return Ruling("blocked", f"{share(len(failing), total)} {how}.", causes)

    fates = Counter(fate(case, run, verdicts[case]) for case in deciding)
    (first, count), *others = fates.most_common()
    parts = [f"{share(count, total)} {first}", *(f"{count} {how}" for how, count in others)]
    silent = sum(bool(case.plan) and case not in deciding for case in verdicts)
    if aside := total - len(deciding) - silent:
        parts.append(f"{aside} of another level cannot decide it")
    if silent:
        parts.append(f"{counted(silent, 'sweep')} gave no verdict on it")
    reason = f"{'; '.join(parts)}."
    results = filter(None, (run.results.get(case.id) for case in deciding))
    if strictly := sum(each.verdict in FAILURES and bool(each.departs) for each in results):
        reason += f" With --strict, {strictly} failed on what is only observed."
    if fates.keys() == {"passed"}:
        return Ruling("met", reason)
    return Ruling("partly tested" if "passed" in fates else "not tested", reason)
