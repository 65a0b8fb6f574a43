"""Which cases cross the bridge, and what each needs of a port: see docs/bridge.md."""

import re
from pathlib import Path
from typing import Any

from tools.catalog.capabilities import uses_kotlinx

TABLE = "cases/bridge.txt"
NOTHING = "-"

Case = dict[str, Any]

# The bridge supplies as much of these as a case only leans on.
SUPPLIED = {"core", "context", "dispatchers", "cancellable", "delay", "jobs", "lists"}
# A case on these would judge the bridge's own frames.
TOPICS_OF_FRAMES = {"frame", "intercept", "machine", "probe", "safe", "sequence", "start"}
# These send some 100,000 messages each, so a slow driver would be accused of hanging.
TOO_LONG = re.compile(
    r"builder/chains/.*-(unconfined|not-needed)|.*(past-sixteen-bits|even-among-all|does-not-overflow)"
)

# What a case is about, it needs, although it might pass on the stand-in. The patterns are for the
# topic and the title of each of its requirements, and for the code of its twin.
SUBJECTS = {
    "dispatchers": (
        r"^(dispatch|pool): (?!`yield` checks)|[dD]ispatch|interceptor",
        r"\b(logDispatches|runNext)\b",
    ),
    "contexts": (r"^(context|element):|\bcontext\b", None),
    "handlers": (r"^(?!channel|select).*\breport|last resort|exception handler", None),
    "cancellable": (r"^cancellable:", None),
    "delay-hooks": (r"\btimer|asks the clock", None),
    "immediate-return": (r"not suspend|no suspension|in place|at once", None),
    "unwinding": (r"The producer ends with the collector", None),  # A drop cannot wait for it.
    "undispatched": (r"UNDISPATCHED|The mode governs", None),
}
HOOKS = {"schedule", "unschedule", "set-timeout", "clear-timeout"}


def may_cross(case: Case, requirements: dict[str, dict[str, Any]]) -> bool:
    topics = {requirements[name]["topic"] for name in case["spec"] if name in requirements}
    is_of_library = uses_kotlinx(case["needs"]) or topics == {"context"}
    has_own_threads = "threads" in case["needs"] and not case["plan"]
    stays = topics & TOPICS_OF_FRAMES or has_own_threads or TOO_LONG.fullmatch(case["id"])
    return bool(case["machine"]) and is_of_library and not stays


def subjects_of(case: Case, requirements: dict[str, dict[str, Any]], twin: str) -> set[str]:
    if case["plan"]:
        # A pair looks at a cancelled waiter before it has run, and so before it can be dropped.
        return {"unwinding"} if re.search(r"[+|]", case["plan"]) else set()
    rules = [requirements[name] for name in case["spec"]]
    titles = [f"{rule['topic']}: {rule['title']}" for rule in rules]
    kinds = {event["kind"] for log in case["logs"] for event in log}
    # Elsewhere, the runner leaves such events out for a port that cannot give them.
    shows_hooks = kinds & HOOKS and (kinds <= HOOKS or case["id"].startswith("delay/"))
    return ({"delay-hooks"} if shows_hooks else set()) | {
        feature
        for feature, (title, code) in SUBJECTS.items()
        if any(re.search(title, each) for each in titles) or (code and re.search(code, twin))
    }


def read_table(root: Path) -> dict[str, list[str]]:
    """The features that each crossing case needs."""
    lines = (root / TABLE).read_text().splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return {
        prefix + name: [] if features == NOTHING else features.split(",")
        for features, prefix, *names in rows
        for name in names
    }


def crossing(case: Case, features: list[str]) -> dict[str, list[str]]:
    return {"needs": [each for each in case["needs"] if each not in SUPPLIED], "features": features}


def add_crossings(root: Path, cases: list[Case]) -> None:
    table = read_table(root)
    for case in cases:
        case["bridge"] = crossing(case, table[case["id"]]) if case["id"] in table else None
