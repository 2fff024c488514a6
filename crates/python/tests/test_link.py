"""`link`."""

from pathlib import Path

import pandas
import pytest

import namesakes

DOCUMENTS = [
    {"id": "bees", "article": "The Uppsala beekeeper Ida Roos sold her honey."},
    {"id": "bank", "article": "Ida Brandt (born 1931) audited the bank."},
    {"id": "rain", "article": "It rained in Uppsala."},
]
PEOPLE = [{"person_id": 7, "name": "Ida Roos", "aliases": ["Ida Brandt"], "occupation": "beekeeper", "birth_year": 1980}]
COLUMNS = {"text": "article"}


def test_frames_and_files_give_the_same_links(tmp_path: Path) -> None:
    documents, people = pandas.DataFrame(DOCUMENTS), pandas.DataFrame(PEOPLE)
    frame = namesakes.link(documents, people, columns=COLUMNS)
    assert frame["id"].tolist() == ["bees", "bank"]
    assert "beekeeper" in frame["matched_on"][0]
    assert "1931" in frame["conflicts"][1]
    documents.to_csv(tmp_path / "documents.csv", index=False)
    people.to_csv(tmp_path / "people.csv", index=False)
    rows = namesakes.link(tmp_path / "documents.csv", tmp_path / "people.csv", columns=COLUMNS)
    assert [row["probability"] for row in rows] == frame["probability"].tolist()


def test_link_takes_labels_and_an_earlier_result() -> None:
    rejection = {"id": "bank", "person": 7, "same": False}
    previous = namesakes.link(DOCUMENTS[1:], PEOPLE, columns=COLUMNS, labels=[rejection])
    rows = namesakes.link(DOCUMENTS, PEOPLE, columns=COLUMNS, labels=[{**rejection, "same": True}], previous=previous)
    assert {row["id"]: row["change"] for row in rows} == {"bank": "changed", "bees": "new"}


def test_link_rejects_a_duplicate_person_id() -> None:
    with pytest.raises(namesakes.Error, match='people, row 1: duplicate person id "7"'):
        namesakes.link(DOCUMENTS, PEOPLE * 2, columns=COLUMNS)
