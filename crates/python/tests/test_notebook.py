"""A result shows as the report."""

import os
import shutil
from pathlib import Path

import pandas as pd
from IPython.core.formatters import DisplayFormatter
from playwright.sync_api import expect, sync_playwright

import namesakes
from tables import IDA


def shown(value):
    return DisplayFormatter().format(value)[0].get("text/html", "")


def test_only_the_result_itself_shows_as_the_report(kind):
    people = namesakes.cluster(kind(IDA))
    assert shown(people).startswith("<iframe")
    assert "<iframe" not in shown(people[:3]) + shown(kind(IDA))


def test_a_large_result_shows_as_a_table():
    pages = pd.DataFrame({"name": "Ida Roos", "text": [f"Ida Roos {at}" for at in range(10_001)]})
    assert "<table" in shown(namesakes.cluster(pages, method="one-in-one"))


def test_the_report_works_in_its_frame_and_cannot_reach_the_notebook(sample):
    title = '"><script>alert(1)</script> &amp;lt; \' "'
    pages = [*sample, *({**page, "id": page["id"] + title} for page in IDA)]
    Path("notebook.html").write_text(f"<meta charset=utf-8>{shown(namesakes.cluster(pages))}", encoding="utf-8")
    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    with sync_playwright() as playwright:
        notebook = playwright.chromium.launch(executable_path=program, args=["--disable-quic"]).new_page()
        faults = []
        notebook.on("pageerror", lambda error: faults.append(error))
        notebook.on("dialog", lambda dialog: faults.append(dialog.dismiss()))
        notebook.goto(Path("notebook.html").resolve().as_uri())
        report = notebook.frame_locator("iframe")

        report.get_by_role("link", name="Marta Quillon").click()
        expect(report.locator("#title")).to_have_text("Marta Quillon")
        report.locator("#name").select_option("Ida Roos")
        expect(report.locator("#people")).to_contain_text("t1" + title)
        report.locator("#filter").fill("saxophone")
        expect(report.locator("#totals")).to_contain_text("match “saxophone”")
        with notebook.expect_download() as download:
            report.locator("#download").click()
        assert len(pd.read_csv(download.value.path())) == len(pages)
        assert notebook.frames[1].evaluate("origin") == "null"
        assert faults == []
