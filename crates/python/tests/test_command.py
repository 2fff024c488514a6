"""The functions give what the commands print."""

import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import namesakes
from tables import IDA, as_printed, column, dicts

CLUSTER = ("cluster", "--format", "csv")


def test_cluster(command, sample, kind):
    people = namesakes.cluster(kind(sample))
    assert isinstance(people, kind)
    assert as_printed(people) == command(*CLUSTER, "sample.csv")


def test_a_path_or_several(command, sample):
    assert as_printed(namesakes.cluster("sample.csv")) == command(*CLUSTER, "sample.csv")
    paths = [Path(f"{page['id']}.txt") for page in IDA]
    for path, page in zip(paths, IDA):
        path.write_text(page["text"], encoding="utf-8")
    assert as_printed(namesakes.cluster(paths, name="Ida Roos")) == command(*CLUSTER, *paths, "--name", "Ida Roos")


@pytest.mark.filterwarnings("ignore:snippet source")
@pytest.mark.parametrize(
    "options",
    [
        {"threshold": 0.95},
        {"name": "Marta Quillon", "threads": 1},
        {"config": "settings.toml"},
        *({"method": method} for method in ["tfidf", "seeded", "term-entity", "combined", "one-in-one"]),
    ],
    ids=str,
)
@pytest.mark.filterwarnings("ignore:skipped .* rows")
def test_options(command, sample, options):
    Path("settings.toml").write_text('method = "tfidf"\nthreshold = 0.5')
    words = [f"--{key}={value}" for key, value in options.items()]
    printed = command(*CLUSTER, "sample.csv", *words)
    assert as_printed(namesakes.cluster(sample, **options)) == printed != command(*CLUSTER, "sample.csv")


def test_a_model(command, sample):
    # To train one takes the corpora, so this is the embedded one less its last weights, with a new checksum.
    model = (Path(__file__).parents[2] / "algorithm/models/networks.safetensors").read_bytes()
    header_end = 8 + int.from_bytes(model[:8], "little")
    # The same weights without the second network are another model.
    header = model[8:header_end].replace(rb'without\":[]', rb'without\":[\"neighbours\"]')
    Path("own.model").write_bytes(len(header).to_bytes(8, "little") + header + model[header_end:])
    printed = command(*CLUSTER, "sample.csv", "--model", "own.model")
    assert as_printed(namesakes.cluster(sample, model="own.model")) == printed != command(*CLUSTER, "sample.csv")


def test_the_report_file(command, sample, kind):
    command(*CLUSTER, "sample.csv", "--html", "theirs.html")
    namesakes.cluster(kind(sample), html="ours.html")
    assert Path("ours.html").read_bytes() == Path("theirs.html").read_bytes()
    with pytest.raises(namesakes.Error, match="will not overwrite"):
        namesakes.cluster(sample, html="sample.csv")


def test_questions_and_their_answers(command, sample, kind):
    asked = namesakes.questions(kind(sample), count=2)
    assert isinstance(asked, kind)
    assert as_printed(asked) == command("questions", "sample.csv", "--count", "2")
    answers = [row | {"same": at % 2 == 0} for at, row in enumerate(dicts(asked))]
    pd.DataFrame(answers).to_csv("labels.csv", index=False)
    printed = command(*CLUSTER, "sample.csv", "--labels", "labels.csv")
    assert printed != command(*CLUSTER, "sample.csv")
    for labels in kind(answers), "labels.csv":
        assert as_printed(namesakes.cluster(kind(sample), labels=labels)) == printed


def test_seeds(command, kind):
    text = "Ida Roos is a Tromsø veterinarian who treats ferrets and llamas"
    Path("vet.txt").write_text(text, encoding="utf-8")
    Path("pages.json").write_text(json.dumps(IDA))
    printed = command(*CLUSTER, "pages.json", "--seed", "vet.txt", "--method", "tfidf")
    assert column(printed, "seed") == ["vet", "", "vet", "", "", "vet"]
    for seeds in "vet.txt", [Path("vet.txt")], {"vet": "vet.txt"}, {"vet": kind([{"text": text}])}:
        assert as_printed(namesakes.cluster(kind(IDA), seeds=seeds, method="tfidf")) == printed


def test_score(command, kind):
    key = command("corpus", "export", "sample")
    pd.DataFrame(key).to_csv("key.csv", index=False)
    pd.DataFrame(command(*CLUSTER, "key.csv", "--threshold", "0.9")).to_csv("people.csv", index=False)
    printed = command("score", "--gold", "key.csv", "--system", "people.csv", "--format", "csv")
    expected = [{header: cell if header == "name" else float(cell) for header, cell in row.items()} for row in printed]
    for system in namesakes.cluster(kind(key), threshold=0.9), "people.csv":
        scores = namesakes.score(kind(key), system)
        assert isinstance(scores, kind)
        assert dicts(scores) == expected
    assert namesakes.score("key.csv", "people.csv", names=[expected[1]["name"]])[:-1] == [expected[1]]


def test_the_page_of_mistakes(command, sample):
    pd.DataFrame(command(*CLUSTER, "sample.csv", "--method", "all-in-one")).to_csv("people.csv", index=False)
    command("score", "--gold", "sample.csv", "--system", "people.csv", "--format", "csv", "--html", "theirs.html")
    namesakes.score(sample, "people.csv", html="ours.html")
    assert Path("ours.html").read_bytes() == Path("theirs.html").read_bytes()
    with pytest.raises(namesakes.Error, match="will not overwrite"):
        namesakes.score(sample, "people.csv", html="sample.csv")


def test_the_wheel_has_the_command(command, sample):
    for program in [Path(sys.executable).with_name("namesakes")], [sys.executable, "-m", "namesakes"]:

        def run(*words, program=program):
            return subprocess.run([*program, *words], check=False, capture_output=True, text=True)

        assert run("--version").stdout == f"namesakes {namesakes.__version__}\n"
        assert len(run(*CLUSTER, "sample.csv").stdout.splitlines()) == 1 + len(sample)
        failed = run("cluster", "absent.csv")
        assert failed.returncode == 1 and failed.stderr.startswith("error: cannot read absent.csv")
