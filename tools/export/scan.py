"""Tell Kotlin's code from its comments and literals."""

import re

_CODE = re.compile(r"""//.*|/\*|'(?:\\.|[^'\\\n])+'|\"\"\"|"|[{}]""")
_COMMENT = re.compile(r"/\*|\*/")
_STRING = re.compile(r'\\.|"|\$\{|\$(?=[^\W\d])\w+')
_RAW_STRING = re.compile(r'"{3,}|\$\{|\$(?=[^\W\d])\w+')

# What ends each construct, or opens another inside it. `{` stands for a block of code.
_INSIDE = {"{": _CODE, "${": _CODE, "/*": _COMMENT, '"': _STRING, '"""': _RAW_STRING}


def code_only(text: str) -> str:
    """The text with comments and literals blanked, and each character in its place.

    A string keeps its quotes and the code of its templates.
    """
    pieces = []
    open_constructs = ["{"]
    position = 0
    while True:
        pattern = _INSIDE[open_constructs[-1]]
        match = pattern.search(text, position)
        between = text[position : match.start() if match else None]
        pieces.append(between if pattern is _CODE else _blank(between))
        if not match:
            break
        token, position = match.group(), match.end()
        if token in ("}", "*/") or (token[0] == '"' and pattern is not _CODE):
            open_constructs.pop()
            if not open_constructs:
                raise ValueError("a } closes nothing")
        elif token in _INSIDE:
            open_constructs.append(token)
        pieces.append(token if token[0] in '{}$"' else _blank(token))
    if len(open_constructs) > 1:
        raise ValueError(f"a {open_constructs[-1]} is never closed")
    return "".join(pieces)


def _blank(text: str) -> str:
    return re.sub(r".", " ", text)


def identifiers(code: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d]\w*", code))


def outline(code: str) -> str:
    """The code without type arguments, and with nothing between its brackets."""
    code = code.replace("->", "  ")
    for nested, mark in ((r"\([^()]*\)|\{[^{}]*\}", "#"), (r"<[^<>]*>", " ")):
        count = 1
        while count:
            code, count = re.subn(nested, mark, code)
    return code
