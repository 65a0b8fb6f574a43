"""Reads the self-tests of the twins' support code. Their rows are like those of compiler cases."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tools.catalog.compiler_rows import comments, expected_events
from tools.catalog.logs import parse_patterns
from tools.catalog.spec import CatalogError
from tools.export.source import read

# The cases whose support a self-test may stand for, by whether they have a C machine.
SERVES = ("all", "with-machine", "without-machine")


def on_its_thread(event: str) -> str:
    """An event is the main thread's unless it starts as in `thread1: `."""
    thread, _, rest = event.partition(" ")
    return f"{thread[:-1]} {rest}" if thread.endswith(":") else f"main {event}"


def read_self_tests(root: Path) -> Iterator[dict[str, Any]]:
    """Each in the form of a case of catalog.json."""
    for path in sorted(root.glob("harness/kotlin/self-tests/*.kt")):
        for place, fields in comments(root, path):
            if fields.get("tests") not in SERVES:
                raise CatalogError(f"{place}: `// tests:` must be one of {', '.join(SERVES)}")
            log = "\n".join(map(on_its_thread, expected_events(fields, place)))
            yield {
                "id": fields["case"],
                "serves": fields["tests"],
                "spec": [],
                "level": "contract",
                "needs": read(path).needs,
                "logs": [[asdict(event) for event in parse_patterns(log, place)[0].exact]],
                "race": False,
                "machine": None,
                "twin": asdict(place),
            }
