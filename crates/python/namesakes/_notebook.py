"""Shows a result as the report."""

import functools
import html
from typing import Any

from ._native import Job

# The report of more pages would make the notebook slow to save and to open.
MAX_PAGES = 10_000

# Without allow-same-origin, the report can reach neither the notebook nor its server.
IFRAME = (
    '<iframe title="namesakes report" sandbox="allow-scripts allow-downloads allow-popups '
    'allow-popups-to-escape-sandbox" style="width: 100%; height: 600px; border: 0" srcdoc="{}"></iframe>'
)


def show_as_report(result: Any, job: Job) -> None:
    """The method goes on this one object, so a frame keeps its exact type, and its copies show as tables."""
    if 0 < len(result) <= MAX_PAGES:
        vars(result)["_repr_html_"] = functools.cache(lambda: IFRAME.format(html.escape(job.report())))
