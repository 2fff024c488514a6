"""Corpora, experiments and significance tests."""

import math
import sys
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

import namesakes

GOLD = [{"name": name, "id": id, "person": "x", "text": "t"} for name in ("A B", "C D", "E F") for id in ("1", "2")]


def split_names(*names: str) -> list[dict[str, str]]:
    """Returns an output with a B-cubed F of 2/3 on `names`, and of 1 on the others."""
    return [{**row, "person": row["id"]} if row["name"] in names else row for row in GOLD]


def test_load_corpus_separates_pages_from_gold_labels() -> None:
    pages, gold = namesakes.load_corpus("sample")
    assert "person" not in pages and not pages.duplicated(["name", "id"]).any()
    assert list(gold) == ["name", "id", "person"]
    assert len(gold.merge(pages, on=["name", "id"])) == len(gold)
    assert namesakes.score(gold, namesakes.cluster(pages, method="one-in-one"))["purity"].min() == 1
    assert namesakes.load_corpus("sample", library="polars").gold.to_dicts() == gold.to_dict("records")
    assert namesakes.load_corpus("sample", library=None).gold == gold.to_dict("records")
    with pytest.raises(namesakes.Error, match="the choices are sample"):
        namesakes.load_corpus("absent")


def test_run_returns_frames_and_writes_only_to_out() -> None:
    pd.DataFrame(GOLD).to_csv("gold.csv", index=False)
    Path("e.toml").write_text(
        "corpora = [{ path = 'gold.csv', role = 'test' }]\n"
        "[[method]]\nmethod = 'all-in-one'\n[[method]]\nmethod = 'one-in-one'\n"
    )
    tables = namesakes.run("e.toml")
    assert list(tables) == ["summary", "scores"]
    assert tables["summary"]["bcubed_f"].tolist() == [1, 0.6667]
    assert tables["scores"]["clusters"].tolist() == [1, 1, 1, 2, 2, 2]
    assert sorted(path.name for path in Path().iterdir()) == ["e.toml", "gold.csv"]
    scores = namesakes.run(Path("e.toml"), out="results", library="polars")["scores"]
    assert scores.equals(pl.read_csv("results/e/scores.csv"))


def test_run_warns_of_a_failed_command() -> None:
    command = [sys.executable, "-c", "raise SystemExit('no GPU')", "{input}", "{output}"]
    Path("e.toml").write_text(f"corpora = ['sample']\n[[method]]\nlabel = 'mine'\ncommand = {command}\n")
    with pytest.warns(namesakes.Notice, match="no GPU"):
        assert set(namesakes.run("e.toml")["scores"]["status"]) == {"failed"}


def test_compare_agrees_with_a_t_test_on_paper() -> None:
    systems = {"perfect": GOLD, "worse": split_names("A B", "C D"), "same": GOLD}
    reference, worse, same = namesakes.compare(pd.DataFrame(GOLD), systems, library=None)
    assert (reference["mean"], reference["p"]) == (1, None)
    assert (worse["wins"], worse["ties"], worse["losses"]) == (0, 1, 2)
    # The differences are -1/3, -1/3 and 0, so t = -2. With two degrees of freedom, p = 1 - |t| / sqrt(2 + t^2).
    p = 1 - 2 / math.sqrt(6)
    assert [worse[key] for key in ("difference", "p", "p_holm")] == pytest.approx([-2 / 9, p, 2 * p])
    assert worse["high"] == pytest.approx(-2 / 9 + 4.302653 / 9, abs=1e-4)
    assert same["p"] == 1
    randomised = namesakes.compare(GOLD, systems, against="worse", test="randomisation")
    assert randomised["p"][0] == pytest.approx(0.5, abs=0.02)


def test_compare_reports_missing_rows() -> None:
    with pytest.warns(namesakes.Notice, match='system "partial"'):
        assert namesakes.compare(GOLD, {"whole": GOLD, "partial": GOLD[1:]})["missing"].tolist() == [0, 1]


def test_compare_rejects_invalid_arguments() -> None:
    systems = {"a": GOLD, "b": GOLD}
    with pytest.raises(namesakes.Error, match="the choices are a, b"):
        namesakes.compare(GOLD, systems, against="c")
    with pytest.raises(namesakes.Error, match="unknown measure"):
        namesakes.compare(GOLD, systems, measure="f")
    with pytest.raises(namesakes.Error, match="at least 2"):
        namesakes.compare(GOLD, {"a": GOLD})
