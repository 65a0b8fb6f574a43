"""The traceability table as JSON and CSV."""

import csv
import io
import json

from reports.standing import Standing, cases_of, gaps_of
from reports.suite import Requirement, Suite


def gaps_first(suite: Suite, standings: list[Standing]) -> list[Requirement]:
    return sorted(suite.requirements.values(), key=lambda each: not gaps_of(each, standings))


def traceability_json(suite: Suite, standings: list[Standing]) -> str:
    """`statuses`, `reasons` and `verdicts` are in the order of `implementations`."""
    requirements = [
        {
            **{
                key: getattr(each, key)
                for key in ("id", "title", "topic", "level", "subject", "source")
            },
            "links": [link._asdict() for link in each.links],
            "gaps": gaps_of(each, standings),
            "statuses": [standing.rulings[each.id].status for standing in standings],
            "reasons": [standing.rulings[each.id].reason for standing in standings],
            "cases": [
                {"id": case.id, "verdicts": [run.verdict_on(each, case) for run in standings]}
                for case in cases_of(each, standings)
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
            " ".join(case.id for case in cases_of(each, standings)),
            " ".join(f"{place.file}:{place.line}" for place in each.citations),
            *(standing.rulings[each.id].status for standing in standings),
        ]
        for each in gaps_first(suite, standings)
    ]
    output = io.StringIO()
    csv.writer(output).writerows([as_cell(cell) for cell in row] for row in rows)
    return output.getvalue()
