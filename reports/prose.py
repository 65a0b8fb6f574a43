"""The spec's Markdown as HTML, with its ids and links pointing into the site."""

import re
from pathlib import PurePosixPath

from markdown_it import MarkdownIt
from markupsafe import Markup

from reports.suite import Requirement, Suite

REQUIREMENT = re.compile(
    r"^### (\S+) .*?^\*\w+, \w+\.\* Source:.*?(?:\n\s*\n|\Z)", re.DOTALL | re.MULTILINE
)
# A whole link, a case id in code, or a requirement id.
REFERENCE = re.compile(
    r'<a href="([^"]*)">(.*?)</a>|<code>([a-z0-9/-]+)</code>|\b([A-Z]+-[0-9]+)\b', re.DOTALL
)


def requirement_url(requirement: Requirement) -> str:
    return f"spec/{requirement.topic}.html#{requirement.id}"


def case_url(case_id: str) -> str:
    return f"cases/{case_id}.html"


class Prose:
    def __init__(self, suite: Suite) -> None:
        self._suite = suite
        self._markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
        self.texts = {
            path.stem: suite.read(f"spec/{path.name}")
            for path in sorted(suite.root.glob("spec/*.md"))
        }

    def title(self, topic: str) -> str:
        return self.texts[topic].partition("\n")[0].strip("# ").replace("`", "")

    def sections(self, topic: str) -> list[Markup | Requirement]:
        """The file in order: its requirements, and the text around them."""
        return [
            self._suite.requirements[part]
            if index % 2
            else self.link(self._markdown.render(part), "../")
            for index, part in enumerate(REQUIREMENT.split(self.texts[topic]))
        ]

    def inline(self, text: str, root: str) -> Markup:
        return self.link(self._markdown.renderInline(text), root)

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
