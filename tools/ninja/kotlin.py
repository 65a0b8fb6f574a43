"""x."""

from tools.ninja.build import Build


def describe(build: Build) -> None:
    build.alias("headers")
