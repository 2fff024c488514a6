"""Measures whole commands, and prints rows of Markdown tables."""

import os
import shlex
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

Command = list[str]


@dataclass
class Timing:
    seconds: float
    cpu_seconds: float
    mebibytes: float


def measure_command(command: Command) -> Timing:
    """Leaves the command's output in the file `stdout` of the working directory."""
    with Path("stdout").open("wb") as stdout, Path("stderr").open("wb") as stderr:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=stdout, stderr=stderr)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"{shlex.join(command)} failed:\n{Path('stderr').read_text()}")
    units_per_mebibyte = 1 << 20 if sys.platform == "darwin" else 1 << 10
    return Timing(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / units_per_mebibyte)


def measure_in_turns(commands: list[Command], run_count: int) -> list[Timing]:
    """Each command's run of median time. Taking turns gives all of them the same load on the machine."""
    rounds = [[measure_command(command) for command in commands] for _ in range(run_count)]
    return [select_median(list(timings)) for timings in zip(*rounds)]


def select_median(timings: list[Timing]) -> Timing:
    seconds = statistics.median_low(timing.seconds for timing in timings)
    return next(timing for timing in timings if timing.seconds == seconds)


def print_header(*headings: str) -> None:
    print(f"\n| {' | '.join(headings)} |\n| --- |{' ---: |' * (len(headings) - 1)}")


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
