"""Building a region and a small country, made of copies of the city, and drawing from them."""

import json
import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import builders
from process import note, run
from table import Row, at_least, at_most, figure, versus
from workspace import METRES_PER_DEGREE, SOURCES, Json, Workspace

FRAME_RUNS = 50
FRAME_TURNS = 5


def measure(space: Workspace) -> Iterator[Row]:
    small_side, large_side = space.tile_sides
    small_name, large_name = (f"{space.city.title} {side}×{side}" for side in space.tile_sides)

    small, tilemaker = builders.race(
        space, _tiled(space, small_side), builders.obc, builders.tilemaker
    )
    yield at_least(f"Building {small_name}: speed against tilemaker",
                   tilemaker.wall_s / small.wall_s, 9, "×",
                   versus(small.wall_s, tilemaker.wall_s, "s"))
    yield at_most(f"Building {small_name}: memory", small.peak_mb, 250, "MB",
                  f"tilemaker {figure(tilemaker.peak_mb, 'MB')}")

    country = _tiled(space, large_side)
    (large,) = builders.race(space, country, builders.obc)
    slowdown = (large.wall_s / large_side**2) / (small.wall_s / small_side**2)
    yield at_most(f"Building {large_name}: time per node against {small_side}×{small_side}",
                  slowdown, 1.3, "×", f"{figure(large.wall_s, 's')} in all")
    yield at_most(f"Building {large_name}: memory", large.peak_mb, 1200, "MB")
    yield from _frame_rows(space, large_name, builders.raced_map(space, country))


def _tiled(space: Workspace, side: int) -> Path:
    """Kept between runs: it takes minutes to make, and none of our code has a part in it."""
    path = space.path("inputs", f"{space.city.name}-{side}x{side}.osm.pbf")
    if not path.exists():
        note(f"  making {path}")
        unfinished = space.path("scratch", path.name)
        run(SOURCES / "tile-extract.sh", builders.city_extract(space), side, unfinished)
        unfinished.rename(path)
    return path


def _frame_rows(space: Workspace, name: str, large_map: Path) -> Iterator[Row]:
    """The first copy lies where the city does, so both maps have the same views."""
    city = space.city
    maps = (large_map, space.path("maps", "city.obcm"))
    run(space.programs / "obcm-build", "-q", builders.city_extract(space), "-o", maps[1],
        "--no-routing")
    bounds = json.loads(run(space.programs / "obcm-build", "--info", maps[1], "--json"))["bounds"]
    views = [view for view in city.views() if _lies_inside(view, bounds)]

    for what, unit, measure_view in (("time", "µs", _times_us), ("bytes", "kB", _cold_reads_kb)):
        pairs = {view["name"]: measure_view(space, maps, view) for view in views}
        for view, (large, own) in pairs.items():
            note(f"  {view:30} {versus(large, own, unit)}")
        worst = max(pairs, key=lambda view: pairs[view][0] / pairs[view][1])
        large, own = pairs[worst]
        yield at_most(f"Frame from {name}: {what} against {city.title}'s own map, "
                      f"worst of {len(views)} views",
                      large / own, 1.2, "×", f"{worst}, {versus(large, own, unit)}")


def _times_us(space: Workspace, maps: Sequence[Path], view: Json) -> list[float]:
    turns = [
        [space.best_frame_us(path, view, FRAME_RUNS) for path in maps] for _ in range(FRAME_TURNS)
    ]
    return [min(times_us) for times_us in zip(*turns)]


def _cold_reads_kb(space: Workspace, maps: Sequence[Path], view: Json) -> list[float]:
    return [space.stats(path, [view], "--cold")[0]["bytes_read"] / 1e3 for path in maps]


def _lies_inside(view: Json, bounds: Sequence[float]) -> bool:
    west, south, east, north = bounds
    half_lat = view["size"][1] / 2 * view["mpp"] / METRES_PER_DEGREE
    half_lon = half_lat * view["size"][0] / view["size"][1] / math.cos(math.radians(view["lat"]))
    return bool(west + half_lon <= view["lon"] <= east - half_lon
                and south + half_lat <= view["lat"] <= north - half_lat)
