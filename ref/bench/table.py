"""Prints Markdown tables, a line at a time."""

from statistics import median, quantiles
from typing import Any

Row = dict[str, Any]


def line(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def heading(first: str, *others: str) -> None:
    print()
    line(first, *others)
    print("|---|" + "--:|" * len(others))


def spread(samples: list[float]) -> float:
    """Half the distance between the quartiles, as a share of the median."""
    low, middle, high = quantiles(samples, method="inclusive")
    return (high - low) / 2 / middle


def figure(samples: list[float]) -> str:
    return f"{median(samples):,.1f} ± {spread(samples):.0%}"
