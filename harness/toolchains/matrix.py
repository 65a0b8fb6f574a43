"""Judge the bundled implementations, each into build/results/NAME.json."""

import argparse
import subprocess
import sys

from harness.toolchains import drivers, jvm_tools, native, twins, web
from harness.toolchains.oracle import DEBUG, ORACLE, RESULTS, excuses
from harness.toolchains.twins import BUILD, KCTS, Target, Word

ADAPTERS = ["libkont", "jni"]
DRIVERS = ["kotlin-bridge", "asyncio"]
TARGETS = {
    target.name: target
    for target in (
        ORACLE,
        Target("kotlin-js", web.JS),
        Target("kotlin-js-es2015", web.ES2015, crashes_on=web.CRASHES_ES2015),
        Target("kotlin-wasm", web.WASM, "wasm"),
        Target("kotlin-native", native.NATIVE, "native"),
        Target("kotlin-1.8", twins.JVM, "old-kotlin"),
        Target("kotlinx-1.8", twins.JVM, "old-kotlinx"),
        Target("kotlinx-1.10", twins.JVM, "previous-kotlinx"),
    )
}
NAMES = [*ADAPTERS, *DRIVERS, *TARGETS, DEBUG, *jvm_tools.VERSIONS]

OUTCOMES = {0: "as expected", 1: "DIFFERS"}


def prepare(name: str) -> list[Word]:
    """Builds the implementation, and returns the options of `kcts run` that name it."""
    if name == DEBUG:  # It copies exceptions, so only the contracts bind it.
        script = twins.build(ORACLE, BUILD / "twins" / ORACLE.name)
        return ["--exec", twins.in_debug_mode(script)]
    if name == "asyncio":  # It never set out to do what Kotlin/JVM merely does.
        return ["--driver", drivers.ASYNCIO]
    if name == "kotlin-bridge":
        drivers.build_kotlin()
        return ["--strict", "--driver", drivers.kotlin()]
    if name in jvm_tools.VERSIONS:
        return ["--strict", *jvm_tools.prepare(name)]
    if name in TARGETS:
        return ["--strict", "--exec", twins.build(TARGETS[name], BUILD / "twins" / name)]
    adapter = BUILD / "adapters" / f"{name}.so"
    twins.ninja(adapter)
    return ["--strict", "--adapter", adapter]


def judge(name: str) -> str:
    print(f"\n== {name}", flush=True)
    results = RESULTS / f"{name}.json"
    results.unlink(missing_ok=True)
    try:
        options = prepare(name)
    except (subprocess.CalledProcessError, OSError, SystemExit) as error:
        print(error, file=sys.stderr, flush=True)
        return "NOT BUILT"
    known = jvm_tools.excuses(name) if name in jvm_tools.VERSIONS else excuses(name)
    command = [KCTS, "run", "--quiet", "--json", results, *options, *known]
    return OUTCOMES.get(subprocess.run(command, check=False).returncode, "NOT JUDGED")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(NAMES)}")
    names = parser.parse_args().names or NAMES
    for name in names:
        if name not in NAMES:
            parser.error(f"there is no implementation '{name}'; choose from {', '.join(NAMES)}")
    RESULTS.mkdir(parents=True, exist_ok=True)
    outcomes = {name: judge(name) for name in names}
    print("", *(f"{name:22} {outcome}" for name, outcome in outcomes.items()), sep="\n")
    sys.exit(any(outcome != OUTCOMES[0] for outcome in outcomes.values()))


if __name__ == "__main__":
    main()
