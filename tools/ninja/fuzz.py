"""The differential fuzzer: a part for the runner, a part for the host, and one for both."""

from functools import cache
from pathlib import Path

from tools.ninja.build import CHECK_LIBS, Build

KOTLIN_GENERATOR = "callees draw expressions recipe source statements twin types"
INTERPRETER = """actions channels collecting flows helpers hot_flows interpreter lambdas locks
    select suspensions world"""


def compile_all(build: Build, names: str) -> list[str]:
    return build.objects([f"harness/fuzz/{name}.c" for name in names.split()], "-Iharness/include")


@cache
def language(build: Build) -> list[str]:
    return compile_all(build, "language program text")


@cache
def generator(build: Build) -> list[str]:
    return [*language(build), *compile_all(build, "generate menu theme")]


@cache
def kotlin_generator(build: Build) -> list[str]:
    return compile_all(build, " ".join(f"kotlin/{name}" for name in KOTLIN_GENERATOR.split()))


def runner_part(build: Build) -> list[str]:
    sources = build.glob("harness/fuzz/kotlin", "*.c")
    others = [source for source in sources if Path(source).stem not in KOTLIN_GENERATOR.split()]
    return [
        *generator(build),
        *compile_all(build, "command_fuzz difference search trial"),
        *kotlin_generator(build),
        *build.objects(others),
    ]


def host_part(build: Build) -> list[str]:
    return [*language(build), *compile_all(build, INTERPRETER)]


def describe(build: Build) -> None:
    objects = build.objects(["harness/tests/fuzz/test_program.c"])
    program = build.program("tests/fuzz-program", [*objects, *generator(build)], CHECK_LIBS)
    build.test("fuzz-program", program, [program])
    objects = [*build.objects(["harness/tests/fuzz/test_shapes.c"]), *kotlin_generator(build)]
    util = build.out("obj/harness/runner/base/util.o")
    program = build.program("tests/fuzz-shapes", [*objects, util], CHECK_LIBS)
    build.test("fuzz-shapes", program, [program])
    objects = build.objects(["harness/tests/fuzz/partial.c"], "-Iharness/include -fPIC")
    subjects = [
        build.shared("tests/fuzz-partial.so", objects, "-ldl"),
        build.out("tests/faulty.so"),
        build.program("tests/fake-kotlin", build.objects(["harness/tests/fuzz/fake_kotlin.c"])),
    ]
    build.unittest("fuzz", "discover -s harness/tests/fuzz", ["all", *subjects])
