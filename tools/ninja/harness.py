"""The host with the corpus in it, the catalog, and their tests."""

import os

from tools.ninja import bridge, explore, fuzz, sweeps, triage
from tools.ninja.build import PYTHON, Build

INCLUDE = "-Iharness/include"
PROGRAMS = ("harness/host/main.c", "harness/host/rows.c")
# They share nothing between threads, and would double the time of a long case under TSan.
CHECKS = ("harness/host/calls.c", "harness/host/entries.c", "harness/host/kinds.c")


def describe(build: Build) -> None:
    shared = [
        source for source in build.glob("harness/host", "*.c") if source not in PROGRAMS + CHECKS
    ]
    corpus = [*build.objects(shared, INCLUDE), *sweeps.plan(build)]
    # Optimising the cases would take a sixth of a clean build, and they only call the runtime.
    corpus += build.objects(build.glob("cases", "*/*.c"), f"{INCLUDE} -O0")
    corpus += build.objects(CHECKS, f"{INCLUDE} -fno-sanitize=thread")
    main, rows = build.objects(PROGRAMS, INCLUDE)
    linked = [main, *corpus, *fuzz.host_part(build)]
    host = build.program("kcts-host", linked, "-ldl")
    lister = build.program(
        "kcts-rows", [rows, *corpus, *bridge.table(build), *sweeps.judge(build)], "-ldl -ljansson"
    )
    # Its counts mean nothing, nor does libgcov's complaint about those of an older build.
    quietly = "GCOV_ERROR_FILE=/dev/null " if build.options.coverage else ""
    tables = build.command("rows.json", f"{quietly}{lister} >$out", [lister])

    read = [
        tables,
        "VERSION",
        "cases/released.txt",
        "cases/bridge.txt",
        *build.glob("tools/catalog", "*.py"),
        *build.glob("tools/export", "*.py"),
        *build.glob("spec", "*.md"),
        *build.glob("cases", "*/*.kt"),
        *build.glob("harness/kotlin", "**/*.kt"),
        *build.glob("ref/src", "**/*.[ch]"),
        *build.glob("ref/include", "**/*.h"),
    ]
    catalog = build.command(
        "catalog.json",
        f"{PYTHON} -m tools.catalog {tables} $out",
        [*read, build.out("kotlin/manifest.json")],
    )
    root = os.path.relpath(".", build.options.directory)
    link = build.command("source.stamp", f"ln -sfn {root} {build.out('source')} && touch $out")
    build.alias("all", host, catalog, link)
    explore.describe(build, [each for each in linked if not each.endswith("/host/race.o")])
    bridge.describe(build, [each for each in linked if not each.endswith("/host/load.o")])
    triage.describe(build, corpus, catalog)
    sweeps.describe(build)

    build.test("traceability", f"{PYTHON} -m tools.catalog {tables}", read)
    # The time-out only ends a hang: under TSan, the longest case computes for several seconds.
    run = f"{build.out('kcts')} run --strict --require all --quiet --timeout 120"
    build.test("corpus", run, ["all"])
    build.unittest("tools", "discover -s tools/tests")

    build.unittest("mutants", "discover -s harness/tests/mutants", [catalog, "all"])

    broken = [
        build.shared(f"tests/{name}.so", build.objects([source], f"{INCLUDE} -fPIC"), "-ldl")
        for name in ("altered", "faulty", "inert")
        for source in [f"harness/tests/host/{name}.c"]
    ]
    build.unittest("host", "discover -s harness/tests/host", ["all", *broken])
    if not build.options.instrumented:  # A sanitizer changes how a broken runtime fails.
        tests = " ".join(build.glob("harness/tests/release", "test_*.py"))
        build.unittest("release", tests, ["all", *broken])
