"""The options that `cluster` and `questions` share."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from ._tables import Data, Native, Path, Table, is_path, table_of


class Options(TypedDict, total=False):
    """The keywords of `cluster` and `questions`. `cluster` describes each."""

    name: str | None
    labels: Data | None
    seeds: Mapping[str, Data] | Sequence[Path] | Path | None
    columns: Mapping[str, str | list[str] | None] | None
    encoding: str | None
    allow_dirs: Sequence[Path] | Path | None
    method: str | None
    threshold: float | None
    config: Path | None
    model: Path | None
    threads: int | None


class AuthorOptions(TypedDict, total=False):
    """The keywords of `authors`, which describes each."""

    columns: Mapping[str, str | list[str] | None] | None
    encoding: str | None
    threshold: float | None
    model: Path | None
    threads: int | None


class LinkOptions(TypedDict, total=False):
    """The keywords of `link`, which describes each."""

    labels: Data | None
    previous: Data | None
    columns: Mapping[str, str | list[str] | None] | None
    encoding: str | None
    allow_dirs: Sequence[Path] | Path | None
    model: Path | None
    threads: int | None


def convert_optional_table(data: Data | None, argument: str) -> Native | None:
    """`argument` is the name of the caller's parameter."""
    return None if data is None else table_of(data, argument).native


def listed(value: Any) -> list[Any]:
    """One string or path stands for a list of one, and None for an empty one."""
    return [] if value is None else [value] if is_path(value) else list(value)


def tables_of(pages: Any, argument: str = "pages") -> list[Table]:
    """Only paths can be several."""
    are_paths = isinstance(pages, list | tuple) and len(pages) > 0 and all(map(is_path, pages))
    return [table_of(data, argument) for data in (pages if are_paths else [pages])]


def native_options(tables: list[Table], options: Options) -> dict[str, Any]:
    """The keywords of the native `Job`."""
    for key in options:
        if key not in Options.__annotations__:
            raise TypeError(f"there is no option {key!r}; the choices are {', '.join(Options.__annotations__)}")
    seeds = options.get("seeds")
    labelled, paths = (seeds, []) if isinstance(seeds, Mapping) else ({}, listed(seeds))
    if hasattr(seeds, "columns") or not all(map(is_path, paths)):
        raise TypeError("seeds must be a list of paths, or a dict from each label to a path or a table")
    return {
        **convert_input_options(tables, options),
        "seeds": paths,
        "labelled_seeds": [(str(label), table_of(data, "a seed").native) for label, data in labelled.items()],
    }


def convert_input_options(tables: list[Table], options: Options | LinkOptions) -> dict[str, Any]:
    """`options` and the `inputs`, with the keywords that `Job` and `link` share in native form."""
    return {
        **options,
        "inputs": [table.native for table in tables],
        "labels": convert_optional_table(options.get("labels"), "labels"),
        "columns": format_mappings(options.get("columns")),
        "allow_dirs": listed(options.get("allow_dirs")),
    }


def format_mappings(columns: object) -> list[str]:
    """The keyword `columns` as `FIELD=HEADER` strings."""
    columns = columns or {}
    if not isinstance(columns, Mapping):
        raise TypeError("columns must be a dict from each field to its header, such as {'text': 'Article'}")
    return [f"{field}={header}" for field, headers in columns.items() for header in headers_of(headers)]


def headers_of(headers: object) -> list[object]:
    """A header need not be a string. None turns the column off."""
    return headers if isinstance(headers, list) else ["" if headers is None else headers]
