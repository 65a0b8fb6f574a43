"""Source files, highlighted, and the parts of them that one case uses."""

import re
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from html import escape
from pathlib import Path

from markupsafe import Markup
from pygments.lexers import get_lexer_by_name
from pygments.token import Token

from reports.suite import Case, Place, Suite

STYLES = ((Token.Comment, "c"), (Token.Keyword, "k"), (Token.String, "s"), (Token.Number, "n"))
STRING_OR_COMMENT = re.compile(r'"(?:\\.|[^"\\\n])*"|/\*.*?\*/|//[^\n]*', re.DOTALL)
MEMBER = re.compile(r"->\w+|\.\w+ =")
DECLARED = re.compile(
    r"\b(?:class|object|interface|val|var|typealias) (\w+)|(\w+)(?:\[\w*\])? ?[(=;]"
)


def highlight(file: str, text: str) -> list[str]:
    """The HTML of each line."""
    lexer = get_lexer_by_name("kotlin" if file.endswith(".kt") else "c", stripnl=False)
    lines = [""]
    for token, value in lexer.get_tokens(text):
        style = next((name for kind, name in STYLES if token[: len(kind)] == kind), "")
        for index, part in enumerate(escape(value, quote=False).split("\n")):
            if index:
                lines.append("")
            lines[-1] += f'<i class="{style}">{part}</i>' if style and part else part
    return lines[:-1]


def words_in(code: str) -> set[str]:
    """But for C's members, as in `f->n` and `{.arity = 1}`, which name no declaration."""
    return set(re.findall(r"\w+", MEMBER.sub("", STRING_OR_COMMENT.sub("", code))))


@dataclass(frozen=True)
class Part:
    """A top-level declaration with its comment. Lines count from 1, and `end` is after it."""

    file: str
    start: int
    end: int
    name: str
    words: frozenset[str]


def split(file: str, text: str) -> list[Part]:
    """A part starts in the first column, after a blank line."""
    parts = []
    line = 1
    for code in re.split(r"(?<=\n\n)(?=\S)", text):
        declared = DECLARED.search(re.sub(r"(?m)^@.*", "", STRING_OR_COMMENT.sub("", code)))
        name = declared[1] or declared[2] if declared else ""
        parts.append(
            Part(file, line, line + code.rstrip().count("\n") + 1, name, frozenset(words_in(code)))
        )
        line += code.count("\n")
    return parts


class Listings:
    def __init__(self, suite: Suite) -> None:
        patterns = ("ref/src/**/*.[ch]", "ref/include/**/*.h", "cases/*/*.[ch]", "cases/*/*.kt")
        files = sorted(
            str(path.relative_to(suite.root))
            for pattern in patterns
            for path in suite.root.glob(pattern)
        )
        self._texts = {file: suite.read(file) for file in files}
        with ProcessPoolExecutor() as pool:
            highlighted = pool.map(highlight, files, self._texts.values(), chunksize=8)
            self.lines = {
                file: list(map(Markup, lines))
                for file, lines in zip(files, highlighted, strict=True)
            }
        self._parts = {
            file: split(file, self._texts[file]) for file in files if file.startswith("cases/")
        }

        # A file that holds no case holds what its folder's cases share.
        taken = {
            place.file
            for case in suite.cases.values()
            for place in (case.machine, case.twin)
            if place
        }
        self._shared: dict[tuple[Path, str], list[Part]] = {}
        for file in sorted(self._parts.keys() - taken):
            self._shared.setdefault((Path(file).parent, Path(file).suffix), []).extend(
                self._parts[file]
            )

    def machine(self, case: Case) -> list[Part]:
        """What the case's row reaches, and then the row up to its log."""
        file, line = case.machine
        head = [self._texts[file].splitlines()[line - 1]]
        for following in self._texts[file].splitlines()[line:]:
            if '\\n"' in following or head[-1].endswith("},"):
                break
            head.append(following)
        row = Part(file, line, line + len(head), "", frozenset(words_in("\n".join(head))))
        return [*self._reached(row), row]

    def twin(self, place: Place) -> list[Part]:
        own = next(part for part in self._parts[place.file] if part.start <= place.line < part.end)
        return [*self._reached(own), own]

    def _reached(self, root: Part) -> list[Part]:
        path = Path(root.file)
        own = self._parts[root.file]
        names = {part.name for part in own}
        shared = [
            part
            for part in self._shared.get((path.parent, path.suffix), [])
            if part.name not in names
        ]
        candidates = [
            part
            for part in (*shared, *own)
            if not (part.file == root.file and part.start <= root.start < part.end)
        ]
        words = set(root.words)
        reached: list[Part] = []
        while (now := [part for part in candidates if part.name in words]) != reached:
            reached = now
            words.update(*(part.words for part in reached))
        return reached
