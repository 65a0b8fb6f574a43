"""Fetch programs that Debian lacks from conda-forge."""

import shutil
import subprocess
import sys
from pathlib import Path


def fetch(packages: list[str], prefix: Path) -> None:
    """Install the packages, given as NAME=VERSION, with their programs in PREFIX/bin."""
    if not shutil.which("micromamba"):
        sys.exit(f"Fetching {' and '.join(packages)} needs micromamba on PATH.")
    command = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(prefix.resolve())]
    channel = ["--override-channels", "--channel", "conda-forge"]
    subprocess.run([*command, *channel, *packages], check=True)
