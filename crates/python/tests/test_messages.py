"""Errors are exceptions and notices are warnings, both in Python's terms."""

import pickle
import warnings
from pathlib import Path

import polars as pl
import pytest

import namesakes
from tables import IDA


@pytest.mark.parametrize(
    ("pages", "options", "error", "message"),
    [
        ("absent.csv", {}, FileNotFoundError, "cannot read absent.csv"),
        (IDA, {"model": "absent.model"}, FileNotFoundError, "cannot use absent.model"),
        ([*IDA, IDA[0]], {}, namesakes.Error, r'pages, row 6: the id "v1" was already used \(pages, row 0\)'),
        ([*IDA, {"text": "a"}], {}, namesakes.Error, "the name is empty; fill it in, or give `name`"),
        ([{"size": 1}], {}, namesakes.Error, "no column to read pages from.*columns={'text': HEADER}"),
        (IDA, {"columns": {"txt": "a"}}, namesakes.Error, "is one of id, name"),
        (IDA, {"method": "best"}, namesakes.Error, "unknown method `best`"),
        (IDA, {"threshold": float("nan")}, namesakes.Error, "`threshold` must be in \\[0, 1\\]"),
        (IDA, {"labels": [{"id": "v1", "other_id": "v2", "same": 7}]}, namesakes.Error, "labels, row 0"),
        (IDA, {"seeds": {"vet": []}}, namesakes.Error, 'the seed "vet" has no text'),
        ([{}], {}, namesakes.Error, "no column to read pages from"),
        (IDA, {"threads": -1}, namesakes.Error, "`threads` must be 1 or more"),
        (IDA, {"seeds": IDA}, TypeError, "seeds must be a list of paths"),
        (IDA, {"columns": ["text=a"]}, TypeError, "columns must be a dict"),
        (IDA, {"threshold": "high"}, TypeError, "must be real number"),
        (IDA, {"seed": "a.txt"}, TypeError, "no option 'seed'; the choices are name, labels, seeds"),
        (pl.DataFrame(IDA).lazy(), {}, TypeError, "pages must be .* not LazyFrame"),
        ([IDA[0], None], {}, TypeError, "not list of NoneType"),
    ],
)
def test_errors(pages, options, error, message):
    with pytest.raises(error, match=message) as raised:
        namesakes.cluster(pages, **options)
    assert type(pickle.loads(pickle.dumps(raised.value))) is error


def test_a_notice_points_at_the_caller_and_nothing_is_printed(capfd):
    with warnings.catch_warnings(record=True) as notices:
        warnings.simplefilter("always", namesakes.Notice)
        people = namesakes.cluster([{"text": page["text"], "size": 1} for page in IDA])
        people._repr_html_()
        namesakes.score(people, people[1:])
    assert [notice.filename for notice in notices] == [__file__] * 3
    for notice, words in zip(notices, ["not read: size", 'guessed the name "Ida Roos"', "output is missing 1"]):
        assert words in str(notice.message)
    assert capfd.readouterr() == ("", "")


@pytest.mark.filterwarnings("error")
def test_a_notice_can_be_made_an_error():
    with pytest.raises(namesakes.Notice, match="not read: size"):
        namesakes.cluster([page | {"size": 1} for page in IDA])


def test_leaves_an_option_in_user_text_alone():
    with pytest.raises(namesakes.Error, match='the id "--name" was already used'):
        namesakes.cluster([page | {"id": "--name"} for page in IDA])
    with pytest.warns(namesakes.Notice, match=r"not read: --seed .*columns=\{FIELD: HEADER\}"):
        namesakes.cluster([page | {"--seed": 1} for page in IDA], method="tfidf")


def test_spells_parameters_as_keywords():
    Path("tfidf.toml").write_text("method = 'tfidf'")
    with pytest.raises(namesakes.Error, match="`method` seeded is not the method that `config` names"):
        namesakes.cluster(IDA, method="seeded", config="tfidf.toml")
    with pytest.raises(namesakes.Error, match=r"give a seed \(`seeds`\)"):
        namesakes.cluster(IDA, method="seeded")
    with pytest.warns(namesakes.Notice, match="if that is wrong, give `name`"):
        namesakes.cluster([{"text": page["text"]} for page in IDA], method="tfidf")


def test_decodes_files_with_the_given_encoding():
    Path("pages.csv").write_bytes("name,title\nIda Roos,Ida Roos: Łódź\n".encode("iso-8859-2"))
    assert namesakes.cluster("pages.csv", encoding="iso-8859-2")[0]["title"] == "Ida Roos: Łódź"
    with pytest.raises(namesakes.Error, match='unknown encoding "klingon"'):
        namesakes.cluster("pages.csv", encoding="klingon")
