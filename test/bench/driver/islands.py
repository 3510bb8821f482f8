"""Writes OSM XML for lakes and coasts with many islands: islands.py KIND COUNT > file.osm

The islands lie on a jittered grid, and the shore round them has ten points for each island.
"""

import math
import random
import sys
from collections.abc import Iterator

Point = tuple[float, float]

KINDS = {
    "lake": "a lake",
    "coast": "a coast with houses on its islands and on piers",
    "overlap": "a lake whose two outer rings overlap",
    "touching": "a lake whose islands touch and overlap in pairs",
    "nested": "a lake with a pond on each island, cut by the bounds",
    "gaps": "a lake whose islands are not quite closed",
    "broken-coast": "a coast whose islands are not quite closed",
}
CELL_DEG = 0.003
WAY_POINTS = 500
WATER = '<tag k="type" v="multipolygon"/><tag k="natural" v="water"/><tag k="name" v="Lake"/>'


class Extract:
    """Positions are in cells of the grid, which are square on the ground at 60 degrees north."""

    def __init__(self) -> None:
        self.nodes: dict[Point, int] = {}
        self.ways: list[str] = []
        self.members: list[str] = []

    def add(self, line: list[Point], tag: str = "", role: str = "") -> None:
        for start in range(0, len(line) - 1, WAY_POINTS):
            refs = (self.nodes.setdefault(point, len(self.nodes) + 1)
                    for point in line[start:start + WAY_POINTS + 1])
            number = len(self.ways) + 1
            body = "".join(f'<nd ref="{ref}"/>' for ref in refs)
            self.ways.append(f'<way id="{number}">{body}{tag}</way>')
            if role:
                self.members.append(f'<member type="way" ref="{number}" role="{role}"/>')

    def lines(self, half_side: float) -> Iterator[str]:
        (west, south), (east, north) = (degrees((end, end)) for end in (-half_side, half_side))
        yield '<osm version="0.6">'
        yield f'<bounds minlon="{west}" minlat="{south}" maxlon="{east}" maxlat="{north}"/>'
        for point, number in self.nodes.items():
            lon, lat = degrees(point)
            yield f'<node id="{number}" lat="{lat:.7f}" lon="{lon:.7f}"/>'
        yield from self.ways
        if self.members:
            yield f'<relation id="1">{"".join(self.members)}{WATER}</relation>'
        yield "</osm>"


def degrees(point: Point) -> Point:
    return 22 + 2 * CELL_DEG * point[0], 60 + CELL_DEG * point[1]


def blob(x: float, y: float, radius: float, count: int) -> list[Point]:
    """A closed, anticlockwise line with small bays."""
    reaches = [radius * (1 + random.uniform(-1, 1) * min(0.1, 8 / count)) for _ in range(count)]
    line = [(x + reach * math.cos(math.tau * i / count), y + reach * math.sin(math.tau * i / count))
            for i, reach in enumerate(reaches)]
    return line + line[:1]


def add_island(extract: Extract, kind: str, x: float, y: float) -> None:
    radius = random.uniform(0.08, 0.2)
    line = blob(x, y, radius, random.randint(10, 40))
    if kind in ("gaps", "broken-coast"):
        line[-1] = (line[0][0], line[0][1] - 0.003)
    if kind.endswith("coast"):
        extract.add(line, '<tag k="natural" v="coastline"/>')
        for east in (0, 1.5 * radius) if random.random() < 0.5 else (0,):
            extract.add(blob(x + east, y, 0.02, 4), '<tag k="building" v="yes"/>')
        return
    extract.add(line, role="inner")
    if kind == "nested":
        extract.add(blob(x, y, radius / 2, 8), role="outer")
    elif kind == "touching":
        joint = line[0] if random.random() < 0.5 else (x + radius / 2, y)
        extract.add([joint, (x + 0.4, y - 0.1), (x + 0.4, y + 0.1), joint], role="inner")


def osm_lines(kind: str, count: int) -> Iterator[str]:
    random.seed(1)
    side = math.ceil(math.sqrt(count))
    extract = Extract()
    shore = blob(0, 0, side, 10 * count)
    if kind.endswith("coast"):
        extract.add(shore[::-1], '<tag k="natural" v="coastline"/>')
    else:
        extract.add(shore, role="outer")
    if kind == "overlap":
        extract.add(blob(side / 2, 0, side * 0.7, count), role="outer")
    for i in range(count):
        add_island(extract, kind, i % side - side / 2 + random.uniform(-0.1, 0.1),
                   i // side - side / 2 + random.uniform(-0.1, 0.1))
    return extract.lines(side * (1.3 if kind == "overlap" else 0.9))


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in KINDS or not sys.argv[2].isdigit():
        sys.exit(f"usage: islands.py {'|'.join(KINDS)} COUNT")
    print(*osm_lines(sys.argv[1], int(sys.argv[2])), sep="\n")
