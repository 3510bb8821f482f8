"""The Snakemake workflow, on local cores and on Slurm."""
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import slurm

TOP = Path(__file__).resolve().parents[2]
SAMPLE = TOP / "examples/helsinki.osm.pbf"
NAME = "the map's.obcm"

# Stands in for obcm-build. The first time that it has written this shard, it is killed.
DYING_BUILDER = f"""#!/bin/sh
'{TOP}/bin/obcm-build' "$@" || exit
case "$*" in *"--step shard-2 "*) [ -e died ] || {{ touch died; kill -KILL $$; }} ;; esac
"""


def snakemake(folder, *words, config=(), top=TOP, environment=None):
    folder.mkdir(exist_ok=True)
    config = [f"input={SAMPLE}", f"output={NAME}", "shard_nodes=25000", *config]
    command = ["snakemake", "-s", top / "workflow/Snakefile", *words, "--config", *config]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def pictures_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.png")}


class Workflow(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        first = snakemake(cls.folder / "one worker", "-c1")
        assert first.returncode == 0, first.stderr
        cls.expected = (cls.folder / "one worker" / NAME).read_bytes()

    def check(self, folder, result):
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertTrue((folder / NAME).read_bytes() == self.expected)

    def test_two_workers_give_the_same_map_and_draw_it_in_parts(self):
        folder = self.folder / "two"
        folder.mkdir()
        cameras = [
            {"name": f"at-{mpp}", "lat": 60.17, "lon": 24.945, "mpp": mpp} for mpp in (1, 2, 5)
        ]
        (folder / "cams.json").write_text(json.dumps({"cameras": cameras}))
        self.check(
            folder, snakemake(folder, "-c2", config=["tiles=12-15", "cameras=cams.json", "parts=2"])
        )
        for kind, words in ("tiles", ["--tiles", "12-15"]), ("frames", ["--cam", "cams.json"]):
            subprocess.run(
                [TOP / "bin/obc-render", "-q", NAME, *words, "-o", kind], cwd=folder, check=True
            )
            self.assertGreaterEqual(len(pictures_in(folder / kind)), 3)
            self.assertTrue(pictures_in(folder / f"{NAME}.{kind}") == pictures_in(folder / kind))

    def test_a_second_run_does_only_what_a_killed_job_left(self):
        folder = self.folder / "killed"
        top = self.folder / "top"
        shutil.copytree(TOP / "workflow", top / "workflow")
        (top / "bin").mkdir()
        (top / "bin/obcm-build").write_text(DYING_BUILDER)
        os.chmod(top / "bin/obcm-build", 0o755)
        self.assertNotEqual(snakemake(folder, "-c2", "--keep-going", top=top).returncode, 0)
        self.assertFalse((folder / NAME).exists())
        again = snakemake(folder, "-c2", top=top)
        self.check(folder, again)
        self.assertEqual(re.findall(r"wildcards: step=(\S+)", again.stderr), ["shard-2"])

    def test_another_kind_of_file_is_not_taken_for_the_output(self):
        (self.folder / "notes.txt").write_text("mine")
        refused = snakemake(self.folder, "-c1", "--forceall", config=["output=notes.txt"])
        self.assertIn("must end in .obcm", refused.stdout + refused.stderr)
        self.assertEqual((self.folder / "notes.txt").read_text(), "mine")

    def test_slurm_gives_the_same_map(self):
        folder = self.folder / "cluster"
        with slurm.cluster(self.folder / "slurm") as environment:
            self.check(
                folder,
                snakemake(folder, "--profile", TOP / "workflow/slurm", environment=environment),
            )
        jobs = (self.folder / "slurm/jobs.txt").read_text()
        self.assertEqual(set(re.findall(r"NodeList=(\S+)", jobs)), {"w1", "w2", "w3"})
