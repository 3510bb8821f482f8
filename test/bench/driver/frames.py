"""One frame, against Mapnik and Cairo."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import geometric_mean

import mapnik_peer
from drawing import complete_views, drawing_of
from process import Failure, note, run
from table import Row, at_least, for_scale, versus
from workspace import BENCH_STYLE, Json, Region, Workspace

RUNS = 20

# Each renderer has several turns at a view, so that a busy moment slows none of them alone.
TURNS = 5

# Rasterisers differ along edges. With more than this, they were not given the same map.
MAX_DIFFERENT_PERCENT = 5


@dataclass(frozen=True)
class Race:
    view: str
    best_us: dict[str, float]
    different_percent: float

    def lead_over(self, peer: str) -> float:
        return self.best_us[peer] / self.best_us["obc"]


def measure(space: Workspace) -> Iterator[Row]:
    races = [
        _race(space, region, view) for region in space.regions for view in complete_views(region)
    ]
    closest = min(races, key=lambda race: race.lead_over("Mapnik"))
    yield _mean_row(races, "Mapnik", 20)
    yield at_least("Frame: speed against Mapnik, worst view",
                   closest.lead_over("Mapnik"), 10, "×", closest.view)
    yield _mean_row(races, "Cairo", 5)
    odd = max(races, key=lambda race: race.different_percent)
    yield for_scale("Frame: pixels unlike a peer's, worst view",
                    odd.different_percent, "%", odd.view)


def _mean_row(races: Sequence[Race], peer: str, target: float) -> Row:
    ours_us, theirs_us = (
        geometric_mean(race.best_us[name] for race in races) for name in ("obc", peer)
    )
    return at_least(f"Frame: speed against {peer}, geometric mean of {len(races)} views",
                    theirs_us / ours_us, target, "×", versus(ours_us, theirs_us, "µs"))


def _race(space: Workspace, region: Region, view: Json) -> Race:
    map_path = space.map_of(region, BENCH_STYLE)
    drawing = drawing_of(space, region, view)
    drawing_json = space.path("scratch", "drawing.json")
    drawing_json.write_text(json.dumps(asdict(drawing)))
    frame = mapnik_peer.Frame(drawing)
    pngs = space.empty_folder("scratch", "race")
    cairo = (space.helpers / "bench-cairo", drawing_json, RUNS, pngs / "cairo.png")

    turns = [
        {
            "obc": space.best_frame_us(map_path, view, RUNS),
            "Mapnik": frame.best_draw_us(RUNS),
            "Cairo": float(run(*cairo)),
        }
        for _ in range(TURNS)
    ]
    best_us = {name: min(turn[name] for turn in turns) for name in turns[0]}
    note(f"  {view['name']:30}" + "".join(f"  {name} {us:5.0f} µs" for name, us in best_us.items()))

    frame.draw_to(pngs / "mapnik.png")
    run(space.programs / "obc-render", "--cam", space.script_of([{**view, "name": "obc"}]),
        map_path, "-o", pngs)
    return Race(view["name"], best_us, _compare_pictures(space, view, pngs))


def _compare_pictures(space: Workspace, view: Json, pngs: Path) -> float:
    """Saves the three side by side. Returns how much of ours the least alike differs in."""
    ours, *theirs = (pngs / f"{name}.png" for name in ("obc", "mapnik", "cairo"))
    joined = space.path("frames", f"{view['name']}.png")
    mapnik_peer.join_pictures([ours, *theirs], joined)

    reports = (
        json.loads(run(space.programs / "obc-diff", ours, png, "--json", statuses=(0, 1)))
        for png in theirs
    )
    changed_px = max(report["frames"][0]["changed_pixels"] for report in reports)
    percent: float = 100 * changed_px / (view["size"][0] * view["size"][1])
    if percent > MAX_DIFFERENT_PERCENT:
        raise Failure(f"{joined}: {percent:.0f} % of the pixels differ, so the times are void")
    return percent
