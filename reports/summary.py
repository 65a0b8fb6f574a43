"""The summary in Markdown, for a CI job's page."""

import re

from reports.rulings import STATUSES, counted
from reports.standing import Standing
from reports.suite import Suite

LIST_LIMIT = 10


def as_markdown(text: str) -> str:
    """One line in which no character is markup, but for the backticks around code."""
    parts = re.split(r"(`[^`|]+`)", " ".join(text.split())[:200])
    return "".join(
        part if index % 2 else re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", part)
        for index, part in enumerate(parts)
    )


def bullets(items: list[str]) -> list[str]:
    more = [f"and {len(items) - LIST_LIMIT} more"] if items[LIST_LIMIT:] else []
    return ["", *(f"- {item}" for item in items[:LIST_LIMIT] + more)] if items else []


def details(standing: Standing) -> list[str]:
    run = standing.run
    causes = [
        f"{counted(len(each.cases), 'case')}: {as_markdown(each.summary)}"
        f" (such as {as_markdown(f'`{each.example}`')}{'' if fails else '; does not fail the run'})"
        for each in standing.triage.causes
        for fails in [not standing.excused.issuperset(each.cases)]
    ]
    others = [
        f"{as_markdown(f'`{name}`')} ({result.verdict}): {as_markdown(result.message)}"
        for name in standing.forbidden()
        for result in [run.results[name]]
    ]
    lines = bullets(list(map(as_markdown, standing.objections() + standing.reservations())))
    rejected = [
        f"{counted(len(each.cases), 'case')}: {as_markdown(each.name)}"
        for each in standing.triage.rejected
    ]
    parts = {"Causes:": causes, "Rejected:": rejected, "Other cases that fail the run:": others}
    for heading, items in parts.items():
        lines += ["", heading, *bullets(items)] if items else []
    return lines


def summary_markdown(suite: Suite, standings: list[Standing]) -> str:
    table = [
        f"| Implementation | Run | Requirements {' | '.join(STATUSES)} | Cases passing | failing |",
        "|---|---|" + "--:|" * (len(STATUSES) + 2),
    ]
    sections = []
    for each in standings:
        name = as_markdown(f"{each.run.name} {each.run.version}")
        counts = each.count(suite.requirements.values())
        figures = [counts[status] for status in STATUSES]
        figures += [len(each.groups[group]) for group in ("passing", "failing")]
        sign = "❌" if each.run.exit_status else "✅"
        table.append(f"| {name} | {sign} {each.run.ending} | {' | '.join(map(str, figures))} |")
        if lines := details(each):
            sections += ["", f"### {name}", *lines]
    sizes = f"{len(suite.requirements)} requirements, {len(suite.cases)} cases."
    return "\n".join([f"## kcts {suite.version}", "", sizes, "", *table, *sections, ""])
