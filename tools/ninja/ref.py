"""libkont, its adapter, its tests and its examples."""

from functools import cache
from pathlib import Path

from tools.ninja.build import CHECK_LIBS, PYTHON, Build

LIBRARY_FLAGS = "-Iref/include -fPIC -fvisibility=hidden -fno-semantic-interposition"
# Threads run the library's code as they exit, so it must never be unloaded.
SHARED_FLAGS = "-Wl,-z,nodelete"


@cache
def _adapter_objects(build: Build) -> list[str]:
    flags = f"{LIBRARY_FLAGS} -Iharness/include -DLIBKONT_VERSION='\"{build.version}\"'"
    # With these, UBSan tells if the corpus passes a NULL that the headers forbid.
    flags += " -DKONT_STRICT -Wno-unused-result" if build.options.sanitize else ""
    return build.objects(build.glob("harness/adapters/libkont", "*.c"), flags)


def adapter(build: Build, name: str, library: str) -> str:
    flags = f"{SHARED_FLAGS} -Wl,--exclude-libs,libkont.a"
    return build.shared(name, [*_adapter_objects(build), library], flags)


def describe(build: Build) -> None:
    objects = build.objects(build.glob("ref/src", "*/*.c"), LIBRARY_FLAGS)
    library = build.archive("libkont.a", objects)
    build.alias("all", adapter(build, "adapters/libkont.so", library))
    _describe_tests(build, library)
    if not build.options.instrumented:
        script = "ref/tests/structure.py"
        command = f"{PYTHON} {script} {build.out('obj')}"
        build.test("libkont-structure", command, [script, library], "check-ref")


def _describe_tests(build: Build, library: str) -> None:
    coverage = " -DKONT_TESTS_COVERAGE" if build.options.coverage else ""
    tests = build.objects(build.glob("ref/tests", "*.c"), f"-Iref/include{coverage}")
    for source in build.glob("ref/examples", "*.c"):
        name = Path(source).stem
        example = build.program(
            f"examples/{name}", [*build.objects([source], "-Iref/include"), library]
        )
        compare = f"{example} >{example}.out && diff ref/examples/{name}.out {example}.out"
        build.test(f"example-{name}", compare, [example], "check-ref")
        # The test that fails each allocation runs the examples many times in one process.
        flags = f"-Iref/include -include ref/tests/examples.h -Dmain={name}_main -DMILLIS=1"
        tests += build.objects([source], flags, variant="-embedded")
    program = build.program("tests/libkont", [*tests, library], CHECK_LIBS)
    build.test("libkont", f"CK_EXCLUDE_TAGS=long {program}", [program], "check-ref")
    if not build.options.instrumented:  # They would be many times slower.
        build.test("libkont-long", f"CK_INCLUDE_TAGS=long {program}", [program], "check-long")
    build.alias("check", "check-ref")

    server = build.objects(["ref/examples/server/server.c"], "-Iref/include -DKONT_STRICT")
    program = build.program("examples/server", [*server, library], "$$(pkg-config --libs libuv)")
    build.unittest("example-server", "ref/tests/embedding/test_server.py", [program], "check-ref")
