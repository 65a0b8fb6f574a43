"""Fetch a version of JMH, with its generator for compiled classes, into a folder."""

import sys
from pathlib import Path

from harness.toolchains import maven

if __name__ == "__main__":
    version, folder = sys.argv[1:]
    generator = f"org.openjdk.jmh:jmh-generator-bytecode:{version}:jar"
    maven.fetch([generator], Path(folder), with_dependencies=True)
