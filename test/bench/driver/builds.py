"""Building a city."""

from collections.abc import Iterator

import builders
from table import Row, at_least, at_most, for_scale, versus
from workspace import Workspace


def measure(space: Workspace) -> Iterator[Row]:
    city = space.city
    extract = builders.city_extract(space)
    ours, tilemaker, mkgmap, osmium, full, full_mkgmap = builders.race(
        space, extract, builders.obc, builders.tilemaker, builders.mkgmap, builders.osmium,
        builders.routable, builders.routable_mkgmap
    )
    what = f"Building {city.title}"
    yield at_least(f"{what}: speed against tilemaker", tilemaker.wall_s / ours.wall_s, 5, "×",
                   versus(ours.wall_s, tilemaker.wall_s, "s"))
    yield at_most(f"{what}: memory against tilemaker", 100 * ours.peak_mb / tilemaker.peak_mb,
                  100 / 3, "%", versus(ours.peak_mb, tilemaker.peak_mb, "MB"))
    yield for_scale(f"{what}: speed against mkgmap", mkgmap.wall_s / ours.wall_s, "×",
                    versus(ours.wall_s, mkgmap.wall_s, "s"))
    yield at_least(f"{what}: speed against `osmium export`", osmium.wall_s / ours.wall_s, 0.9, "×",
                   versus(ours.wall_s, osmium.wall_s, "s"))
    yield for_scale(f"{what} with routing: speed against `mkgmap --route --index`",
                    full_mkgmap.wall_s / full.wall_s, "×",
                    versus(full.wall_s, full_mkgmap.wall_s, "s"))
    size_mb = builders.raced_map(space, extract).stat().st_size / 1e6
    yield at_most(f"{city.title}'s map", size_mb, 2.2, "MB")
