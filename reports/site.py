"""Renders every page, in memory."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from reports import exports
from reports.badges import badge, look_of
from reports.coverage import SCOPES, Coverage
from reports.listings import Listings, source_url
from reports.models import Models
from reports.mutants import KILLS, Mutation
from reports.prose import Prose, case_url, message, requirement_url
from reports.reach import Reach
from reports.results import FAILURES, Event, Run
from reports.rulings import STATUSES, counted
from reports.runner import triage
from reports.search import search_index
from reports.standing import (
    Standing,
    by_ruling,
    by_verdict,
    cases_of,
    changes,
    gaps_of,
    keys_of,
    slug,
)
from reports.suite import LEVELS, Suite
from reports.summary import summary_markdown
from reports.sweeps import by_rule, replay_command, rules_broken
from reports.verdicts import GROUP_OF, GROUPS

PACKAGE = Path(__file__).parent


def threads_of(*logs: list[Event]) -> list[str]:
    return list(dict.fromkeys(event.thread for log in logs for event in log))


def pages(
    suite: Suite, standings: list[Standing], prose: Prose, listings: Listings
) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """The path, the template and the values of each page of which there are many."""
    for standing in standings:
        yield standing.url, "run.html", {"standing": standing}
    yield "spec/index.html", "contents.html", {}
    for topic in prose.texts:
        yield f"spec/{topic}.html", "topic.html", {"topic": topic}
    for case in suite.cases.values():
        yield case_url(case.id), "sweep.html" if case.plan else "case.html", {"case": case}
    for file in listings.lines:
        yield f"source/{file}.html", "source.html", {"file": file}


def render(
    suite: Suite,
    runs: list[Run],
    coverage: Coverage | None,
    mutants: Mutation | None,
    reach: Reach | None,
) -> dict[str, bytes]:
    prose, listings, models = Prose(suite), Listings(suite), Models(suite)
    standings = [
        Standing(key, run, triage(suite.home, run), suite)
        for key, run in zip(keys_of(runs), runs, strict=True)
    ]
    environment = Environment(
        loader=FileSystemLoader(PACKAGE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    for helper in (
        *(badge, by_ruling, by_verdict, case_url, counted, gaps_of, look_of, message),
        *(requirement_url, slug, source_url, threads_of),
        *(by_rule, cases_of, replay_command, rules_broken),
    ):
        environment.globals[helper.__name__] = helper
    environment.globals |= {
        "suite": suite,
        "standings": standings,
        "topics": suite.by_topic(),
        "gaps_first": exports.gaps_first(suite, standings),
        "prose": prose,
        "listings": listings,
        "models": models,
        "changes": changes(standings),
        "coverage": coverage,
        "mutants": mutants,
        "reach": reach,
        "FAILURES": FAILURES,
        "GROUPS": GROUPS,
        "GROUP_OF": GROUP_OF,
        "KILLS": KILLS,
        "LEVELS": LEVELS,
        "SCOPES": SCOPES,
        "STATUSES": STATUSES,
    }

    single = ["index", "traceability", "matrix", "search"]
    single += filter(environment.globals.get, ("changes", "mutants"))
    single += ["coverage"] if coverage or reach else []
    wanted: list[tuple[str, str, dict[str, Any]]] = [(f"{n}.html", f"{n}.html", {}) for n in single]
    texts = {
        path: environment.get_template(template).render(values, root="../" * path.count("/"))
        for path, template, values in [*wanted, *pages(suite, standings, prose, listings)]
    }
    texts["search-index.js"] = search_index(suite, prose, listings, models)
    texts["traceability.json"] = exports.traceability_json(suite, standings)
    texts["traceability.csv"] = exports.traceability_csv(suite, standings)
    texts["summary.md"] = summary_markdown(suite, standings)
    files = {path: text.encode(errors="backslashreplace") for path, text in texts.items()}
    files |= {path.name: path.read_bytes() for path in (PACKAGE / "static").iterdir()}
    return files | (coverage.pages_linked_to(listings.lines) if coverage else {})
