"""What the site asks of the kcts command, so that the two never disagree."""

import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from reports.fields import Fields, ReportError, parse_json
from reports.results import Run, read_run

LARGE = 10  # cases, of a cause that may well hide another


@dataclass(frozen=True, eq=False)
class Cause:
    number: int
    summary: str
    example: str
    cases: list[str]
    rule: str
    breaks: list[str]
    blocks: list[str]

    @property
    def large(self) -> bool:
        return len(self.cases) >= LARGE


class Missing(NamedTuple):
    name: str
    cases: list[str]


@dataclass(frozen=True)
class Triage:
    causes: list[Cause]
    missing: list[Missing]
    rejected: list[Missing]  # by the compiler's message
    blocked: set[str]


def ask(home: Path, command: str, runs: list[Run]) -> bytes:
    """The command's JSON. It gets copies, since a run may have come through a pipe."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.json") for number in range(len(runs))]
        for path, run in zip(paths, runs, strict=True):
            path.write_bytes(run.content)
        output = Path(folder, "output.json")
        done = subprocess.run(
            [home / "kcts", command, *paths, "--json", output], capture_output=True, check=False
        )
        if output.exists():
            return output.read_bytes()
    message = done.stderr.decode(errors="replace").strip().removeprefix("kcts: ")
    for path, run in zip(paths, runs, strict=True):
        message = message.replace(str(path), run.origin)
    raise ReportError(message or f"{runs[0].origin}: kcts {command} ended with {done.returncode}")


def triage(home: Path, run: Run) -> Triage:
    root = Fields(parse_json(ask(home, "triage", [run]), run.origin), run.origin)
    return Triage(
        causes=[
            Cause(
                number,
                summary=each.get("summary", str),
                example=each.get("example", str),
                cases=each.strings("cases"),
                rule=each.get("rule", str, ""),
                breaks=each.strings("breaks"),
                blocks=each.strings("blocks"),
            )
            for number, each in enumerate(root.objects("causes"), 1)
        ],
        missing=[
            Missing(each.get("name", str), each.strings("cases"))
            for each in root.objects("missing")
        ],
        rejected=[
            Missing(each.get("summary", str), each.strings("cases"))
            for each in root.objects("rejected")
        ],
        blocked=set(root.member("requirements").strings("blocked")),
    )


def parts_of(run: Run) -> set[tuple[str, bool]]:
    """Its cases. A race that is explored is another part than its rounds are."""
    explores = any(result.explored for result in run.results.values())
    ran = {(case, result.explored is not None) for case, result in run.results.items()}
    return ran | {(case, explores) for case in run.not_run}


def are_shards(a: Run, b: Run) -> bool:
    """Whether they are runs of one implementation, judged alike, on different cases."""
    identity = () if a.nameless or b.nameless else ("name", "version", "twins")
    keys = (*identity, "release", "strict", "required")
    alike = all(getattr(a, key) == getattr(b, key) for key in keys)
    return alike and parts_of(a).isdisjoint(parts_of(b))


def merge_shards(home: Path, runs: list[Run]) -> list[Run]:
    """Each run joins the first group of which it can be a further shard."""
    groups: list[list[Run]] = []
    for run in runs:
        fitting = (group for group in groups if all(are_shards(run, each) for each in group))
        if group := next(fitting, None):
            group.append(run)
        else:
            groups.append([run])
    # One file is merged too: the runner then says what it lacks.
    return [read_run(ask(home, "merge", group), group[0].origin) for group in groups]
