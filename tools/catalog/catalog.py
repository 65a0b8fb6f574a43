"""The whole suite, read into one structure."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tools.catalog.corpus import Case, Twin, read_case, read_twins
from tools.catalog.spec import Place, Requirement, read_citations, read_requirements


@dataclass
class Catalog:
    capabilities: list[str]
    requirements: list[Requirement]
    cases: list[Case]
    twins: list[Twin]
    citations: list[tuple[str, Place]]

    def as_json(self, version: str) -> dict[str, Any]:
        return {
            "format": 1,
            "version": version,
            "capabilities": self.capabilities,
            "requirements": [asdict(each) for each in self.requirements],
            "cases": [asdict(each) for each in self.cases],
        }


def read_catalog(root: Path, tables: dict[str, Any]) -> Catalog:
    requirements = read_requirements(root)
    citations = read_citations(root)
    by_id = {each.id: each for each in requirements}
    for cited, place in citations:
        if cited in by_id:
            by_id[cited].citations.append(place)

    twins = read_twins(root)
    twins_by_id = {twin.id: twin for twin in twins}
    levels = {each.id: each.level for each in requirements}
    cases = [read_case(root, row, levels, twins_by_id) for row in tables["rows"]]
    cases.sort(key=lambda case: (case.machine.file, case.machine.line))
    return Catalog(tables["capabilities"], requirements, cases, twins, citations)
