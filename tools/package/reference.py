"""Writes libkont's reference page from its headers. Usage: reference.py OUTPUT.html"""

import html
import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

INCLUDE = Path("ref/include")
COMMENT = re.compile(r"(?ms)^/\*(.*?)\*/\n")  # one that begins a line
PLUMBING = re.compile(r"(?m)^#(?:if|else|endif|include|pragma|define \w+_H$|define KONT_API).*\n")
# What is the library's own: a name with two underscores, and the bodies of functions and macros.
PRIVATE = re.compile(
    r"(?ms)^(?:enum \{\n    KONT__.*?^\};|static inline [^(]*kont__.*?^\}"
    r"|#define KONT__.*?[^\\]$)\n"
)
DECLARATION = re.compile(r"(?ms)^(KONT_\w*API\s)(.*?)(?:\s+KONT__NONNULL\([^)]*\))?;$")
FUNCTION_BODY = re.compile(r"(?ms)^static inline (.*?) \{$.*?^\}\n\n?")
MACRO_BODY = re.compile(r"(?m)^(#define \w+(?:\(.*?\))?)(?: +\\\n(?:.*\\\n)*.*| KONT_.*)$")
DEFINITION = re.compile(
    r"(?m)^#define (\w+)|^typedef (?:struct|enum) (\w+)|^ +(KONT_\w+) =|^[^ #\n].*?(kont_\w+)\("
)

PAGE = """\
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<title>libkont {version}: reference</title>
<style>
body {{ font: 16px/1.5 system-ui, sans-serif; max-width: 56rem; margin: auto; padding: 1rem }}
pre {{ background: #8882; padding: .6rem; overflow-x: auto; font-size: .85rem }}
p {{ margin: 1.4rem 0 .4rem }}
a {{ text-decoration: none }}
:target {{ background: #fc05 }}
</style>
<h1>libkont {version}: reference</h1>
<nav>{contents}</nav>
{sections}
</html>
"""


def without_attributes(declaration: re.Match[str]) -> str:
    """Without its prefix, a declaration's further lines move left as far."""
    prefix, rest = declaration.groups()
    return rest.replace("*\n", "*").replace(f"\n {' ' * len(prefix)}", "\n ") + ";"


def declarations(code: str) -> str:
    code = DECLARATION.sub(without_attributes, PLUMBING.sub("", code))
    code = MACRO_BODY.sub(r"\1", FUNCTION_BODY.sub(r"\1;\n", PRIVATE.sub("", code)))
    return code.strip("\n")


def parts(header: Path) -> Iterator[tuple[str, str]]:
    """Its comments and its code in order, as `p`, `example` or `code` and the text."""
    _, *pieces = COMMENT.split(header.read_text())
    for index, (comment, code) in enumerate(zip(pieces[::2], pieces[1::2], strict=True)):
        shown = declarations(code)
        if index > 0 and code.strip() and not shown:
            continue
        text = re.sub(r"(?m)^ \* ?", "", comment.removeprefix(" "))
        # An example is indented, and may hold blank lines. Each numbered rule is a paragraph.
        for block in re.split(r"\n\n(?! {4})|(?<!\n)(?<=[.:])\n\n|\n(?=\d\. )", text):
            is_example = block.startswith("    ")
            yield ("example", textwrap.dedent(block)) if is_example else ("p", block.strip())
        if shown:
            yield "code", shown


def defined_in(code: str) -> dict[int, str]:
    """The names that it defines, by their positions."""
    return {
        match.start(group): match[group]
        for match in DEFINITION.finditer(code)
        for group in [match.lastindex or 0]
    }


def render(kind: str, text: str, names: set[str]) -> str:
    definitions = defined_in(text) if kind == "code" else {}

    def token(match: re.Match[str]) -> str:
        word = html.escape(match[0])
        if match.start() in definitions:
            return f'<b id="{word}">{word}</b>'
        return f'<a href="#{word}">{word}</a>' if word in names else word

    marked = re.sub(r"(?s)kont/\w+\.h|\w+|.", token, text)
    if kind == "p":
        return "<p>" + re.sub(r"`([^`]+)`", r"<code>\1</code>", marked) + "</p>"
    return f"<pre>{marked}</pre>"


def page() -> str:
    listed = re.findall(r"#include <(kont/.+)>", (INCLUDE / "kont.h").read_text())
    every = sorted(str(path.relative_to(INCLUDE)) for path in INCLUDE.glob("kont/*.h"))
    order = ["kont.h", "kont/value.h", *listed, *every]  # The ownership rule comes first.
    headers = {name: list(parts(INCLUDE / name)) for name in order}
    code = "\n".join(text for each in headers.values() for kind, text in each if kind == "code")
    names = {*headers, *defined_in(code).values()}
    sections = []
    for name, each in headers.items():
        sections.append(f'<h2 id="{name}">{name}</h2>')
        sections += [render(kind, text, names) for kind, text in each]
    return PAGE.format(
        version=Path("VERSION").read_text().strip(),
        contents=" · ".join(f'<a href="#{name}">{Path(name).name}</a>' for name in headers),
        sections="\n".join(sections),
    )


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(page(), encoding="utf-8")
