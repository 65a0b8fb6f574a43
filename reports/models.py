"""The executable models in spec/models: the requirements that they cite, and their sweeps."""

import re
from collections import Counter
from dataclasses import dataclass

from reports.suite import Case, Suite

MODELS = "spec/models/*.[ch]"
OPENING_COMMENT = re.compile(r"\s*/\*(.*?)\*/", re.DOTALL)
CITATION = re.compile(r'"([A-Z]+-[0-9]+)"')
# A row of a table of operations starts with the name, as does a macro that makes one.
OPERATION = re.compile(r'^ +(?:\{|[A-Z_]+\()"([a-z-]+)",', re.MULTILINE)


@dataclass(frozen=True, eq=False)
class Model:
    file: str
    about: str  # its opening comment, as one line
    lines: dict[str, list[int]]  # that cite each requirement
    operations: frozenset[str]

    @property
    def name(self) -> str:
        return self.file.rpartition("/")[2]

    @property
    def url(self) -> str:
        return f"source/{self.file}.html"


def read_model(file: str, text: str) -> Model:
    comment = OPENING_COMMENT.match(text)
    about = re.sub(r"(?m)^ \*", "", comment[1]) if comment else ""
    lines: dict[str, list[int]] = {}
    for number, line in enumerate(text.split("\n"), 1):
        for rule in dict.fromkeys(CITATION.findall(line)):
            lines.setdefault(rule, []).append(number)
    return Model(file, " ".join(about.split()), lines, frozenset(OPERATION.findall(text)))


class Models:
    def __init__(self, suite: Suite) -> None:
        files = sorted(str(path.relative_to(suite.root)) for path in suite.root.glob(MODELS))
        self.by_file = {file: read_model(file, suite.read(file)) for file in files}
        self._citers = Counter(rule for each in self.by_file.values() for rule in each.lines)
        self._sweeps = suite.sweeps

    def citing(self, rule: str) -> list[Model]:
        return [each for each in self.by_file.values() if rule in each.lines]

    def used_by(self, sweep: Case) -> list[Model]:
        """Those that define an operation of its plan, or that alone cite one of its rules."""
        telling = {rule for rule in sweep.spec + sweep.observed if self._citers[rule] == 1}
        operations = sweep.operations
        return [
            each
            for each in self.by_file.values()
            if each.operations.intersection(operations) or telling.intersection(each.lines)
        ]

    def sweeps_of(self, model: Model) -> list[Case]:
        return [sweep for sweep in self._sweeps if model in self.used_by(sweep)]
