"""The agents, optimisers and forks of the matrix, as their users would hand them to `kcts run`."""

import os
import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path

from harness.toolchains import kit, maven, pins, twins
from harness.toolchains.oracle import ORACLE
from harness.toolchains.twins import Word

FOLDER = twins.BUILD / "jvm-tools"

OPTIMISERS = {"r8": pins.R8, "proguard": pins.PROGUARD, "proguard-unspecialised": pins.PROGUARD}
VERSIONS = {
    "decoroutinator": pins.DECOROUTINATOR,
    "intellij-fork": pins.INTELLIJ_FORK,
    "debug-agent": pins.CURRENT.kotlinx,
    **OPTIMISERS,
}

# ProGuard's fault fails most other cases on the library, and many of those hang.
SELECTIONS = {"proguard": ["compiler", "start", "intercept", "frame", "safe", "cancellable/job"]}

MODULES = ["java.base", "java.instrument", "java.management", "jdk.unsupported"]


def path_of(jars: Sequence[Word]) -> str:
    return ":".join(map(str, jars))


def optimising(name: str, rules: Path, inputs: Sequence[Word], output: Word) -> list[Word]:
    """The optimiser's command. It shrinks, optimises and renames, and leaves a map of the names."""
    jdk = Path(os.path.realpath(shutil.which("javac") or "javac")).parents[1]
    if name == "r8":
        tool = maven.jars(f"com.android.tools:r8:{pins.R8}:jar")
        command: list[Word] = [*twins.JAVA, "-cp", path_of(tool), "com.android.tools.r8.R8"]
        command += ["--release", "--classfile", "--lib", jdk, "--pg-conf", rules]
        return [*command, "--output", output, "--pg-map-output", f"{output}.map", *inputs]
    tool = maven.jars(f"com.guardsquare:proguard-base:{pins.PROGUARD}:jar", with_dependencies=True)
    command = [*twins.JAVA, "-cp", path_of(tool), "proguard.ProGuard", "-dontnote", f"@{rules}"]
    for module in MODULES:
        command += ["-libraryjars", f"{jdk}/jmods/{module}.jmod(!**.jar;!module-info.class)"]
    for jar in inputs:
        command += ["-injars", f"{jar}(!META-INF/versions/**,!META-INF/MANIFEST.MF)"]
    if name == "proguard-unspecialised":
        command += ["-optimizations", "!method/specialization/*"]
    return [*command, "-outjars", output, "-printmapping", f"{output}.map"]


def optimised_kit(name: str) -> Path:
    """It is made again only if the kit or the command changed."""
    output = FOLDER / f"{name}.jar"
    rules, inputs = kit.KIT / "keep.pro", [kit.KIT / jar for jar in ("twins.jar", *kit.LIBRARIES)]
    command = optimising(name, rules, inputs, output)
    stamp, wanted = output.with_suffix(".stamp"), f"{twins.fingerprint(rules, *inputs)} {command}"
    if not (stamp.exists() and stamp.read_text() == wanted):
        print(f"Making {output}", flush=True)
        stamp.unlink(missing_ok=True)
        output.unlink(missing_ok=True)
        twins.call(*command)
        stamp.write_text(wanted)
    return output


def decoroutinator() -> tuple[Path, list[Path]]:
    """The agent, and the jars that it needs beside Kotlin's."""
    group = "dev.reformator.stacktracedecoroutinator"
    artifact = f"{group}:stacktrace-decoroutinator-jvm:{pins.DECOROUTINATOR}:jar"
    fetched = maven.jars(artifact, with_dependencies=True)
    source, agent = "harness/adapters/decoroutinator/Agent.java", FOLDER / "decoroutinator.jar"
    twins.call("javac", "-cp", path_of(fetched), "-d", FOLDER, source)
    code = (FOLDER / "Agent.class").read_bytes()
    kit.write_jar(agent, {"META-INF/MANIFEST.MF": "Premain-Class: Agent\n", "Agent.class": code})
    return agent, [jar for jar in fetched if not jar.name.startswith("kotlin-stdlib")]


def intellij_fork() -> list[Path]:
    group = "org.jetbrains.intellij.deps.kotlinx"
    return maven.jars(f"{group}:kotlinx-coroutines-core-jvm:{pins.INTELLIJ_FORK}:jar")


def agent_and_jars(name: str) -> tuple[Path | None, list[Path]]:
    if name in OPTIMISERS:
        return None, [optimised_kit(name)]
    if name == "debug-agent":
        return kit.KIT / "kotlinx-coroutines-core-jvm.jar", []
    return decoroutinator() if name == "decoroutinator" else (None, intellij_fork())


def prepare(name: str) -> list[Word]:
    """Builds what the tool needs, and returns the options of `kcts run` that name it."""
    kit.build()
    FOLDER.mkdir(exist_ok=True)
    agent, jars = agent_and_jars(name)
    java = shlex.join(["java", f"-javaagent:{agent}"]) if agent else "java"
    options: list[Word] = ["--name", name, "--version", VERSIONS[name], "--jvm", java]
    return [*options, *(["--classpath", path_of(jars)] if jars else []), *SELECTIONS.get(name, [])]


def excuses(name: str, file: str = "known-failures.txt") -> list[Word]:
    """The known failures of Kotlin/JVM, and the tool's own, which override them."""
    files = [Path("harness/adapters", each, file) for each in (ORACLE.name, name)]
    both = FOLDER / f"{name}-{file}"
    FOLDER.mkdir(exist_ok=True)
    both.write_text("\n".join(each.read_text() for each in files if each.exists()))
    return ["--known-failures", both]
