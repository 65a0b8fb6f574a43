"""The runner and its tests."""

from tools.ninja import fuzz
from tools.ninja.build import Build


def describe(build: Build) -> None:
    objects = build.objects(build.glob("harness/runner", "*.c")) + fuzz.runner_part(build)
    build.alias("all", build.program("kcts", objects, "-ljansson"))
