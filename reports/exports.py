"""The traceability table as JSON and CSV, and the summary in Markdown."""

import csv
import io
import json
import re

from reports.standing import STATUSES, Standing, gaps_of
from reports.suite import Requirement, Suite

SUMMARY_FAILURES = 20


def gaps_first(suite: Suite, standings: list[Standing]) -> list[Requirement]:
    return sorted(suite.requirements.values(), key=lambda each: not gaps_of(each, standings))


def traceability_json(suite: Suite, standings: list[Standing]) -> str:
    """`statuses` and `verdicts` are in the order of `implementations`."""
    requirements = [
        {
            **{
                key: getattr(each, key)
                for key in ("id", "title", "topic", "level", "subject", "source")
            },
            "gaps": gaps_of(each, standings),
            "statuses": [standing.statuses[each.id] for standing in standings],
            "cases": [
                {"id": case.id, "verdicts": [standing.verdicts[case.id] for standing in standings]}
                for case in each.cases
            ],
            "citations": [place._asdict() for place in each.citations],
        }
        for each in gaps_first(suite, standings)
    ]
    implementations = [{"name": each.run.name, "version": each.run.version} for each in standings]
    document = {
        "format": 1,
        "kcts": suite.version,
        "implementations": implementations,
        "requirements": requirements,
    }
    return json.dumps(document, indent=1) + "\n"


def as_cell(text: str) -> str:
    """A spreadsheet takes a cell that starts with one of these for a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def traceability_csv(suite: Suite, standings: list[Standing]) -> str:
    rows = [
        [
            "id",
            "title",
            "topic",
            "level",
            "subject",
            "source",
            "gaps",
            "cases",
            "citations",
            *(f"{each.run.name} {each.run.version}" for each in standings),
        ]
    ]
    rows += [
        [
            *(each.id, each.title, each.topic, each.level, each.subject, each.source),
            "; ".join(gaps_of(each, standings)),
            " ".join(case.id for case in each.cases),
            " ".join(f"{place.file}:{place.line}" for place in each.citations),
            *(standing.statuses[each.id] for standing in standings),
        ]
        for each in gaps_first(suite, standings)
    ]
    output = io.StringIO()
    csv.writer(output).writerows([as_cell(cell) for cell in row] for row in rows)
    return output.getvalue()


def as_markdown(text: str) -> str:
    """One line in which no character is markup."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(text.split())[:200])


def summary_markdown(suite: Suite, standings: list[Standing]) -> str:
    lines = [
        f"## kcts {suite.version}",
        "",
        f"{len(suite.requirements)} requirements, {len(suite.cases)} cases.",
        "",
        f"| Implementation | Requirements {' | '.join(STATUSES)} | Cases passing | failing |",
        "|---|--:|--:|--:|--:|--:|--:|",
    ]
    details = []
    for each in standings:
        name = as_markdown(f"{each.run.name} {each.run.version}")
        counts = each.count(suite.requirements.values())
        figures = [*(counts[status] for status in STATUSES), len(each.passing), len(each.failing)]
        heading = name if each.run.complete else f"{name} (incomplete)"
        lines.append(f"| {heading} | {' | '.join(map(str, figures))} |")
        items = [as_markdown(problem) for problem in each.run.problems]
        for case in each.failing:
            result = each.run.results[case]
            items.append(f"`{case}` ({result.verdict}): {as_markdown(result.message)}")
        if len(items) > SUMMARY_FAILURES:
            items[SUMMARY_FAILURES:] = [f"and {len(items) - SUMMARY_FAILURES} more"]
        if items:
            details += ["", f"### Failing on {name}", "", *(f"- {item}" for item in items)]
    return "\n".join([*lines, *details, ""])
