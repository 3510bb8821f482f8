"""The work that is measured, and our programs that do it."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from process import Word, run

Json = dict[str, Any]

SOURCES = Path("test/bench")
BENCH_STYLE = SOURCES / "style.json"
DEFAULT_STYLE = Path("styles/default.json")
METRES_PER_DEGREE = 111_320  # of latitude


def read_json(path: Path) -> Json:
    document: Json = json.loads(path.read_text())
    return document


@dataclass(frozen=True)
class Region:
    name: str
    extract: Path

    @property
    def title(self) -> str:
        return self.name.replace("-", " ").title()

    def views(self, **settings: object) -> list[Json]:
        """Cameras that need no defaults, with names that no other region has."""
        script = read_json(SOURCES / f"{self.name}.json")
        return [
            {**script["defaults"], **camera, **settings, "name": f"{self.name}-{camera['name']}"}
            for camera in script["cameras"]
        ]


SAMPLE = Region("helsinki", Path("examples/helsinki.osm.pbf"))


def find_regions(data: Path) -> list[Region]:
    """The three extracts, or else the sample."""
    names = ["aachen", "liechtenstein", "san-francisco-downtown"]
    regions = [Region(name, data / "osm" / f"{name}.osm.pbf") for name in names]
    return regions if all(region.extract.exists() for region in regions) else [SAMPLE]


def find_hills(data: Path) -> list[Path]:
    """Andorra's extract and heights, or else nothing."""
    paths = [data / "osm" / "andorra.osm.pbf", data / "dem" / "N42E001.hgt.zip"]
    return paths if all(path.exists() for path in paths) else []


def repeated(cameras: Sequence[Json], times: int) -> list[Json]:
    """The whole sequence, again and again."""
    return [
        {**camera, "name": f"{camera['name']}-{turn}"}
        for turn in range(times)
        for camera in cameras
    ]


@dataclass
class Workspace:
    regions: list[Region]
    hills: list[Path]
    programs: Path
    helpers: Path
    folder: Path
    process_runs: int
    tile_sides: Sequence[int]
    junctions: int
    _built: set[Path] = field(default_factory=set)

    @property
    def city(self) -> Region:
        """The region whose builds are measured."""
        return self.regions[0]

    def path(self, part: str, name: str) -> Path:
        (self.folder / part).mkdir(parents=True, exist_ok=True)
        return self.folder / part / name

    def empty_folder(self, part: str, name: str) -> Path:
        folder = self.path(part, name)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        return folder

    def map_of(self, region: Region, style: Path) -> Path:
        """Built once in each run, so never by an older builder."""
        path = self.path("maps", f"{region.name}-{style.stem}.obcm")
        if path not in self._built:
            run(self.programs / "obcm-build", "-q", region.extract, "--style", style, "-o", path)
            self._built.add(path)
        return path

    def script_of(self, cameras: Sequence[Json]) -> Path:
        path = self.path("scratch", "cameras.json")
        path.write_text(json.dumps(cameras))
        return path

    def stats(
        self, map_path: Path, cameras: Sequence[Json], *options: Word, program: str = "obc-render"
    ) -> list[Json]:
        """Each frame's counters."""
        path = self.path("scratch", "stats.jsonl")
        run(self.programs / program, "--cam", self.script_of(cameras), map_path,
            "-o", self.empty_folder("scratch", "frames"), "--stats", path, *options)
        return [json.loads(line) for line in path.read_text().splitlines()]

    def best_frame_us(self, map_path: Path, camera: Json, runs: int) -> float:
        frames = self.stats(map_path, repeated([camera], runs), "--no-png")
        return min(float(frame["render_us"]) for frame in frames)
