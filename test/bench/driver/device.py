"""What a frame costs the device: bytes from the card, and instructions on the board model."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from process import note, run
from table import Row, at_least, at_most, for_scale
from workspace import DEFAULT_STYLE, METRES_PER_DEGREE, SAMPLE, Json, Region, Workspace, repeated

HEADINGS_DEG = (0, 35)
HILLS_CENTRE = {"lat": 42.5075, "lon": 1.5218}
RIDE_STEP_M = 5
RIDE_CAMERA = {"mpp": 1, "size": [240, 320], "color": "device"}


def turned_views(region: Region) -> list[Json]:
    return [
        {**view, "heading": heading, "name": f"{view['name']}-{heading}deg"}
        for view in region.views()
        for heading in HEADINGS_DEG
    ]


def measure_card(space: Workspace) -> Iterator[Row]:
    frames = _cold_frames(space, "obc-render")
    yield from _spread_rows("Cold frame: bytes read", frames, "bytes_read", 1e3, "kB", (32, 64))

    rides = [(region, _straight_kilometre(region)) for region in space.regions]
    rides.append((SAMPLE, _followed(Path("examples/ride.gpx"))))
    idle_percents, rates_kb = zip(*(_ride(space, region, cameras) for region, cameras in rides))
    worst = f"worst of {len(rides)} rides"
    yield at_least(f"Riding: frames that read nothing, {worst}", min(idle_percents), 90, "%")
    yield at_most(f"Riding: bytes read in a kilometre, {worst}", max(rates_kb), 64, "kB")


def measure_chip(space: Workspace) -> Iterator[Row]:
    frames = _cold_frames(space, "obc-board")
    yield from _spread_rows("Cortex-M33: instructions for a cold frame", frames,
                            "instructions", 1e6, "M", (2.2, 4))
    card_kb = [frame["card_bytes"] / 1e3 for frame in frames]
    yield for_scale("Cortex-M33: bytes from the card for a cold frame, median",
                    median(card_kb), "kB", f"worst {max(card_kb):.0f} kB")

    if space.hills:
        cameras = [{**view, **HILLS_CENTRE} for view in turned_views(space.city)]
        path = space.path("maps", "hills.obcm")
        run(space.programs / "obcm-build", "-q", *space.hills, "-o", path)
        millions = [frame["instructions"] / 1e6
                    for frame in space.stats(path, cameras, "--cold", program="obc-board")]
        yield at_most(f"Cortex-M33: instructions with relief, worst of {len(millions)} in Andorra",
                      max(millions), 5, "M", f"median {median(millions):.2f} M")

    twice = repeated(space.city.views()[:1], 2)
    _, again = space.stats(space.map_of(space.city, DEFAULT_STYLE), twice, program="obc-board")
    yield at_most("Cortex-M33: instructions to find that no row changed",
                  again["present_instructions"], 150_000, "")


def _cold_frames(space: Workspace, program: str) -> list[Json]:
    return [
        frame
        for region in space.regions
        for frame in space.stats(
            space.map_of(region, DEFAULT_STYLE), turned_views(region), "--cold", program=program
        )
    ]


def _spread_rows(what: str, frames: Sequence[Json], counter: str, per_unit: float, unit: str,
                 targets: tuple[float, float]) -> Iterator[Row]:
    """The median and the worst of a counter, each with its target."""
    values = {frame["name"]: frame[counter] / per_unit for frame in frames}
    for name, value in values.items():
        note(f"  {name:36} {value:7.2f} {unit}")
    worst = max(values, key=values.__getitem__)
    yield at_most(f"{what}, median of {len(values)}", median(values.values()), targets[0], unit)
    yield at_most(f"{what}, worst", values[worst], targets[1], unit, worst)


def _straight_kilometre(region: Region) -> list[Json]:
    """Through the centre of the views, where the map is dense, and askew to its grid."""
    centre = region.views()[0]
    heading_deg = HEADINGS_DEG[1]
    lat_per_m = math.cos(math.radians(heading_deg)) / METRES_PER_DEGREE
    lon_per_m = (math.sin(math.radians(heading_deg)) / METRES_PER_DEGREE
                 / math.cos(math.radians(centre["lat"])))
    return [
        {**RIDE_CAMERA, "heading": heading_deg,
         "lat": centre["lat"] + along_m * lat_per_m, "lon": centre["lon"] + along_m * lon_per_m}
        for along_m in range(-500, 501, RIDE_STEP_M)
    ]


def _followed(gpx: Path) -> list[Json]:
    return [{**RIDE_CAMERA, "follow": str(gpx.resolve()), "every_m": RIDE_STEP_M}]


def _ride(space: Workspace, region: Region, cameras: Sequence[Json]) -> tuple[float, float]:
    """The percentage of frames that read nothing, and the kilobytes read in a kilometre."""
    # The first frame is a cold one, and has moved nowhere.
    _, *frames = space.stats(space.map_of(region, DEFAULT_STYLE), cameras, "--no-png")
    reads_bytes = [frame["bytes_read"] for frame in frames]
    length_m = len(frames) * RIDE_STEP_M
    idle_percent = 100 * reads_bytes.count(0) / len(frames)
    kb_per_km = sum(reads_bytes) / length_m
    note(f"  {length_m} m in {region.name}: {idle_percent:.1f} % idle, {kb_per_km:.1f} kB/km")
    return idle_percent, kb_per_km
