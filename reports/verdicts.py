"""What a run says of one case."""

from reports.results import FAILURES, PASSES, Run
from reports.suite import Case

# Each verdict is in one group. The cards count these groups, and the matrix filters by them.
GROUPS = {
    "passing": (*PASSES, "departs"),
    "failing": FAILURES,
    "rejected": ("rejected",),
    "unsupported": ("unsupported",),
    "unjudged": ("inconclusive", "emulated", "outdated", "absent"),
}
GROUP_OF = {verdict: group for group, verdicts in GROUPS.items() for verdict in verdicts}


def verdict_of(case: Case, run: Run) -> str:
    """The run's verdict, unless there is none, or it is a pass that proves less than it says."""
    result = run.results.get(case.id)
    if result is None:
        return "absent"
    if result.failure == "rejected":
        return "rejected"
    if result.verdict not in PASSES:
        return result.verdict
    # A sweep has no log of its own to compare: the runner held it to the models.
    if not (result.sweep if case.plan else result.expected in case.logs):
        return "outdated"
    if result.emulated:
        return "emulated"
    if result.verdict == "pass" and result.thin:
        return "inconclusive"
    return "departs" if result.verdict == "pass" and result.departs else result.verdict


def note_on(case: Case, run: Run, verdict: str) -> str:
    """The verdict's reason, in a line."""
    if verdict == "absent" and not case.machine and not run.twins:
        return "It tests a compiler, and this run was of C."
    if verdict == "absent":
        stopped = case.id in run.not_run
        return "The run ended before this case." if stopped else "The run did not have this case."
    result = run.results[case.id]
    named = [each for each in result.exceptions if each.name in result.message]
    told = [result.message or result.reason, *(f"`{each.name}` is {each.text}." for each in named)]
    return {
        "outdated": "It passed an older form of this case, with another log.",
        "emulated": "It passed with a capability that it only emulates.",
        "inconclusive": f"Nothing went wrong, but {result.reason or 'it was hardly tried'}.",
        "departs": f"It differs only in what is observed: {', '.join(result.departs)}.",
    }.get(verdict, " ".join(told))
