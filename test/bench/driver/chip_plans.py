"""What a plan costs the device, in instructions on the board model."""

import json
import random
from collections.abc import Iterator
from statistics import median

from process import Failure, note, run
from table import Row, at_most, figure, for_scale
from workspace import DEFAULT_STYLE, Json, Region, Workspace

PROFILES = ("touring", "road", "gravel", "mountain")
PLANS_PER_REGION = 20


def measure(space: Workspace) -> Iterator[Row]:
    plans = [plan for region in space.regions for plan in _plans(space, region)]
    millions = [plan["instructions"] / 1e6 for plan in plans]
    lengths_km = [plan["length_m"] / 1e3 for plan in plans]
    what = "Cortex-M33: instructions for a cold plan"
    yield for_scale(f"{what}, median of {len(plans)}", median(millions), "M",
                    f"median length {figure(median(lengths_km), 'km')}")
    worst_millions, its_km = max(zip(millions, lengths_km))
    yield at_most(f"{what}, worst", worst_millions, 20, "M", figure(its_km, "km"))
    yield for_scale("Cortex-M33: instructions for a plan's longest step",
                    max(plan["step_instructions"] for plan in plans) / 1e6, "M")


def _plans(space: Workspace, region: Region) -> Iterator[Json]:
    """Between seeded points anywhere in the map's box. Pairs that have no route are passed over."""
    path = space.map_of(region, DEFAULT_STYLE)
    west, south, east, north = json.loads(
        run(space.programs / "obcm-build", "--info", path, "--json"))["bounds"]
    chance = random.Random(1)
    count = 0
    for _ in range(100 * PLANS_PER_REGION):
        start, end = (f"{chance.uniform(south, north):.6f},{chance.uniform(west, east):.6f}"
                      for _ in range(2))
        options = ["--from", start, "--to", end, "--profile", PROFILES[count % len(PROFILES)]]
        desktops = run(space.programs / "obc-route", path, "--json", *options, statuses=(0, 1))
        if not desktops:
            continue
        plan = json.loads(run(space.programs / "obc-board", "--plan", path, *options))
        if plan != {**plan, **json.loads(desktops)}:
            raise Failure(f"the board and the desktop disagree on {path} {' '.join(options)}")
        note(f"  {region.name} {' '.join(options)}: {plan['length_m'] / 1e3:.1f} km, "
             f"{plan['instructions'] / 1e6:.1f} M")
        yield plan
        count += 1
        if count == PLANS_PER_REGION:
            return
    raise Failure(f"{path} gives too few routes")
