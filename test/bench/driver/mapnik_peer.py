"""The Mapnik peer. Where a setting may help or hurt, it is tried both ways and the faster kept."""

import json
import re
import timeit
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from pathlib import Path

import mapnik

from drawing import Drawing, Feature, Step

# Any projection does: the map and its layers share it, so nothing is reprojected.
SRS = "+proj=eqc +ellps=WGS84 +units=m +no_defs"
TRIAL_RUNS = 10


class Frame:
    """A drawing, loaded into Mapnik's memory."""

    def __init__(self, drawing: Drawing, is_smooth: bool = False) -> None:
        runs = 2 if is_smooth else TRIAL_RUNS  # there are hundreds of tiles
        self._image = mapnik.Image(drawing.width_px, drawing.height_px)
        self._map = min(
            (_map_of(drawing, is_smooth, *choices) for choices in product((False, True), repeat=2)),
            key=lambda candidate: _best_s(partial(mapnik.render, candidate, self._image), runs),
        )
        colors = {drawing.background_rgb, *(step.rgb for step in drawing.steps)}
        palette = mapnik.Palette(b"".join(rgb.to_bytes(3, "big") for rgb in colors), "rgb")
        # The style's own colours would undo the smoothing.
        exact: tuple[object, ...] = ("png32:z=1",) if is_smooth else ("png8", palette)
        self._encoding = min(
            [("png32",), ("png8:m=o",), ("png8:m=h",), exact],
            key=lambda encoding: _best_s(partial(self._image.tostring, *encoding), runs),
        )

    def best_draw_us(self, runs: int) -> float:
        return _best_s(partial(mapnik.render, self._map, self._image), runs) * 1e6

    def draw_to(self, png: Path) -> None:
        mapnik.render(self._map, self._image)
        self._image.save(str(png), *self._encoding)


def join_pictures(pngs: Sequence[Path], joined_png: Path) -> None:
    """Puts pictures of one size side by side."""
    gap_px = 8
    images = [mapnik.Image.open(str(png)) for png in pngs]
    pitch_px = images[0].width() + gap_px
    joined = mapnik.Image(pitch_px * len(images) - gap_px, images[0].height())
    for column, image in enumerate(images):
        joined.composite(image, mapnik.CompositeOp.src_over, 1.0, column * pitch_px, 0)
    joined.save(str(joined_png), "png32")


def _best_s(action: Callable[[], object], runs: int = TRIAL_RUNS) -> float:
    return min(timeit.repeat(action, number=1, repeat=runs))


def _map_of(drawing: Drawing, is_smooth: bool, clips: bool, has_one_layer: bool) -> mapnik.Map:
    """A layer has a fixed cost, and a rule's filter has one for each feature."""
    layers = [drawing.steps] if has_one_layer else [[step] for step in drawing.steps]
    styles = "".join(
        f'<Style name="{number}" filter-mode="first">{_rules(steps, clips)}</Style>'
        for number, steps in enumerate(layers)
    )
    if is_smooth:
        styles = re.sub(r' \S*gamma\S*="[^"]*"', "", styles)
    result = mapnik.Map(drawing.width_px, drawing.height_px)
    mapnik.load_map_from_string(
        result, f'<Map srs="{SRS}" background-color="#{drawing.background_rgb:06x}">{styles}</Map>'
    )
    for number, steps in enumerate(layers):
        layer = mapnik.Layer(str(number), SRS)
        layer.datasource = _datasource(steps)
        layer.styles.append(str(number))
        result.layers.append(layer)
    result.zoom_to_box(mapnik.Box2d(0, -drawing.height_px, drawing.width_px, 0))
    return result


def _rules(steps: Sequence[Step], clips: bool) -> str:
    if len(steps) == 1:
        return f"<Rule>{_symbolizer(steps[0], clips)}</Rule>"
    return "".join(
        f"<Rule><Filter>[step] = {number}</Filter>{_symbolizer(step, clips)}</Rule>"
        for number, step in enumerate(steps)
    )


def _symbolizer(step: Step, clips: bool) -> str:
    """A threshold on coverage is how Mapnik turns antialiasing off."""
    clip = f'clip="{str(clips).lower()}"'
    if step.width_px == 0:
        return (f'<PolygonSymbolizer fill="#{step.rgb:06x}" {clip}'
                ' gamma-method="threshold" gamma="0.5"/>')
    return (f'<LineSymbolizer stroke="#{step.rgb:06x}" stroke-width="{step.width_px}" {clip}'
            ' stroke-linejoin="round" stroke-linecap="round"'
            ' stroke-gamma-method="threshold" stroke-gamma="0.5"/>')


def _datasource(steps: Sequence[Step]) -> mapnik.Datasource:
    parameters = mapnik.Parameters()
    parameters.append(mapnik.Parameter("type", "memory"))
    # Every feature is known to touch the view.
    parameters.append(mapnik.Parameter("bbox_check", "false"))
    source = mapnik.MemoryDatasourceBase(parameters)
    context = mapnik.Context()
    for number, step in enumerate(steps):
        for paths in step.features:
            feature = mapnik.Feature(context, source.num_features())
            feature["step"] = number
            feature.geometry = _geometry(paths, is_area=step.width_px == 0)
            source.add_feature(feature)
    return source


def _geometry(paths: Feature, is_area: bool) -> mapnik.Geometry:
    upwards = [[(x, -y) for x, y in path] for path in paths]
    kind, coordinates = ("Polygon", upwards) if is_area else ("LineString", upwards[0])
    return mapnik.Geometry.from_geojson(json.dumps({"type": kind, "coordinates": coordinates}))
