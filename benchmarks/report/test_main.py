"""Runs the report on stand-ins for the benchmark programs."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

# Its time is the number of cores that it may use.
STAND_IN = """
import json, os, sys
flags = dict(flag.removeprefix("--benchmark_").partition("=")[::2] for flag in sys.argv[1:])
if "list_tests" in flags:
    print("for/first/1/kokkos_names/real_time", "for/second/1/kokkos_names/real_time")
elif sys.argv[0].endswith("peer") and "first" in flags["filter"]:
    os.abort()
else:
    with open(flags["out"], "w") as out:
        json.dump({"benchmarks": [{"real_time": float(len(os.sched_getaffinity(0)))}]}, out)
"""


def report(**environment):
    """Returns what was measured of each case."""
    with tempfile.TemporaryDirectory() as folder:
        weft, peer = Path(folder, "weft"), Path(folder, "peer")
        for program in (weft, peer):
            program.write_text(f"#!{sys.executable}{STAND_IN}")
            program.chmod(0o755)
        main = Path(__file__).with_name("main.py")
        options = ["--backend=openmp", "--rounds=2", f"--out={folder}", f"--peer={peer}"]
        subprocess.run(
            [sys.executable, "-B", main, *options, weft],
            env=os.environ | environment,
            stdout=subprocess.DEVNULL,
            check=True,
        )
        return json.loads(Path(folder, "times.json").read_text())


class Report(unittest.TestCase):
    def test_programs_get_every_core_when_the_user_binds_threads(self):
        cores = len(os.sched_getaffinity(0))
        _, second = report(OMP_PROC_BIND="spread", OMP_PLACES="threads")
        self.assertEqual(second["times"], {"kokkos_names": [cores] * 2, "peer": [cores] * 2})

    def test_a_case_that_aborts_on_the_peer_does_not_end_the_run(self):
        first, second = report()
        self.assertEqual(first["failures"], {"peer": "aborted"})
        self.assertEqual(list(first["times"]), ["kokkos_names"])
        self.assertEqual(list(second["times"]), ["kokkos_names", "peer"])
