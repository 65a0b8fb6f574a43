"""The sides of `make bench`. `make check-package` runs the C side for its results alone."""

from harness.toolchains.pins import JMH
from tools.ninja.amalgamation import two_files
from tools.ninja.build import PYTHON, Build
from tools.ninja.kotlin import kotlinc

SOURCE = "ref/bench"


def describe(build: Build) -> None:
    mains = [f"{SOURCE}/main.c", f"{SOURCE}/atomics.c"]
    shared = [name for name in build.glob(SOURCE, "*.c") if name not in mains]
    main, atomics, *objects = build.objects([*mains, *shared], "-Iref/include")
    # The packaged library's last step of compiling adds no instrumentation.
    objects.append(build.out("libkont.a" if build.options.instrumented else "package/libkont.a"))
    program = build.program("bench/libkont", [main, *objects])
    group = "check" if build.options.instrumented else "check-package"
    build.test("bench", f"{program} check", [program], group)
    # Instrumented code has atomic instructions of its own.
    if not build.options.instrumented:
        stepper = build.program("bench/atomics", [atomics, *objects])
        build.test("raw-resume-atomics", stepper, [stepper], group)

    library, header = two_files(build)
    sources = [mains[0], *shared, library]
    flags = f"-O3 -flto=auto -I{build.out('amalgamation')}"
    build.command(
        "bench/two-files",
        f"$cc $cflags {flags} {' '.join(sources)} -o $out $ldflags",
        [*sources, header, f"{SOURCE}/bench.h"],
    )
    go, cache = f"{SOURCE}/go/main.go", build.out("bench/go-cache")
    build.command("bench/go", f'GOCACHE="$$(realpath -m {cache})" go build -o $out {go}', [go])

    jmh = build.out("bench/jmh")
    fetched = build.command(
        "bench/jmh/jmh-core.jar", f"{PYTHON} -m ref.bench.fetch_jmh {JMH} {jmh}"
    )
    build.command(
        "bench/jvm.jar",
        f"{SOURCE}/jvm/build.sh {build.out('toolchains/current')} {jmh} $out",
        [kotlinc(build), fetched, *build.glob(f"{SOURCE}/jvm", "*")],
    )
