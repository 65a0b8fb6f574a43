"""What the tools know of the capabilities, beyond their names."""

from collections.abc import Iterable

KOTLINX = frozenset(
    [
        "cancellable",
        "on-cancellation",
        "dispatchers",
        "delay",
        "timeouts",
        "jobs",
        "deferred",
        "builders",
        "executors",
        "blocking",
        "uncaught",
        "timers",
    ]
)

# The release that brought each capability that 1.0 lacks.
SINCE = {"equality": "1.1", "invoke": "1.1"}


def needs_of(row: dict[str, str]) -> list[str]:
    """Every row needs `core`, whether it says so or not."""
    return list(dict.fromkeys(["core", *row["needs"].split()]))


def uses_kotlinx(needs: Iterable[str]) -> bool:
    return not KOTLINX.isdisjoint(needs)
