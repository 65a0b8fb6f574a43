"""The differential fuzzer: a part for the runner, a part for the host, and one for both."""

from functools import cache

from tools.ninja.build import Build


def compile_all(build: Build, names: str) -> list[str]:
    return build.objects([f"harness/fuzz/{name}.c" for name in names.split()], "-Iharness/include")


@cache
def language(build: Build) -> list[str]:
    return compile_all(build, "language text generate")


def runner_part(build: Build) -> list[str]:
    return [*language(build), *compile_all(build, "command_fuzz trial")]


def host_part(build: Build) -> list[str]:
    return [*language(build), *compile_all(build, "actions interpreter suspensions world")]
