"""Writes the benchmark's inputs, from the installed corpora, into a directory."""

import csv
import io
import itertools
import json
import random
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree import ElementTree

EXPERIMENT = """corpora = ["weps2-tokens"]
[[method]]
method = "learned"
threshold = {}
"""
PAGE_COLUMNS = "name id rank url title snippet text"
SNIPPET_COLUMNS = "name id url title snippet"
# Shorter lines of a Wikipedia article are mostly headings and list items.
MIN_PARAGRAPH_LENGTH = 200

Row = dict[str, str]


def write_table(path: Path, header: str, rows: Iterable[Iterable[object]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(itertools.chain([header.split()], rows))


def write_columns(path: Path, header: str, rows: Iterable[Row]) -> None:
    write_table(path, header, ([row[column] for column in header.split()] for row in rows))


def export_corpus(program: str, corpus: str) -> list[Row]:
    """One row for each page, even if it has several gold labels."""
    table = subprocess.run([program, "corpus", "export", corpus], check=True, capture_output=True).stdout
    rows = csv.DictReader(io.StringIO(table.decode(), newline=""))
    return list({(row["name"], row["id"]): row for row in rows}.values())


def list_articles(corpora: Path) -> Iterator[tuple[str, str]]:
    """The title and text of each Wikipedia article."""
    for path in sorted(corpora.glob("enwiki-2018/**/wiki_*")):
        for document in path.read_text(encoding="utf-8").split("</doc>")[:-1]:
            _, title, text = (document.lstrip() + "\n\n").split("\n", 2)
            yield title, text


def list_chunks(corpora: Path, length: int) -> Iterator[tuple[str, str]]:
    """Disjoint chunks of `length` characters, each with its article's title."""
    for title, text in list_articles(corpora):
        for start in range(0, len(text) - length, length):
            yield title, text[start : start + length]


def list_paragraphs(corpora: Path) -> Iterator[tuple[str, str]]:
    for title, text in list_articles(corpora):
        yield from ((title, line) for line in text.splitlines() if len(line) >= MIN_PARAGRAPH_LENGTH)


def write_one_block(path: Path, texts: Iterator[tuple[str, str]], page_count: int) -> None:
    numbered = enumerate(itertools.islice(texts, page_count))
    rows = (["Jim Clark", index, title, f"Jim Clark: {text}"] for index, (title, text) in numbered)
    write_table(path, "name id person text", rows)


def repeat_blocks(rows: list[Row], copy_count: int) -> Iterator[Row]:
    """Each copy's surnames get a suffix of letters, wherever the text has them."""
    for copy, row in itertools.product(range(copy_count), rows):
        surname = row["name"].split()[-1]
        renamed = surname.title() + "".join(chr(ord("a") + int(digit)) for digit in str(copy))
        pattern = re.compile(rf"\b{re.escape(surname)}\b", re.IGNORECASE)
        yield row | {column: pattern.sub(renamed, row[column]) for column in ("name", "title", "snippet")}


def write_shuffled(directory: Path, snippets: Iterable[Row]) -> None:
    rows = [{column: row[column] for column in SNIPPET_COLUMNS.split()} for row in snippets]
    random.Random(1).shuffle(rows)
    write_columns(directory / "shuffled.csv", SNIPPET_COLUMNS, rows)
    (directory / "shuffled.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    (directory / "shuffled.json").write_text(json.dumps(rows))


def list_anthology_papers(corpora: Path) -> Iterator[list[str]]:
    """Every paper of the ACL Anthology that has an author, without author ids and ORCIDs."""

    def get_text(element: ElementTree.Element, path: str) -> str:
        return " ".join("".join(text for child in element.findall(path) for text in child.itertext()).split())

    for path in sorted(corpora.glob("acl-anthology/data/xml/*.xml")):
        for volume in ElementTree.parse(path).findall("volume"):
            for paper in volume.findall("paper[author]"):
                authors = paper.findall("author")
                yield [
                    *(get_text(paper, tag) for tag in ("bibkey", "title", "abstract")),
                    *(get_text(volume, f"meta/{tag}") for tag in ("booktitle", "year")),
                    "|".join(f"{get_text(author, 'first')} {get_text(author, 'last')}" for author in authors),
                    "|".join(get_text(author, "affiliation").replace("|", ",") for author in authors),
                ]


def list_records(papers: list[list[str]], name_count: int, record_count: int) -> Iterator[list[str]]:
    """All the papers of random authors, drawn in turn from those above and below the mean that is asked for."""
    papers_by_name = defaultdict(list)
    for paper in papers:
        for name in dict.fromkeys(paper[-2].split("|")):
            papers_by_name[name].append(paper)
    names = random.Random(1).sample(sorted(papers_by_name), len(papers_by_name))
    mean = record_count / name_count
    prolific = (name for name in names if len(papers_by_name[name]) > mean)
    occasional = (name for name in names if 1 < len(papers_by_name[name]) <= mean)
    total = 0
    for index in range(name_count):
        name = next(prolific if total < index * mean else occasional)
        total += len(papers_by_name[name])
        yield from ([name, *paper[:-2], paper[-2].replace("|", "; ")] for paper in papers_by_name[name])


def write_link_inputs(corpora: Path, papers: list[list[str]], directory: Path, person_count: int, article_count: int) -> None:
    """Passages of Wikipedia, each with two listed names put in, and a line of Wikipedia for each person.

    The names are those of ACL authors, so many share a surname. Their frequencies follow Zipf's law,
    and the names that the passages already have are found too.
    """
    authors = (name for paper in papers for name in paper[-2].split("|"))
    generator = random.Random(1)
    names = generator.sample(sorted({name for name in authors if re.fullmatch(r"\w{2,} \w{2,}", name)}), person_count)
    weights = list(itertools.accumulate(1 / rank for rank in range(10, person_count + 10)))
    descriptions = dict.fromkeys(names, "a researcher")

    def insert_names(passage: str) -> str:
        words = passage.split(" ")
        for name in generator.choices(names, cum_weights=weights, k=2):
            index = generator.randrange(len(words))
            descriptions[name] = " ".join(words[index : index + 12])
            words.insert(index, f"{name},")
        return " ".join(words)

    passages = enumerate(itertools.islice(list_chunks(corpora, 2_000), article_count))
    articles = ([index, title, insert_names(passage)] for index, (title, passage) in passages)
    write_table(directory / "articles.csv", "id title text", articles)
    people = ([index, *row] for index, row in enumerate(descriptions.items()))
    write_table(directory / "people.csv", "id name description", people)


def main(program: str, corpora: Path, directory: Path) -> None:
    csv.field_size_limit(sys.maxsize)
    files = sorted(corpora.glob("weps1-pages/web_pages/*/raw/*/index.html"))
    pages = [[path.parts[-4].replace("_", " "), path.parts[-2], int(path.parts[-2]), path] for path in files]
    write_table(directory / "raw.csv", "name id rank path", pages)
    write_table(directory / "raw-100.csv", "name id rank path", (page for page in pages if page[0] == "Thomas Baker"))
    for count, length in (1_000, 12_000), (10_000, 12_000), (100_000, 2_000):
        write_one_block(directory / f"pages-{count}.csv", list_chunks(corpora, length), count)
    write_one_block(directory / "paragraphs.csv", list_paragraphs(corpora), 5_000)
    for corpus in "weps2-tokens", "weps1-test-snippets", "pseudo-test", "news-reuters":
        write_columns(directory / f"{corpus}.csv", PAGE_COLUMNS, export_corpus(program, corpus))
    snippets = export_corpus(program, "weps2-snippets")
    for name_count in 300, 3_000:
        write_columns(directory / f"snippets-{name_count}.csv", SNIPPET_COLUMNS, repeat_blocks(snippets, name_count // 30))
    write_shuffled(directory, repeat_blocks(snippets, 100))
    papers = list(list_anthology_papers(corpora))
    write_table(directory / "records.csv", "name id title text venue year coauthors", list_records(papers, 2_000, 11_000))
    write_table(directory / "anthology.csv", "id title abstract venue year authors affiliations", papers)
    write_link_inputs(corpora, papers, directory, 10_000, 100_000)
    (directory / "threshold-1.toml").write_text(EXPERIMENT.format("0.5"))
    (directory / "threshold-1000.toml").write_text(EXPERIMENT.format("{ from = 0.001, to = 1.0, step = 0.001 }"))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
