"""The kinds of table that go in and come out. pandas and polars are used only if the caller has loaded them."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol, TypeAlias


class DataFrame(Protocol):
    """A pandas or polars frame."""

    @property
    def columns(self) -> Any: ...
    @property
    def shape(self) -> tuple[int, int]: ...


Path: TypeAlias = str | os.PathLike[str]
Dicts: TypeAlias = Sequence[Mapping[str, Any]] | Iterator[Mapping[str, Any]]
Data: TypeAlias = DataFrame | Dicts | Path
Columns: TypeAlias = dict[str, list[Any]]
# What the native functions take: a path, or the headers, the cells of each column and the number of rows.
Native: TypeAlias = Path | tuple[list[str], list[list[Any]], int]


class Rows(list[dict[str, Any]]):
    """A list that can be given a way to show itself."""

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


class Table:
    """An input, and the way to make an output of its kind. A path gives a list of dicts."""

    def __init__(self, native: Native) -> None:
        self.native = native

    def output(self, columns: Columns, types: Mapping[str, type]) -> Any:
        """`types` are those of the columns that hold no text."""
        return Rows(dict(zip(columns, row)) for row in zip(*columns.values()))

    def align(self, output: Any, rows: list[int], id_column: int | None) -> Any:
        """Gives `output`, which answers these `rows` of the input, their index and their ids in their own type."""
        if id_column is not None and isinstance(self.native, tuple):
            ids = self.native[1][id_column]
            for record, row in zip(output, rows):
                record["id"] = ids[row]
        return output


class PandasTable(Table):
    def __init__(self, frame: Any) -> None:
        self.index = frame.index
        levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
        self.series = [series for _, series in frame.items()] + [frame.index.get_level_values(name) for name in levels]
        headers = [str(series.name) for series in self.series]
        super().__init__((headers, [series.tolist() for series in self.series], len(frame)))

    def output(self, columns: Columns, types: Mapping[str, type]) -> Any:
        pandas = sys.modules["pandas"]
        return pandas.DataFrame(
            {key: pandas.Series(cells, dtype=types.get(key, str)) for key, cells in columns.items()}
        )

    def align(self, output: Any, rows: list[int], id_column: int | None) -> Any:
        if id_column is not None:
            output["id"] = take_rows(self.series[id_column].array, rows)
        try:
            output.index = self.index.take(rows)
        except NotImplementedError:
            output.index = sys.modules["pandas"].Index(take_rows(self.index.array, rows), name=self.index.name)
        return output


class PolarsTable(Table):
    def __init__(self, frame: Any) -> None:
        self.frame = frame
        super().__init__((frame.columns, [series.to_list() for series in frame], len(frame)))

    def output(self, columns: Columns, types: Mapping[str, type]) -> Any:
        return sys.modules["polars"].DataFrame(columns, schema={key: types.get(key, str) for key in columns})

    def align(self, output: Any, rows: list[int], id_column: int | None) -> Any:
        return output if id_column is None else output.with_columns(id=self.frame.to_series(id_column).gather(rows))


def take_rows(array: Any, rows: list[int]) -> Any:
    """Selects `rows` of a pandas array. Arrow has no `take` kernel for view types such as `string_view`."""
    try:
        return array.take(rows)
    except NotImplementedError:
        values = array.__arrow_array__().to_pylist()
        return type(array)(sys.modules["pyarrow"].array([values[row] for row in rows], array.dtype.pyarrow_dtype))


def is_path(data: object) -> bool:
    return isinstance(data, str | os.PathLike)


def table_of(data: Any, argument: str) -> Table:
    """`argument` is what the caller knows `data` by."""
    if is_path(data):
        return Table(data)
    for library, kind in ("pandas", PandasTable), ("polars", PolarsTable):
        if isinstance(data, getattr(sys.modules.get(library), "DataFrame", ())):
            return kind(data)
    found = type(data).__name__
    if isinstance(data, Sequence | Iterator):
        rows = list(data)
        strays = [row for row in rows if not isinstance(row, Mapping)]
        if not strays:
            keys = dict.fromkeys(key for row in rows for key in row)
            return Table(([str(key) for key in keys], [[row.get(key) for row in rows] for key in keys], len(rows)))
        found += f" of {type(strays[0]).__name__}"
    raise TypeError(f"{argument} must be a pandas or polars DataFrame, a list of dicts or a path, not {found}")
