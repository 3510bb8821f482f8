"""Makes one large connected road network from copies of a real extract's roads.

The copies lie side by side in a square, and new roads join each to its neighbours. Needs osmium.
"""

import argparse
import math
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise, product
from pathlib import Path

from process import Failure, run
from workspace import METRES_PER_DEGREE

LINK_SPACING_M = 500
THROUGH_ROADS = {"primary", "secondary", "tertiary", "unclassified", "residential", "cycleway"}
NO_ROADS = {"motorway", "motorway_link", "construction", "proposed", "platform", "elevator"}

# An id is the number of its copy and then its own, in this many digits.
ID_DIGITS = 7
COPY = "\0"
EAST, NORTH = 0, 1


@dataclass(frozen=True)
class Item:
    """A line of OPL, which is osmium's text format."""
    number: int
    fields: dict[str, str]

    @property
    def tags(self) -> dict[str, str]:
        return dict(tag.split("=") for tag in self.fields["T"].split(",") if tag)

    @property
    def nodes(self) -> list[int]:
        return [int(ref[1:]) for ref in self.fields["N"].split(",") if ref]

    def degrees(self, axis: int) -> float:
        return float(self.fields["xy"[axis]])


@dataclass(frozen=True)
class Tile:
    nodes: dict[int, Item]
    ways: list[Item]
    relations: list[Item]

    def span(self, axis: int) -> tuple[float, float]:
        degrees = [node.degrees(axis) for node in self.nodes.values()]
        return min(degrees), max(degrees)

    def junction_count(self) -> int:
        """The nodes from which three ways or more lead."""
        ends = Counter(node for way in self.ways for step in pairwise(way.nodes) for node in step)
        return sum(count >= 3 for count in ends.values())


def read_tile(extract: Path) -> Tile:
    """The largest connected part of the roads, with its cycle routes and turn restrictions."""
    with tempfile.TemporaryDirectory() as folder:
        roads = Path(folder, "roads.osm.pbf")
        run("osmium", "tags-filter", extract, "w/highway", "r/type=restriction", "r/route=bicycle",
            "-o", roads)
        text = run("osmium", "renumber", roads, "-f", "opl,add_metadata=false")
    items: dict[str, list[Item]] = {"n": [], "w": [], "r": []}
    for name, *words in (line.split(" ") for line in text.split("\n") if line):
        items[name[0]].append(Item(int(name[1:]), {word[0]: word[1:] for word in words}))
    nodes = {node.number: node for node in items["n"]}
    ways = largest_part([way for way in items["w"]
                         if way.tags.get("highway", "proposed") not in NO_ROADS
                         and way.nodes and all(node in nodes for node in way.nodes)])
    used = sorted({node for way in ways for node in way.nodes})
    return Tile({node: nodes[node] for node in used}, ways, items["r"])


def largest_part(ways: list[Item]) -> list[Item]:
    leaders: dict[int, int] = {}

    def leader(node: int) -> int:
        while (above := leaders.setdefault(node, node)) != node:
            leaders[node] = leaders[above]
            node = above
        return node

    for way in ways:
        for first, second in pairwise(way.nodes):
            leaders[leader(first)] = leader(second)
    parts = [leader(way.nodes[0]) for way in ways]
    if not parts:
        raise Failure("the extract has too few roads")
    largest = Counter(parts).most_common(1)[0][0]
    return [way for way, part in zip(ways, parts) if part == largest]


def is_through_road(way: Item) -> bool:
    tags = way.tags
    return (tags["highway"] in THROUGH_ROADS and tags.get("oneway", "no") == "no"
            and all(tags.get(key, "yes") in ("yes", "designated")
                    for key in ("access", "vehicle", "bicycle")))


