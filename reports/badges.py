"""A verdict or a status as HTML. It always has a sign and a word, beside its colour."""

from functools import cache

from markupsafe import Markup

from reports.results import FAILURES, PASSES

LOOKS = {
    ("good", "✓"): (*PASSES, "passing", "met", "caught"),
    ("part", "✓"): ("departs",),
    ("bad", "✗"): (*FAILURES, "failing", "broken", "missed"),
    ("held", "⊘"): ("blocked", "rejected"),
    ("part", "◐"): ("partly tested", "emulated", "inconclusive"),
}


def look_of(word: str) -> tuple[str, str]:
    """The class of its style, and its sign."""
    return next((look for look, words in LOOKS.items() if word in words), ("none", "–"))  # noqa: RUF001


@cache
def badge(word: str, excused: bool = False) -> Markup:
    style, sign = ("excused", "△") if excused else look_of(word)
    return Markup('<span class="badge {}">{}&nbsp;{}</span>').format(style, sign, word)
