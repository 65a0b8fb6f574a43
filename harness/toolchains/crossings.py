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

from harness.toolchains import drivers
from harness.toolchains.twins import BUILD, KCTS
from tools.catalog.bridge import NOTHING, TABLE, Case, crossing, may_cross, subjects_of
from tools.traits import lines_of

HEADING = """\
# The cases that cross the bridge, after the features that they need of a port.
# `make bridge-table` writes this file from runs of real Kotlin.
"""
# Where either of two would do, a case needs the earlier, which more ports have.
FEATURES = [
    "immediate-return",
    "dispatchers",
    "undispatched",
    "unwinding",
    "handlers",
    "contexts",
    "cancellable",
    "delay-hooks",
    "completable-jobs",
    "continuations",
]
# The bridge takes a port that lacks the key to lack these too.
IMPLIED = {
    "immediate-return": {"dispatchers", "continuations", "delay-hooks"},
    "dispatchers": {"delay-hooks"},
    "cancellable": {"delay-hooks"},
}
NO_CONTINUATION = {"contexts", "continuations", "delay-hooks", "cancellable"}
# What ports lack: one feature; in Rust; in Python; in JavaScript; all.
PORTS = [
    *({each, *IMPLIED.get(each, ())} for each in reversed(FEATURES)),
    NO_CONTINUATION | {"undispatched", "unwinding", "completable-jobs"},
    NO_CONTINUATION | {"undispatched", "dispatchers", "completable-jobs"},
    NO_CONTINUATION | {"immediate-return", "dispatchers"},
]
ORDERS = 4  # of the tasks in an event loop
ORDERS_OF_SWEEPS = 2


class Trials:
    """A runner whose catalog lets every candidate cross."""

    def __init__(self, home: Path) -> None:
        catalog = json.loads((BUILD / "catalog.json").read_bytes())
        self.home = home
        self.requirements = {each["id"]: each for each in catalog["requirements"]}
        self.cases: dict[str, Case] = {
            case["id"]: case for case in catalog["cases"] if may_cross(case, self.requirements)
        }
        for case in self.cases.values():
            case["bridge"] = crossing(case, [])
        (home / "catalog.json").write_text(json.dumps(catalog))
        for program in (KCTS, BUILD / "kcts-bridge"):
            shutil.copy(program, home)

    def run(self, ids: set[str], driver: str) -> set[str]:
        results = self.home / "results.json"
        results.unlink(missing_ok=True)
        command = [f"{self.home}/kcts", "run", *ids, "--driver", driver, "--json", str(results)]
        command += ["--strict", "--known-failures", drivers.KOTLINS_FAULTS]
        command += ["--patience", "3600", "--timeout", "30"]
        subprocess.run(command, check=False, capture_output=True)
        good = ("pass", "known-failure", "inconclusive")
        cases = json.loads(results.read_bytes())["cases"]
        return {case["id"] for case in cases if case["verdict"] in good}

    def passing(self, ids: set[str], lacks: set[str]) -> set[str]:
        """Those that real Kotlin passes without these features, in each order of its tasks."""
        good = set(ids)
        for order in range(ORDERS if "dispatchers" in lacks else 1):
            tried = {
                name for name in good if order < ORDERS_OF_SWEEPS or not self.cases[name]["plan"]
            }
            pretence = [",".join(sorted(lacks)), str(order)] if lacks else []
            good -= tried - self.run(tried, drivers.kotlin(*pretence)) if tried else set()
        print(f"{len(good)} of {len(ids)} without {','.join(sorted(lacks)) or NOTHING}", flush=True)
        return good

    def subjects(self, name: str) -> set[str]:
        case = self.cases[name]
        spans = case["code"]["twin"]
        twin = "\n".join(line for file, a, b in spans for line in lines_of(file)[a - 1 : b])
        return subjects_of(case, self.requirements, twin)


def but_for(lacks: set[str], needed: set[str]) -> set[str]:
    return {each for each in lacks if needed.isdisjoint({each, *IMPLIED.get(each, ())})}


def hold(trials: Trials, needs: dict[str, set[str]], ids: set[str], lacks: set[str]) -> None:
    """Gives each case that fails without these features one of them that mends it, or else all."""
    failing = ids - trials.passing(ids, lacks)
    for feature in (each for each in FEATURES if each in lacks):
        fewer = but_for(lacks, {feature})
        mended = trials.passing(failing, fewer) if failing and fewer else failing
        for name in mended:
            needs[name].add(feature)
        failing = failing - mended
    for name in failing:
        needs[name] |= lacks


def measure(trials: Trials) -> dict[str, set[str]]:
    needs = {name: trials.subjects(name) for name in trials.passing(set(trials.cases), set())}
    for lacks in PORTS:
        hold(trials, needs, {name for name in needs if needs[name].isdisjoint(lacks)}, lacks)
    # Last, each case does without all that it is not yet known to need.
    alike = defaultdict(set)
    for name, own in needs.items():
        alike[frozenset(but_for(set(FEATURES), own))].add(name)
    for rest, ids in alike.items():
        hold(trials, needs, ids, set(rest))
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
    with tempfile.TemporaryDirectory() as folder:
        Path(TABLE).write_text(table_of(measure(Trials(Path(folder)))))


if __name__ == "__main__":
    main()
