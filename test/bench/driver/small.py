"""What the small profile costs, in complete mode, where it must give the same pixels."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median

from process import Failure
from table import Row, for_scale, versus
from workspace import DEFAULT_STYLE, Json, Workspace

PROGRAMS = Path("build/small/bin")


def measure(space: Workspace) -> Iterator[Row]:
    usual, small = (_frames(space, programs) for programs in (space.programs, PROGRAMS))
    if [frame["hash"] for frame in usual] != [frame["hash"] for frame in small]:
        raise Failure("the small profile draws other pixels")
    for what, counter, per_unit, unit in (("instructions", "instructions", 1e6, "M"),
                                          ("bytes read", "bytes_read", 1e3, "kB")):
        costs = [[frame[counter] / per_unit for frame in frames] for frames in (small, usual)]
        for name, ours, theirs in (("median", median(costs[0]), median(costs[1])),
                                   ("worst", max(costs[0]), max(costs[1]))):
            yield for_scale(f"Small profile on the Cortex-M33: {what}, {name}", ours / theirs, "×",
                            versus(ours, theirs, unit))


def _frames(space: Workspace, programs: Path) -> list[Json]:
    return [
        frame
        for region in space.regions
        for frame in replace(space, programs=programs).stats(
            space.map_of(region, DEFAULT_STYLE), region.views(complete=True), "--cold",
            program="obc-board"
        )
    ]
