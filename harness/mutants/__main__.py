"""Run the corpus against mechanical mutants of ref/src and against the catalogue of faults."""

import argparse
import hashlib
import os
import signal
import sys
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from pathlib import Path

from harness.mutants import catalogue, excerpt, ledger, mechanical, score
from harness.mutants.exclusions import GUARDED
from harness.mutants.generate import Mutant
from harness.mutants.ledger import Ledger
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
    parser.add_argument("--survivors", type=Path, metavar="FILE", help="go on from these results")
    return parser.parse_args()


def choose(mutants: list[Mutant], arguments: argparse.Namespace) -> list[Mutant]:
    if arguments.words:
        mutants = [each for each in mutants if any(word in each.name for word in arguments.words)]
    if arguments.quick:  # By name, so that an edit of ref/ leaves most of the sample as it was.
        mutants = sorted(
            mutants,
            key=lambda each: hashlib.sha256(f"{arguments.seed} {each.name}".encode()).digest(),
        )[:QUICK_MUTANTS]
    return mutants


def run_mutants(
    mutants: list[Mutant], reasons: dict[str, str], book: Ledger, pool: Executor
) -> None:
    reach = Reach(pool, with_tests=True)
    sound = pool.submit(mechanical.check_reference, reach)
    trials = [
        pool.submit(mechanical.judge, each, reach, reasons.get(each.name)) for each in mutants
    ]
    sound.result()
    for record in filter(None, (each.result() for each in as_completed(trials))):
        book.add(record)
        if record["fate"] == "survived":
            print(f"survived  line {record['line']:3}  {record['name']}", flush=True)
        elif record["fate"] == "killed" and reasons.get(record["name"], GUARDED) != GUARDED:
            print(f"killed, though excluded  {record['name']}", flush=True)


def run_faults(faults: list[Patch], quick: bool, book: Ledger, pool: Executor) -> None:
    rules = excerpt.catalog()["requirements"]
    observed = {each["id"] for each in rules if each["level"] == "observed"}
    trials = [
        pool.submit(catalogue.judge, each, each.rule in observed, quick, book.programs)
        for each in faults
    ]
    for record in (each.result() for each in as_completed(trials)):
        book.add(record)
        word = "caught" if record["caught"] else "MISSED"
        print(f"{word}    {record['seconds']:5.1f} s  {record['name']}", flush=True)


def floors_of(arguments: argparse.Namespace) -> score.Floors:
    if arguments.words:
        return score.CHOSEN_FEW
    floors = score.FULL
    if arguments.quick:
        floors = score.FIXED_SAMPLE if arguments.seed == FIXED_SEED else score.OTHER_SAMPLE
    return floors._replace(killed=0) if arguments.faults else floors


def measure(arguments: argparse.Namespace) -> list[str]:
    """Writes the results, and returns their shortfalls."""
    book = Ledger(QUICK_PROGRAMS if arguments.quick else PROGRAMS)
    mutants, reasons = mechanical.all_mutants()
    words = arguments.words or [""]
    faults = {fault.path.stem: fault for fault in catalogue.all_faults()}
    if arguments.survivors:
        book.carry(arguments.survivors, mutants, reasons, [*faults])
    chosen = [] if arguments.faults else choose(mutants, arguments)
    named = [name for name, each in faults.items() if any(w in each.path.name for w in words)]
    if not chosen and not named:
        raise ValueError("no mutant and no fault is selected")

    # One more than there are cores, since a mutant that deadlocks needs none.
    pool = ThreadPoolExecutor((os.cpu_count() or 1) + 1)
    try:
        open_faults = [faults[name] for name in named if name not in book.faults]
        run_faults(open_faults, arguments.quick or arguments.faults, book, pool)
        if open_mutants := [each for each in chosen if each.name not in book.mutants]:
            run_mutants(open_mutants, reasons, book, pool)
    except BaseException:
        if book.mutants or book.faults:
            book.save(ledger.PART)
            print(f"To go on, add --survivors {ledger.PART}", file=sys.stderr)
        raise
    finally:
        pool.shutdown(cancel_futures=True)

    floors = floors_of(arguments)
    path = ledger.WHOLE if floors == score.FULL else ledger.PART
    results = book.save(path)
    print(*score.summary(results), f"{results['seconds']} s; see {path}", sep="\n")
    return score.shortfalls(results, floors)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit("\n".join(measure(parse_arguments())) or None)
    except (ValueError, OSError) as error:
        sys.exit(f"mutants: {error}")
    except KeyboardInterrupt:
        sys.exit("mutants: interrupted")
