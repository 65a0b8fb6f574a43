"""kcts-bridge, the driver on real Kotlin, and the tests."""

from functools import cache

from tools.ninja.build import Build
from tools.ninja.kotlin import kotlinc, runtime_jars

INCLUDE = "-Iharness/include"
TABLE = "harness/bridge/table.c"


@cache
def table(build: Build) -> list[str]:
    return build.objects([TABLE], INCLUDE)


def describe(build: Build, host: list[str]) -> None:
    """`host` is all of kcts-host but its way to load an adapter."""
    sources = [source for source in build.glob("harness/bridge", "*.c") if source != TABLE]
    linked = [*host, *table(build), *build.objects(sources, INCLUDE)]
    build.alias("all", build.program("kcts-bridge", linked, "-ldl -ljansson"))
    build.program("package/kcts-bridge", linked, "-ldl -l:libjansson.a")

    build.unittest("bridge", "harness/tests/bridge/test_bridge.py", ["all"])

    gson = build.out("toolchains/gson/gson.jar")
    kotlin = build.glob("harness/adapters/kotlin-bridge", "*.kt")
    build.command(
        "adapters/kotlin-bridge.jar",
        f"{build.out('toolchains/current/launch')} org.jetbrains.kotlin.cli.jvm.K2JVMCompiler"
        f" -no-stdlib -no-reflect -classpath {':'.join([gson, *runtime_jars(build)])}"
        f" -Werror {' '.join(kotlin)} -d $out",
        [kotlinc(build), gson, *kotlin],
    )
