"""Writes a finished site into a folder, in which it touches only the files that are its own."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from reports.fields import Fields, ReportError

MANIFEST = ".kcts-site.json"


def owned_files(manifest: Path, wanted: Iterable[str]) -> set[str]:
    if not manifest.exists():
        return set()
    content = manifest.read_bytes()
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        # Cut short, it still shows that the folder is a site's, and names some of the files.
        return {*wanted, *map(bytes.decode, re.findall(rb'[\[ ]"([\w./-]+)"', content))}
    owned = set(Fields(document, str(manifest)).strings("files"))
    if not all(name.isprintable() for name in owned):
        raise ReportError(f"{manifest}: lists what is no name of a site's file")
    return owned


def write_manifest(manifest: Path, names: Iterable[str]) -> None:
    """A full disk leaves the old one as it was."""
    draft = manifest.with_suffix(".new")
    try:
        draft.write_text(json.dumps({"files": sorted(names)}))
        draft.replace(manifest)
    finally:
        draft.unlink(missing_ok=True)


def publish(files: dict[str, bytes], folder: Path) -> None:
    manifest = folder / MANIFEST
    owned = owned_files(manifest, files)
    for name in files.keys() - owned:
        if (folder / name).exists():
            raise ReportError(
                f"{folder / name}: exists, and is not part of a kcts site: choose another folder"
            )

    # The manifest comes first, so that a run that is cut short can be run again.
    folder.mkdir(parents=True, exist_ok=True)
    write_manifest(manifest, owned | files.keys())
    for parent in {(folder / name).parent for name in files}:
        parent.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    for name in owned - files.keys():
        if (folder / name).resolve().is_relative_to(folder.resolve()):
            (folder / name).unlink(missing_ok=True)
    write_manifest(manifest, files)
