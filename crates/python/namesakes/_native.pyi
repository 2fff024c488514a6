from os import PathLike
from typing import Any, TypeAlias, final

_Path: TypeAlias = str | PathLike[str]
_Data: TypeAlias = _Path | tuple[list[str], list[list[Any]], int]

__all__ = ["VERSION", "Error", "Job", "Notice", "authors", "compare", "link", "load_corpus", "run_command", "run_experiment", "score"]

VERSION: str

class Error(ValueError): ...
class Notice(UserWarning): ...

@final
class Job:
    def __new__(
        cls,
        *,
        inputs: list[_Data],
        columns: list[str],
        seeds: list[_Path],
        labelled_seeds: list[tuple[str, _Data]],
        labels: _Data | None,
        allow_dirs: list[_Path],
        asks_questions: bool,
        name: str | None = None,
        encoding: str | None = None,
        method: str | None = None,
        threshold: float | None = None,
        config: _Path | None = None,
        model: _Path | None = None,
        threads: int | None = None,
        previous: _Data | None = None,
    ) -> Job: ...
    @property
    def id_column(self) -> int | None: ...
    def cluster(self, html: _Path | None) -> tuple[dict[str, list[Any]], list[int]]: ...
    def questions(self, count: int) -> dict[str, list[Any]]: ...
    def report(self) -> str: ...

def authors(
    *,
    inputs: list[_Data],
    labels: _Data | None,
    previous: _Data | None,
    columns: list[str],
    encoding: str | None = None,
    threshold: float | None = None,
    model: _Path | None = None,
    threads: int | None = None,
) -> dict[str, list[Any]]: ...
def link(
    *,
    inputs: list[_Data],
    people: _Data,
    labels: _Data | None,
    previous: _Data | None,
    columns: list[str],
    allow_dirs: list[_Path],
    encoding: str | None = None,
    model: _Path | None = None,
    threads: int | None = None,
) -> dict[str, list[Any]]: ...
def score(gold: _Data, system: _Data, names: list[str], html: _Path | None) -> dict[str, list[Any]]: ...
def load_corpus(id: str) -> list[dict[str, list[Any]]]: ...
def run_experiment(
    name: str, out: _Path | None, allowed_directories: list[_Path]
) -> dict[str, dict[str, list[Any]]]: ...
def compare(
    systems: list[tuple[str, _Data, _Data]], names: list[str], against: str, measure: str, test: str, random_seed: int
) -> dict[str, list[Any]]: ...
def run_command(arguments: list[str]) -> int: ...
