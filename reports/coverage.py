"""A folder of coverage, as `make coverage` leaves it: summary.json, and lcov's HTML."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from reports.fields import Fields, read_json

SCOPES = {"corpus": "The corpus alone", "all": "All tests"}


class Ratio(NamedTuple):
    hit: int
    total: int

    @property
    def percent(self) -> float:
        return 100 * self.hit / max(self.total, 1)


@dataclass(frozen=True)
class Coverage:
    # By scope: lines and branches without the guarded ones, then lines and branches with them.
    figures: dict[str, list[Ratio]]
    pages: dict[str, bytes]

    def page_of(self, scope: str, file: str) -> str | None:
        """lcov's page for a source file, if it has one."""
        page = f"coverage/{scope}/{file}.gcov.html"
        return page if page in self.pages else None

    def pages_linked_to(self, files: Collection[str]) -> dict[str, bytes]:
        """lcov's pages, with a way back to the site: to the file's source, if it is among these."""
        sources = {self.page_of(scope, file): file for scope in SCOPES for file in files}
        linked = dict(self.pages)
        for page in filter(lambda page: page.endswith(".html"), self.pages):
            root = "../" * page.count("/")
            links = f'<a href="{root}coverage.html">kcts: coverage</a>'
            if file := sources.get(page):
                links += (
                    f' | <a href="{root}source/{file}.html">The source, with its requirements</a>'
                )
            linked[page] = linked[page].replace(b"<body>", f"<body><p>{links}</p>".encode(), 1)
        return linked


def read_coverage(folder: Path) -> Coverage:
    path = folder / "summary.json"
    summary = Fields(read_json(path), str(path))
    figures = {
        scope: [
            Ratio(ratio.get("hit", int), ratio.get("total", int))
            for key in ("lines", "branches", "all_lines", "all_branches")
            for ratio in [summary.member(scope).member(key)]
        ]
        for scope in SCOPES
    }
    pages = {
        f"coverage/{page.relative_to(folder)}": page.read_bytes()
        for scope in SCOPES
        for page in (folder / scope).rglob("*")
        if page.is_file()
    }
    return Coverage(figures, pages)
