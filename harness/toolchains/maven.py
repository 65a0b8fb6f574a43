"""Fetch artifacts with `mvn`, from the repositories that its own settings name."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

COPY = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"

POM = """\
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>kcts</groupId><artifactId>toolchain</artifactId><version>0</version>
  <dependencies>{}</dependencies>
</project>
"""
DEPENDENCY = """
    <dependency>
      <groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version><type>{}</type>
      <classifier>{}</classifier><exclusions>{exclusions}</exclusions>
    </dependency>
"""
EVERYTHING = "<exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>"


def kotlinx(version: str) -> str:
    return f"org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:{version}:jar"


def fetch(artifacts: Sequence[str], folder: Path, *, with_dependencies: bool = False) -> None:
    """Fill the folder with artifacts, given as GROUP:NAME:VERSION:TYPE[:CLASSIFIER].

    Each becomes a file NAME[-CLASSIFIER].TYPE.
    """
    if not shutil.which("mvn"):
        sys.exit("Fetching Kotlin needs Maven and a JDK: run `make deps oracle`.")
    shutil.rmtree(folder, ignore_errors=True)
    exclusions = "" if with_dependencies else EVERYTHING
    wanted = [DEPENDENCY.format(*name.split(":"), "", exclusions=exclusions) for name in artifacts]
    with tempfile.TemporaryDirectory() as scratch:
        pom = Path(scratch, "pom.xml")
        pom.write_text(POM.format("".join(wanted)))
        options = [f"-DoutputDirectory={folder.resolve()}", "-Dmdep.stripVersion=true"]
        command = ["mvn", "--batch-mode", "--quiet", "--file", str(pom), *options, COPY]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode:
        sys.exit(f"Maven could not fetch {', '.join(artifacts)}:\n{run.stdout}{run.stderr}")


def jars(artifact: str, *, with_dependencies: bool = False) -> list[Path]:
    """Fetches the artifact once, and returns its jars."""
    group, name, version, *_ = artifact.split(":")
    folder = Path("build/toolchains/jars", group, name, version).resolve()
    if not folder.exists():
        partial = folder.with_name(f"{version}.partial")
        fetch([artifact], partial, with_dependencies=with_dependencies)
        partial.rename(folder)
    return sorted(folder.glob("*.jar"))
