"""Writes a finished site into a folder, in which it touches only the files that are its own."""

import json
from pathlib import Path

from reports.fields import Fields, ReportError, read_json

MANIFEST = ".kcts-site.json"


def publish(files: dict[str, bytes], folder: Path) -> None:
    manifest = folder / MANIFEST
    owned = (
        set(Fields(read_json(manifest), str(manifest)).strings("files"))
        if manifest.exists()
        else set()
    )
    if not all(name.isprintable() for name in owned):
        raise ReportError(f"{manifest}: lists what is no name of a site's file")
    for name in files.keys() - owned:
        if (folder / name).exists():
            raise ReportError(
                f"{folder / name}: exists, and is not part of a kcts site: choose another folder"
            )

    # The manifest comes first, so that a run that is cut short can be run again.
    folder.mkdir(parents=True, exist_ok=True)
    manifest.write_text(json.dumps({"files": sorted(owned | files.keys())}))
    for parent in {(folder / name).parent for name in files}:
        parent.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    for name in owned - files.keys():
        if (folder / name).resolve().is_relative_to(folder.resolve()):
            (folder / name).unlink(missing_ok=True)
    manifest.write_text(json.dumps({"files": sorted(files)}))
