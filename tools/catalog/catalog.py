"""The whole suite, read into one structure."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tools.catalog.capabilities import SINCE
from tools.catalog.compiler_rows import read_compiler_rows
from tools.catalog.corpus import Case, Twin, read_case, read_support_needs, read_twins
from tools.catalog.spec import Place, Requirement, read_citations, read_requirements

RELEASED = "cases/released.txt"


@dataclass
class Catalog:
    version: str
    capabilities: list[str]
    requirements: list[Requirement]
    cases: list[Case]
    twins: list[Twin]
    citations: list[tuple[str, Place]]
    released: dict[str, str]
    support_needs: dict[str, list[str]]

    def as_json(self) -> dict[str, Any]:
        return {
            "format": 1,
            "version": self.version,
            "capabilities": self.capabilities,
            "since": SINCE,
            "requirements": [asdict(each) for each in self.requirements],
            "cases": [asdict(each) for each in self.cases],
        }


def read_released(root: Path) -> dict[str, str]:
    """The release that brought each released case."""
    lines = (root / RELEASED).read_text().splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return {prefix + name: release for release, prefix, *names in rows for name in names}


def read_catalog(root: Path, tables: dict[str, Any]) -> Catalog:
    version = (root / "VERSION").read_text().strip()
    release = version.rpartition(".")[0]
    requirements = read_requirements(root)
    citations = read_citations(root)
    by_id = {each.id: each for each in requirements}
    for cited, place in citations:
        if cited in by_id:
            by_id[cited].citations.append(place)

    twins = read_twins(root)
    twins_by_id = {twin.id: twin for twin in twins}
    released = read_released(root)
    cases = [
        read_case(root, row, by_id, twins_by_id, released.get(row["id"], release))
        for row in [*tables["rows"], *read_compiler_rows(root)]
    ]
    cases.sort(key=lambda case: (case.row.file, case.row.line))
    capabilities, support = tables["capabilities"], read_support_needs(root)
    return Catalog(version, capabilities, requirements, cases, twins, citations, released, support)
