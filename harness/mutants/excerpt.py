"""A home for the runner whose catalog has only some cases. The whole one takes long to load."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

BUILD = Path("build")
PROGRAMS = ("kcts-host", "kcts-explorer")


@cache
def catalog() -> dict[str, Any]:
    whole: dict[str, Any] = json.loads((BUILD / "catalog.json").read_bytes())
    return whole


@cache
def cases() -> dict[str, dict[str, Any]]:
    """Those that an adapter runs, by their ids."""
    return {case["id"]: case for case in catalog()["cases"] if case["machine"]}


@cache
def text_of(case: str) -> str:
    return json.dumps({key: value for key, value in cases()[case].items() if key != "code"})


@cache
def rules() -> dict[str, str]:
    return {each["id"]: json.dumps(each) for each in catalog()["requirements"]}


def home(folder: Path, ids: Sequence[str]) -> Path:
    if not folder.exists():
        folder.mkdir()
        for name in PROGRAMS:
            (folder / name).symlink_to((BUILD / name).resolve())
    cited = {
        rule
        for case in map(cases().__getitem__, ids)
        for rule in (*case["spec"], *case["observed"], case["copies"])
    }
    lists = {
        "cases": map(text_of, ids),
        "requirements": (text for rule, text in rules().items() if rule in cited),
        "self_tests": (),
    }
    fields = [f'"{key}": [{",".join(texts)}]' for key, texts in lists.items()]
    fields += [f'"{key}": {json.dumps(catalog()[key])}' for key in catalog().keys() - lists]
    (folder / "catalog.json").write_text("{" + ",".join(fields) + "}")
    return folder
