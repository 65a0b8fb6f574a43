"""Write the twins' sources, a self-contained file for each case, and their manifest."""

import argparse
import json
import shutil
import sys
from pathlib import Path

from tools.catalog.capabilities import needs_of, plan_of
from tools.export.single import (
    needs_with_helpers,
    needs_with_support,
    part_file,
    part_package,
    single_file,
)
from tools.export.source import Source, SourceError, read

FORMAT = 1


def exported_files(
    support_folder: Path,
    cases_folder: Path,
    rows: dict[str, list[str]],
    plans: dict[str, str | None],
) -> dict[str, str]:
    """The text of each file by its path. The manifest is last. `rows` has each case's needs."""
    support = {f"support/{path.name}": read(path) for path in sorted(support_folder.glob("*.kt"))}
    corpus = {
        f"twins/{path.relative_to(cases_folder)}": read(path)
        for path in sorted(cases_folder.rglob("*.kt"))
    }
    corpus |= {
        f"self-tests/{path.name}": read(path)
        for path in sorted(support_folder.glob("self-tests/*.kt"))
    }
    sources = support | corpus
    files = {f"sources/{name}": source.text for name, source in sources.items()}
    # The basic support comes first, since a file's properties are initialised from the top.
    shared = sorted(support.values(), key=lambda source: source.needs != ("core",))
    shared += [source for source in corpus.values() if not has_twins(source)]
    cases: dict[str, list[dict[str, str]]] = {}  # A program takes the first form that fits it.
    twin_needs: dict[str, list[str]] = {}
    parts: dict[str, dict[str, object]] = {}
    whole = {
        name: needs_with_helpers(source, shared)
        for name, source in corpus.items()
        if has_twins(source)
    }
    for name, source in corpus.items():
        for twin in source.declarations:
            if twin.case is None:
                continue
            if twin.case in cases:
                raise SourceError(f"{source.path}: {twin.case} has a twin already")
            row = rows.get(twin.case, source.needs)
            needs = twin_needs[twin.case] = needs_with_support(
                twin, source, shared, row, whole[name]
            )
            cases[twin.case] = [{"source": name, "function": f"{source.package}.{twin.name}"}]
            if set(needs) != set(whole[name]):
                part = f"parts/{twin.case}.kt"
                parts[part] = {"needs": needs, "role": "twins"}
                files[f"sources/{part}"] = part_file(twin, source, shared, needs)
                function = f"{part_package(twin, source)}.{twin.name}"
                cases[twin.case].append({"source": part, "function": function})
            plan = plans.get(twin.case)
            files[f"cases/{twin.case}.kt"] = single_file(twin, source, shared, needs, True, plan)
            if "threads" not in needs:
                text = single_file(twin, source, shared, needs, False, plan)
                files[f"cases-no-threads/{twin.case}.kt"] = text
    manifest = {
        "format": FORMAT,
        "sources": {
            name: {"needs": whole.get(name, source.needs), "role": role(name in support, source)}
            for name, source in sources.items()
        }
        | parts,
        "cases": cases,
        "needs": twin_needs,
        "mains": {
            twin.case: True
            for source in corpus.values()
            for twin in source.declarations
            if twin.is_main
        },
    }
    return files | {"manifest.json": json.dumps(manifest, indent=1) + "\n"}


def has_twins(source: Source) -> bool:
    return any(declaration.case for declaration in source.declarations)


def role(is_support: bool, source: Source) -> str:
    return "support" if is_support else "twins" if has_twins(source) else "helpers"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("support", type=Path, help="the folder of support code")
    parser.add_argument("cases", type=Path, help="the folder of topics")
    parser.add_argument("rows", type=Path, help="what kcts-rows printed")
    parser.add_argument("output", type=Path, help="a folder to replace")
    arguments = parser.parse_args()
    table = json.loads(arguments.rows.read_bytes())["rows"]
    rows = {row["id"]: needs_of(row) for row in table}
    plans = {row["id"]: plan_of(row) for row in table}
    try:
        files = exported_files(arguments.support, arguments.cases, rows, plans)
    except SourceError as error:
        sys.exit(str(error))
    shutil.rmtree(arguments.output, ignore_errors=True)
    for name, text in files.items():
        path = arguments.output / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
