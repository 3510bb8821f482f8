"""Many frames written as PNGs, against Mapnik and against ourselves on one thread."""

import time
from collections.abc import Iterator, Sequence
from statistics import median

import mapnik_peer
from drawing import complete_views, drawing_of
from process import cost_of, note
from table import Row, at_least, versus
from workspace import BENCH_STYLE, Region, Workspace, repeated

# Enough that starting our process, which is timed, does not decide the result.
FRAMES_PER_VIEW = 50


def measure(space: Workspace) -> Iterator[Row]:
    by_region = [_race_s(space, region) for region in space.regions]
    one_thread_s, two_threads_s, mapnik_s = (sum(times_s) for times_s in zip(*by_region))
    count = FRAMES_PER_VIEW * sum(len(region.views()) for region in space.regions)
    yield at_least(f"Batch of {count:,} PNGs: speed against Mapnik, one thread",
                   mapnik_s / one_thread_s, 12, "×", versus(one_thread_s, mapnik_s, "s"))
    yield at_least("Batch: speed of two threads against one",
                   one_thread_s / two_threads_s, 1.8, "×", versus(two_threads_s, one_thread_s, "s"))


def _race_s(space: Workspace, region: Region) -> list[float]:
    """Our time with one thread, ours with two, and Mapnik's."""
    note(f"  {region.name}")
    frames = [mapnik_peer.Frame(drawing_of(space, region, view)) for view in complete_views(region)]
    turns = [
        (_ours_s(space, region, jobs=1), _ours_s(space, region, jobs=2), _mapnik_s(space, frames))
        for _ in range(space.process_runs)
    ]
    return [median(times_s) for times_s in zip(*turns)]


def _ours_s(space: Workspace, region: Region, jobs: int) -> float:
    script = space.script_of(repeated(complete_views(region), FRAMES_PER_VIEW))
    return cost_of(space.programs / "obc-render", "-q", "-j", jobs, "--cam", script,
                   space.map_of(region, BENCH_STYLE),
                   "-o", space.empty_folder("scratch", "batch")).wall_s


def _mapnik_s(space: Workspace, frames: Sequence[mapnik_peer.Frame]) -> float:
    folder = space.empty_folder("scratch", "batch")
    start_s = time.perf_counter()
    for number, frame in enumerate(list(frames) * FRAMES_PER_VIEW):
        frame.draw_to(folder / f"{number}.png")
    return time.perf_counter() - start_s
