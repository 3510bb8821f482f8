"""Running programs, and measuring what they cost."""

import resource
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

Word = str | int | Path


class Failure(Exception):
    """Ends a part of the benchmark, with a message for the user."""


@dataclass(frozen=True)
class Cost:
    wall_s: float
    peak_mb: float


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run(*command: Word, statuses: tuple[int, ...] = (0,)) -> str:
    """Returns stdout. Messages are shown only if the program ends with another status."""
    words = [str(word) for word in command]
    result = subprocess.run(words, capture_output=True, text=True, errors="replace")
    if result.returncode not in statuses:
        raise Failure(f"{shlex.join(words)}: exit status {result.returncode}\n{result.stderr}")
    return result.stdout


def cost_of(*command: Word) -> Cost:
    # A child of ours would inherit this interpreter's peak memory; one of GNU time does not.
    with tempfile.NamedTemporaryFile("r") as report:
        start_s = time.perf_counter()
        run("time", "--format=%M", "--output", report.name, *command)
        wall_s = time.perf_counter() - start_s
        return Cost(wall_s, int(report.read()) * 1024 / 1e6)


def processor_s(*command: Word) -> float:
    """User and system time together."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(*command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def median_cost(runs: Iterable[Cost]) -> Cost:
    costs = list(runs)
    return Cost(median(cost.wall_s for cost in costs), median(cost.peak_mb for cost in costs))
