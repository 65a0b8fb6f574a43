"""The runner and its tests."""

from tools.ninja.build import Build


def describe(build: Build) -> None:
    build.alias("all")
