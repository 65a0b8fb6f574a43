"""C and Kotlin as HTML. The text of the HTML is exactly the code."""

import re
from functools import cache
from html import escape

from markupsafe import Markup

KEYWORDS = {
    "c": "bool break case char const continue default do double else enum extern false for goto if"
    " inline int long NULL return sizeof static struct switch true typedef union unsigned"
    " void while",
    "kt": "abstract as break by catch class companion const continue crossinline do else enum false"
    " finally for fun if import in inline interface internal is lateinit noinline null object open"
    " operator override package private reified return sealed super suspend tailrec this throw true"
    " try typealias val var when while",
}
# The name of each group is the class of its style.
TOKENS = {
    language: re.compile(
        r"(?P<c>/\*.*?\*/|//[^\n]*)"
        r"""|(?P<s>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+')"""
        rf"|\b(?:(?P<k>{'|'.join(words.split())})\b|(?P<n>\d\w*))",
        re.DOTALL,
    )
    for language, words in KEYWORDS.items()
}


def _styled(token: re.Match[str]) -> str:
    """No element spans two lines, so that a listing can be cut at any."""
    start = f'<i class="{token.lastgroup}">'
    return start + token[0].replace("\n", f"</i>\n{start}") + "</i>"


def highlight(language: str, code: str) -> str:
    return TOKENS[language].sub(_styled, escape(code, quote=False))


@cache
def _paragraph(code: str) -> str:
    return highlight("kt", code)


def highlight_program(code: str) -> Markup:
    """Most of a whole program is support code that the others have too."""
    return Markup("\n\n".join(map(_paragraph, code.split("\n\n"))))
