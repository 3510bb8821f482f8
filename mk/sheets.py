"""Draws contact sheets, on which a style is judged: sheets.py FOLDER STYLE [PLACE...]

Each sheet shows one real place in one theme as the device does, at eight scales from 0.5 m/px at
the top left to 120 m/px at the bottom right. The single frames stay in a folder beside it.
"""

import collections
import heapq
import json
import math
import os
import subprocess
import sys
from pathlib import Path

SCALES_MPP = [0.5, 1, 2, 4, 8, 16, 40, 120]
THEMES = ["day", "night"]
COLUMNS = 4

# Each place has its inputs, and the start, the rider and the finish of a ride.
PLACES = {
    "aachen": (["osm/aachen.osm.pbf"], [(50.758, 6.045), (50.7776, 6.0875), (50.788, 6.135)]),
    "copenhagen": (["osm/copenhagen.osm.pbf"],
                   [(55.672, 12.561), (55.6841, 12.5734), (55.688, 12.592)]),
    "san-francisco": (["osm/san-francisco-downtown.osm.pbf"],
                      [(37.776, -122.417), (37.7885, -122.4024), (37.795, -122.394)]),
    "andorra": (["osm/andorra.osm.pbf", "dem/N42E001.hgt.zip"],
                [(42.556, 1.533), (42.5535, 1.5675), (42.567, 1.6)]),
    "liechtenstein": (["osm/liechtenstein.osm.pbf"],
                      [(47.068, 9.502), (47.1405, 9.5135), (47.21, 9.522)]),
    "malta": (["osm/malta.osm.pbf"], [(35.86, 14.38), (35.8935, 14.4253), (35.899, 14.513)]),
}

ROADS = "primary,secondary,tertiary,unclassified,residential,living_street,cycleway"


def output_of(*command, given=None):
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout


def distance(a, b):
    return math.hypot(a[0] - b[0], (a[1] - b[1]) * math.cos(math.radians(a[0])))


def road_graph(extract, roads):
    output_of("osmium", "tags-filter", extract, "w/highway=" + ROADS, "-O", "-o", roads)
    lines = output_of("osmium", "export", roads, "-f", "geojson", "--geometry-types", "linestring")
    graph = collections.defaultdict(list)
    for line in json.loads(lines)["features"]:
        points = [(lat, lon) for lon, lat in line["geometry"]["coordinates"]]
        for a, b in zip(points, points[1:]):
            graph[a].append(b)
            graph[b].append(a)
    return graph


def ride_through(graph, start, rider, finish):
    """Returns the shortest ways from near the rider to near the start and near the finish."""
    before = {}
    queue = [(0, min(graph, key=lambda point: distance(point, rider)), None)]
    while queue:
        length, point, last = heapq.heappop(queue)
        if point not in before:
            before[point] = last
            for onward in graph[point]:
                heapq.heappush(queue, (length + distance(point, onward), onward, point))

    def way_to(goal):
        way = [min(before, key=lambda point: distance(point, goal))]
        while before[way[-1]]:
            way.append(before[way[-1]])
        return way[::-1]

    behind, ahead = way_to(start), way_to(finish)
    while behind[1] == ahead[1]:  # The ride would double back here.
        behind, ahead = behind[1:], ahead[1:]
    return behind, ahead


def write_ride(path, behind, ahead):
    def element(name, point, content=""):
        return f'<{name} lat="{point[0]}" lon="{point[1]}">{content}</{name}>\n'

    stop = element("wpt", ahead[len(ahead) // 3], "<name>Café</name><sym>Restaurant</sym>")
    track = "".join(element("trkpt", point) for point in behind[:0:-1] + ahead)
    path.write_text(f"<gpx>{stop}<trk><trkseg>{track}</trkseg></trk></gpx>", encoding="utf-8")


def cameras_at(ahead):
    (lat, lon), onward = ahead[0], ahead[min(3, len(ahead) - 1)]
    east = (onward[1] - lon) * math.cos(math.radians(lat))
    course = round(math.degrees(math.atan2(east, onward[0] - lat))) % 360
    return {
        "defaults": {"lat": lat, "lon": lon, "color": "device", "route": "ride.gpx", "hud": True,
                     "rider": {"lat": lat, "lon": lon, "course": course}},
        "cameras": [{"name": f"{theme}-{mpp}", "theme": theme, "mpp": mpp,
                     **({"heading": course, "anchor": [0.5, 0.75]} if mpp < 10 else {})}
                    for theme in THEMES for mpp in SCALES_MPP],
    }


def write_sheet(path, frames):
    def joined(direction, name, parts):
        (frames[0].parent / name).write_bytes(output_of("pamcat", direction, *parts))
        return frames[0].parent / name

    for frame in frames:
        frame.with_suffix(".pnm").write_bytes(output_of(
            "pnmpad", "-left=2", "-right=2", "-top=2", "-bottom=2",
            given=output_of("pngtopnm", frame)))
    parts = [frame.with_suffix(".pnm") for frame in frames]
    rows = [joined("-leftright", f"row-{first}.pnm", parts[first:first + COLUMNS])
            for first in range(0, len(parts), COLUMNS)]
    path.write_bytes(output_of("pnmtopng", "-quiet", joined("-topbottom", "sheet.pnm", rows)))
    for part in frames[0].parent.glob("*.pnm"):
        part.unlink()


def draw_place(folder, style, name):
    files, stops = PLACES[name]
    inputs = [Path(os.environ["OBC_DATA"]) / file for file in files]
    work = folder / name
    work.mkdir(parents=True, exist_ok=True)
    behind, ahead = ride_through(road_graph(inputs[0], work / "roads.pbf"), *stops)
    write_ride(work / "ride.gpx", behind, ahead)
    (work / "cams.json").write_text(json.dumps(cameras_at(ahead)))
    output_of("obcm-build", "-q", *inputs, "--style", style, "-o", work / "map.obcm")
    output_of("obc-render", "-q", "--cam", work / "cams.json", work / "map.obcm",
              "-o", work / "frames")
    for theme in THEMES:
        write_sheet(folder / f"{name}-{theme}.png",
                    [work / "frames" / f"{theme}-{mpp}.png" for mpp in SCALES_MPP])


if __name__ == "__main__":
    for place in sys.argv[3:] or PLACES:
        draw_place(Path(sys.argv[1]), sys.argv[2], place)
