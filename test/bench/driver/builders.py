"""Our builder and its peers, each measured as a whole process."""

import json
from collections.abc import Callable
from pathlib import Path

from process import Cost, Word, cost_of, median_cost, note, run
from workspace import Workspace, read_json

TILEMAKER_EXAMPLES = Path("/usr/share/doc/tilemaker/examples")
MAP_NAME = "map.obcm"

# Gives the command that builds an extract into an empty folder.
Builder = Callable[[Workspace, Path, Path], list[Word]]


def city_extract(space: Workspace) -> Path:
    """tilemaker aborts on a way with absent nodes. The sample has some, so no builder gets them."""
    extract = space.city.extract
    faults = run("osmium", "check-refs", "--show-ids", extract, statuses=(0, 1))
    broken_ways = {line.split()[-1] for line in faults.splitlines()}
    if not broken_ways:
        return extract
    whole = space.path("inputs", extract.name)
    run("osmium", "removeid", extract, *broken_ways, "--overwrite", "-o", whole)
    return whole


def race(space: Workspace, extract: Path, *builders: Builder) -> list[Cost]:
    """The median cost of each. They take turns, so that a busy minute slows none of them alone."""
    def build(builder: Builder) -> Cost:
        folder = space.empty_folder("builds", f"{_stem(extract)}-{builder.__name__}")
        cost = cost_of(*builder(space, extract, folder))
        note(f"  {folder.name:28} {cost.wall_s:7.2f} s {cost.peak_mb:6.0f} MB")
        return cost

    turns = [[build(builder) for builder in builders] for _ in range(space.process_runs)]
    return [median_cost(costs) for costs in zip(*turns)]


def raced_folder(space: Workspace, extract: Path, builder: Builder) -> Path:
    """Where a builder wrote in a race."""
    return space.path("builds", f"{_stem(extract)}-{builder.__name__}")


def raced_map(space: Workspace, extract: Path) -> Path:
    return raced_folder(space, extract, obc) / MAP_NAME


def routable(space: Workspace, extract: Path, folder: Path) -> list[Word]:
    return [space.programs / "obcm-build", "-q", extract, "-o", folder / MAP_NAME]


def obc(space: Workspace, extract: Path, folder: Path) -> list[Word]:
    """A map only to draw, such as tilemaker and mkgmap make here."""
    return [*routable(space, extract, folder), "--no-routing"]


def routino(space: Workspace, extract: Path, folder: Path) -> list[Word]:
    return ["planetsplitter", "--loggable", f"--dir={folder}", extract]


def tilemaker(space: Workspace, extract: Path, folder: Path) -> list[Word]:
    config = read_json(TILEMAKER_EXAMPLES / "config-openmaptiles.json")
    # A layer with a source needs a shapefile that Debian does not ship.
    config["layers"] = {
        name: layer for name, layer in config["layers"].items() if "source" not in layer
    }
    (folder / "config.json").write_text(json.dumps(config))
    bbox = run("osmium", "fileinfo", "--extended", "--get", "data.bbox", extract).strip("()\n")
    return ["tilemaker", "--input", extract, "--output", folder / "tiles.mbtiles", f"--bbox={bbox}",
            "--config", folder / "config.json",
            "--process", TILEMAKER_EXAMPLES / "process-openmaptiles.lua"]


def mkgmap(space: Workspace, extract: Path, folder: Path) -> list[Word]:
    return ["mkgmap", f"--output-dir={folder}", "--max-jobs", extract]


def routable_mkgmap(space: Workspace, extract: Path, folder: Path) -> list[Word]:
    """With a road graph and an index of names, as our full build has. Options precede the input."""
    *command, _ = mkgmap(space, extract, folder)
    return [*command, "--route", "--index", extract]


def osmium(space: Workspace, extract: Path, folder: Path) -> list[Word]:
    return ["osmium", "export", extract, "-f", "geojsonseq", "--overwrite", "-o", "/dev/null"]


def _stem(extract: Path) -> str:
    return extract.name.removesuffix(".osm.pbf")
