"""What must hold between the spec, the corpus, the twins and the reference."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from tools.catalog.catalog import RELEASED, Catalog
from tools.catalog.code import Twins
from tools.catalog.corpus import Case, Twin
from tools.catalog.features import FEATURES, features_in
from tools.export.scan import code_only

CASE_ID = re.compile(r"[a-z0-9-]+(/[a-z0-9-]+)+")


def problems(catalog: Catalog) -> Iterator[str]:
    for what, ids in (
        ("requirement", [each.id for each in catalog.requirements]),
        ("case", [each.id for each in catalog.cases]),
        ("twin", [each.id for each in catalog.twins]),
    ):
        yield from (f"duplicate {what} {name}" for name, count in Counter(ids).items() if count > 1)

    known = {each.id for each in catalog.requirements}
    tested = {name for case in catalog.cases for name in (*case.spec, *case.observed)}
    observed = {each.id for each in catalog.requirements if each.level == "observed"}
    for each in catalog.requirements:
        if each.id not in tested:
            yield f"{each.file}:{each.line}: {each.id} has no case"
        if each.level != "lifetime" and not each.links:
            yield f"{each.file}:{each.line}: {each.id} has no link to its source"
        if each.subject == "runtime" and not each.citations:
            yield f"{each.file}:{each.line}: {each.id} is not cited in ref/"
    for cited, place in catalog.citations:
        if cited not in known:
            yield f"{place}: unknown requirement {cited}"

    case_ids = {case.id for case in catalog.cases}
    yield from (
        f"{RELEASED}: {name} came with {release}, and must stay"
        for name, release in catalog.released.items()
        if name not in case_ids
    )
    yield from (
        f"{twin.place}: the twin {twin.id} has no case"
        for twin in catalog.twins
        if twin.id not in case_ids
    )
    twins = {twin.id: twin for twin in catalog.twins}
    for case in catalog.cases:
        for problem in (
            *row_problems(case, known, catalog.capabilities),
            *mark_problems(case, observed),
            *twin_problems(case, twins.get(case.id)),
        ):
            yield f"{case.row}: {case.id} {problem}"
    yield from header_problems(catalog, twins)


def row_problems(case: Case, requirements: set[str], capabilities: list[str]) -> Iterator[str]:
    topic = Path(case.row.file).parent.name
    if not CASE_ID.fullmatch(case.id) or not case.id.startswith(f"{topic}/"):
        yield f"must start with {topic}/ and hold only lower-case words"
    if bool(case.plan) != (topic == "sweep"):
        yield "must be in cases/sweep if, and only if, it is a sweep"
    if not case.spec:
        yield "names no requirement"
    yield from (
        f"names unknown requirement {name}" for name in case.spec if name not in requirements
    )
    yield from (
        f"needs unknown capability {name}" for name in case.needs if name not in capabilities
    )
    if not case.machine and case.subject != "compiler":
        yield "needs a C machine, since it tests the runtime"
    if not all(case.logs) and not case.plan:
        yield "expects an empty log, which silence would pass"
    if len(case.logs) > 1 and not case.race:
        yield "allows several logs and is no race"


def twin_problems(case: Case, twin: Twin | None) -> Iterator[str]:
    if (case.level == "lifetime") != ("destructors" in case.needs):
        yield "must need destructors if, and only if, its level is lifetime"
    if twin is None and case.level != "lifetime":
        yield "has no twin"


def mark_problems(case: Case, observed: set[str]) -> Iterator[str]:
    for name in case.observed:
        if name not in observed:
            yield f"has a mark for {name}, which is no observed requirement"
    if case.observed and case.level == "observed":
        yield "is observed as a whole, so its marks mean nothing"
    for pattern in case.patterns:
        marks = [{mark.freedom for mark in line.marks} for line in pattern.events]
        if all(each & {"optional", "extra"} for each in marks):
            yield "allows an empty log, which silence would pass"


def feature_problems(root: Path, cases: list[Case]) -> Iterator[str]:
    """A case without a C machine is tagged with just what its code uses beyond the subset."""
    twins = Twins(root)
    for case in cases:
        if case.machine:
            continue
        code = (code_only(each.text) for each in twins.declarations_of(case.id))
        used = {tag for each in code for tag in features_in(each)}
        for tag in sorted(used ^ set(case.features)):
            if tag not in FEATURES:
                yield f"{case.row}: {case.id} has the unknown tag {tag}"
            elif tag in used:
                yield f"{case.row}: {case.id} uses {tag}, and must have that tag"
            elif FEATURES[tag]:
                yield f"{case.row}: {case.id} has the tag {tag}, and does not use it"


def header_problems(catalog: Catalog, twins: dict[str, Twin]) -> Iterator[str]:
    """A file of twins needs what its rows need together, and may add what their support needs."""
    wanted: dict[str, list[str]] = defaultdict(list)
    given = {twin.place.file: twin.needs for twin in twins.values()}
    for case in catalog.cases:
        if case.id in twins:
            wanted[twins[case.id].place.file] += case.needs
    for file, needs in wanted.items():
        support = {more for need in needs for more in catalog.support_needs.get(need, [])}
        if not set(needs) <= set(given[file]) <= {*needs, *support}:
            yield f"{file}:1: must start with '// needs: {' '.join(dict.fromkeys(needs))}'"
