"""The GPU engine on a large screen, against the device's renderer and against its own rebuilds."""

from collections.abc import Iterator

from table import Row, at_most, figure, for_scale, versus
from workspace import DEFAULT_STYLE, Json, Workspace

SCALES_MPP = (1, 2, 4)
REBUILDS = 12


def measure(space: Workspace) -> Iterator[Row]:
    views = [_measure_view(space, mpp) for mpp in SCALES_MPP]
    what = f"GL, {space.city.title} at 1920×1080, worst of {len(views)} scales"

    def ratio_row(name: str, ours: str, theirs: str, target: float) -> Row:
        view = max(views, key=lambda view: float(view[ours] / view[theirs]))
        return at_most(f"GL: {name}", view[ours] / view[theirs], target, "×",
                       versus(view[ours] / 1e3, view[theirs] / 1e3, "ms"))

    yield at_most(f"{what}: draw calls", max(view["draw_calls"] for view in views), 30, "")
    yield ratio_row("a scene's build against the CPU's frame", "build_us", "cpu_us", 5)
    yield ratio_row("a retained frame on the calling thread against a build",
                    "submit_us", "build_us", 0.1)
    yield ratio_row("the same, less the time inside draw calls", "own_us", "build_us", 0.1)
    renderer = views[0]["renderer"]
    frame_ms = max(view["render_us"] for view in views) / 1e3
    if "llvmpipe" in renderer:
        yield for_scale("GL: a finished frame on llvmpipe, which is no GPU", frame_ms, "ms")
    else:
        yield Row(f"GL: a finished frame on {renderer}", figure(frame_ms, "ms"), "≤ 2 ms",
                  frame_ms <= 2)


def _measure_view(space: Workspace, mpp: float) -> Json:
    """The best of each time. A change of theme forces a rebuild, and a small turn does not."""
    path = space.map_of(space.city, DEFAULT_STYLE)
    view = space.city.views(mpp=mpp, size=[1920, 1080], color="true")[0]
    cameras = [
        {**view, "name": str(number), "theme": ("day", "night")[number // 2 % 2],
         "heading": number % 2}
        for number in range(2 * REBUILDS)
    ]
    frames = space.stats(path, cameras, "--no-png", "--engine", "gl")
    retained = [frame for frame in frames if not frame["rebuilt"]]
    return {
        **{key: min(frame[key] for frame in retained)
           for key in ("draw_calls", "build_us", "submit_us", "render_us", "renderer")},
        "own_us": min(frame["submit_us"] - frame["draw_call_us"] for frame in retained),
        "cpu_us": space.best_frame_us(path, view, REBUILDS),
    }
