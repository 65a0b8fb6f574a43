"""The adapter that runs the C state machines on Kotlin/JVM."""

from tools.ninja.build import Build
from tools.ninja.kotlin import kotlinc, runtime_jars

SOURCE = "harness/adapters/jni"


def jdk(build: Build) -> str:
    """A link to the JDK, so that no command holds a path of one machine."""
    home = '"$${JAVA_HOME:-$$(dirname "$$(dirname "$$(realpath "$$(command -v javac)")")")}"'
    return build.command("adapters/jni/jdk", f"ln -sfn {home} $out")


def jar(build: Build) -> str:
    stdlib = runtime_jars(build)[0]
    sources = build.glob(f"{SOURCE}/kotlin", "*.kt")
    return build.command(
        "adapters/jni/adapter.jar",
        f"{kotlinc(build)} -Werror -Xallow-kotlin-package -Xfriend-paths={stdlib}"
        f" {' '.join(sources)} -d $out"
        f" && ln -sfn ../../toolchains/current/lib {build.out('adapters/jni/lib')}",
        [kotlinc(build), *sources],
    )


def describe(build: Build) -> None:
    home, classes = jdk(build), jar(build)
    objects = build.objects(
        build.glob(SOURCE, "*.c"),
        "-fPIC -fvisibility=hidden -Iharness/include"
        f" -isystem {home}/include -isystem {home}/include/linux",
        [home],
    )
    # The JVM's threads may call into the library until the process ends, so it is never unloaded.
    adapter = build.shared(
        "adapters/jni.so",
        objects,
        f"-L{home}/lib/server -ljvm -ldl -Wl,-z,nodelete,-rpath,'$$ORIGIN/jni/jdk/lib/server'",
        [classes],
    )
    build.alias("headers", home)
    build.alias("jni", adapter)
    build.test(
        "jni-tail-calls",
        f"{SOURCE}/check_tail_calls.sh {home} {classes}",
        [home, classes],
        group="jni",
    )
