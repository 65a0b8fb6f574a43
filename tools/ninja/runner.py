"""The runner and its tests."""

from pathlib import Path

from tools.ninja import fuzz, sweeps
from tools.ninja.build import CHECK_LIBS, Build

RUNNER = "harness/runner"
TESTS = "harness/tests/runner"
INCLUDE = f"-I{RUNNER}"
WAITING = ("hangs", "patience")  # These tests wait until time limits run out.
JANSSON = "-ljansson"
FUZZ_FLAGS = "-std=c11 -D_GNU_SOURCE -g -O1 -fsanitize=fuzzer,address,undefined"


def describe(build: Build) -> None:
    parsing = [*build.glob(RUNNER, "judging/*.c"), f"{RUNNER}/output/compare.c"]
    sources = [sweeps.PLAN, *sweeps.judge_sources(build), *parsing]
    objects = [*sweeps.plan(build), *sweeps.judge(build), *build.objects(parsing)]
    others = [source for source in build.glob(RUNNER, "*/*.c") if source not in sources]
    linked = [*objects, *build.objects(others), *fuzz.runner_part(build)]
    kcts = build.program("kcts", linked, f"{JANSSON} -lm")
    build.alias("all", kcts)
    build.program("package/kcts", linked, "-l:libjansson.a -lm")  # The archive's needs only glibc.

    invariants = f"{TESTS}/invariants.c"
    units = build.objects([invariants, *build.glob(TESTS, "check_*.c")], INCLUDE)
    program = build.program("tests/runner", [*units, *objects], f"{JANSSON} {CHECK_LIBS}")
    build.test("runner", program, [program])
    for test in build.glob(TESTS, "test_*.py"):
        name = Path(test).stem.removeprefix("test_")
        arguments = f"discover -q -s {TESTS} -p {Path(test).name}"
        group = "check-long" if name in WAITING else "check"
        build.unittest(f"runner-{name}", arguments, [kcts], group)

    fuzzed = [f"{TESTS}/fuzz_parsers.c", invariants, *sources]
    run = f"clang {FUZZ_FLAGS} -fno-sanitize-recover=all {INCLUDE} {' '.join(fuzzed)} {JANSSON}"
    headers = [*build.glob(RUNNER, "*/*.h"), *build.glob(TESTS, "*.h")]
    build.command("fuzz-parsers", f"{run} -o $out", [*fuzzed, *headers])
