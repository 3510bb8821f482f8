"""Figures, their targets, and the Markdown that shows them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    what: str
    measured: str
    target: str = ""
    holds: bool | None = None


def figure(value: float, unit: str) -> str:
    """Three significant digits, or all those before the point."""
    number = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return number + unit if unit in ("×", "") else f"{number} {unit}"


def _measured(value: float, unit: str, detail: str) -> str:
    return figure(value, unit) + (f" ({detail})" if detail else "")


def at_least(what: str, value: float, target: float, unit: str, detail: str = "") -> Row:
    return Row(what, _measured(value, unit, detail), f"≥ {figure(target, unit)}", value >= target)


def at_most(what: str, value: float, target: float, unit: str, detail: str = "") -> Row:
    return Row(what, _measured(value, unit, detail), f"≤ {figure(target, unit)}", value <= target)


def for_scale(what: str, value: float, unit: str, detail: str = "") -> Row:
    """A figure that has no target."""
    return Row(what, _measured(value, unit, detail))


def versus(ours: float, theirs: float, unit: str) -> str:
    return f"{figure(ours, unit)} against {figure(theirs, unit)}"


def markdown(rows: Iterable[Row]) -> str:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(cells)} |\n"

    verdicts = {True: "yes", False: "**no**", None: ""}
    body = (line([row.what, row.measured, row.target, verdicts[row.holds]]) for row in rows)
    return line(["What", "Measured", "Target", "Holds"]) + "|---|---|---|---|\n" + "".join(body)
