"""A pyramid of smoothed web tiles, written as PNGs on one thread, against Mapnik."""

import math
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

import mapnik_peer
from drawing import drawing_of
from process import cost_of, note, run
from table import Row, at_least, at_most, versus
from workspace import BENCH_STYLE, METRES_PER_DEGREE, Json, Workspace

ZOOMS = "12-16"
MANY_ZOOMS = "12-19"


def measure(space: Workspace) -> Iterator[Row]:
    region = space.regions[0]
    map_path = space.map_of(region, BENCH_STYLE)
    folder = space.empty_folder("scratch", "tiles")
    run(space.programs / "obc-render", "-q", map_path, "--tiles", ZOOMS, "-o", folder)
    names = sorted(png.relative_to(folder) for png in folder.glob("*/*/*.png"))
    note(f"  {len(names)} tiles of {region.name}")
    views = [_view_of(name) for name in names]
    frames = [mapnik_peer.Frame(drawing_of(space, region, view), is_smooth=True) for view in views]

    def ours(zooms: str) -> tuple[float, float]:
        cost = cost_of(space.programs / "obc-render", "-q", "-j", 1, map_path, "--tiles", zooms,
                       "-o", space.empty_folder("scratch", "tiles"))
        return cost.wall_s, cost.peak_mb

    turns = [(*ours(ZOOMS), _mapnik_s(space, frames, names)) for _ in range(space.process_runs)]
    ours_s, few_mb, mapnik_s = (median(values) for values in zip(*turns))
    yield at_least(f"Pyramid of {len(names):,} smoothed tiles: speed against Mapnik, one thread",
                   mapnik_s / ours_s, 5, "×", versus(ours_s, mapnik_s, "s"))
    many_mb = ours(MANY_ZOOMS)[1]
    count = sum(1 for _ in folder.glob("*/*/*.png"))
    yield at_most(f"Memory for {count:,} tiles against that", many_mb / few_mb, 1.2, "×",
                  versus(many_mb, few_mb, "MB"))


def _view_of(name: Path) -> Json:
    """Within a tile of these zooms, the device's projection is Mercator's to a tenth of a pixel."""
    zoom, x, y = (int(part) for part in name.with_suffix("").parts)
    lat = math.degrees(math.atan(math.sinh(math.pi * (1 - (2 * y + 1) / 2**zoom))))
    equator_mpp = 360 * METRES_PER_DEGREE / 256 / 2**zoom
    return {"lat": lat, "lon": (x + 0.5) / 2**zoom * 360 - 180, "size": [256, 256],
            "mpp": equator_mpp * math.cos(math.radians(lat))}


def _mapnik_s(space: Workspace, frames: Sequence[mapnik_peer.Frame],
              names: Sequence[Path]) -> float:
    folder = space.empty_folder("scratch", "mapnik-tiles")
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    start_s = time.perf_counter()
    for frame, name in zip(frames, names):
        frame.draw_to(folder / name)
    return time.perf_counter() - start_s
