"""The GPU engine on a large screen, against the device's renderer and against its own rebuilds."""

from collections.abc import Iterator

from process import run
from table import Row, at_most, figure, for_scale, versus
from workspace import DEFAULT_STYLE, Json, Workspace

SCALES_MPP = (1, 2, 4)
REBUILDS = 12
PLACES = (40, 25)  # columns and rows
NAME_LENGTH = 4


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
    yield _measure_glyphs(space)


def _place_of_new_glyphs(number: int) -> str:
    row, column = divmod(number, PLACES[0])
    # The step spreads the characters over the block, which is sorted by radical and strokes.
    name = [chr(0x4E00 + 5 * (NAME_LENGTH * number + i)) for i in range(NAME_LENGTH)]
    return (f'<node id="{number + 1}" lat="{row * 0.00036:.6f}" lon="{column * 0.00036:.6f}">'
            f'<tag k="a" v="{"".join(name[:2])}"/><tag k="b" v="{"".join(name[2:])}"/></node>')


def _measure_glyphs(space: Workspace) -> Row:
    """The first frame of a process, which has to make a distance field for each glyph."""
    places = "".join(map(_place_of_new_glyphs, range(PLACES[0] * PLACES[1])))
    source, style, path = (space.path("gpu", f"glyphs.{end}") for end in ("osm", "json", "obcm"))
    source.write_text(f'<osm version="0.6">{places}</osm>', encoding="utf-8")
    style.write_text('{"lods": [{"detail_mpp": 0.1}], "layers": [{"name": "place", '
                     '"match": {}, "geometry": "point", "label": ["a", "b"], "label_size": 10}]}')
    run(space.programs / "obcm-build", "-q", source, "--style", style, "-o", path)
    camera = {"fit": "map", "mpp": 1, "size": [1600, 1000]}
    frames = [space.stats(path, [camera], "--no-png", "--engine", "gl")[0]
              for _ in range(space.process_runs)]
    glyphs = frames[0]["labels_drawn"] * NAME_LENGTH
    return at_most(f"GL: a first frame of 1600×1000 with {glyphs:,} different CJK glyphs",
                   min(frame["render_us"] for frame in frames) / 1e6, 0.4, "s")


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