def find_links(tile: Tile, axis: int, spacing_m: float) -> list[tuple[int, int, str]]:
    """For each strip along the axis: its last node on a through road, its first, and a class."""
    across = 1 - axis
    shrink = math.cos(math.radians(tile.span(NORTH)[0])) if across == EAST else 1
    strips: dict[int, list[tuple[float, int, str]]] = {}
    for way in filter(is_through_road, tile.ways):
        highway = way.tags["highway"]
        for node in (tile.nodes[number] for number in way.nodes):
            strip = int(node.degrees(across) * METRES_PER_DEGREE * shrink // spacing_m)
            strips.setdefault(strip, []).append((node.degrees(axis), node.number, highway))
    return [(max(ends)[1], min(ends)[1], max(ends)[2]) for _, ends in sorted(strips.items())]


def _id(number: int, copy: int | str = COPY) -> str:
    return f"{copy}{number:0{ID_DIGITS}}"


def _refs(text: str) -> str:
    refs = (ref.partition("@") for ref in text.split(",") if ref)
    return ",".join(f"{name[0]}{_id(int(name[1:]))}{at}{role}" for name, at, role in refs)


def _repeated(kind: str, items: Iterable[Item], key: str, count: int) -> Iterator[str]:
    text = "".join(f"{kind}{_id(item.number)} T{item.fields['T']} {key}{_refs(item.fields[key])}\n"
                   for item in items)
    return (text.replace(COPY, str(copy + 1)) for copy in range(count))


def _node_text(tile: Tile, side: int) -> Iterator[str]:
    def shifted(axis: int) -> Iterator[list[str]]:
        least, most = tile.span(axis)
        degrees = [node.degrees(axis) for node in tile.nodes.values()]
        for step in range(side):
            yield [f"{value + step * (most - least):.6f}" for value in degrees]

    starts = [f"n{_id(number)} T{node.fields['T']} x" for number, node in tile.nodes.items()]
    columns = list(shifted(EAST))
    for row, lats in enumerate(shifted(NORTH)):
        ends = [f" y{lat}\n" for lat in lats]
        for column, lons in enumerate(columns):
            text = "".join(map("".join, zip(starts, lons, ends)))
            yield text.replace(COPY, str(row * side + column + 1))


def _link_text(tile: Tile, side: int, spacing_m: float) -> Iterator[str]:
    way_id = int(_id(0, side * side + 1))
    for axis, stride in ((EAST, 1), (NORTH, side)):
        for copy, link in product(range(side * side), find_links(tile, axis, spacing_m)):
            if copy // stride % side + 1 < side:
                last, first, highway = link
                way_id += 1
                yield (f"w{way_id} Thighway={highway} "
                       f"Nn{_id(last, copy + 1)},n{_id(first, copy + 1 + stride)}\n")


def write(extract: Path, least_junctions: int, output: Path,
          spacing_m: float = LINK_SPACING_M) -> str:
    """Returns a description of what it wrote."""
    tile = read_tile(extract)
    junctions = max(tile.junction_count(), 1)
    side = math.ceil(math.sqrt(least_junctions / junctions))
    command = ["osmium", "cat", "-F", "opl", "-f", "pbf,add_metadata=false", "-Oo", str(output)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, encoding="utf-8") as osmium:
        assert osmium.stdin
        osmium.stdin.writelines(_node_text(tile, side))
        osmium.stdin.writelines(_repeated("w", tile.ways, "N", side * side))
        osmium.stdin.writelines(_link_text(tile, side, spacing_m))
        osmium.stdin.writelines(_repeated("r", tile.relations, "M", side * side))
    if osmium.returncode != 0:
        raise Failure(f"osmium could not write {output}")
    return f"{side}×{side} copies, {side * side * junctions:,} junctions"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("extract", type=Path)
    parser.add_argument("junctions", type=int, help="at least this many")
    parser.add_argument("output", type=Path, help="an .osm.pbf file")
    parser.add_argument("--spacing-m", type=float, default=LINK_SPACING_M,
                        help="between the roads that join two copies")
    arguments = parser.parse_args()
    try:
        print(write(arguments.extract, arguments.junctions, arguments.output, arguments.spacing_m))
    except (Failure, OSError) as failure:
        print(failure, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
