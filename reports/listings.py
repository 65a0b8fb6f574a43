"""The source files that the site shows, and each case's code."""

import re
from dataclasses import dataclass

from markupsafe import Markup

from reports.highlight import highlight, highlight_program
from reports.models import MODELS
from reports.suite import Case, Place, Span, Suite

DECLARED = re.compile(r"(?!private)(?:\w+ )*?(?:fun|class|object|val|var) (?:<.*?> )?(\w+)[ (<:]")
# A highlighted token, or else a name that is no member.
NAME = re.compile(r"<i .*?</i>|&\w+;|(?<![.\w])([A-Za-z]\w*)(?=\(| \{|&lt;|\.)")


def source_url(place: Place) -> str:
    return f"source/{place.file}.html#L{place.line}"


@dataclass(frozen=True)
class Program:
    """A twin as one Kotlin file."""

    html: Markup
    lines: int
    main_class: str  # if the file is named twin.kt
    in_kotlins_package: bool


class Listings:
    def __init__(self, suite: Suite) -> None:
        self._programs = suite.home / "kotlin/cases"
        used = {span.file for case in suite.cases.values() for span in case.c + case.kotlin}
        paths = {file: suite.root / file for file in used}
        for pattern in ("ref/src/**/*.[ch]", "ref/include/**/*.h", MODELS):
            paths |= {str(path.relative_to(suite.root)): path for path in suite.root.glob(pattern)}
        # An installed suite has the twins' support code only as the export holds it.
        support = sorted(suite.home.glob("kotlin/sources/support/*.kt"))
        paths |= {f"harness/kotlin/{path.name}": path for path in support}

        self._texts = {
            file: path.read_text(encoding="utf-8").removesuffix("\n").split("\n")
            for file, path in sorted(paths.items())
        }
        self.lines = {
            file: highlight("kt" if file.endswith(".kt") else "c", "\n".join(lines)).split("\n")
            for file, lines in self._texts.items()
        }
        self._support: dict[str, Place] = {}
        # Code for a platform that lacks something, `// needs: !threads`, yields to the usual one.
        files = [f"harness/kotlin/{path.name}" for path in support]
        for file in sorted(files, key=lambda file: "!" in self._texts[file][0]):
            for number, line in enumerate(self._texts[file], 1):
                if declared := DECLARED.match(line):
                    self._support.setdefault(declared[1], Place(file, number))

    def text(self, spans: list[Span]) -> str:
        return "\n\n".join(
            "\n".join(self._texts[file][first - 1 : last]) for file, first, last in spans
        )

    def html(self, spans: list[Span]) -> Markup:
        return Markup(
            "\n\n".join(
                "\n".join(self.lines[file][first - 1 : last]) for file, first, last in spans
            )
        )

    def numbered(self, file: str) -> str:
        lines = enumerate(self.lines[file], 1)
        return "".join(f'<span id="L{number}">{line}\n</span>' for number, line in lines)

    def twin(self, case: Case, root: str) -> Markup:
        """Each name of the support code links to its declaration."""
        own = set(re.findall(r"\b(?:fun|class|object|val|var) (\w+)", self.text(case.kotlin)))

        def link(match: re.Match[str]) -> str:
            if match[1] in self._support and match[1] not in own:
                return f'<a href="{root}{source_url(self._support[match[1]])}">{match[1]}</a>'
            return match[0]

        return Markup(NAME.sub(link, str(self.html(case.kotlin))))

    def program(self, case: Case) -> Program:
        text = (self._programs / f"{case.id}.kt").read_text(encoding="utf-8")
        package = re.search(r"(?m)^package (\S+)", text)
        name = re.search(r'(?m)^@file:JvmName\("(\w+)"\)', text)
        return Program(
            html=highlight_program(text),
            lines=text.count("\n"),
            main_class=(f"{package[1]}." if package else "") + (name[1] if name else "TwinKt"),
            in_kotlins_package=bool(package),
        )
