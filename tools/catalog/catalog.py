"""The whole suite, read into one structure."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tools.catalog.capabilities import SINCE
from tools.catalog.compiler_rows import read_compiler_rows
from tools.catalog.corpus import Case, Twin, read_case, read_twins
from tools.catalog.spec import Place, Requirement, read_citations, read_requirements


@dataclass
class Catalog:
    version: str
    capabilities: list[str]
    requirements: list[Requirement]
    cases: list[Case]
    twins: list[Twin]
    citations: list[tuple[str, Place]]

    def as_json(self) -> dict[str, Any]:
        return {
            "format": 1,
            "version": self.version,
            "capabilities": self.capabilities,
            "since": SINCE,
            "requirements": [asdict(each) for each in self.requirements],
            "cases": [asdict(each) for each in self.cases],
        }


def first_releases(root: Path) -> dict[str, str]:
    """The release that first had each released case."""
    lists = root.glob("harness/tests/release/*/cases.txt")
    newest_first = sorted(lists, key=lambda path: [-int(n) for n in path.parent.name.split(".")])
    return {case: path.parent.name for path in newest_first for case in path.read_text().split()}


def needs_in_1_0(root: Path) -> dict[str, list[str]]:
    """Then a case needed all that its file did, so a program of 1.0 lacks twins it could run."""
    paths = root.glob("harness/tests/release/1.0/needs.txt")
    rows = (line.split() for path in paths for line in path.read_text().splitlines())
    return {case: needs for case, *needs in rows}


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
    since = first_releases(root)
    cases = [
        read_case(root, row, by_id, twins_by_id, since.get(row["id"], release))
        for row in [*tables["rows"], *read_compiler_rows(root)]
    ]
    earlier = needs_in_1_0(root)
    for case in cases:
        case.needs_in_1_0 = earlier.get(case.id, case.needs)
    cases.sort(key=lambda case: (case.row.file, case.row.line))
    return Catalog(version, tables["capabilities"], requirements, cases, twins, citations)
