"""Write cases/bridge.txt: which cases cross the bridge, and which features each needs of a port.

Real Kotlin decides. It runs every candidate through the bridge, and then again with features kept
from the bridge. A case that passes only with a feature needs it.
"""

import json
import shutil
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from harness.toolchains import drivers
from harness.toolchains.twins import BUILD, KCTS
from tools.catalog.bridge import NOTHING, TABLE, Case, crossing, may_cross, subjects_of
from tools.traits import lines_of

HEADING = """\
# The cases that cross the bridge, after the features that they need of a port.
# `make bridge-table` writes this file from runs of real Kotlin.
"""
FEATURES = [
    "handlers",
    "contexts",
    "undispatched",
    "unwinding",
    "continuations",
    "delay-hooks",
    "cancellable",
    "dispatchers",
]
NO_CONTINUATION = ["handlers", "contexts", "continuations", "delay-hooks", "cancellable"]
# As ports lack them.
GROUPS = [
    NO_CONTINUATION,
    [*NO_CONTINUATION, "undispatched", "unwinding"],
    [*NO_CONTINUATION, "dispatchers"],
    FEATURES,
]
ORDERS = 4  # of the tasks in an event loop; sweeps are played in the first few
ORDERS_OF_SWEEPS = 2


def passing(
    home: Path, catalog: dict[str, Any], ids: set[str], lacks: list[str], order: int
) -> set[str]:
    """Those that real Kotlin passes. The runner gets a catalog in which just these cases cross."""
    for case in catalog["cases"]:
        case["bridge"] = crossing(case, []) if case["id"] in ids else None
    (home / "catalog.json").write_text(json.dumps(catalog))
    results = home / "results.json"
    results.unlink(missing_ok=True)
    driver = drivers.kotlin(",".join(lacks), str(order)) if lacks else drivers.kotlin()
    options = ["--known-failures", drivers.KOTLINS_FAULTS, "--patience", "3600", "--timeout", "30"]
    command = [
        f"{home}/kcts",
        "run",
        "--strict",
        "--driver",
        driver,
        "--json",
        str(results),
        *options,
    ]
    subprocess.run(command, check=False, stdout=subprocess.DEVNULL)
    cases = json.loads(results.read_bytes())["cases"]
    good = {
        case["id"] for case in cases if case["verdict"] in ("pass", "known-failure", "inconclusive")
    }
    print(
        f"without {','.join(lacks) or NOTHING}, order {order}: {len(good)} of {len(ids)}",
        flush=True,
    )
    return good


def measure(home: Path, catalog: dict[str, Any]) -> dict[str, set[str]]:
    requirements = {each["id"]: each for each in catalog["requirements"]}
    cases: dict[str, Case] = {case["id"]: case for case in catalog["cases"]}
    candidates = {name for name, case in cases.items() if may_cross(case, requirements)}
    needs = {}
    for name in passing(home, catalog, candidates, [], 0):
        spans = cases[name]["code"]["twin"]
        twin = "\n".join(line for file, a, b in spans for line in lines_of(file)[a - 1 : b])
        needs[name] = subjects_of(cases[name], requirements, "" if cases[name]["plan"] else twin)
    sweeps = {name for name in needs if cases[name]["plan"]}
    for lacks in [*([each] for each in FEATURES), *GROUPS]:
        for order in range(ORDERS if "dispatchers" in lacks else 1):
            ids = {name for name, own in needs.items() if own.isdisjoint(lacks)}
            ids -= sweeps if order >= ORDERS_OF_SWEEPS else set()
            # Where only several lacks together are too much, the last is the one to name.
            for name in ids - passing(home, catalog, ids, lacks, order):
                needs[name].add(lacks[-1])
    return needs


def table_of(needs: dict[str, set[str]]) -> str:
    rows = defaultdict(list)
    for name in sorted(needs):
        folder, _, rest = name.rpartition("/")
        rows[folder, ",".join(sorted(needs[name])) or NOTHING].append(rest)
    lines = (
        f"{features} {folder}/ {' '.join(names)}\n"
        for (folder, features), names in sorted(rows.items())
    )
    return HEADING + "".join(lines)


def main() -> None:
    drivers.build_kotlin()
    catalog = json.loads((BUILD / "catalog.json").read_bytes())
    with tempfile.TemporaryDirectory() as folder:
        for program in (KCTS, BUILD / "kcts-bridge"):
            shutil.copy(program, folder)
        Path(TABLE).write_text(table_of(measure(Path(folder), catalog)))


if __name__ == "__main__":
    main()
