"""One column of the site: a run, with all that the site concludes from it."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from reports.results import FAILURES, Run
from reports.rulings import STATUSES, Ruling, counted, rule_on
from reports.runner import Triage
from reports.suite import Case, Requirement, Suite
from reports.sweeps import rules_broken, verdict_on
from reports.verdicts import GROUP_OF, GROUPS, note_on, verdict_of


def slug(text: str) -> str:
    """A name for a file or a URL. Texts that differ get different ones."""
    plain = re.sub(r"[^a-z0-9.-]+", "-", text.lower()).strip(".-")[:60]
    digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:6]
    return plain if plain and plain == text else f"{plain or 'run'}-{digest}"


def keys_of(runs: list[Run]) -> list[str]:
    """An implementation's latest run goes by its name, and earlier ones by their versions too."""
    keys: list[str] = []
    for run in reversed(runs):
        name, version = slug(run.name), slug(run.version)
        choices = [
            name,
            f"{name}_{version}",
            *(f"{name}_{version}_{n + 2}" for n in range(len(runs))),
        ]
        keys.append(next(key for key in choices if key not in keys))
    return keys[::-1]


def shortened(text: str) -> str:
    return text if len(text) <= 40 else f"{text[:39]}…"


class Standing:
    def __init__(self, key: str, run: Run, triage: Triage, suite: Suite) -> None:
        self.key = key
        # The key of an earlier run has a `_`, and its name alone would not tell it from the latest.
        self.label = shortened(f"{run.name} {run.version}" if "_" in key else run.name)
        self.url = f"runs/{key}.html"
        self.run = run
        self.triage = triage
        self.cause_of = {name: cause for cause in triage.causes for name in cause.cases}
        self.verdicts = {case.id: verdict_of(case, run) for case in suite.cases.values()}
        self.notes = {
            case.id: note_on(case, run, self.verdicts[case.id]) for case in suite.cases.values()
        }
        self.groups = {group: self.having(*verdicts) for group, verdicts in GROUPS.items()}
        self.foreign = [name for name in run.results if name not in suite.cases]
        # They went wrong without failing the run: as known failures, or as only observed.
        self.excused = {
            name
            for name, result in run.results.items()
            if result.went_wrong and not result.fails_the_run
        }
        # The rules that each failing sweep breaks. One may be a rule that it does not list.
        self.broken_by = {
            case: rules_broken(run.results[case.id])
            for case in suite.sweeps
            if self.verdicts[case.id] in FAILURES
        }
        departing = Counter(rule for result in run.results.values() for rule in result.departs)
        self.rulings = {
            each.id: rule_on(each, run, self.verdicts_on(each), triage, departing[each.id])
            for each in suite.requirements.values()
        }

    def verdict_on(self, requirement: Requirement, case: Case) -> str:
        return verdict_on(requirement.id, case, self.run, self.verdicts[case.id])

    def verdicts_on(self, requirement: Requirement) -> dict[Case, str]:
        return {case: self.verdict_on(requirement, case) for case in cases_of(requirement, [self])}

    def having(self, *verdicts: str) -> list[str]:
        return [name for name, verdict in self.verdicts.items() if verdict in verdicts]

    def count(self, requirements: Iterable[Requirement]) -> Counter[str]:
        return Counter(self.rulings[each.id].status for each in requirements)

    def forbidden(self) -> list[str]:
        """The cases that fail the run although nothing went wrong in them."""
        results = self.run.results.items()
        return [name for name, each in results if each.fails_the_run and not each.failure]

    def objections(self) -> list[str]:
        """Why the run did not exit with 0."""
        run = self.run
        failed = Counter(each.verdict for each in run.results.values() if each.fails_the_run)
        kinds = {
            "failed": sum(failed[verdict] for verdict in FAILURES),
            "did not compile": failed["rejected"],
            "could not run, which --require forbids": failed["unsupported"],
            "passed, against the known-failures file": failed["unexpected-pass"],
        }
        found = [f"{counted(count, 'case')} {how}." for how, count in kinds.items() if count]
        if not run.complete:
            found.append(
                f"It is incomplete ({run.stopped or 'cut short'}):"
                f" {counted(len(run.not_run), 'case')} did not run."
            )
        elif run.exit_status and not found and not run.problems:
            found.append("No case passed, or failed as listed.")
        return found + run.problems

    def reservations(self) -> list[str]:
        """What the run did not judge, although that does not fail it."""
        counts = {
            "not selected": self.run.left_out,
            "inconclusive": len(self.having("inconclusive")),
        }
        return [f"{counted(count, 'case')} {how}." for how, count in counts.items() if count]


def cases_of(requirement: Requirement, standings: list[Standing]) -> list[Case]:
    """Its cases, and any other sweep that breaks it in one of the runs."""
    accusers = [
        case
        for each in standings
        for case, rules in each.broken_by.items()
        if requirement.id in rules
    ]
    return list(dict.fromkeys(requirement.cases + accusers))


def by_ruling(requirement: Requirement, standings: list[Standing]) -> dict[Ruling, list[Standing]]:
    """The runs that say the same of a requirement, together. Causes belong to one run."""
    groups: dict[Ruling, list[Standing]] = {}
    for each in standings:
        groups.setdefault(each.rulings[requirement.id], []).append(each)
    return dict(sorted(groups.items(), key=lambda group: STATUSES.index(group[0].status)))


def by_verdict(
    case_id: str, standings: list[Standing]
) -> dict[tuple[str, bool, str], list[Standing]]:
    """The runs that give a case one verdict, excused or not, with one note."""
    groups: dict[tuple[str, bool, str], list[Standing]] = {}
    for each in standings:
        key = each.verdicts[case_id], case_id in each.excused, each.notes[case_id]
        groups.setdefault(key, []).append(each)
    order = list(GROUP_OF)
    return dict(sorted(groups.items(), key=lambda group: order.index(group[0][0])))


@dataclass(frozen=True)
class Change:
    before: Standing
    after: Standing
    broke: list[str]
    mended: list[str]
    lost: list[str]  # passed before, and no longer judged


def change(before: Standing, after: Standing) -> Change:
    def moved(old: Iterable[str], new: Iterable[str]) -> list[str]:
        return [
            name
            for name, verdict in after.verdicts.items()
            if GROUP_OF[verdict] in new and GROUP_OF[before.verdicts[name]] in old
        ]

    return Change(
        before,
        after,
        broke=moved(GROUPS.keys() - {"failing"}, ["failing"]),
        mended=moved(["failing"], ["passing"]),
        lost=moved(["passing"], ["rejected", "unsupported", "unjudged"]),
    )


def changes(standings: list[Standing]) -> list[Change]:
    """Compares each run with the one before it of the same implementation."""
    by_name: dict[str, list[Standing]] = {}
    for each in standings:
        by_name.setdefault(each.run.name, []).append(each)
    return [change(*pair) for runs in by_name.values() for pair in pairwise(runs)]


def gaps_of(requirement: Requirement, standings: list[Standing]) -> list[str]:
    """Why the requirement needs a look, the gravest first."""
    statuses = [each.rulings[requirement.id].status for each in standings]
    gaps = {
        "no case": not requirement.cases,
        "not cited in the reference": requirement.subject == "runtime"
        and not requirement.citations,
        "broken": "broken" in statuses,
        "met by none": "met" not in statuses and "broken" not in statuses,
    }
    return [gap for gap, holds in gaps.items() if holds]
