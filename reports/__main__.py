"""Build a static site from results files. Give the runs of one implementation oldest first."""

import argparse
import gc
import os
import sys
from pathlib import Path

from reports.coverage import read_coverage
from reports.fields import ReportError, read_bytes
from reports.mutants import read_mutation
from reports.publish import publish
from reports.reach import read_reach
from reports.results import read_run
from reports.runner import merge_shards
from reports.suite import read_suite

RUN_LIMIT = 64


def main() -> None:
    parser = argparse.ArgumentParser(prog="kcts report", description=__doc__, allow_abbrev=False)
    parser.add_argument("results", nargs="+", type=Path, metavar="RESULTS.json")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="DIR")
    parser.add_argument("--coverage", type=Path, metavar="DIR", help="what `make coverage` left")
    parser.add_argument("--mutants", type=Path, metavar="FILE", help="what `make mutants` left")
    parser.add_argument("--reach", type=Path, metavar="FILE", help="what `make reach` left")
    arguments = parser.parse_intermixed_args()
    if len(arguments.results) > RUN_LIMIT:
        parser.error(f"a site holds at most {RUN_LIMIT} results files")
    gc.disable()  # All that is read lives to the end, and searching it for garbage is slow.
    try:
        from reports.site import render  # Only this needs more than the standard library.

        runs = [read_run(read_bytes(path), str(path)) for path in arguments.results]
        coverage = read_coverage(arguments.coverage) if arguments.coverage else None
        mutants = read_mutation(arguments.mutants) if arguments.mutants else None
        reach = read_reach(arguments.reach) if arguments.reach else None
        suite = read_suite(Path(os.environ["KCTS_HOME"]))
        runs = merge_shards(suite.home, runs)
        publish(render(suite, runs, coverage, mutants, reach), arguments.output)
    except ImportError as error:
        parser.exit(2, f"kcts: {error}: {sys.executable} needs Jinja2 and markdown-it-py\n")
    except OSError as error:
        parser.exit(2, f"kcts: {error.filename or arguments.output}: {error.strerror}\n")
    except MemoryError:
        parser.exit(2, "kcts: out of memory; raise `ulimit -v`, or the container's limit\n")
    except ReportError as error:
        parser.exit(2, f"kcts: {error}\n")
    print(arguments.output / "index.html")


if __name__ == "__main__":
    main()
