"""The differential fuzzer: a part for the runner, a part for the host, and one for both."""

from functools import cache

from tools.ninja.build import CHECK_LIBS, Build


def compile_all(build: Build, names: str) -> list[str]:
    return build.objects([f"harness/fuzz/{name}.c" for name in names.split()], "-Iharness/include")


@cache
def language(build: Build) -> list[str]:
    return compile_all(build, "language text")


@cache
def generator(build: Build) -> list[str]:
    return [*language(build), *compile_all(build, "generate menu")]


def runner_part(build: Build) -> list[str]:
    kotlin = build.objects(build.glob("harness/fuzz/kotlin", "*.c"))
    return [*generator(build), *compile_all(build, "command_fuzz difference search trial"), *kotlin]


def host_part(build: Build) -> list[str]:
    return [*language(build), *compile_all(build, "actions interpreter suspensions world")]


def describe(build: Build) -> None:
    objects = build.objects(["harness/tests/fuzz/test_program.c"])
    program = build.program("tests/fuzz-program", [*objects, *generator(build)], CHECK_LIBS)
    build.test("fuzz-program", program, [program])
    objects = build.objects(["harness/tests/fuzz/partial.c"], "-Iharness/include -fPIC")
    adapters = [
        build.shared("tests/fuzz-partial.so", objects, "-ldl"),
        build.out("tests/faulty.so"),
    ]
    build.unittest("fuzz", "discover -s harness/tests/fuzz", ["all", *adapters])
