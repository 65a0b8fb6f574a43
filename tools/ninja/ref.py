"""libkont, its adapter, its tests and its examples."""

from tools.ninja.build import Build


def describe(build: Build) -> None:
    build.alias("all")
