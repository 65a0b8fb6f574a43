"""Write the catalog to a file, or without one print what is wrong with the suite."""

import argparse
import json
import sys
from pathlib import Path

from tools.catalog.bridge import add_crossings
from tools.catalog.catalog import read_catalog
from tools.catalog.checks import feature_problems, problems
from tools.catalog.code import add_code
from tools.catalog.entries import describe_entries
from tools.catalog.self_tests import read_self_tests
from tools.catalog.spec import CatalogError
from tools.catalog.subset import subset_problems


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools.catalog", description=__doc__)
    parser.add_argument("rows", type=Path, help="what kcts-rows printed")
    parser.add_argument("output", type=Path, nargs="?")
    arguments = parser.parse_args()
    try:
        tables = json.loads(arguments.rows.read_text(encoding="utf-8"))
        catalog = read_catalog(Path(), tables)
        if arguments.output:
            manifest = json.loads((arguments.rows.parent / "kotlin/manifest.json").read_bytes())
            for case in catalog.cases:
                case.twin_needs = manifest["needs"].get(case.id, case.needs)
            document = catalog.as_json()
            document["self_tests"] = list(read_self_tests(Path()))
            document["entries"] = describe_entries(Path(), tables["entries"])
            add_crossings(Path(), document["cases"])
            add_code(Path(), document["cases"])
            arguments.output.write_text(json.dumps(document, separators=(",", ":")))
            return
        found = [*problems(catalog), *feature_problems(Path(), catalog.cases)]
        found += subset_problems(Path())
    except CatalogError as error:
        sys.exit(str(error))
    if found:
        sys.exit("\n".join(found))
    print(f"{len(catalog.requirements)} requirements, {len(catalog.cases)} cases, no gap")


main()
