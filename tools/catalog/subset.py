"""Holds the twins' support code to the subset of Kotlin that docs/compilers.md describes."""

import re
from collections.abc import Iterator
from pathlib import Path

from tools.catalog.features import features_in
from tools.export.scan import code_only, identifiers
from tools.export.source import Source, read

# What a file may use of tools/catalog/features.py. A compiler case has only core.kt, classes.kt,
# ways.kt and no-threads.kt in its file.
FEATURES = {
    "calls.kt": "default-arguments extensions named-arguments",
    "channels.kt": "references",
    "endings.kt": "inline",
    "thread-elements.kt": "collections inline",
    "timed-calls.kt": "default-arguments",
    "ways.kt": "result",
    "results.kt": "result inline default-arguments",
    "interception.kt": "result local-classes",
    "threads.kt": "narrow-primitives",
    "race.kt": "enums do-while extensions collections destructuring inline",
    "probes.kt": "inline",
    "dispatchers.kt": "inheritance inline",
    "delay.kt": "inline references",
}

# Young compilers get these wrong, and no tag names them.
AVOIDED = {
    "`when`": r"\bwhen\b",
    "`is Unit`": r"\bis Unit\b",
    "`runCatching`": r"\brunCatching\b",
    "a Result of its own making": r"\bResult\.",
    "a smart cast from `is`": r"(?s)\b(\w+) !?is \w.*\b\1\.",
}

JVM = re.compile(r"\b(?:java\w*|System|Thread\w*|Runtime)\b")
OF_THE_JVM = ("thread-elements.kt", "threads.kt", "probes.kt")

KEYWORDS = identifiers(
    "as break catch class continue else false finally for fun get if in inline is it null override"
    " private return suspend this throw true try val var while"
)

LIBRARY_LIST = re.compile(r"(?s)\nOf the standard library it uses only(.*?)\n\n")


def documented_library(root: Path) -> frozenset[str]:
    listed = LIBRARY_LIST.search((root / "docs/compilers.md").read_text(encoding="utf-8"))
    return identifiers(" ".join(re.findall("`(.*?)`", listed[1] if listed else "")))


def declared_in(code: str) -> set[str]:
    """The names of its declarations, parameters and type parameters, at any depth."""
    signs = (
        r"\b(?:fun|val|var|class) (?:<[^>]*> )?(\w+)",
        r"(\w+): ",
        r"\bfor \((\w+)",
        r"\bfun <(\w+)",
    )
    return {name for sign in signs for name in re.findall(sign, code)}


def breaches(source: Source, known: frozenset[str] | None) -> Iterator[str]:
    """`known` has the names that it may use without declaring them; None allows any."""
    allowed = set(FEATURES.get(source.path.name, "").split())
    for declaration in source.declarations:
        code = code_only(declaration.text)
        found = [f"the feature {tag}" for tag in sorted(features_in(code) - allowed)]
        found += [what for what, sign in AVOIDED.items() if re.search(sign, code)]
        if source.path.name not in OF_THE_JVM and JVM.search(code):
            found.append("a class of the JVM")
        if known is not None:
            strange = declaration.uses - known - KEYWORDS - declared_in(code)
            found += [f"the name {name}" for name in sorted(strange)]
        for what in found:
            yield f"{source.path}: {declaration.name} uses {what}, beyond docs/compilers.md"


def subset_problems(root: Path) -> Iterator[str]:
    """The support of a further capability may name that capability's library."""
    sources = [read(path) for path in sorted(root.glob("harness/kotlin/*.kt"))]
    basic = [source for source in sources if source.fits(frozenset({"core"}))]
    own = set().union(*(declared_in(code_only(source.text)) for source in basic))
    known = documented_library(root) | own
    for source in sources:
        yield from breaches(source, known if source in basic else None)
