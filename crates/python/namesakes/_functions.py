"""A function for each command."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar, overload

from . import _native
from ._notebook import show_as_report
from ._options import (
    AuthorOptions,
    LinkOptions,
    Options,
    convert_input_options,
    convert_optional_table,
    format_mappings,
    listed,
    native_options,
    tables_of,
)
from ._tables import Data, DataFrame, Dicts, Path, is_path, table_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

Frame = TypeVar("Frame", bound=DataFrame)
Records = list[dict[str, Any]]
Names = Sequence[str] | None


@overload
def cluster(pages: Frame, *, html: Path | None = None, previous: Data | None = None, **options: Unpack[Options]) -> Frame: ...
@overload
def cluster(
    pages: Dicts | Path | Sequence[Path], *, html: Path | None = None, previous: Data | None = None, **options: Unpack[Options]
) -> Records: ...
def cluster(pages: Data | Sequence[Path], *, html: Path | None = None, previous: Data | None = None, **options: Unpack[Options]) -> Any:
    """Clusters pages by person. Each name is a block, which is clustered independently.

    Args:
        pages: A pandas or polars frame or a list of dicts, with a row for each page. It needs any of
            `title`, `snippet`, `text`, `html`, `url` and `path`, or fields such as `coauthors`, and may
            have `name`, `id` and `rank`. Or the path of a table, a directory or a page, or a list of paths.
        html: A file to write the report to.
        previous: An earlier result, whose `person_id`s are kept. It adds the column `change`.
        name: The name that the pages share. In a table of several names, the one to cluster.
        labels: Must-link and cannot-link constraints, as a table with `id` and `person`, or `id`, `other_id` and `same`.
        seeds: Pages about people whom you know: a list of paths, or a dict from a label to a path or
            a table, as in `{"driver": [{"text": "Jim Clark raced for Lotus."}]}`.
        columns: What other headers mean, as in `{"text": "Article"}`. None leaves a column unread.
        encoding: That of files that are not UTF-8 and declare none, such as "windows-1252".
        allow_dirs: More directories that `path` cells and symbolic links may resolve to.
        method: "learned" by default, or another such as "tfidf".
        threshold: From 0 to 1. Higher gives more and smaller clusters.
        config: A TOML file of the method's settings.
        model: A file that `namesakes train learned` wrote.
        threads: One per core by default. The result does not depend on it.

    Returns:
        A row for each page, with `name`, `id`, `person`, `confidence`, `keywords`, `seed`, `label`,
        `title`, `url` and `person_id`. People are numbered from 1 within a name, the largest first.
        A frame gives a frame of its kind, in its order and with its index. Anything else gives a list
        of dicts. In a notebook, it shows as the report.

    Raises:
        namesakes.Error: The input or an option cannot be used.
        OSError: A file cannot be read or written.

    Warns:
        namesakes.Notice: There is something to check, such as a column that was not read.
    """
    tables = tables_of(pages)
    earlier = convert_optional_table(previous, "previous")
    job = _native.Job(asks_questions=False, previous=earlier, **native_options(tables, options))
    columns, rows = job.cluster(html)
    output = tables[0].output(columns, {"person": int, "confidence": float})
    people = tables[0].align(output, rows, job.id_column)
    show_as_report(people, job)
    return people


@overload
def link(documents: Frame, people: Data, **options: Unpack[LinkOptions]) -> Frame: ...
@overload
def link(documents: Dicts | Path | Sequence[Path], people: Data, **options: Unpack[LinkOptions]) -> Records: ...
def link(documents: Data | Sequence[Path], people: Data, **options: Unpack[LinkOptions]) -> Any:
    """Finds the documents about known people.

    Args:
        documents: As the `pages` of `cluster`, but they need no `name`.
        people: A table or its path, with `person_id` (or `id`) and `name`, and any of `aliases`,
            `description`, `occupation`, `affiliation`, `location`, `birth_year`, `text` and `path`.
        labels: A table with `id`, `person` (a `person_id`) and `same`, which confirms or rejects links.
        previous: An earlier result to compare with. It adds the column `change`.
        **options: `columns`, `encoding`, `allow_dirs`, `model` and `threads`, as for `cluster`.

    Returns:
        A table of the kind of `documents`, with a row for each person and each document that mentions
        their name: `person_id`, `name`, `id`, `status` ("match", "possible" or "no"), `probability`,
        `matched_on`, `conflicts`, `excerpt`, `title` and `url`. The ids are strings.
    """
    tables = tables_of(documents, "documents")
    keywords = convert_input_options(tables, options)
    keywords["previous"] = convert_optional_table(options.get("previous"), "previous")
    columns = _native.link(people=table_of(people, "people").native, **keywords)
    return tables[0].output(columns, {"probability": float})


@overload
def authors(
    papers: Frame, *, labels: Data | None = None, previous: Data | None = None, **options: Unpack[AuthorOptions]
) -> Frame: ...
@overload
def authors(
    papers: Dicts | Path | Sequence[Path],
    *,
    labels: Data | None = None,
    previous: Data | None = None,
    **options: Unpack[AuthorOptions],
) -> Records: ...
def authors(
    papers: Data | Sequence[Path],
    *,
    labels: Data | None = None,
    previous: Data | None = None,
    **options: Unpack[AuthorOptions],
) -> Any:
    """Gives each author of a bibliography a person id.

    Args:
        papers: A frame or a list of dicts with a row for each paper, which needs `authors` and may have
            `id`, `doi`, `title`, `abstract`, `venue`, `year`, `orcids` and `affiliations`. Or one or more
            paths of BibTeX, RIS, MEDLINE, JSON, CSV or .xlsx exports.
        labels: A table with `paper_id`, `position` and `label`, such as an edited result.
        previous: An earlier result, whose `person_id`s are kept. It adds the column `change`.
        **options: `columns`, `encoding`, `threshold`, `model` and `threads`, as for `cluster`.

    Returns:
        A table of the kind of `papers` with a row for each authorship: `paper_id`, `position`, `name`,
        `person_id`, `confidence`, `orcid`, `label` and `title`.
    """
    tables = tables_of(papers, "papers")
    keywords: dict[str, Any] = {**options, "columns": format_mappings(options.get("columns"))}
    columns = _native.authors(
        inputs=[table.native for table in tables],
        labels=convert_optional_table(labels, "labels"),
        previous=convert_optional_table(previous, "previous"),
        **keywords,
    )
    return tables[0].output(columns, {"position": int, "confidence": float})


@overload
def questions(pages: Frame, *, count: int = 10, **options: Unpack[Options]) -> Frame: ...
@overload
def questions(pages: Dicts | Path | Sequence[Path], *, count: int = 10, **options: Unpack[Options]) -> Records: ...
def questions(pages: Data | Sequence[Path], *, count: int = 10, **options: Unpack[Options]) -> Any:
    """Finds the pairs of pages whose answers should improve the result most.

    Args:
        pages: As for `cluster`.
        count: How many to ask for each name.
        **options: Those of `cluster`, but for `html` and `previous`.

    Returns:
        A table of the kind of `pages`, the most useful first. It has `name`, `id`, `other_id` and an
        empty `same`, and then `title`, `excerpt`, `fields` and `url` for both pages. Write "yes", "no"
        or "unsure" under `same`, and give it to `cluster` as `labels`.
    """
    tables = tables_of(pages)
    job = _native.Job(asks_questions=True, **native_options(tables, options))
    return tables[0].output(job.questions(count), {})


@overload
def score(gold: Data, system: Frame, *, names: Names = None, html: Path | None = None) -> Frame: ...
@overload
def score(gold: Frame, system: Path, *, names: Names = None, html: Path | None = None) -> Frame: ...
@overload
def score(gold: Data, system: Dicts, *, names: Names = None, html: Path | None = None) -> Records: ...
@overload
def score(gold: Dicts | Path, system: Path, *, names: Names = None, html: Path | None = None) -> Records: ...
def score(gold: Data, system: Data, *, names: Names = None, html: Path | None = None) -> Any:
    """Scores a clustering against gold labels, by the rules of the official WePS-2 scorer.

    Args:
        gold: The gold labels: a table with `id` and `person`, and `name` if there are several. Or the path of
            such a table, of a WePS XML file, or of a directory of them.
        system: The clustering in any of those forms, such as what `cluster` returned.
        names: The names to score. By default, all that `gold` has.
        html: A file to write a page to, which shows who is merged or split.

    Returns:
        A row for each name and a last one called "mean", with `bcubed_f` and the other measures. It is
        of the kind of `system` or, if that is a path, of `gold`.
    """
    key, output = table_of(gold, "gold"), table_of(system, "system")
    columns = _native.score(key.native, output.native, listed(names), html)
    return (key if is_path(system) else output).output(columns, dict.fromkeys(columns.keys() - {"name"}, float))
