"""Reading JSON that nobody has vouched for."""

import json
from pathlib import Path
from typing import Any, TypeVar

SIZE_LIMIT = 64 << 20

T = TypeVar("T")


class ReportError(Exception):
    """Input that no site can be built from. The message names the file and the cause."""


def read_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        content = file.read(SIZE_LIMIT + 1)
    if len(content) > SIZE_LIMIT:
        raise ReportError(f"{path}: is larger than the limit of {SIZE_LIMIT >> 20} MiB")
    return content


def read_json(path: Path) -> Any:
    return parse_json(read_bytes(path), str(path))


def parse_json(content: bytes, where: str) -> Any:
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise ReportError(f"{where}: is cut short, or is not JSON: {error}") from None


class Fields:
    """A JSON object whose members are checked as they are taken."""

    def __init__(self, value: object, where: str) -> None:
        if not isinstance(value, dict):
            raise ReportError(f"{where} is not an object")
        self._members: dict[str, object] = value
        self.where = where

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        value = self._members.get(key)
        if value is None and default is not None:
            return default
        if not isinstance(value, kind):
            raise ReportError(
                f"{self.where}: '{key}' is missing, or is not of type {kind.__name__}"
            )
        return value

    def member(self, key: str, optional: bool = False) -> "Fields":
        return Fields(self.get(key, dict, {} if optional else None), f"{self.where}: {key}")

    def objects(self, key: str, optional: bool = False) -> list["Fields"]:
        items = self.get(key, list, [] if optional else None)
        return [Fields(item, f"{self.where}: {key}[{index}]") for index, item in enumerate(items)]

    def strings(self, key: str) -> list[str]:
        return [str(item) for item in self.get(key, list, [])]
