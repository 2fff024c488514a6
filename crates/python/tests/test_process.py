"""The package as a guest in someone else's process."""

import doctest
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

import namesakes
from tables import IDA

MANUAL = Path(__file__).parents[3] / "docs" / "python.md"
only_unix = pytest.mark.skipif(os.name != "posix", reason="it needs named pipes, signals or fork")


def examples_under(heading):
    section = MANUAL.read_text(encoding="utf-8").split(f"# {heading}\n")[1].split("\n## ")[0]
    return "\n".join(re.findall(r"```python\n(.*?)```", section, re.DOTALL))


def test_neither_pandas_nor_polars_is_loaded(python):
    script = f"import sys, namesakes; namesakes.cluster({IDA!a}); print({{'pandas', 'polars'}} & set(sys.modules))"
    assert python(script) == "set()\n"


def test_threads_may_call_at_once(sample):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(namesakes.cluster, [sample] * 8)) == [namesakes.cluster(sample)] * 8


@only_unix
def test_a_forked_process_can_sort_after_its_parent_has(python):
    script = f"""
import multiprocessing, namesakes
people = namesakes.cluster({IDA!a})
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(namesakes.cluster, [{IDA!a}] * 2) == [people] * 2)
"""
    assert python(script) == "True\n"


@only_unix
def test_other_threads_run_meanwhile_and_ctrl_c_stops_the_work(python):
    """The page is a pipe, so the work is sure to be under way when the other thread gets to open it."""
    os.mkfifo("page")
    script = f"""
import os, signal, threading, namesakes
signal.signal(signal.SIGINT, signal.default_int_handler)
pipes = []
def interrupt():
    pipes.append(open("page", "w"))
    os.kill(os.getpid(), signal.SIGINT)
threading.Thread(target=interrupt).start()
try:
    namesakes.cluster("page")
except KeyboardInterrupt:
    print("stopped", len(namesakes.cluster({IDA!a})))
"""
    assert python(script) == "stopped 6\n"


@only_unix
def test_ctrl_c_stops_the_command(sample):
    words = [sys.executable, "-m", "namesakes", "review", "sample.csv", "--labels", "labels.csv", "--no-open"]
    # A shell has its background jobs ignore the signal, and a handler is not inherited.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(words, stdout=subprocess.PIPE) as server:
        signal.signal(signal.SIGINT, inherited)
        try:
            assert server.stdout.readline().startswith(b"http://127.0.0.1")
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == -signal.SIGINT
        finally:
            server.kill()


@only_unix
def test_the_command_shows_the_steps_of_a_large_name_on_a_terminal_only():
    pd.DataFrame({"name": "Ida Roos", "text": [f"Ida Roos {at}" for at in range(500)]}).to_csv("pages.csv", index=False)
    words = [sys.executable, "-m", "namesakes", "cluster", "pages.csv"]
    screen, terminal = os.openpty()
    subprocess.run(words, check=True, stdout=subprocess.DEVNULL, stderr=terminal, env=os.environ | {"TERM": "xterm"})
    os.close(terminal)
    assert b"500 pages: reading the pages" in os.read(screen, 1 << 16)
    assert subprocess.run(words, check=True, capture_output=True).stderr == b""


def test_the_example_of_the_docstring():
    assert doctest.testmod(namesakes) == (0, 3)


def test_the_examples_of_the_manual(command):
    pd.DataFrame(command("corpus", "export", "sample")).to_csv("results.csv", index=False)
    names = {}
    exec(examples_under("Python") + examples_under("Correcting and scoring"), names)  # noqa: S102
    assert names["people"]["label"].eq("The chef").any()
    assert names["scores"]["name"].iloc[-1] == "mean"


def test_the_dask_recipe_on_two_worker_processes(sample, python):
    pages = pd.DataFrame(sample).sample(frac=1, random_state=1)
    pages.index = pages.index % 7  # unsorted, with duplicates
    pages.to_parquet("pages.parquet")
    checks = """
import os
workers = set(client.run(os.getpid).values())
pd.testing.assert_frame_equal(people, namesakes.cluster(pages))
print(len(workers - {os.getpid()}), len(people))
client.close()
"""
    assert python(examples_under("Many machines") + checks) == f"2 {len(pages)}\n"


def test_the_dask_recipe_rejects_a_row_without_a_name(python, capfd):
    pd.DataFrame([*IDA, {"id": "x", "text": "No name here"}]).to_parquet("pages.parquet")
    with pytest.raises(subprocess.CalledProcessError):
        python(examples_under("Many machines"))
    assert "ValueError: every row needs a name" in capfd.readouterr().err
