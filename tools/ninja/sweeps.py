"""The parts of a sweep that several programs share: its plan, and the models with their judge."""

from functools import cache

from tools.ninja.build import Build

PLAN = "harness/plan/plan.c"


def judge_sources(build: Build) -> list[str]:
    """With the runner's `base`, which they need."""
    folders = ("spec/models", "harness/runner/base", "harness/runner/sweeps")
    return [source for folder in folders for source in build.glob(folder, "*.c")]


@cache
def plan(build: Build) -> list[str]:
    return build.objects([PLAN])


@cache
def judge(build: Build) -> list[str]:
    """It has one thread, and would take most of a run's time under ThreadSanitizer."""
    return build.objects(judge_sources(build), "-fno-sanitize=thread")


def describe(build: Build) -> None:
    if build.options.directory == "build":  # They build faulty runtimes as the mutants do.
        altered = build.out("tests/altered.so")
        build.unittest("sweeps", "discover -s harness/tests/sweeps", ["all", altered])
