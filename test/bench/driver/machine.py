"""What the figures were measured on, and against."""

import os
import platform
import re
import shutil
from pathlib import Path

from process import run

PEER_PACKAGES = {
    "Mapnik": "libmapnik[0-9]*",
    "Cairo": "libcairo2",
    "tilemaker": "tilemaker",
    "mkgmap": "mkgmap",
    "osmium": "osmium-tool",
    "Routino": "routino",
}


def describe() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = model[1] if model else platform.machine()
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    text = f"{len(os.sched_getaffinity(0))} cores of {processor}, {system}"
    if not shutil.which("dpkg-query"):
        return text
    peers = (f"{name} {_version(package)}" for name, package in PEER_PACKAGES.items())
    return f"{text}, with {', '.join(peers)}"


def _version(package: str) -> str:
    """Without Debian's revision."""
    return run("dpkg-query", "--show", "--showformat=${Version}", package).rsplit("-", 1)[0]
