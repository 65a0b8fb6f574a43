"""The archive, and the blocks of code in docs/jvm.md."""

import platform
import re

from harness.tests.kit.support import SOURCE, VERSION

ARCHIVE = SOURCE / f"build/kcts-{VERSION}-linux-{platform.machine()}.tar.gz"


def block(containing):
    text = (SOURCE / "docs/jvm.md").read_text().replace("x86_64", platform.machine())
    (found,) = (code for code in re.findall(r"(?s)```\w+\n(.*?)```", text) if containing in code)
    return found
