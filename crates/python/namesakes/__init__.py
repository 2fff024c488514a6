"""Clusters web pages, news articles and publications that share a personal name by person.

>>> import namesakes
>>> pages = [
...     {"text": "Jim Clark won the Formula One championship for Lotus at Monza."},
...     {"text": "Jim Clark founded Silicon Graphics, and Netscape with Marc Andreessen."},
...     {"text": "The Lotus of Jim Clark led the Formula One race at Monza."},
... ]
>>> [row["person"] for row in namesakes.cluster(pages, name="Jim Clark")]
[1, 2, 1]
"""

from ._functions import authors, cluster, link, questions, score
from ._harness import Corpus, compare, load_corpus, run
from ._native import VERSION, Error, Notice
from ._options import Options

__all__ = ["Corpus", "Error", "Notice", "Options", "authors", "cluster", "compare", "link", "load_corpus", "questions", "run", "score"]
__version__ = VERSION
