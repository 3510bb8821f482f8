"""Building a city."""

from collections.abc import Iterator

import builders
from table import Row, at_least, at_most, for_scale, versus
from workspace import Workspace


def measure(space: Workspace) -> Iterator[Row]:
    city = space.city
    extract = builders.city_extract(space)
    ours, tilemaker, mkgmap, osmium = builders.race(
        space, extract, builders.obc, builders.tilemaker, builders.mkgmap, builders.osmium
    )
    what = f"Building {city.title}"
    yield at_least(f"{what}: speed against tilemaker", tilemaker.wall_s / ours.wall_s, 5, "×",
                   versus(ours.wall_s, tilemaker.wall_s, "s"))
    yield at_most(f"{what}: memory against tilemaker", 100 * ours.peak_mb / tilemaker.peak_mb,
                  100 / 3, "%", versus(ours.peak_mb, tilemaker.peak_mb, "MB"))
    for name, peer in (("mkgmap", mkgmap), ("`osmium export`", osmium)):
        yield for_scale(f"{what}: speed against {name}", peer.wall_s / ours.wall_s, "×",
                        versus(ours.wall_s, peer.wall_s, "s"))
    size_mb = builders.raced_map(space, extract).stat().st_size / 1e6
    yield at_most(f"{city.title}'s map", size_mb, 2.2, "MB")
