"""What a frame may hold, and what comes back."""

import datetime
import json
import pickle
import random
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import namesakes
from tables import IDA, as_printed, column, dicts

PEOPLE = [1, 2, 1, 3, 2, 1]


def tfidf(pages, **options):
    return namesakes.cluster(pages, method="tfidf", **options)


def test_the_order_is_that_of_the_input(sample, kind):
    def groups(people):
        pages = {}
        for row in dicts(people):
            pages.setdefault((row["name"], row["person"]), set()).add(row["id"])
        return {(name, frozenset(ids)) for (name, _), ids in pages.items()}

    mixed = random.Random(1).sample(sample, len(sample))
    people = namesakes.cluster(kind(mixed))
    assert [(row["name"], row["id"]) for row in dicts(people)] == [(row["name"], row["id"]) for row in mixed]
    assert groups(people) == groups(namesakes.cluster(sample))


@pytest.mark.parametrize(
    "index",
    [
        pd.Index([9, 3, 3, 7, 1, 0]),
        pd.date_range("2020-01-01", periods=6),
        pd.MultiIndex.from_product([["b", "a"], [3, 2, 1]]),
    ],
)
def test_the_index_is_kept_and_the_input_is_not_changed(index):
    pages = pd.DataFrame(IDA, index=index)
    before = pages.copy()
    people = tfidf(pages)
    assert type(people) is pd.DataFrame
    pd.testing.assert_series_equal(people["person"], pd.Series(PEOPLE, index, name="person"))
    pd.testing.assert_frame_equal(pages, before)


@pytest.mark.parametrize("arrow_type", [pa.string_view(), pa.binary_view()], ids=str)
def test_arrow_view_columns_are_read_and_ids_keep_their_type(arrow_type: pa.DataType) -> None:
    def create_frame(rows: list[dict[str, str | None]]) -> pd.DataFrame:
        schema = pa.schema([(header, arrow_type) for header in rows[0]])
        return pa.Table.from_pylist(rows, schema).to_pandas(types_mapper=pd.ArrowDtype)

    pages = create_frame([{"name": "Bo Dahl", "id": "b", "text": None}, *IDA])
    pages.index = pd.Index(pages["id"].array, name="id")
    with pytest.warns(namesakes.Notice, match="skipped 1 rows"):
        people = tfidf(pages, name="Ida Roos", labels=create_frame([{"id": "t1", "person": "Auditor"}]))
    assert people["person"].tolist() == PEOPLE
    assert people["label"].tolist()[3] == "Auditor"
    assert people["id"].dtype == people.index.dtype == pd.ArrowDtype(arrow_type)
    assert people["id"].tolist() == people.index.tolist() == pages["id"].tolist()[1:]
    assert people.index.name == "id"
    documents = create_frame([{"id": page["id"], "text": page["text"]} for page in IDA])
    links = namesakes.link(documents, create_frame([{"id": "vet", "name": "Ida Roos"}]))
    assert sorted(links["id"]) == sorted(page["id"] for page in IDA)


def test_a_named_index_is_read():
    people = tfidf(pd.DataFrame(IDA).set_index(["name", "id"]), labels=[{"id": "t1", "person": "Auditor"}])
    assert people.loc[("Ida Roos", "t1"), "label"] == "Auditor"


def test_rows_of_other_names_are_left_out():
    pages = pd.DataFrame([{"name": "Bo Dahl", "id": "b", "text": "Bo Dahl skis"}, *IDA])
    with pytest.warns(namesakes.Notice, match="skipped 1 rows"):
        assert list(tfidf(pages, name="Ida Roos").index) == [1, 2, 3, 4, 5, 6]


def test_a_page_that_a_key_repeats_is_repeated(kind):
    pages = [page | {"person": "a"} for page in IDA] + [IDA[1] | {"person": "b"}]
    assert column(tfidf(kind(pages)), "person") == [*PEOPLE, 2]


@pytest.mark.parametrize("number", [int, float])
def test_ids_keep_their_type_and_labels_find_them(kind, number):
    pages = [page | {"id": number(10 * at)} for at, page in enumerate(IDA)]
    people = tfidf(kind(pages), labels=kind([{"id": 30, "other_id": 10.0, "same": "yes"}]))
    assert [(id, type(id)) for id in column(people, "id")] == [(page["id"], number) for page in pages]
    assert column(people, "person")[3] == column(people, "person")[1]


