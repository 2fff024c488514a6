"""Times a data frame's clustering beside the baseline's, in this one process, and prints the medians as JSON."""

import json
import statistics
import sys
import time
from collections.abc import Callable
from typing import cast

import pandas as pd
from baseline import cluster_pages

import namesakes

RUN_COUNT = 11
Block = list[dict[str, str]]


def run_baseline(pages: pd.DataFrame) -> object:
    return [cluster_pages(cast("Block", rows.to_dict("records"))) for _, rows in pages.groupby("name")]


def measure_seconds(cluster: Callable[[pd.DataFrame], object], pages: pd.DataFrame) -> float:
    start = time.perf_counter()
    cluster(pages)
    return time.perf_counter() - start


def main(table: str) -> None:
    pages = pd.read_csv(table, keep_default_na=False)[["name", "id", "title", "text"]]
    # In turns, so that both meet the same load on the machine.
    rounds = [(measure_seconds(run_baseline, pages), measure_seconds(namesakes.cluster, pages)) for _ in range(RUN_COUNT)]
    baseline_seconds, seconds = map(statistics.median, zip(*rounds))
    json.dump({"page_count": len(pages), "baseline": baseline_seconds, "namesakes": seconds}, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
