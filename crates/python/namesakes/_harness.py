"""Corpora, experiments and significance tests."""

import importlib
import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from . import _native
from ._options import listed
from ._tables import Columns, Data, Path, table_of

Library: TypeAlias = Literal["pandas", "polars"] | None


class Corpus(NamedTuple):
    """The pages of a corpus, and its gold labels."""

    pages: Any
    gold: Any


class FrameFactory:
    """Makes frames of one library. It is imported at once, so that a long run does not end in an ImportError."""

    def __init__(self, library: Library) -> None:
        if library not in ("pandas", "polars", None):
            raise _native.Error(f"library must be 'pandas', 'polars' or None, got {library!r}")
        self.module = importlib.import_module(library) if library else None

    def create_frame(self, columns: Columns) -> Any:
        if self.module:
            return self.module.DataFrame(columns)
        return [dict(zip(columns, row)) for row in zip(*columns.values())]


def load_corpus(id: str, *, library: Library = "pandas") -> Corpus:
    """Loads an installed corpus.

    Args:
        id: A corpus, as `namesakes corpus list` shows it.
        library: "pandas" or "polars" for frames, or None for lists of dicts.

    Returns:
        `pages`, with one row for each page and no gold labels, and `gold`, with `name`, `id` and `person`.
        In `gold`, a page about two people has two rows, and a discarded page has none.
    """
    factory = FrameFactory(library)
    return Corpus(*map(factory.create_frame, _native.load_corpus(id)))


def run(
    experiment: Path, *, out: Path | None = None, allow_dirs: Sequence[Path] = (), library: Library = "pandas"
) -> dict[str, Any]:
    """Runs an experiment.

    Args:
        experiment: A TOML file, or the name of a standard experiment.
        out: A directory to write the results to, as `namesakes run --out` does. By default nothing is written.
        allow_dirs: More directories that a corpus's `path` cells and symbolic links may resolve to.
        library: "pandas" or "polars" for frames, or None for lists of dicts.

    Returns:
        A frame for each of the experiment's tables, and for each result table, such as "scores" and "tuning".

    Warns:
        namesakes.Notice: A run or a gate failed, an output has missing rows, or a corpus is not installed.
    """
    factory = FrameFactory(library)
    tables = _native.run_experiment(os.fspath(experiment), out, listed(allow_dirs))
    return {name: factory.create_frame(columns) for name, columns in tables.items()}


def compare(
    gold: Data,
    systems: Mapping[str, Data],
    *,
    against: str | None = None,
    measure: str = "bcubed_f",
    test: Literal["t", "randomisation"] = "t",
    random_seed: int = 1,
    names: Sequence[str] | None = None,
    library: Library = "pandas",
) -> Any:
    """Compares systems by paired tests over names.

    Args:
        gold: The gold labels, as for `score`.
        systems: Two or more outputs by label, each in any form that `score` takes.
        against: The label of the reference system. By default, the first.
        measure: The column of `score` to compare.
        test: The paired t-test, or a randomisation test.
        random_seed: For the randomisation test.
        names: The names to score. By default, all that `gold` has.
        library: "pandas" or "polars" for a frame, or None for a list of dicts.

    Returns:
        A row for each system, with `system`, `names`, `missing` rows and the `mean`. All but the reference also
        have the mean `difference`, its 95% interval from `low` to `high`, `wins`, `ties`, `losses`, `p`, and
        `p_holm`, which has Holm's correction. With one name, the interval and the p-values are null.
    """
    factory = FrameFactory(library)
    if not isinstance(systems, Mapping):
        raise TypeError(f"systems must be a dict from a label to an output, got {type(systems).__name__}")
    if len(systems) < 2:
        raise _native.Error(f"systems must have at least 2 outputs, got {len(systems)}")
    gold_table = table_of(gold, "gold").native
    inputs = [(label, gold_table, table_of(output, f"systems[{label!r}]").native) for label, output in systems.items()]
    reference = next(iter(systems)) if against is None else against
    return factory.create_frame(_native.compare(inputs, listed(names), reference, measure, test, random_seed))
