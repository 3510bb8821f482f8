"""How the time of a build grows with the number of islands. docs/limits.md has the figures."""

from collections.abc import Iterator

import islands
from process import processor_s
from table import Row, at_most, versus
from workspace import Workspace

COUNTS = (2_000, 20_000)


def measure(space: Workspace) -> Iterator[Row]:
    for kind, title in islands.KINDS.items():
        inputs = [space.path("scratch", f"islands-{count}.osm") for count in COUNTS]
        for path, count in zip(inputs, COUNTS):
            path.write_text("\n".join(islands.osm_lines(kind, count)))
        turns = [
            [processor_s(space.programs / "obcm-build", "-q", "-j1", path,
                         "-o", path.with_suffix(".obcm")) for path in inputs]
            for _ in range(space.process_runs)
        ]
        few_s, many_s = (min(times_s) for times_s in zip(*turns))
        yield at_most(f"Ten times the islands in {title}", many_s / few_s, 15, "×",
                      versus(many_s, few_s, "s"))
