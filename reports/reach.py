"""What `make reach` measured: the lines of real Kotlin's libraries that the twins run."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from reports.coverage import Ratio
from reports.fields import Fields, ReportError, read_json


class Package(NamedTuple):
    name: str
    lines: Ratio
    floor: int  # in per cent; 0 if it has none


class File(NamedTuple):
    package: str
    name: str
    lines: Ratio
    missed: list[str]


@dataclass(frozen=True)
class Reach:
    kotlin: str
    kotlinx: str
    packages: list[Package]
    files: list[File]


def lines_of(fields: Fields) -> Ratio:
    return Ratio(fields.get("hit", int), fields.get("total", int))


def read_reach(path: Path) -> Reach:
    document = Fields(read_json(path), str(path))
    if (version := document.get("format", int)) != 1:
        raise ReportError(f"{path}: has format {version}, and this kcts reads only format 1")
    packages = [
        Package(each.get("name", str), lines_of(each), each.get("floor", int))
        for each in document.objects("packages")
    ]
    files = [
        File(
            each.get("package", str), each.get("name", str), lines_of(each), each.strings("missed")
        )
        for each in document.objects("files")
    ]
    return Reach(document.get("kotlin", str), document.get("kotlinx", str), packages, files)
