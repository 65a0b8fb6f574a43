"""Lists what a compiled program relies on in the public headers, one fact a line.

Usage: python3 harness/tests/release/abi.py SOURCE-ROOT

The facts are each function's type, each member's offset and type, and each constant. They come
from the debugging information of a program that includes every header.
"""

import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

FOLDERS = ("harness/include", "ref/include")
PUBLIC = re.compile(r"(kont|kcts)_", re.IGNORECASE)
FUNCTION = re.compile(r"\b((?:kont|kcts)_[a-z]\w*)(?<!_fn)\([^*]")
EXPORTED = re.compile(r'visibility\("default"\)\)\)[^;(]*?(\w+)\(')
# Inline functions bake these words into a program.
WORDS = """kont_null() kont_unit() kont_int(-3) kont_object((void*)64) kont_success(kont_int(3))
    kont_failure((void*)64) kont_suspended()"""
ENTRY = re.compile(r" <(\d+)><(\w+)>: Abbrev Number: \d+ \(DW_TAG_(\w+)\)")
ATTRIBUTE = re.compile(r" +<\w+> +DW_AT_(\w+) *: (?:\(.*\): )?(.*)")


@dataclass
class Entry:
    tag: str
    values: dict = field(default_factory=dict)
    children: list = field(default_factory=list)


def output(*command):
    return subprocess.check_output(command, text=True)


def read_entries(program):
    """By their offsets, spelt as a reference to one is."""
    entries, parents = {}, []
    for line in output("readelf", "--debug-dump=info", program).splitlines():
        if match := ENTRY.match(line):
            entry = entries[f"<0x{match[2]}>"] = Entry(match[3])
            parents[int(match[1]) :] = [entry]
            if len(parents) > 1:
                parents[-2].children.append(entry)
        elif match := ATTRIBUTE.match(line):
            parents[-1].values[match[1]] = match[2].strip()
    return entries


def type_of(owner, entries):
    if "type" not in owner.values:
        return "void"
    entry = entries[owner.values["type"]]
    if "name" in entry.values:
        return entry.values["name"]
    inner = type_of(entry, entries)
    if entry.tag == "subroutine_type":
        return f"{inner}({', '.join(type_of(each, entries) for each in entry.children)})"
    if entry.tag == "array_type":
        return f"{inner}[{int(entry.children[0].values['upper_bound']) + 1}]"
    return {"pointer_type": f"{inner}*", "const_type": f"{inner} const"}.get(entry.tag, entry.tag)


def struct_facts(name, struct, entries):
    # One that starts with its own size may grow.
    if struct.children and struct.children[0].values["name"] != "size":
        yield f"sizeof {name} = {struct.values['byte_size']}"
    for member in struct.children:
        offset = member.values.get("data_member_location", 0)
        yield f"{name}.{member.values['name']} at {offset}: {type_of(member, entries)}"


def type_facts(entries, exported):
    for entry in entries.values():
        name = entry.values.get("name", "")
        if entry.tag == "variable" and name.startswith("type_of_"):
            name = name.removeprefix("type_of_")
            kind = "exported" if name in exported else "inline"
            yield f"{kind} {name}: {type_of(entry, entries).removesuffix('*')}"
        elif entry.tag == "enumerator" and PUBLIC.match(name):
            yield f"{name} = {int(entry.values['const_value'], 0)}"
        elif entry.tag == "structure_type" and PUBLIC.match(name):
            yield from struct_facts(name, entry, entries)
        elif entry.tag == "typedef" and PUBLIC.match(name) and type_of(entry, entries) != name:
            yield f"typedef {name}: {type_of(entry, entries)}"


def macro_facts(definitions):
    for name, parameters, value in re.findall(r"(?m)^#define (\w+)(\(.*?\))? (.+)", definitions):
        if PUBLIC.match(name) and not re.search("__|^KONT_VERSION|^KCTS_RELEASE", name):
            yield f"#define {name}{parameters}" + (f" {value}" if value.isdigit() else "")


def facts(root):
    gcc = ["gcc", *(f"-I{root / folder}" for folder in FOLDERS)]
    paths = [*root.glob("harness/include/kcts/*.h"), *root.glob("ref/include/kont/*.h")]
    headers = sorted(f"{path.parent.name}/{path.name}" for path in paths)
    includes = [f"#include <{name}>" for name in ("kont.h", *headers)]
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "abi.c"), Path(folder, "abi")
        source.write_text("\n".join(includes))
        code = output(*gcc, "-E", source)
        declared, exported = FUNCTION.findall(code), EXPORTED.findall(code)
        lines = [*includes, "#include <stdio.h>"]
        lines += [f"__typeof__({name}) *type_of_{name};" for name in sorted(set(declared))]
        prints = (f'printf("{word} = %#jx\\n", (uintmax_t){word}.bits);' for word in WORDS.split())
        source.write_text("\n".join([*lines, "int main(void) {", *prints, "}"]))
        output(*gcc, "-g", "-fno-eliminate-unused-debug-types", source, "-o", program)
        return [
            *includes,
            *sorted(macro_facts(output(*gcc, "-E", "-dM", source))),
            *type_facts(read_entries(program), exported),
            *output(program).splitlines(),
        ]


if __name__ == "__main__":
    print("\n".join(facts(Path(sys.argv[1]))))
