"""The commands of the bundled drivers."""

import shlex
import sys

from harness.toolchains import twins
from harness.toolchains.twins import BUILD

KOTLINS_FAULTS = "harness/adapters/kotlin-bridge/known-failures.txt"
JAR = BUILD / "adapters/kotlin-bridge.jar"
ASYNCIO = shlex.join([sys.executable, "-B", "harness/adapters/asyncio/driver.py"])


def build_kotlin() -> None:
    twins.ninja(JAR)


def kotlin(*pretence: str) -> str:
    """The arguments are the features to keep from the bridge, and the order of its event loop."""
    jars = [JAR, BUILD / "toolchains/gson/gson.jar", BUILD / "toolchains/current/lib/*"]
    java = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", ":".join(map(str, jars))]
    return shlex.join([*java, "kcts.bridge.Driver", *pretence])
