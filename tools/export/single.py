"""Make one self-contained file of a twin and the declarations that it reaches."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from tools.catalog.capabilities import uses_kotlinx
from tools.export.scan import code_only, identifiers
from tools.export.source import Declaration, Source

SUPPORT_PACKAGE = "kcts"

MAIN = """\
fun main() {{
    hello("kotlin", "unknown", "{capabilities}")
    runCase("{case}") {{ {twin}() }}
{exit}}}"""
SWEEP_MAIN = MAIN.replace('runCase("{case}")', 'runSweep("{case}", "{plan}")')
SUSPEND_MAIN = """\
suspend fun main() {{
    hello("kotlin", "unknown", "{capabilities}")
    beginCase("{case}")
    {twin}()
    endCase("{case}")
{exit}}}"""
EXIT = "    kotlin.system.exitProcess(0)\n"
# The runner puts the file of --threads between these.
THREADS_BEGIN = "// The platform's threads."
THREADS_END = "// End of the platform's threads."

Reached = dict[Source, set[Declaration]]


def single_file(
    twin: Declaration,
    home: Source,
    shared: Sequence[Source],
    needs: Sequence[str],
    threads: bool,
    plan: str | None = None,
) -> str:
    """`shared` is the support code and the helpers; `threads`, whether the platform has any.

    Where there are threads, a case that starts none still logs the real thread of each event,
    or a runtime that moved it to another would pass. A case that has no C machine asks nothing of
    the runtime, so it does without the platform's classes.
    """
    threads = threads and ("threads" in needs or not twin.has_row)
    capabilities = frozenset({"core", *needs, *(["threads"] if threads else [])})
    reached = _reach(twin, home, _available(home, shared, capabilities))
    # A file has one package, so code that the runtime finds by its name imposes its own.
    package = [f"package {source.package}" for source in reached if _is_hook(source)]
    main = (SUSPEND_MAIN if twin.is_main else SWEEP_MAIN if plan else MAIN).format(
        plan=plan,
        capabilities=",".join(sorted(capabilities)),
        case=twin.case,
        twin=twin.name,
        exit=EXIT if threads else "",
    )
    return _assemble(twin, home, needs, reached, package, [main])


def part_package(twin: Declaration, home: Source) -> str:
    return f"{home.package}.only_{twin.name}"


def part_file(
    twin: Declaration, home: Source, shared: Sequence[Source], needs: Sequence[str]
) -> str:
    """The twin and its helpers, for a program that lacks what other twins of its file need."""
    reached = _reach(twin, home, _available(home, shared, frozenset(needs)))
    own = {source: found for source, found in reached.items() if not _is_support(source)}
    header = [f"package {part_package(twin, home)}", f"import {SUPPORT_PACKAGE}.*"]
    return _assemble(twin, home, needs, own, header, [])


def needs_with_helpers(home: Source, shared: Sequence[Source]) -> list[str]:
    """What a program must have to take the whole file: it also takes whole files of helpers, and
    the support that they call."""
    sources = _available(home, shared, frozenset(home.needs))
    reaches = [_reach(each, home, sources) for each in home.declarations]
    reached = {source for reach in reaches for source in reach}
    used = {each for reach in reaches for found in reach.values() for each in found}
    unknown = {name for each in used for name in each.calls}
    unknown -= {each.name for source in sources for each in source.declarations}
    helpers = [source for source in sources if not _is_support(source)]
    first = {source.package: source for source in reversed(helpers)}
    imported = {name.rpartition(".")[0] for name in home.imports}
    reached |= {first[name] for name in imported - {s.package for s in reached} if name in first}
    needs = (need for source in helpers if source in reached for need in source.needs)
    support = (
        need
        for source in filter(_is_support, shared)
        if any(each.name in unknown for each in source.declarations)
        for need in source.needs
    )
    return list(dict.fromkeys([*home.needs, *needs, *support]))


def needs_with_support(
    twin: Declaration, home: Source, shared: Sequence[Source], needs: Sequence[str], most: list[str]
) -> list[str]:
    """The row's needs, and those of the support that its code names, perhaps in a branch that it
    never takes. `most` is what its whole file needs."""
    available = _available(home, shared, frozenset(needs))
    known = {each.name for source in available for each in source.declarations}
    reached = _reach(twin, home, available)
    unknown = {name for found in reached.values() for each in found for name in each.uses} - known
    more = (
        need
        for source in shared
        if source.fits(frozenset(most))
        and any(each.name in unknown for each in source.declarations)
        for need in source.needs
    )
    return list(dict.fromkeys([*needs, *more]))


def _available(
    home: Source, shared: Sequence[Source], capabilities: frozenset[str]
) -> list[Source]:
    """A twin may take a helper from a file whose other helpers need more than its row does."""
    return [*(s for s in shared if s.fits(capabilities) or not _is_support(s)), home]


def _assemble(
    twin: Declaration,
    home: Source,
    needs: Sequence[str],
    reached: Reached,
    header: list[str],
    footer: list[str],
) -> str:
    packages = {source.package for source in reached}
    imports = _imports(reached, packages)
    parts = [
        f"// The twin of {twin.case}, from {home.path}.\n// needs: {' '.join(needs)}",
        "\n".join(_annotations(reached)),
        *header,
        "\n".join(line for line in imports if uses_kotlinx(needs) or " kotlinx." not in line),
        *(_section(source, found, packages) for source, found in reached.items()),
        *footer,
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _section(source: Source, found: set[Declaration], packages: set[str]) -> str:
    texts = [_unqualified(each.text, packages) for each in source.declarations if each in found]
    if _is_support(source) and source.path.name == "threads.kt":
        texts = [THREADS_BEGIN, *texts, THREADS_END]
    return "\n\n".join(texts)


def _is_support(source: Source) -> bool:
    return source.package == SUPPORT_PACKAGE or _is_hook(source)


def _is_hook(source: Source) -> bool:
    return source.package.split(".")[0] != SUPPORT_PACKAGE


def _reach(twin: Declaration, home: Source, sources: Sequence[Source]) -> Reached:
    """Follows names, not types, so it may take too much, as with every overload of a name."""
    by_name = defaultdict(list)
    for source in sources:
        for declaration in source.declarations:
            by_name[declaration.name].append((source, declaration))
    pending = [(home, twin), *by_name["hello"], *by_name["runCase"]]
    pending += by_name["runSweep"] if (twin.case or "").startswith("sweep/") else []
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
            if visible(user, source, used)
        ]
    return {source: reached[source] for source in sources if reached[source]}


def visible(user: Source, source: Source, declaration: Declaration) -> bool:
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


def _imports(reached: Reached, packages: set[str]) -> list[str]:
    kept = set()
    for source in reached:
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
