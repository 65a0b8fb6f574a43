"""Run the corpus against mechanical mutants of ref/src and against the catalogue of faults."""

import argparse
import hashlib
import json
import os
import sys
import time
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path
from typing import Any

from harness.mutants import catalogue, mechanical, score
from harness.mutants.generate import Mutant
from harness.mutants.mechanical import Record
from harness.mutants.patches import Patch
from harness.mutants.reach import Reach

QUICK_MUTANTS = 60
FIXED_SEED = "1"
PROGRAMS, QUICK_PROGRAMS = 5000, 320  # that the fuzzer runs on each fault


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="make mutants", description=__doc__)
    parser.add_argument("words", nargs="*", help="only those whose name holds one of these")
    parser.add_argument("--quick", action="store_true", help=f"{QUICK_MUTANTS} mutants, all faults")
    parser.add_argument("--faults", action="store_true", help="only the catalogued faults")
    parser.add_argument("--seed", default=FIXED_SEED, help="chooses the mutants of --quick")
    parser.add_argument("--survivors", type=Path, metavar="FILE", help="only those that it lists")
    return parser.parse_args()


def choose(mutants: list[Mutant], arguments: argparse.Namespace) -> list[Mutant]:
    if arguments.survivors:
        earlier = json.loads(arguments.survivors.read_bytes()).get("mutants")
        if earlier is None:
            raise ValueError(f"{arguments.survivors} is not what `make mutants` writes")
        done = {each["name"] for each in earlier if each["fate"] != "survived"}
        mutants = [each for each in mutants if each.name not in done]
    if arguments.words:
        mutants = [each for each in mutants if any(word in each.name for word in arguments.words)]
    if arguments.quick:  # By name, so that an edit of ref/ leaves most of the sample as it was.
        mutants = sorted(
            mutants,
            key=lambda each: hashlib.sha256(f"{arguments.seed} {each.name}".encode()).digest(),
        )[:QUICK_MUTANTS]
    return mutants


def run_mutants(
    mutants: list[Mutant], reasons: dict[str, str], ids: list[str], pool: Executor
) -> list[Record]:
    if not mutants:
        return []
    slow = mechanical.baseline(ids)
    # Finding out which cases reach a line costs more than a few mutants do on all cases.
    reach = Reach(ids, pool) if len(mutants) > QUICK_MUTANTS else None

    def judge(mutant: Mutant) -> tuple[str, Record] | None:
        cases = reach.cases(mutant.file, mutant.lines) if reach else ids
        return mechanical.judge(mutant, cases, slow, reasons.get(mutant.name))

    records = []
    for fate, record in filter(None, pool.map(judge, mutants)):
        records.append({"fate": fate, **record})
        if fate == "survived":
            print(f"survived  line {record['line']:3}  {record['name']}", flush=True)
        elif fate == "killed" and record["name"] in reasons:
            print(f"killed, though excluded  {record['name']}", flush=True)
    return records


def run_faults(
    faults: list[Patch], catalog: dict[str, Any], arguments: argparse.Namespace, pool: Executor
) -> list[Record]:
    observed = {each["id"] for each in catalog["requirements"] if each["level"] == "observed"}
    quick = arguments.quick or arguments.faults
    programs = QUICK_PROGRAMS if arguments.quick else PROGRAMS

    def judge(fault: Patch) -> Record:
        record = catalogue.judge(fault, catalog["cases"], fault.rule in observed, quick, programs)
        word = "caught" if record["caught"] else "MISSED"
        print(f"{word}    {record['seconds']:5.1f} s  {record['name']}", flush=True)
        return record

    return list(pool.map(judge, faults))


def floors_of(arguments: argparse.Namespace) -> score.Floors:
    if arguments.words or arguments.survivors:
        return score.CHOSEN_FEW
    floors = score.FULL
    if arguments.quick:
        floors = score.FIXED_SAMPLE if arguments.seed == FIXED_SEED else score.OTHER_SAMPLE
    return floors._replace(killed=0) if arguments.faults else floors


def measure(arguments: argparse.Namespace) -> list[str]:
    """Writes the results, and returns their shortfalls."""
    began = time.monotonic()
    catalog = json.loads(Path("build/catalog.json").read_bytes())
    catalog["cases"] = [case for case in catalog["cases"] if case["machine"]]
    mutants, reasons = mechanical.all_mutants()
    faults = [
        fault
        for fault in ([] if arguments.survivors else catalogue.all_faults())
        if any(word in fault.path.name for word in arguments.words or [""])
    ]
    chosen = [] if arguments.faults else choose(mutants, arguments)
    if not chosen and not faults:
        raise ValueError("no mutant and no fault is selected")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        caught = run_faults(faults, catalog, arguments, pool)
        records = run_mutants(chosen, reasons, [case["id"] for case in catalog["cases"]], pool)

    fates = [record["fate"] for record in records]
    results = {
        "format": 1,
        **{fate: fates.count(fate) for fate in ("killed", "survived", "excluded")},
        "seconds": round(time.monotonic() - began),
        "mutants": records,
        "faults": caught,
    }
    whole = floors_of(arguments) == score.FULL
    path = Path("build/mutants.json" if whole else "build/mutants-part.json")
    path.write_text(json.dumps(results, indent=1))
    print(*score.summary(results), f"{results['seconds']} s; see {path}", sep="\n")
    return score.shortfalls(results, floors_of(arguments))


if __name__ == "__main__":
    try:
        sys.exit("\n".join(measure(parse_arguments())) or None)
    except (ValueError, OSError) as error:
        sys.exit(f"mutants: {error}")
