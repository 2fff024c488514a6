"""What the tests share."""

import pandas as pd
import polars as pl

# Three people so unlike that TF-IDF tells them apart, whatever the trained model is.
IDA = [
    {"name": "Ida Roos", "id": id, "text": text}
    for id, text in [
        ("v1", "Ida Roos, veterinarian, treats ferrets and llamas in Tromsø"),
        ("j1", "Ida Roos plays bebop saxophone at Montreux"),
        ("v2", "Llamas and ferrets adore the Tromsø veterinarian Ida Roos"),
        ("t1", "Ida Roos audits Luxembourg dividends"),
        ("j2", "Montreux cheers the bebop saxophone of Ida Roos"),
        ("v3", "Ferrets: the veterinarian Ida Roos of Tromsø explains"),
    ]
]


def dicts(table):
    """The rows of a table of any kind, with None for each gap."""
    if isinstance(table, pd.DataFrame):
        return table.astype(object).where(table.notna(), None).to_dict("records")
    return table.to_dicts() if isinstance(table, pl.DataFrame) else table


def column(table, header):
    return [row[header] for row in dicts(table)]


def as_printed(table):
    """The rows as the command's CSV has them."""

    def text(cell):
        return "" if cell is None else f"{cell:.3f}" if isinstance(cell, float) else str(cell)

    return [{header: text(cell) for header, cell in row.items()} for row in dicts(table)]
