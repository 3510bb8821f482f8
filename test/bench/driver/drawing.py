"""What a peer is asked to draw: the features of our level that touch a view, in paint order.

They are already selected, decoded and projected to pixels. Our own time includes all three.
"""

import json
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from process import run
from workspace import BENCH_STYLE, METRES_PER_DEGREE, Json, Region, Workspace, read_json

Point = tuple[float, float]
Feature = list[list[Point]]  # one line, or a shell and its holes


@dataclass(frozen=True)
class Step:
    """Features that look alike."""

    rgb: int
    width_px: int  # 0 fills
    features: list[Feature]


@dataclass(frozen=True)
class Drawing:
    width_px: int
    height_px: int
    background_rgb: int
    steps: list[Step]


def complete_views(region: Region) -> list[Json]:
    """Peers drop nothing, so neither may we."""
    return region.views(complete=True)


def drawing_of(space: Workspace, region: Region, view: Json) -> Drawing:
    style = read_json(BENCH_STYLE)
    layers = {layer["name"]: layer for layer in style["layers"]}
    map_path = space.map_of(region, BENCH_STYLE)
    lod = space.stats(map_path, [view], "--no-png")[0]["lod"]

    groups: dict[tuple[str, int], list[Feature]] = defaultdict(list)
    for stored in _dump(space.programs / "obcm-build", map_path, lod):
        name = stored["properties"]["layer"]
        margin_px = _width_px(layers[name], view["mpp"]) / 2
        for feature in _projected(stored["geometry"], view):
            if _touches(feature, view, margin_px):
                groups[name, stored["properties"].get("bridge_level", 0)].append(feature)

    steps = [
        Step(_muted(layers[name]["color"], style["background"] if level < 0 else None),
             _width_px(layers[name], view["mpp"]), groups[name, level])
        for name, level in sorted(groups, key=lambda key: _paint_rank(layers[key[0]], key[1]))
    ]
    width_px, height_px = view["size"]
    return Drawing(width_px, height_px, _rgb(style["background"]), steps)


@lru_cache(maxsize=1)
def _dump(builder: Path, map_path: Path, lod: int) -> list[Json]:
    return list(json.loads(run(builder, "--dump", map_path, "--lod", lod))["features"])


def _projected(geometry: Json, view: Json) -> Iterator[Feature]:
    px_per_lat = METRES_PER_DEGREE / view["mpp"]
    px_per_lon = px_per_lat * math.cos(math.radians(view["lat"]))
    left_lon = view["lon"] - view["size"][0] / 2 / px_per_lon
    top_lat = view["lat"] + view["size"][1] / 2 / px_per_lat
    points = geometry["coordinates"]
    parts = {"LineString": [[points]], "Polygon": [points], "MultiPolygon": points}
    for paths in parts[geometry["type"]]:
        yield [
            [((lon - left_lon) * px_per_lon, (top_lat - lat) * px_per_lat) for lon, lat in path]
            for path in paths
        ]


def _touches(feature: Feature, view: Json, margin_px: float) -> bool:
    """By its box, as in our renderer."""
    return all(
        max(values) >= -margin_px and min(values) <= side_px + margin_px
        for values, side_px in zip(zip(*feature[0]), view["size"])
    )


def _width_px(layer: Json, mpp: float) -> int:
    """The width ramp of docs/styles.md."""
    if layer["geometry"] == "area":
        return 0
    return min(max(int(layer["weight"] * (10 / mpp) ** 0.6 + 0.5), 1), 12)


def _paint_rank(layer: Json, bridge_level: int) -> tuple[int, int, int]:
    """The bench style's lines form one band above its areas, painted a bridge level at a time."""
    if layer["geometry"] == "area":
        return (0, layer["z"], bridge_level)
    return (1, bridge_level, layer["z"])


def _muted(color: str, background: str | None) -> int:
    """A tunnel's colour goes half way to the background, in RGB565, and then to the panel's."""
    rgb = 0
    for shift, bits in ((16, 5), (8, 6), (0, 5)):
        ends = [(_rgb(text) >> shift & 0xFF) >> 8 - bits for text in (color, background or color)]
        rgb |= ((sum(ends) + 1) // 2 >> bits - 2) * 0x55 << shift
    return rgb


def _rgb(color: str) -> int:
    return int(color.removeprefix("#"), 16)
