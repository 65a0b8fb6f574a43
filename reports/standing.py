"""What a run says of each case and each requirement."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from reports.results import FAILURES, PASSES, Run
from reports.suite import Case, Requirement, Suite

STATUSES = ("met", "broken", "partly tested", "not tested")
JUDGED = (*PASSES, *FAILURES, "few rounds")


def verdict_of(case: Case, run: Run) -> str:
    """The run's verdict, unless there is none, or it is a pass that proves nothing of this case."""
    result = run.results.get(case.id)
    if result is None:
        return "absent"
    if result.verdict in PASSES and result.actual not in case.logs:
        return "outdated"
    if result.verdict in PASSES and result.emulated:
        return "emulated"
    if result.verdict in PASSES and result.thin:
        return "few rounds"
    return result.verdict


def status_of(requirement: Requirement, run: Run, verdicts: dict[str, str]) -> str:
    if requirement.subject == "compiler" and not run.twins:
        return "not tested"
    # An observed case may fail on a detail, and then says nothing against a contract that it names.
    cases = [case for case in requirement.cases if case.level == requirement.level]
    found = [verdicts[case.id] for case in cases or requirement.cases]
    passes = sum(verdict in PASSES for verdict in found)
    ran = [run.results[case.id] for case in requirement.cases if case.id in run.results]
    broke_off = any(each.failure in ("crash", "timeout") for each in ran)  # No level allows that.
    if broke_off or any(verdict in FAILURES for verdict in found):
        return "broken"
    if 0 < passes == len(found):
        return "met"
    return "partly tested" if passes or "few rounds" in found else "not tested"


class Standing:
    """One column of the site."""

    def __init__(self, number: int, run: Run, suite: Suite) -> None:
        self.number = number
        self.run = run
        self.verdicts = {case.id: verdict_of(case, run) for case in suite.cases.values()}
        self.statuses = {
            each.id: status_of(each, run, self.verdicts) for each in suite.requirements.values()
        }
        self.failing = self._cases(*FAILURES)
        self.passing = self._cases(*PASSES, "few rounds")
        self.lacking = self._cases("absent", "outdated")
        self.foreign = [name for name in run.results if name not in suite.cases]

    def _cases(self, *verdicts: str) -> list[str]:
        return [name for name, verdict in self.verdicts.items() if verdict in verdicts]

    def count(self, requirements: Iterable[Requirement]) -> Counter[str]:
        return Counter(self.statuses[each.id] for each in requirements)


@dataclass(frozen=True)
class Change:
    before: Standing
    after: Standing
    broke: list[str]
    mended: list[str]
    lost: list[str]  # passed before, and no longer judged


def changes(standings: list[Standing]) -> list[Change]:
    """Compares each run with the one before it of the same implementation."""
    by_name: dict[str, list[Standing]] = {}
    for each in standings:
        by_name.setdefault(each.run.name, []).append(each)
    return [
        Change(
            before,
            after,
            broke=[name for name in after.failing if before.verdicts[name] not in FAILURES],
            mended=[name for name in after.passing if before.verdicts[name] in FAILURES],
            lost=[name for name in before.passing if after.verdicts[name] not in JUDGED],
        )
        for runs in by_name.values()
        for before, after in pairwise(runs)
    ]


def gaps_of(requirement: Requirement, standings: list[Standing]) -> list[str]:
    """Why the requirement needs a look, the gravest first."""
    statuses = [each.statuses[requirement.id] for each in standings]
    gaps = {
        "no case": not requirement.cases,
        "not cited in the reference": requirement.subject == "runtime"
        and not requirement.citations,
        "broken": "broken" in statuses,
        "met by none": "met" not in statuses and "broken" not in statuses,
    }
    return [gap for gap, holds in gaps.items() if holds]
