"""What the road graph costs to build and to plan on, beside Routino."""

import subprocess
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import builders
import tiled_roads
from process import Failure, Word, cost_of, note, run
from table import Row, at_least, at_most, figure, for_scale, versus
from workspace import Region, Workspace

PROFILES = ("touring", "road", "gravel", "mountain")
PAIRS = 250
RACED_PAIRS = 40
FAR_PAIRS = 25
FAR_KM = (82, 100)  # ends that are the first apart give a ride of about 100 km
DETOUR_SECTORS = 500

# These answers are right, though they give no route.
NO_ROUTE = ("far from any way", "not connected", "no way round")


@dataclass(frozen=True)
class Plan:
    kind: str
    length_m: int
    sectors: int
    time_us: int
    outcome: str
    ends: Sequence[str]


def _plans(space: Workspace, map_path: Path, count: int, *apart_km: int) -> list[Plan]:
    """That many seeded pairs in each profile, and a detour on each route that is long enough."""
    lines = (line.split("\t") for profile in range(len(PROFILES)) for line in
             run(space.helpers / "bench-plan", map_path, profile, count, *apart_km).splitlines())
    return [Plan(kind, int(length_m), int(sectors), int(time_us), outcome, ends)
            for kind, length_m, sectors, time_us, outcome, *ends in lines]


def _found(plans: Sequence[Plan], kind: str) -> list[Plan]:
    found = [plan for plan in plans if plan.kind == kind and plan.length_m > 0]
    if not found:
        raise Failure(f"bench-plan found no {kind}")
    return found


def measure(space: Workspace) -> Iterator[Row]:
    plans: list[Plan] = []
    for region in space.regions:
        yield from _build_rows(space, region)
        own = _plans(space, _routable_map(space, region), PAIRS)
        yield _query_row(space, region, _found(own, "route")[:RACED_PAIRS])
        plans += own
    routes = _found(plans, "route")
    sectors = [plan.sectors for plan in routes]
    yield at_most(f"Cold plan: sectors, median of {len(routes):,}", median(sectors), 150, "")
    yield at_most("Cold plan: sectors, worst", max(sectors), 400, "")
    times_ms = [plan.time_us / 1e3 for plan in routes]
    yield for_scale("Cold plan: time on the desktop, median", median(times_ms), "ms",
                    f"worst {figure(max(times_ms), 'ms')}")
    yield _exact_row("Cold plan", plans)
    yield _detour_row("Detour round 500 m", plans)


def _routable_map(space: Workspace, region: Region) -> Path:
    return builders.raced_folder(space, region.extract, builders.routable) / builders.MAP_NAME


def _build_rows(space: Workspace, region: Region) -> Iterator[Row]:
    entrants = (builders.obc, builders.routable, builders.routino)
    bare, whole, routino = builders.race(space, region.extract, *entrants)
    yield at_most(f"Building {region.title}: time with routing against without",
                  whole.wall_s / bare.wall_s, 2.5, "×",
                  f"{versus(whole.wall_s, bare.wall_s, 's')}; "
                  f"Routino {figure(routino.wall_s, 's')}")
    bare_mb, whole_mb, routino_mb = (
        sum(path.stat().st_size for path in folder.iterdir()) / 1e6
        for folder in (builders.raced_folder(space, region.extract, one) for one in entrants)
    )
    what = f"{region.title}: size of the graph and the index"
    detail = f"Routino {figure(routino_mb, 'MB')}"
    yield (at_most(what, whole_mb - bare_mb, 0.9, "MB", detail) if region == space.city
           else for_scale(what, whole_mb - bare_mb, "MB", detail))


def _wall_ms(*command: Word) -> float | None:
    """None if the program finds no route."""
    start_s = time.perf_counter()
    result = subprocess.run([str(word) for word in command], capture_output=True)
    return None if result.returncode else 1e3 * (time.perf_counter() - start_s)


