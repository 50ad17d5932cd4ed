"""Runs each benchmark in a process of its own, so that a crash or a hang costs only its figure."""

import json
import os
import re
import signal
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

# The sides of a case. The first four are versions in Weft's programs; see harness/Case.hpp.
KOKKOS_NAMES, WEFT_NAMES, BY_HAND, PLAIN = "kokkos_names", "weft_names", "by_hand", "plain"
PEER = "peer"

# Google Benchmark's own numbers. Any other is a case's note.
NOT_NOTES = re.compile(r".*_index|repetitions|threads|iterations|real_time|cpu_time")


@dataclass
class Case:
    name: str
    commands: dict[str, tuple[str, str]] = field(default_factory=dict)  # program and benchmark
    title: str = ""
    times: dict[str, list[float]] = field(default_factory=dict)  # microseconds, one for each round
    failures: dict[str, str] = field(default_factory=dict)  # such a side has no times
    notes: dict[str, float] = field(default_factory=dict)


class Failure(Exception):
    """A benchmark gave no time. The arguments are a word or two for a table, and its output."""


def list_cases(programs: list[str], peer: str | None, pattern: re.Pattern[str]) -> list[Case]:
    cases: dict[str, Case] = {}
    for program in [*programs, *([peer] if peer else [])]:
        for benchmark in run([program, "--benchmark_list_tests"], 60).split():
            if not benchmark.endswith("/real_time"):
                continue  # the library's own output
            name, version, _ = benchmark.rsplit("/", 2)
            if pattern.search(name):
                side = PEER if program == peer else version
                cases.setdefault(name, Case(name)).commands[side] = (program, benchmark)
    return list(cases.values())


def run(command: list[str], timeout: float, binds_threads: bool = False) -> str:
    """Returns the standard output."""
    binding = {"OMP_PROC_BIND": "spread", "OMP_PLACES": "threads"} if binds_threads else {}
    try:
        result = subprocess.run(
            command,
            env=binding | dict(os.environ),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=timeout,
        )
    except subprocess.TimeoutExpired as error:
        raise Failure("timed out", str(error)) from error
    output = result.stdout + result.stderr
    if result.returncode < 0:
        raise Failure((signal.strsignal(-result.returncode) or "killed").lower(), output)
    if result.returncode > 0:
        raise Failure("wrong result" if "wrong result" in output else "failed", output)
    return result.stdout


def measure_once(case: Case, side: str, timeout: float) -> None:
    program, benchmark = case.commands[side]
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results.json")
        flags = [f"filter=^{benchmark}$", "min_time=0.02", f"out={results}", "out_format=json"]
        # OpenBLAS's threads would all inherit the one core that OpenMP binds the first thread to.
        binds_threads = not case.name.startswith("linalg/")
        output = run([program, *(f"--benchmark_{flag}" for flag in flags)], timeout, binds_threads)
        try:
            (row,) = json.loads(results.read_text())["benchmarks"]
        except (OSError, ValueError) as error:
            raise Failure("no result", output) from error
    case.times.setdefault(side, []).append(row["real_time"])
    case.title = row.get("label", "")
    if side != PEER:
        numbers = {key: value for key, value in row.items() if isinstance(value, float)}
        case.notes |= {key: numbers[key] for key in numbers if not NOT_NOTES.fullmatch(key)}


def measure(case: Case, rounds: int, timeout: float) -> None:
    """Each round runs the sides in turn, and the next in reverse, so that a drift cancels."""
    sides = list(case.commands)
    for _ in range(rounds):
        for side in sides:
            if side in case.failures:
                continue
            try:
                measure_once(case, side, timeout)
            except Failure as failure:
                case.failures[side], output = failure.args
                case.times.pop(side, None)
                print(f"{case.name}, {side}: {case.failures[side]}\n{output[-2000:]}", flush=True)
        sides.reverse()
