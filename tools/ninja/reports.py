"""The tests of the site. They need packages that `make check` does not."""

from tools.ninja.build import Build


def describe(build: Build) -> None:
    for name in ("site", "rulings", "browser"):
        build.unittest(name, f"reports.tests.test_{name}", ["all"], group="check-reports")
    stored = "harness.tests.release.check_site"
    build.unittest("release-site", stored, ["all"], group="check-reports")
