"""The spec's Markdown as HTML, with its ids and links pointing into the site."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import PurePosixPath
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup, escape

from reports.suite import Requirement, Suite

REQUIREMENT = re.compile(
    r"^### (\S+) .*?^\*\w+, \w+\.\* Source:.*?(?:\n\s*\n|\Z)", re.DOTALL | re.MULTILINE
)
HEADING = re.compile(r"^(#{1,2}) (.*)\n", re.MULTILINE)
LINK_DEFINITION = re.compile(r"^\[.+\]: .*\n?", re.MULTILINE)
# A whole link, a case id in code, or a requirement id.
REFERENCE = re.compile(
    r'<a href="([^"]*)">(.*?)</a>|<code>([a-z0-9/-]+)</code>|\b([A-Z]+-[0-9]+)\b', re.DOTALL
)


def requirement_url(requirement: Requirement) -> str:
    return f"spec/{requirement.topic}.html#{requirement.id}"


def case_url(case_id: str) -> str:
    return f"cases/{case_id}.html"


def anchor_of(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def plain(markdown: str) -> str:
    """One line, without links or fences, and with its backticks."""
    text = re.sub(
        r"\[((?:[^][`]|`[^`]*`)+)\](?:\([^)]*\)|\[[^]]*\])|```\w*|\|[-:|]+\|", r"\1", markdown
    )
    return " ".join(text.split())


def message(text: str) -> Markup:
    """A stranger's text, in which only backticks mean anything."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


class Prose:
    def __init__(self, suite: Suite) -> None:
        self._suite = suite
        self._markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
        self.texts = {}
        self._links: dict[str, dict[str, Any]] = {}  # What a file defines, as markdown-it holds it.
        for path in sorted(suite.root.glob("spec/*.md")):
            text = suite.read(f"spec/{path.name}")
            self.texts[path.stem] = LINK_DEFINITION.sub("", text)
            self._links[path.stem] = {}
            self._markdown.parse("".join(LINK_DEFINITION.findall(text)), self._links[path.stem])
        self._inline = cache(
            lambda text, topic: self._markdown.renderInline(text, self._links[topic])
        )
        self.inline = cache(lambda text, topic, root: self.link(self._inline(text, topic), root))

    def title(self, topic: str) -> str:
        return self.texts[topic].partition("\n")[0].strip("# ").replace("`", "")

    def sections(self, topic: str) -> Iterator[Markup | Requirement]:
        """The file in order: its requirements, and the text around them."""
        for index, part in enumerate(REQUIREMENT.split(self.texts[topic])):
            if index % 2 and part in self._suite.requirements:
                yield self._suite.requirements[part]
            elif index % 2 == 0 and part.strip():
                html = self._markdown.render(part, self._links[topic])
                for marks, title in HEADING.findall(part):
                    tag = f"h{len(marks)}"
                    html = html.replace(f"<{tag}>", f'<{tag} id="{anchor_of(title)}">', 1)
                yield self.link(html, "../")

    def passages(self, topic: str) -> Iterator[tuple[str, str, str]]:
        """The anchor, the heading and the text of each part that is no requirement."""
        parts = HEADING.split(REQUIREMENT.sub("", self.texts[topic]))
        for title, text in zip(parts[2::3], parts[3::3], strict=True):
            if text.strip():
                yield anchor_of(title), title, text

    def source(self, requirement: Requirement, root: str) -> Markup:
        done, rest = "", requirement.source
        for text, url in requirement.links:
            before, _, rest = rest.partition(text)
            done += f"{before}[{text}](<{url}>)"
        return self.link(self._inline(done + rest, requirement.topic), root)

    def link(self, html: str, root: str) -> Markup:
        """`root` leads from the page to the top of the site."""

        def replace(match: re.Match[str]) -> str:
            href, label, case_id, requirement_id = match.groups()
            if href is not None and "://" not in href:
                file, mark, anchor = href.partition("#")
                topic = PurePosixPath(file).stem
                if file != f"{topic}.md" or topic not in self.texts:
                    return self.link(label, root)
                anchor = anchor if anchor in self._suite.requirements else ""
                return (
                    f'<a href="{root}spec/{topic}.html{mark if anchor else ""}{anchor}">{label}</a>'
                )
            if case_id in self._suite.cases:
                return f'<a href="{root}{case_url(case_id)}">{match[0]}</a>'
            if requirement := self._suite.requirements.get(requirement_id):
                return f'<a href="{root}{requirement_url(requirement)}">{match[0]}</a>'
            return match[0]

        return Markup(REFERENCE.sub(replace, html))
