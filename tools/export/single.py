"""Make one self-contained file of a twin and the declarations that it reaches."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from tools.export.scan import code_only, identifiers
from tools.export.source import Declaration, Source

SUPPORT_PACKAGE = "kcts"

MAIN = """\
fun main() {{
    hello("kotlin", "unknown", "{capabilities}")
    runCase("{case}") {{ {twin}() }}
{exit}}}"""
EXIT = "    kotlin.system.exitProcess(0)\n"

Reached = dict[Source, set[Declaration]]


def single_file(twin: Declaration, home: Source, shared: Sequence[Source], threads: bool) -> str:
    """`shared` is the support code and the helpers; `threads`, whether the platform has any.

    Where there are threads, a case that starts none still logs the real thread of each event,
    or a runtime that moved it to another would pass.
    """
    capabilities = frozenset({"core", *home.needs, *(["threads"] if threads else [])})
    sources = [*(source for source in shared if source.fits(capabilities)), home]
    reached = _reach(twin, home, sources)
    taken = [source for source in sources if reached[source]]
    packages = {source.package for source in sources}
    # A file has one package, so code that the runtime finds by its name imposes its own.
    package = [f"package {source.package}" for source in taken if _is_hook(source)]
    main = MAIN.format(
        capabilities=",".join(sorted(capabilities)),
        case=twin.case,
        twin=twin.name,
        exit=EXIT if threads else "",
    )
    parts = [
        f"// The twin of {twin.case}, from {home.path}.\n// needs: {' '.join(home.needs)}",
        "\n".join(_annotations(taken)),
        *package,
        "\n".join(_imports(taken, reached, packages)),
        *(
            _unqualified(declaration.text, packages)
            for source in taken
            for declaration in source.declarations
            if declaration in reached[source]
        ),
        main,
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _is_hook(source: Source) -> bool:
    return source.package.split(".")[0] != SUPPORT_PACKAGE


def _reach(twin: Declaration, home: Source, sources: Sequence[Source]) -> Reached:
    """Follows names, not types, so it may take too much, as with every overload of a name."""
    by_name = defaultdict(list)
    for source in sources:
        for declaration in source.declarations:
            by_name[declaration.name].append((source, declaration))
    pending = [(home, twin), *by_name["hello"], *by_name["runCase"]]
    pending += [(s, d) for s in sources if _is_hook(s) for d in s.declarations]
    reached: Reached = defaultdict(set)
    while pending:
        user, declaration = pending.pop()
        if declaration in reached[user]:
            continue
        if not reached[user]:  # An operator is called without its name.
            pending += [(user, d) for d in user.declarations if "operator" in d.modifiers]
        reached[user].add(declaration)
        pending += [
            (source, used)
            for name in declaration.uses
            for source, used in by_name.get(name, ())
            if _visible(user, source, used)
        ]
    return reached


def _visible(user: Source, source: Source, declaration: Declaration) -> bool:
    if source is user:
        return True
    if "private" in declaration.modifiers:
        return False
    imported = any(name.startswith(f"{source.package}.") for name in user.imports)
    return imported or source.package in (user.package, SUPPORT_PACKAGE)


def _annotations(sources: Iterable[Source]) -> list[str]:
    """A file takes each annotation once, so their arguments are merged."""
    merged: dict[str, set[str]] = defaultdict(set)
    for source in sources:
        for annotation in source.annotations:
            name, _, arguments = annotation.removesuffix(")").partition("(")
            merged[name].update(filter(None, map(str.strip, arguments.split(","))))
        if _is_hook(source) and not any("JvmName" in name for name in source.annotations):
            merged["@file:JvmName"].add(f'"{source.path.stem}Kt"')
    return [f"{name}({', '.join(sorted(arguments))})" for name, arguments in merged.items()]


def _imports(sources: Iterable[Source], reached: Reached, packages: set[str]) -> list[str]:
    kept = set()
    for source in sources:
        used = {"*", *identifiers(" ".join(source.annotations))}
        used.update(*(declaration.uses for declaration in reached[source]))
        for name in source.imports:
            ours = name.rpartition(".")[0] in packages or name.startswith(f"{SUPPORT_PACKAGE}.")
            if not ours and re.split(r"[. ]", name)[-1] in used:
                kept.add(f"import {name}")
    return sorted(kept)


def _unqualified(text: str, packages: set[str]) -> str:
    """Drops our packages from qualified names, as the declarations are now side by side."""
    if f"{SUPPORT_PACKAGE}." not in text:
        return text
    ours = (p for p in sorted(packages, key=len, reverse=True) if p.startswith(SUPPORT_PACKAGE))
    prefix = rf"(?<![\w.])(?:{'|'.join(map(re.escape, ours))})\."
    for match in reversed(list(re.finditer(prefix, code_only(text)))):
        text = text[: match.start()] + text[match.end() :]
    return text
