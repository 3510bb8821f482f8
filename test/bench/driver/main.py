"""Runs the benchmark and prints its table. docs/performance.md gives the method."""

import argparse
import os
import sys
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path

import batch
import builds
import chip_plans
import device
import frames
import gpu
import growth
import machine
import opencpn
import planning
import route
import scale
import small
import tiles
from process import Failure, note
from table import Row, markdown
from workspace import SAMPLE, Workspace, find_hills, find_regions

# In the table's order. A new subject is one more function that yields rows.
PARTS: dict[str, Callable[[Workspace], Iterator[Row]]] = {
    "frames": frames.measure,
    "chip": device.measure_chip,
    "chip-plans": chip_plans.measure,
    "card": device.measure_card,
    "small": small.measure,
    "batch": batch.measure,
    "tiles": tiles.measure,
    "builds": builds.measure,
    "scale": scale.measure,
    "growth": growth.measure,
    "gl": gpu.measure,
    "opencpn": opencpn.measure,
    "route": route.measure,
    "planning": planning.measure,
    "country": planning.measure_country,
}


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--programs", type=Path, required=True, help="where obc-render is")
    parser.add_argument("--helpers", type=Path, required=True, help="where bench-cairo is")
    parser.add_argument("--output", type=Path, required=True, help="for pictures, maps and scratch")
    parser.add_argument("--runs", type=count, default=5, help="of each build and batch")
    parser.add_argument("--tiles", type=count, nargs=2, default=(4, 12),
                        help="copies along a side of the two large inputs")
    parser.add_argument("--junctions", type=count, default=5_000_000,
                        help="of the large road network")
    arguments = parser.parse_args()
    for part in arguments.parts:
        if part not in PARTS:
            parser.error(f"there is no part '{part}'; choose from {', '.join(PARTS)}")
    return arguments


def caption(space: Workspace) -> str:
    text = f"Measured on {machine.describe()}."
    if space.regions == [SAMPLE]:
        text += " The input is the sample, but the targets are set for larger extracts."
    return textwrap.fill(text, 100)


def main() -> int:
    """A missed target is a result. Only a part that cannot be measured fails the run."""
    arguments = parse_arguments()
    data = Path(os.environ.get("OBC_DATA", ""))
    space = Workspace(find_regions(data), find_hills(data), arguments.programs, arguments.helpers,
                      arguments.output, arguments.runs, arguments.tiles, arguments.junctions)
    rows: list[Row] = []
    status = 0
    for name in arguments.parts or PARTS:
        note(name)
        try:
            for row in PARTS[name](space):
                rows.append(row)
        except (Failure, OSError) as failure:
            note(f"bench: {failure}")
            rows.append(Row(f"Part `{name}`", "failed", holds=False))
            status = 1

    report = f"{caption(space)}\n\n{markdown(rows)}"
    space.path("", "table.md").write_text(report)
    print(f"\n{report}", end="")
    return status


if __name__ == "__main__":
    sys.exit(main())
