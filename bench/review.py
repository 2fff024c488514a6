"""Times `namesakes review` from a click to the redrawn screen, and prints a Markdown table.

It needs the corpora, Chromium, and `npm install` in tests/browser.
"""

import argparse
import csv
import io
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

CLICKER = Path(__file__).parent.parent / "tests" / "browser" / "latency.js"
SIZES = (200, 5_000)
CORPORA = ("weps1-train", "pseudo-dev-articles", "pseudo-dev")
COLUMNS = ("url", "title", "snippet", "text")
NAME = "Jim Clark"


def pages(program: Path, count: int) -> list[list[str]]:
    """Whole web pages, and then Wikipedia's once those run out, all under one name."""
    found: dict[tuple[str, str, str], list[str]] = {}
    for corpus in CORPORA:
        table = subprocess.run([program, "corpus", "export", corpus], check=True, capture_output=True).stdout
        for row in csv.DictReader(io.StringIO(table.decode(), newline="")):
            found[corpus, row["name"], row["id"]] = [row[column].replace(row["name"], NAME) for column in COLUMNS]
            if len(found) == count:
                return list(found.values())
    sys.exit(f"the corpora have fewer than {count} pages")


def time_edits(program: Path, rows: list[list[str]], folder: Path) -> dict[str, list[float]]:
    with (folder / "pages.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["name", "id", *COLUMNS])
        writer.writerows([NAME, number, *row] for number, row in enumerate(rows))
    command = [str(program), "review", "pages.csv", "--labels", "labels.csv", "--no-open"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            address = server.stdout.readline().strip()
            clicked = subprocess.run(["node", CLICKER, address], check=True, stdout=subprocess.PIPE)
        finally:
            server.terminate()
    seconds: dict[str, list[float]] = json.loads(clicked.stdout)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=Path("target/release/namesakes"))
    program = parser.parse_args().program.resolve()
    os.environ.setdefault("CHROMIUM", shutil.which("google-chrome") or shutil.which("chromium") or "chromium")
    csv.field_size_limit(sys.maxsize)
    rows = pages(program, max(SIZES))
    print("| Pages | Edit | Median seconds | Slowest |\n| ---: | --- | ---: | ---: |")
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            for edit, seconds in time_edits(program, rows[:size], Path(folder)).items():
                print(f"| {size:,} | {edit} | {statistics.median(seconds):.3f} | {max(seconds):.3f} |", flush=True)


if __name__ == "__main__":
    main()
