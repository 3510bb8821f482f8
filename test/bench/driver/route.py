"""A very long route, against a short one."""

import json
from collections.abc import Iterator

from process import run
from table import Row, at_most, figure, versus
from workspace import Workspace

POINT_COUNTS = (200, 200_000)


def measure(space: Workspace) -> Iterator[Row]:
    short, long = (
        json.loads(run(space.helpers / "bench-route", count, space.path("scratch", "route.obcr")))
        for count in POINT_COUNTS
    )
    what = f"Route of {figure(long['length_km'], 'km')}"
    yield at_most(f"{what}: time at 1 m/px against one of {short['length_km']:.0f} km",
                  long["riding_us"] / short["riding_us"], 2, "×",
                  versus(long["riding_us"], short["riding_us"], "µs"))
    yield at_most(f"{what}: time when fitted whole", long["whole_us"], 1000, "µs")
