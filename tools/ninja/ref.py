"""libkont, its adapter, its tests and its examples."""

from tools.ninja.build import Build

LIBRARY_FLAGS = "-Iref/include -fPIC -fvisibility=hidden -fno-semantic-interposition"
# Threads run the library's code as they exit, so it must never be unloaded.
SHARED_FLAGS = "-Wl,-z,nodelete"


def describe(build: Build) -> None:
    objects = build.objects(build.glob("ref/src", "*.c"), LIBRARY_FLAGS)
    library = build.archive("libkont.a", objects)
    adapter = build.objects(
        build.glob("harness/adapters/libkont", "*.c"),
        f"{LIBRARY_FLAGS} -Iharness/include -DLIBKONT_VERSION='\"{build.version}\"'",
    )
    flags = f"{SHARED_FLAGS} -Wl,--exclude-libs,libkont.a"
    build.alias("all", build.shared("adapters/libkont.so", [*adapter, library], flags))
