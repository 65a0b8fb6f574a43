"""The index that static/find.js searches. It is a script, which a page on disk may load."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from reports.listings import Listings
from reports.models import Models
from reports.prose import Prose, case_url, plain, requirement_url
from reports.suite import Case, Suite

CAMEL_CASE = re.compile("[a-z][A-Z]")
# Kind, id, URL, title, the text to show, and further words to match.
Entry = tuple[str, str, str, str, str, str]


def names_in(case: Case, listings: Listings) -> list[str]:
    """The words of its Kotlin, and the functions of the case API that its C calls."""
    if case.plan:  # Most of a sweep's code is the player, which says nothing of its subject.
        return case.operations
    names = re.findall(r"\b[A-Za-z]\w\w+", listings.text(case.kotlin))
    return list(dict.fromkeys(names + re.findall(r"\bk_(\w+)", listings.text(case.c))))


def entries(suite: Suite, prose: Prose, listings: Listings, models: Models) -> Iterator[Entry]:
    names = {case: names_in(case, listings) for case in suite.cases.values()}
    for each in chain(*suite.by_topic().values()):
        # Its text may say "the call" for an API that most of its cases use.
        own = [case for case in each.cases if not case.plan]
        uses = Counter(name for case in own for name in names[case])
        common = [name for name, count in uses.items() if 2 * count >= len(own)]
        more = " ".join([plain(each.source), *filter(CAMEL_CASE.search, common)])
        yield "requirement", each.id, requirement_url(each), each.title, plain(each.text), more
    for topic in prose.texts:
        for anchor, title, text in prose.passages(topic):
            yield "passage", "", f"spec/{topic}.html#{anchor}", title, plain(text), ""
    for model in models.by_file.values():
        yield (
            "model",
            "",
            model.url,
            f"The model `{model.name}`",
            model.about,
            " ".join([*model.lines, *sorted(model.operations)]),
        )
    for case in suite.cases.values():
        rules = "; ".join(f"{name} {suite.requirements[name].title}" for name in case.spec)
        words = " ".join(case.observed + names[case])
        if case.plan:
            rules, words = f"A sweep of {len(case.spec)} contracts.", " ".join([*case.spec, words])
        yield "case", case.id, case_url(case.id), case.id, rules, words


def search_index(suite: Suite, prose: Prose, listings: Listings, models: Models) -> str:
    rows = ",\n".join(json.dumps(entry) for entry in entries(suite, prose, listings, models))
    return f"const INDEX = [\n{rows}\n];\n"
