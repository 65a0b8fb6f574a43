"""Real Kotlin: its toolchains, the export of the twins, the oracle and the matrix."""

from harness.toolchains.pins import ASM, CURRENT, GSON, JACOCO, TOOLCHAINS
from tools.ninja.build import PYTHON, Build

# Folders of jars, each named by one of its files.
JARS = {
    "asm/asm.jar": [f"org.ow2.asm:asm:{ASM}:jar", f"org.ow2.asm:asm-tree:{ASM}:jar"],
    "gson/gson.jar": [f"com.google.code.gson:gson:{GSON}:jar"],
    "reach/org.jacoco.cli-nodeps.jar": [
        f"org.jacoco:org.jacoco.agent:{JACOCO}:jar:runtime",
        f"org.jacoco:org.jacoco.cli:{JACOCO}:jar:nodeps",
    ],
    "sources/kotlin-stdlib-sources.jar": [
        f"org.jetbrains.kotlin:kotlin-stdlib:{CURRENT.kotlin}:jar:sources",
        f"org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:{CURRENT.kotlinx}:jar:sources",
    ],
}


def kotlinc(build: Build, toolchain: str = "current") -> str:
    """The compiler's script. A target that has it as an input also has the runtime jars."""
    return build.out(f"toolchains/{toolchain}/kotlinc")


def runtime_jars(build: Build, toolchain: str = "current") -> list[str]:
    """What compiled code needs on its class path. They are not ninja targets: see kotlinc."""
    names = ("kotlin-stdlib", "kotlinx-coroutines-core-jvm")
    return [build.out(f"toolchains/{toolchain}/lib/{name}.jar") for name in names]


def describe(build: Build) -> None:
    for name, release in TOOLCHAINS.items():
        folder = build.out(f"toolchains/{name}")
        installer = "install_native" if name == "native" else "install_jvm"
        build.command(
            f"toolchains/{name}/kotlinc",
            f"{PYTHON} -m harness.toolchains.{installer} {folder} {' '.join(release)}",
            [f"harness/toolchains/{installer}.py", "harness/toolchains/maven.py"],
        )

    for target, artifacts in JARS.items():
        folder = build.out(f"toolchains/{target.partition('/')[0]}")
        build.command(
            f"toolchains/{target}",
            f"{PYTHON} -m harness.toolchains.install_jars {folder} {' '.join(artifacts)}",
            ["harness/toolchains/install_jars.py", "harness/toolchains/maven.py"],
        )

    sources = [*build.glob("harness/kotlin", "**/*.kt"), *build.glob("cases", "**/*.kt")]
    rows = build.out("rows.json")
    manifest = build.command(
        "kotlin/manifest.json",
        f"{PYTHON} -m tools.export harness/kotlin cases {rows} {build.out('kotlin')}",
        [*build.glob("tools/export", "*.py"), "tools/catalog/capabilities.py", rows, *sources],
    )
    build.alias("all", manifest)

    unittest = f"{PYTHON} -m unittest --quiet"
    build.test(
        "reach",
        f"{unittest} harness/tests/reach/test_reach.py harness/tests/reach/test_links.py",
        [],
    )
    build.test("export", f"{unittest} tools/tests/test_export.py", [])
    build.test(
        "export-kotlin",
        f"KCTS={build.out('kcts')} {unittest} harness/tests/export/test_export_kotlin.py",
        ["all"],
    )
