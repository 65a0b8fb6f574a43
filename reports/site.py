"""Renders every page, in memory."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from reports import exports
from reports.coverage import SCOPES, Coverage
from reports.listings import Listings
from reports.mutants import KILLS, Mutation
from reports.prose import Prose, case_url, requirement_url
from reports.results import FAILURES, PASSES, Event, Run
from reports.standing import STATUSES, Standing, changes, gaps_of
from reports.suite import LEVELS, Requirement, Suite

PACKAGE = Path(__file__).parent

# The spec reads from the small parts to the large. Other topics follow these.
READING_ORDER = (
    "result frame machine start safe context intercept probe sequence"
    " cancellable dispatch delay job builder timeout race lifetime"
)


def threads_of(*logs: list[Event]) -> list[str]:
    return list(dict.fromkeys(event.thread for log in logs for event in log))


def first_difference(expected: list[Event], actual: list[Event]) -> int:
    """Its index, or -1 if the logs are equal."""
    pairs = enumerate(zip(expected, actual, strict=False))
    return (
        -1
        if expected == actual
        else next((index for index, (a, b) in pairs if a != b), min(len(expected), len(actual)))
    )


def by_topic(suite: Suite) -> dict[str, list[Requirement]]:
    topics: dict[str, list[Requirement]] = {topic: [] for topic in READING_ORDER.split()}
    for each in suite.requirements.values():
        topics.setdefault(each.topic, []).append(each)
    return {topic: requirements for topic, requirements in topics.items() if requirements}


def pages(
    suite: Suite, prose: Prose, listings: Listings, shared: dict[str, Any]
) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Each page's path, template and values."""
    for name in ("index", "traceability", "matrix", "changes", "coverage", "mutants"):
        if shared.get(name, True):
            yield f"{name}.html", f"{name}.html", {}
    yield "spec/index.html", "contents.html", {}
    for topic in prose.texts:
        yield f"spec/{topic}.html", "topic.html", {"topic": topic}
    for case in suite.cases.values():
        yield case_url(case.id), "case.html", {"case": case}
    for file in listings.lines:
        yield f"source/{file}.html", "source.html", {"file": file}


def render(
    suite: Suite, runs: list[Run], coverage: Coverage | None, mutants: Mutation | None
) -> dict[str, bytes]:
    standings = [Standing(number, run, suite) for number, run in enumerate(runs, 1)]
    prose = Prose(suite)
    listings = Listings(suite)
    shared: dict[str, Any] = {
        "suite": suite,
        "standings": standings,
        "topics": by_topic(suite),
        "prose": prose,
        "listings": listings,
        "changes": changes(standings),
        "coverage": coverage,
        "mutants": mutants,
        **{
            "FAILURES": FAILURES,
            "PASSES": PASSES,
            "LEVELS": LEVELS,
            "STATUSES": STATUSES,
            "SCOPES": SCOPES,
            "KILLS": KILLS,
        },
        **{
            each.__name__: each
            for each in (case_url, requirement_url, gaps_of, threads_of, first_difference)
        },
    }
    environment = Environment(
        loader=FileSystemLoader(PACKAGE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(shared)

    texts = {
        path: environment.get_template(template).render(values, root="../" * path.count("/"))
        for path, template, values in pages(suite, prose, listings, shared)
    }
    texts["traceability.json"] = exports.traceability_json(suite, standings)
    texts["traceability.csv"] = exports.traceability_csv(suite, standings)
    texts["summary.md"] = exports.summary_markdown(suite, standings)
    files = {path: text.encode(errors="backslashreplace") for path, text in texts.items()}
    files |= {path.name: path.read_bytes() for path in (PACKAGE / "static").iterdir()}
    return files | (coverage.pages if coverage else {})