@pytest.mark.parametrize(
    "gap", [None, float("nan"), np.float32("nan"), pd.NA, pd.NaT, np.datetime64("NaT", "s"), ""], ids=repr
)
def test_every_kind_of_gap_is_an_empty_cell(gap):
    pages = [
        {"text": page["text"], "id": gap, "title": gap, "year": gap, "rank": gap} for page in [*IDA, {"text": gap}]
    ]
    for table in pages, pd.DataFrame(pages, dtype=object):
        people = tfidf(table, name="Ida Roos")
        assert column(people, "person") == [*PEOPLE, 4]
        assert set(column(people, "title")) == {""}


@pytest.mark.parametrize("sequence", [list, tuple, set, np.array])
def test_lists_and_dates_are_read_as_json_has_them(command, sequence):
    authors = [["Ada Brill", "Cy Dorn"], ["Eve Fayard", "Gil Hartog"], ["Ada Brill"], []]
    papers = [
        {
            "name": "Li Chen",
            "id": at,
            "authors": names,
            "venue": {"name": "Tides"},
            "date": datetime.date(2011 + at, 1, 2),
        }
        for at, names in enumerate(authors)
    ]
    Path("papers.json").write_text(json.dumps(papers, default=str))
    printed = command("questions", "papers.json")
    assert any("Ada Brill; Cy Dorn" in row["fields"] + row["other_fields"] for row in printed)
    assert as_printed(namesakes.questions(pl.DataFrame(papers))) == printed
    frame = pd.DataFrame([paper | {"authors": sequence(paper["authors"])} for paper in papers])
    assert as_printed(namesakes.questions(frame)) == printed


def test_bytes_and_lone_surrogates():
    pages = [{"name": "Ida Roos", "html": f"<p>{page['text']}".encode(), "title": "a\udc80\0b"} for page in IDA]
    people = tfidf(pages)
    assert column(people, "person") == PEOPLE
    assert people[0]["title"].startswith("a\ufffd")


def test_a_list_that_holds_itself_is_an_error():
    authors = []
    authors.extend([authors, authors])
    with pytest.raises(namesakes.Error, match="more than 127 levels"):
        namesakes.cluster([{"authors": authors}])


def test_headers_need_not_be_strings():
    pages = pd.DataFrame([[page["text"], np.zeros(3)] for page in IDA])
    with pytest.warns(namesakes.Notice, match="not read: 1"):
        assert column(tfidf(pages, name="Ida Roos", columns={"text": 0}), "person") == PEOPLE


def test_two_columns_of_one_header_are_an_error():
    with pytest.raises(namesakes.Error, match='both "text" and "text"'):
        namesakes.cluster(pd.DataFrame([["a", "b"]], columns=["text", "text"]))


def test_an_empty_table_gives_an_empty_one_with_the_same_types(kind):
    pages = kind(IDA)
    for function in namesakes.cluster, namesakes.questions:
        for empty in pages[:0], kind([]):
            output = function(empty, columns={"text": "text"})
            assert isinstance(output, kind) and len(output) == 0
            assert kind is list or list(output.dtypes) == list(function(pages).dtypes)


def test_path_cells_stay_within_the_working_folder(folder, monkeypatch):
    Path("page.txt").write_text("Ida Roos treats ferrets")
    pages = [{"name": "Ida Roos", "path": folder / "page.txt"}]
    assert "ferrets" in namesakes.cluster(pages)[0]["keywords"]
    Path("inner").mkdir()
    monkeypatch.chdir("inner")
    with pytest.raises(namesakes.Error, match="outside the input's directory; allow_dirs="):
        namesakes.cluster(pages)
    assert "ferrets" in namesakes.cluster(pages, allow_dirs=folder)[0]["keywords"]


def test_a_result_can_be_pickled(kind):
    people = namesakes.cluster(kind(IDA))
    assert dicts(pickle.loads(pickle.dumps(people))) == dicts(people)
