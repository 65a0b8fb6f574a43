"""The agents, optimisers and forks of the matrix, as their users would hand them to `kcts run`."""

import os
import shlex
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.toolchains import kit, maven, pins, twins
from harness.toolchains.twins import Word

FOLDER = twins.BUILD / "jvm-tools"

# Which of ProGuard's optimisations makes code that does not verify: see docs/findings.md.
FAULTY_OPTIMIZATION = "!method/specialization/*"


def path_of(jars: Sequence[Word]) -> str:
    return ":".join(map(str, jars))


def jdk() -> Path:
    return Path(os.path.realpath(shutil.which("javac") or "javac")).parents[1]


def r8(version: str, rules: Path, inputs: Sequence[Word], output: Word) -> list[Word]:
    tool = path_of(maven.jars(f"com.android.tools:r8:{version}:jar"))
    command: list[Word] = [*twins.JAVA, "-cp", tool, "com.android.tools.r8.R8", "--release"]
    return [
        *command,
        "--classfile",
        "--lib",
        jdk(),
        "--pg-conf",
        rules,
        "--output",
        output,
        "--pg-map-output",
        f"{output}.map",
        *inputs,
    ]


def proguard(version: str, rules: Path, inputs: Sequence[Word], output: Word) -> list[Word]:
    group = "com.guardsquare" if int(version.partition(".")[0]) >= 7 else "net.sf.proguard"
    tool = path_of(maven.jars(f"{group}:proguard-base:{version}:jar", with_dependencies=True))
    command: list[Word] = [*twins.JAVA, "-cp", tool, "proguard.ProGuard", "-dontnote", f"@{rules}"]
    for module in ("base", "management", "instrument"):
        command += ["-libraryjars", f"{jdk()}/jmods/java.{module}.jmod(!**.jar;!module-info.class)"]
    command += ["-libraryjars", f"{jdk()}/jmods/jdk.unsupported.jmod(!**.jar;!module-info.class)"]
    for jar in inputs:
        command += ["-injars", f"{jar}(!META-INF/versions/**,!META-INF/MANIFEST.MF)"]
    return [*command, "-outjars", output, "-printmapping", f"{output}.map"]


def proguard_without_fault(
    version: str, rules: Path, inputs: Sequence[Word], output: Word
) -> list[Word]:
    return [*proguard(version, rules, inputs, output), "-optimizations", FAULTY_OPTIMIZATION]


Optimiser = Callable[[str, Path, Sequence[Word], Word], list[Word]]


def optimised(optimiser: Optimiser, version: str) -> list[Word]:
    """It is made again only if the kit or the command changed."""
    output = FOLDER / f"{optimiser.__name__}-{version}.jar"
    rules, inputs = kit.KIT / "keep.pro", [kit.KIT / name for name in ("twins.jar", *kit.LIBRARIES)]
    command = optimiser(version, rules, inputs, output)
    stamp, wanted = output.with_suffix(".stamp"), f"{twins.fingerprint(rules, *inputs)} {command}"
    if not (stamp.exists() and stamp.read_text() == wanted):
        print(f"Making {output}", flush=True)
        for stale in (stamp, output):
            stale.unlink(missing_ok=True)
        twins.call(*command)
        stamp.write_text(wanted)
    return ["--jvm", "java", "--classpath", output]


def decoroutinator_agent(version: str) -> tuple[Path, list[Path]]:
    """The agent, and the jars that it needs beside Kotlin's."""
    artifact = f"dev.reformator.stacktracedecoroutinator:stacktrace-decoroutinator-jvm:{version}"
    fetched = maven.jars(f"{artifact}:jar", with_dependencies=True)
    agent = FOLDER / f"decoroutinator-{version}.jar"
    classes = agent.with_suffix(".classes")
    source = "harness/adapters/decoroutinator/Agent.java"
    twins.call("javac", "-cp", path_of(fetched), "-d", classes, source)
    code = (classes / "Agent.class").read_bytes()
    kit.write_jar(agent, {"META-INF/MANIFEST.MF": "Premain-Class: Agent\n", "Agent.class": code})
    return agent, [jar for jar in fetched if not jar.name.startswith("kotlin-stdlib")]


def with_agent(agent: Path) -> str:
    return shlex.join(["java", f"-javaagent:{agent}"])


def decoroutinator(version: str) -> list[Word]:
    agent, jars = decoroutinator_agent(version)
    return ["--jvm", with_agent(agent), "--classpath", path_of(jars)]


def intellij_fork(version: str) -> list[Word]:
    group = "org.jetbrains.intellij.deps.kotlinx"
    jars = maven.jars(f"{group}:kotlinx-coroutines-core-jvm:{version}:jar")
    return ["--jvm", "java", "--classpath", path_of(jars)]


def debug_agent(version: str) -> list[Word]:
    (library,) = maven.jars(maven.kotlinx(version))
    fork: list[Word] = [] if version == pins.CURRENT.kotlinx else ["--classpath", library]
    return ["--jvm", with_agent(library), *fork]


@dataclass(frozen=True)
class Tool:
    version: str
    options: Callable[[str], list[Word]]  # Of `kcts run`, given a version.


TOOLS = {
    "decoroutinator": Tool(pins.DECOROUTINATOR, decoroutinator),
    "intellij-fork": Tool(pins.INTELLIJ_FORK, intellij_fork),
    "r8": Tool(pins.R8, lambda version: optimised(r8, version)),
    "proguard": Tool(pins.PROGUARD, lambda version: optimised(proguard, version)),
    "proguard-unspecialised": Tool(
        pins.PROGUARD, lambda version: optimised(proguard_without_fault, version)
    ),
    "debug-agent": Tool(pins.CURRENT.kotlinx, debug_agent),
}


def prepare(name: str, version: str = "") -> list[Word]:
    """Builds what the tool needs, and returns the options of `kcts run` that name it."""
    kit.build()
    FOLDER.mkdir(exist_ok=True)
    version = version or TOOLS[name].version
    return ["--name", name, "--version", version, *TOOLS[name].options(version)]


def excuses(name: str) -> list[Word]:
    """The known failures of the kit's kotlinx.coroutines, and the tool's own, which override."""
    files = [folder / "known-failures.txt" for folder in (kit.KIT, Path("harness/adapters", name))]
    both = FOLDER / f"{name}-known-failures.txt"
    both.write_text("\n".join(file.read_text() for file in files if file.exists()))
    return ["--known-failures", both]
