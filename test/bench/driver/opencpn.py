"""Our plugin against OpenCPN's own renderer, on the same cell and in the same program."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from host import Host, wait_for
from process import note, run
from table import Row, at_most, for_scale, versus
from workspace import Workspace

CELL = "US4MD81M"
VIEW = (38.9, -76.4, 0.06)
ELSEWHERE = (0.0, 0.0, 0.06)
PANS = ["pan 14 9"] * 30 + ["pan -14 -9"] * 30
ZOOMS = ["zoom 1.04"] * 30 + [f"zoom {1 / 1.04}"] * 30


def measure(space: Workspace) -> Iterator[Row]:
    cell = Path(os.environ.get("OBC_DATA", "")) / "enc" / CELL
    if not cell.exists():
        note("  this part needs the cell, and is left out")
        return
    ours = space.empty_folder("scratch", "our-charts").resolve()
    theirs = space.empty_folder("scratch", "their-charts").resolve()
    run(space.programs / "obcm-build", "-q", cell, "-o", ours / f"{CELL}.obcm")
    for file in cell.glob(f"{CELL}.*"):
        shutil.copy(file, theirs)
    plugins = [space.programs / "libobc_pi.so", space.helpers / "libdriver_pi.so"]
    our_ms, their_ms = _times_ms(space, ours, plugins), _times_ms(space, theirs, plugins[1:])
    for what, own_ms, other_ms in zip(
        ("the first picture", "a frame of a pan", "a frame of a zoom"), our_ms, their_ms
    ):
        yield at_most(
            f"In OpenCPN, on llvmpipe: time for {what}, against its own renderer",
            own_ms / other_ms,
            0.5,
            "×",
            versus(own_ms, other_ms, "ms"),
        )
    yield for_scale("In OpenCPN, on llvmpipe: a frame of a zoom with no chart", our_ms[-1], "ms")


def _times_ms(space: Workspace, charts: Path, plugins: list[Path]) -> list[float]:
    """OpenCPN converts a cell when it first meets it. That first run is not timed."""
    home = space.empty_folder("scratch", "opencpn").resolve()
    with Host(home, charts, VIEW, plugins) as host:
        wait_for("the chart", lambda: host.frames() and _shows_chart(host.frames()[-1].colors))
        host.settled_picture(2).save(space.path("pictures", f"{charts.name}.png"))
        host.quit()
    with Host(home, charts, ELSEWHERE, plugins) as host:
        host.settled_picture(2)
        bare_ms = _frame_ms(host, ZOOMS)
        before = len(host.frames())
        host.command("jump {} {} {}".format(*VIEW), "pan 1 0")
        host.settled_picture()
        frames = host.frames()[before:]
        first = next(frame for frame in frames if _shows_chart(frame.colors))
        first_ms = first.ended_ms - (frames[0].ended_ms - frames[0].took_ms)
        return [first_ms, _frame_ms(host, PANS), _frame_ms(host, ZOOMS), bare_ms]


def _frame_ms(host: Host, moves: list[str]) -> float:
    before = len(host.frames())
    host.command(*moves)
    took_ms: float = mean(frame.took_ms for frame in host.frames()[before:])
    host.settled_picture()
    return took_ms


def _shows_chart(colors: list[str]) -> bool:
    """OpenCPN's world map, and its stand-in for a cell that it is converting, have two colours."""
    return len(set(colors)) > 3
