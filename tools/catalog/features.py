"""The features of Kotlin beyond the support's subset. A compiler case names those that it uses."""

import re

_PARAMETER = r"[(,]\s*(?:\w+ )*\w+: (?:[^=(),{}]|\([^()]*\))+"

# Inline functions of the library whose names are also those of plain functions or of variables.
_WITH_A_LAMBDA = (
    "all|any|buildList|buildString|check|filter|firstOrNull|flatMap|forEachIndexed|getOrElse"
    "|getOrPut|groupBy|mapNotNull|maxByOrNull|onFailure|onSuccess|require|sumOf|takeUnless|use"
)

# Each tag, and what betrays the feature in code without its comments and literals. The sign of a
# smart cast or a conversion is in the types, so only the author of a case can name those. The
# export checks suspend-main.
FEATURES: dict[str, str | None] = {
    "anonymous-functions": r"\bfun\(",
    "arrays": r"\b\w*[aA]rray(?:Of\w*)?\b",
    "closeables": r"\bAutoCloseable\b",
    "collections": r"\b(?:(?:mutable)?(?:[lL]ist|[mM]ap)Of|Pair|buildList|withIndex)\b",
    "data-classes": r"\bdata class\b",
    "deep-recursion": r"\bDeepRecursiveFunction\b",
    "default-arguments": _PARAMETER + " = ",
    "delegation": r"\bby\b",
    "destructuring": r"\b(?:val|var) \(|\bfor \(\(|\{ \(\w+, \w+\)",
    "do-while": r"\bdo\b",
    "enums": r"\benum class\b",
    "extensions": r"\bfun (?:<[^>]*> )?[\w<>?]+\.\w+\(|\w\.\(",
    "floating-point": r"\b(?:Float|Double)|\b\d+\.\d",
    "fun-interfaces": r"\bfun interface\b",
    "inheritance": r"\b(?:abstract|open|sealed|super)\b|(?<!fun )\binterface\b",
    "inline": r"\binline fun\b"
    r"|\b(?:let|run|also|apply|with|repeat|forEach|map|fold|takeIf)\b *[({]"
    rf"|\b(?:{_WITH_A_LAMBDA})(?: \{{|\(\{{|\(.*\) \{{)",
    "inner-classes": r"\binner class\b",
    "labels": r"\w@",
    "lateinit": r"\blateinit\b",
    "local-classes": r"(?m)^ +class\b|\bobject *[:{]",
    "local-functions": r"(?s)\A\s*(?:\w+ )*fun (?!interface)(?!.*\b(?:object|class)\b).*\bfun ",
    "named-arguments": r"[(,] *\w+ = ",
    "narrow-primitives": r"\b(?:Byte|Short|Char|toByte|toShort)",
    "objects": r"\bobject [A-Z]|\bcompanion\b",
    "operators": r"\b(?:operator|infix) fun\b",
    "other-module": r"\b[lL]ibrary[A-Z]",
    "progressions": r"[\w)] (?:downTo|step) [\w(]|\.reversed\(",
    "references": r"::",
    "reified": r"\breified\b",
    "result": r"\bResult\b|\brunCatching\b",
    "sequences": r"\b(?:sequence|iterator) *[{<]",
    "smart-casts": None,
    "suspend-conversion": None,
    "suspend-main": None,
    "tailrec": r"\btailrec\b",
    "unsigned": r"\bU(?:Byte|Short|Int|Long)\b|\b\d+uL?\b",
    "value-classes": r"\bvalue class\b",
    "varargs": r"\bvararg\b",
}


def features_in(declaration: str) -> set[str]:
    """The tags that one top-level declaration needs. It must have been through `code_only`."""
    return {tag for tag, sign in FEATURES.items() if sign and re.search(sign, declaration)}
