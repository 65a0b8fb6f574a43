"""Finds the code of a case: its scenario or its twin, and what that reaches in cases/.

It follows names, not types, so it may take too much, as with every overload of a name.
"""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from tools.catalog import c_source
from tools.catalog.spec import CatalogError, Place
from tools.export.single import visible
from tools.export.source import Declaration, Source, SourceError, read

T = TypeVar("T")


class Span(NamedTuple):
    """Whole lines of a file. They count from 1."""

    file: str
    first: int
    last: int


def span_of(file: str, text: str, start: int, end: int) -> Span:
    return Span(file, text.count("\n", 0, start) + 1, text.count("\n", 0, end) + 1)


def reached(roots: Iterable[T], used_by: Callable[[T], Iterable[T]]) -> list[T]:
    """Each comes after the first that uses it, so that the list reads from the top down."""
    found = list(dict.fromkeys(roots))
    for user in found:
        found.extend(each for each in used_by(user) if each not in found)
    return found


class Machines:
    def __init__(self, root: Path) -> None:
        self._texts = {
            str(path.relative_to(root)): path.read_text(encoding="utf-8")
            for path in sorted(root.glob("cases/**/*.[ch]"))
        }
        self._codes = {file: c_source.code_only(text) for file, text in self._texts.items()}
        self._declarations: dict[Span, c_source.CDeclaration] = {}
        self._by_name: dict[str, list[Span]] = defaultdict(list)
        for file, text in self._texts.items():
            for each in c_source.declarations(text, self._codes[file]):
                span = span_of(file, text, each.start, each.end)
                self._declarations[span] = each
                for name in each.names:
                    self._by_name[name].append(span)
        self._in_sight = {file: reached([file], self._included) for file in self._texts}
        self._used_by = cache(lambda user: self._named(user.file, self._declarations[user].uses))

    def of(self, case_id: str, file: str) -> tuple[Place, list[Span]]:
        """Where the scenario is; and the row without its log, the scenario, and the rest."""
        text, code = self._texts[file], self._codes[file]
        start, end = c_source.row_head(text, code, case_id)
        row = span_of(file, text, start, end)
        named = self._named(file, c_source.words_in(code[start:end]))
        spans = reached(named, self._used_by)
        for span in named:
            if (scenario := self._declarations[span]).kind == "function":
                line = self._texts[span.file].count("\n", 0, scenario.code_start) + 1
                return Place(span.file, line), [row, *spans]
        return Place(file, row.first), [row, *spans]

    def _included(self, file: str) -> list[str]:
        names = re.findall(r'(?m)^#include "(.*)"', self._texts[file])
        paths = (os.path.normpath(Path(file).parent / name) for name in names)
        return [path for path in paths if path in self._texts]

    def _named(self, file: str, words: list[str]) -> list[Span]:
        """What the words mean in the file. A prototype is worth showing only for its comment."""
        found = []
        for word in words:
            candidates = self._by_name.get(word, [])
            seen = [span for span in candidates if span.file in self._in_sight[file]]
            if seen and not any(self._declarations[span].static for span in seen):
                seen += [
                    span
                    for span in candidates
                    if self._declarations[span].kind == "function"
                    and not self._declarations[span].static
                    and span not in seen
                ]
            for span in sorted(seen, key=lambda span: self._declarations[span].kind == "function"):
                each = self._declarations[span]
                if each.kind != "prototype" or each.start < each.code_start:
                    found.append(span)
        return found


class Twins:
    def __init__(self, root: Path) -> None:
        self._twins: dict[str, Span] = {}
        self._declarations: dict[Span, tuple[Source, Declaration]] = {}
        self._by_name: dict[str, list[Span]] = defaultdict(list)
        for path in sorted(root.glob("cases/**/*.kt")):
            try:
                source = read(path)
            except SourceError as error:
                raise CatalogError(str(error)) from error
            end = 0
            for each in source.declarations:
                start = source.text.index(each.text, end)
                end = start + len(each.text)
                span = span_of(str(path.relative_to(root)), source.text, start, end)
                self._declarations[span] = source, each
                self._by_name[each.name].append(span)
                if each.case:
                    self._twins[each.case] = span

    def of(self, case_id: str) -> list[Span]:
        """The twin and the rest, or nothing if the case has no twin."""
        return reached([self._twins[case_id]], self._used_by) if case_id in self._twins else []

    def declarations_of(self, case_id: str) -> list[Declaration]:
        return [self._declarations[span][1] for span in self.of(case_id)]

    def _used_by(self, span: Span) -> list[Span]:
        user, declaration = self._declarations[span]
        return [
            used
            for word in re.findall(r"\w+", declaration.text)
            if word in declaration.uses
            for used in self._by_name.get(word, [])
            if visible(user, *self._declarations[used])
        ]


def add_code(root: Path, cases: list[dict[str, Any]]) -> None:
    """Gives each case of catalog.json its `code`, and moves `machine` from row to scenario."""
    machines, twins = Machines(root), Twins(root)
    for case in cases:
        spans: list[Span] = []
        if case["machine"]:
            scenario, spans = machines.of(case["id"], case["machine"]["file"])
            case["machine"] = asdict(scenario)
        case["code"] = {"machine": spans, "twin": twins.of(case["id"])}