def _query_row(space: Workspace, region: Region, plans: Sequence[Plan]) -> Row:
    """Each program starts, plans, and prints its directions."""
    database = builders.raced_folder(space, region.extract, builders.routino)
    pairs = []
    for start, goal in (plan.ends for plan in plans):
        ours_ms = _wall_ms(space.programs / "obc-route", _routable_map(space, region),
                           f"--from={start}", f"--to={goal}")
        degrees = zip(("lat1", "lon1", "lat2", "lon2"), f"{start},{goal}".split(","))
        theirs_ms = _wall_ms("routino-router", "--profile=bicycle", "--output-text",
                             "--output-stdout", *(f"--{key}={value}" for key, value in degrees),
                             f"--dir={database}")
        if ours_ms and theirs_ms:
            pairs.append((ours_ms, theirs_ms))
    if not pairs:
        raise Failure(f"no route in {region.title} was found by both programs")
    ours, theirs = (median(times_ms) for times_ms in zip(*pairs))
    return for_scale(f"{region.title}: speed of `obc-route` against Routino, "
                     f"median of {len(pairs)}",
                     theirs / ours, "×", versus(ours, theirs, "ms"))


def _exact_row(what: str, plans: Sequence[Plan]) -> Row:
    """A plan that fails counts against it, unless the map truly has no route."""
    routes = [plan for plan in plans if plan.kind == "route" and plan.outcome not in NO_ROUTE]
    exact = sum(plan.outcome == "exact" for plan in routes)
    return at_least(f"{what}: exact in 48 KiB", 100 * exact / max(len(routes), 1), 100, "%",
                    f"{exact:,} of {len(routes):,}")


def _detour_row(what: str, plans: Sequence[Plan]) -> Row:
    detours = [plan for plan in plans if plan.kind == "detour" and plan.outcome not in NO_ROUTE]
    good = sum(plan.outcome == "exact" and plan.sectors <= DETOUR_SECTORS for plan in detours)
    sectors = median(plan.sectors for plan in _found(plans, "detour"))
    return at_least(f"{what}: exact and within {DETOUR_SECTORS} sectors", 100 * good / len(detours),
                    95, "%", f"{good:,} of {len(detours):,}; median {sectors:.0f} sectors")


def measure_country(space: Workspace) -> Iterator[Row]:
    """Built once, as it takes long."""
    extract = space.path("scratch", "roads.osm.pbf")
    size = tiled_roads.write(space.city.extract, space.junctions, extract)
    note(f"  {size}")
    map_path = space.path("maps", "roads.obcm")
    cost = cost_of(space.programs / "obcm-build", "-q", extract, "-o", map_path,
                   "--style", "test/data/plain.json")
    yield for_scale(f"Building {space.city.title}'s roads, {size}", cost.wall_s, "s",
                    f"{figure(cost.peak_mb, 'MB')} of memory, and a map of "
                    f"{figure(map_path.stat().st_size / 1e6, 'MB')}")

    longest = _plans(space, map_path, 1, 0)
    route = max(_found(longest, "route"), key=lambda plan: plan.sectors)
    yield for_scale("From corner to corner: sectors, worst profile", route.sectors, "",
                    figure(route.length_m / 1e3, "km"))
    far: list[Plan] = []
    for usual_km in FAR_KM:
        # A smaller network than the usual one has no two places that are so far apart.
        apart_km = min(usual_km, route.length_m // 2000)
        plans = _plans(space, map_path, FAR_PAIRS, apart_km)
        routes = _found(plans, "route")
        sectors = [plan.sectors for plan in routes]
        length_km = median(plan.length_m for plan in routes) / 1e3
        what = (f"Routes of about {length_km:.0f} km, between ends {apart_km} km apart: "
                f"sectors, worst of {len(sectors)}")
        detail = f"median {median(sectors):,.0f}"
        yield (for_scale(what, max(sectors), "", detail) if far
               else at_most(what, max(sectors), 2000, "", detail))
        far += plans
    yield _exact_row("All these routes", longest + far)
    yield _detour_row("Detour round 500 m of them", longest + far)
