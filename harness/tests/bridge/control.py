"""Real Kotlin must pass every case that crosses the bridge, with all features and with none.

Run it after `make matrix ONLY=kotlin-bridge`, whose results it reads.
"""

import json
import subprocess
import sys
from collections import Counter

from harness.toolchains import crossings, drivers
from harness.toolchains.oracle import RESULTS
from harness.toolchains.twins import KCTS

LEAST = 550


def main():
    listed = subprocess.check_output([KCTS, "list", "--bridge"], text=True).split()
    sweeps = subprocess.check_output([KCTS, "list", "sweep"], text=True).split()
    results = json.loads((RESULTS / "kotlin-bridge.json").read_bytes())
    cases = {case["id"]: case for case in results["cases"]}
    for name in {*listed, *sweeps}:
        case = cases[name]
        if case["verdict"] == "unsupported" or (case["sweep"] and case["sweep"]["left_out"]):
            sys.exit(f"{name} did not cross whole: run `make bridge-table`")
    verdicts = Counter(cases[name]["verdict"] for name in listed)
    print(dict(verdicts), flush=True)
    if verdicts["pass"] < LEAST + len(sweeps):
        sys.exit(f"Fewer than {LEAST} cases passed.")

    chosen = [name for name in listed if name not in sweeps or name.startswith("sweep/sync/")]
    bare = drivers.kotlin(",".join(crossings.FEATURES), "2")
    options = ["--strict", "--quiet", "--known-failures", drivers.KOTLINS_FAULTS]
    subprocess.run([KCTS, "run", *chosen, "--driver", bare, *options], check=True)
    fuzz = [KCTS, "fuzz", "--driver", drivers.kotlin(), "--programs", "1000"]
    subprocess.run(fuzz, check=True)


if __name__ == "__main__":
    main()
