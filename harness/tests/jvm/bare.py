"""Runs the manual's first commands, whole, on a Debian that has only a JRE and the archive."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness.tests.jvm.manual import ARCHIVE, block
from harness.toolchains import jvm_tools, kit

PREPARE = """\
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends default-jre-headless >log
for tool in cc javac python3 make; do if command -v $tool; then exit 1; fi; done
"""


def main():
    agent, fork = block("my-agent.jar").splitlines()
    commands = f"{PREPARE}{block('tar -xf')}{agent} --quiet\n{fork} --quiet --known-failures known"
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(ARCHIVE, folder)
        shutil.copy(kit.KIT / "kotlinx-coroutines-core-jvm.jar", Path(folder, "my-agent.jar"))
        shutil.copy(*jvm_tools.intellij_fork(), Path(folder, "my-fork.jar"))
        shutil.copy(jvm_tools.excuses("intellij-fork")[1], Path(folder, "known"))
        sys.exit(subprocess.call(["tools/bare.sh", commands, folder]))


if __name__ == "__main__":
    main()
