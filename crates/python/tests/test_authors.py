"""`authors`, and person ids that last."""

from pathlib import Path

import pandas
import pytest

import namesakes

PAPERS = [
    {"id": "silt", "title": "Silt", "authors": ["Varnhagen, Ilse", "Pell, Odo"]},
    {"id": "salt", "title": "Salt", "authors": ["I. Varnhagen"]},
]


def test_a_frame_and_a_file_give_the_same_authorships(tmp_path: Path) -> None:
    frame = namesakes.authors(pandas.DataFrame(PAPERS))
    assert frame["position"].tolist() == [1, 2, 1]
    first, second, third = frame["person_id"]
    assert first == third != second
    pandas.DataFrame(PAPERS).to_csv(tmp_path / "papers.csv", index=False)
    assert [row["person_id"] for row in namesakes.authors(tmp_path / "papers.csv")] == [first, second, third]


def test_authors_takes_labels_and_an_earlier_result() -> None:
    previous = namesakes.authors(PAPERS[:1])
    previous[0]["person_id"] = "staff-7"
    rows = namesakes.authors(PAPERS, previous=previous, labels=[{"paper_id": "salt", "position": 1, "label": "Ilse"}])
    assert [row["change"] for row in rows] == [None, None, "new"]
    assert [(row["person_id"], row["label"]) for row in rows[::2]] == [("staff-7", "Ilse")] * 2


def test_cluster_takes_an_earlier_result() -> None:
    pages = [{"id": 1, "text": "Ida Roos keeps bees."}, {"id": 2, "text": "Ida Roos audits banks."}]
    previous = namesakes.cluster(pandas.DataFrame(pages[1:]), name="Ida Roos").assign(person_id="staff-7")
    rows = namesakes.cluster(pages, name="Ida Roos", method="one-in-one", previous=previous)
    assert [(row["person_id"] == "staff-7", row["change"]) for row in rows] == [(False, "new"), (True, None)]


def test_authors_rejects_a_table_without_authors() -> None:
    with pytest.raises(namesakes.Error, match="no `authors` column"):
        namesakes.authors([{"title": "Silt"}])


def test_authors_takes_column_mappings() -> None:
    renamed = [{"Ref": paper["id"], "title": paper["title"], "Writers": paper["authors"]} for paper in PAPERS]
    assert namesakes.authors(renamed, columns={"authors": "Writers", "id": "Ref"}) == namesakes.authors(PAPERS)
