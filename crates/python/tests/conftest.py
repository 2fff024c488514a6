"""The tests run on the installed package, each in an empty folder."""

import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

# NAMESAKES names a binary that cargo built. Without it, the package is compared with its own command.
PROGRAM = os.environ.get("NAMESAKES", str(Path(sys.executable).with_name("namesakes")))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NAMESAKES_CORPORA", str(tmp_path / "corpora"))
    return tmp_path


@pytest.fixture
def command():
    """Runs the command, and gives the rows that it prints."""

    def run(*words):
        printed = subprocess.run([PROGRAM, *words], check=True, capture_output=True).stdout
        return list(csv.DictReader(io.StringIO(printed.decode(), newline="")))

    return run


@pytest.fixture
def python():
    """Runs a script in an interpreter of its own, and gives what it prints."""

    def run(script):
        return subprocess.run(
            [sys.executable, "-c", script], check=True, stdout=subprocess.PIPE, text=True, timeout=120
        ).stdout

    return run


@pytest.fixture
def sample(command):
    """The sample corpus with a row for each page, which is also in sample.csv."""
    rows = list({(row["name"], row["id"]): row for row in command("corpus", "export", "sample")}.values())
    pd.DataFrame(rows).to_csv("sample.csv", index=False)
    return rows


@pytest.fixture(params=[pd.DataFrame, pl.DataFrame, list], ids=["pandas", "polars", "dicts"])
def kind(request):
    """Makes a table of each kind from a list of dicts."""
    return request.param
