"""What the tools know of the capabilities, beyond their names."""

from collections.abc import Iterable

KOTLINX_IN_1_0 = """cancellable on-cancellation dispatchers delay timeouts jobs deferred builders
    executors blocking uncaught timers"""
KOTLINX_IN_1_1 = """lists job-helpers durations parallelism pools interruption naming
    thread-elements channels produce select mutex semaphore flows channel-flows merged-flows
    timed-flows shared-flows state-flows sharing"""
KOTLINX = frozenset([*KOTLINX_IN_1_0.split(), *KOTLINX_IN_1_1.split()])

# The release that brought each capability that 1.0 lacks.
SINCE = dict.fromkeys(["equality", "invoke", "subkeys", *KOTLINX_IN_1_1.split()], "1.1")


def needs_of(row: dict[str, str]) -> list[str]:
    """Every row needs `core`, whether it says so or not."""
    return list(dict.fromkeys(["core", *row["needs"].split()]))


def plan_of(row: dict[str, str]) -> str | None:
    """A sweep's plan, as one word that has the same length: that seeds its walks."""
    return row["plan"].replace(" ", ",").replace("\n", ";") if "plan" in row else None


def uses_kotlinx(needs: Iterable[str]) -> bool:
    return not KOTLINX.isdisjoint(needs)
