"""Times whole commands, beside the Python baseline, and prints Markdown tables."""

import argparse
import json
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from timing import Command, measure_command, measure_in_turns, print_header, print_row

BENCH_DIRECTORY = Path(__file__).resolve().parent
BASELINE = [sys.executable, str(BENCH_DIRECTORY / "baseline.py")]
COMPARED_INPUTS = {
    "3,477 raw pages": "raw.csv",
    "100 raw pages": "raw-100.csv",
    "300 names of about 115 snippets": "snippets-300.csv",
    "One name of 5,000 paragraphs": "paragraphs.csv",
    "11,000 publication records in 2,000 names": "records.csv",
}
RUN_COUNT = 5


@dataclass
class Program:
    path: Path
    corpora: Path

    def build_command(self, arguments: str) -> Command:
        return [str(self.path), *shlex.split(arguments)]

    def build_cluster_command(self, arguments: str) -> Command:
        return [*self.build_command(f"cluster --format csv {arguments}"), "--allow-dir", str(self.corpora)]


def print_comparison_table(program: Program) -> None:
    def print_comparison(title: str, baseline_seconds: float, seconds: float) -> None:
        print_row(title, f"{baseline_seconds:.2f}", f"{seconds:.3f}", f"{baseline_seconds / seconds:.1f}")

    print_header("Input", "Baseline, seconds", "`cluster`, seconds", "Times as fast")
    for title, file in COMPARED_INPUTS.items():
        baseline, cluster = measure_in_turns([[*BASELINE, file], program.build_cluster_command(file)], RUN_COUNT)
        print_comparison(title, baseline.seconds, cluster.seconds)
    measure_command([sys.executable, str(BENCH_DIRECTORY / "frame.py"), "news-reuters.csv"])
    frame = json.loads(Path("stdout").read_text())
    print_comparison(f"{frame['page_count']:,} news articles in a data frame", frame["baseline"], frame["namesakes"])


def print_sweep_table(program: Program) -> None:
    commands = [program.build_command(f"run threshold-{count}.toml") for count in (1, 1_000)]
    single, sweep = (timing.seconds for timing in measure_in_turns(commands, 2 * RUN_COUNT + 1))
    print_header("Experiment", "1 threshold, seconds", "1,000 thresholds, seconds", "Times as long")
    print_row("The default method on WePS-2", f"{single:.3f}", f"{sweep:.3f}", f"{sweep / single:.2f}")


def print_timing(title: str, command: Command, run_count: int = 1) -> None:
    [timing] = measure_in_turns([command], run_count)
    print_row(title, f"{timing.seconds:.2f}", f"{timing.cpu_seconds / timing.seconds:.2f}", f"{timing.mebibytes:.0f}")


def print_command_table(program: Program) -> None:
    cluster, build = program.build_cluster_command, program.build_command
    print_header("Work", "Seconds", "Cores busy", "Peak MiB")
    print_timing("3,477 raw pages", cluster("raw.csv"), 3)
    print_timing("The same with `--method seeded`", cluster("raw.csv --method seeded"), 3)
    # The first use builds the index, if it is missing.
    print_timing("100 raw pages with `--method term-entity`", cluster("raw-100.csv --method term-entity"), 3)
    print_timing("1,000 long pages of one name", cluster("pages-1000.csv"), 3)
    print_timing("10,000 long pages of one name", cluster("pages-10000.csv"), 3)
    Path("stdout").rename("output.csv")
    print_timing("`score` on those", build("score --gold pages-10000.csv --system output.csv"), 3)
    print_timing("3,000 names of snippets, as CSV grouped by name", cluster("snippets-3000.csv"))
    for title, extension in ("CSV", "csv"), ("JSON Lines", "jsonl"), ("JSON", "json"):
        print_timing(f"The same as shuffled {title}", cluster(f"shuffled.{extension}"))
    print_timing("`authors`, the whole ACL Anthology", build("authors anthology.csv"))
    print_timing("`link`, 10,000 people in 100,000 articles", build("link articles.csv --people people.csv --format csv"))


def print_other_timings(program: Program) -> None:
    cluster, build = program.build_cluster_command, program.build_command
    corpora = shlex.quote(str(program.corpora))
    print_timing("3,477 raw pages with `--method term-entity`", cluster("raw.csv --method term-entity"))
    print_timing("100,000 short pages of one name", cluster("pages-100000.csv"))
    print_timing("HTML report, 100 raw pages", cluster("raw-100.csv --html report.html"), RUN_COUNT)
    print_timing("HTML report, 10,000 pages", cluster("pages-10000.csv --html report.html"))
    names = "--name 'Tony Abbott' --name 'Paul Collins'"
    print_timing("`corpus conflate`, 3,477 raw pages", build(f"corpus conflate raw.csv --allow-dir {corpora} {names}"))
    os.environ["NAMESAKES_CORPORA"] = str(Path("corpora").resolve())
    print_timing("`corpus install` from a directory", build(f"corpus install --all --from {corpora}"))
    print_timing("Indexing Wikipedia, then 100 raw pages", cluster("raw-100.csv --method term-entity"))
    for model in "taggers", "word-lists", "background", "learned":
        print_timing(f"`train {model}`", build(f"train {model} --out models"))
    for experiment in sorted(BENCH_DIRECTORY.parent.glob("experiments/*.toml")):
        print_timing(f"`run {experiment.stem}`", build(f"run {experiment.stem}"))


def build_tokenize_example() -> str:
    command = shlex.split("cargo build --release --package namesakes-input --example tokenize --message-format json")
    output = subprocess.run(command, cwd=BENCH_DIRECTORY, check=True, stdout=subprocess.PIPE, text=True).stdout
    return next(str(path) for line in output.splitlines() if (path := json.loads(line).get("executable")))


def print_tokenizer_table(program: Program) -> None:
    """Compares our HTML tokenizer with html5gum, net of reading the files, as a fraction of a whole run."""
    tokenize, pages = build_tokenize_example(), str(program.corpora / "weps1-pages")

    def measure_cpu_seconds(command: Command) -> float:
        return statistics.median(measure_command(command).cpu_seconds for _ in range(RUN_COUNT))

    whole_run_seconds = measure_cpu_seconds(program.build_cluster_command("raw.csv"))
    reading_seconds = measure_cpu_seconds([tokenize, "none", pages])
    print_header("HTML tokenizer, 3,477 raw pages", "CPU seconds", "Of a whole run")
    for tokenizer in "ours", "html5gum":
        seconds = measure_cpu_seconds([tokenize, tokenizer, pages]) - reading_seconds
        print_row(tokenizer, f"{seconds:.3f}", f"{seconds / whole_run_seconds:.0%}")


def print_accuracy_table(program: Program) -> None:
    def save_output(command: Command, file: str) -> None:
        measure_command(command)
        Path("stdout").replace(file)

    def score_command(command: Command) -> str:
        save_output(command, "output.csv")
        save_output(program.build_command("score --gold gold.csv --system output.csv --format json"), "scores.json")
        return f"{json.loads(Path('scores.json').read_text())['mean']['bcubed_f']:.3f}"

    print_header("Test corpus", "B-cubed F, baseline", "B-cubed F, `cluster`")
    for corpus in "weps2-tokens", "weps1-test-snippets", "pseudo-test", "news-reuters":
        save_output(program.build_command(f"corpus export {corpus}"), "gold.csv")
        commands = [*BASELINE, f"{corpus}.csv"], program.build_cluster_command(f"{corpus}.csv")
        print_row(corpus, *map(score_command, commands))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=Path("target/release/namesakes"))
    parser.add_argument("--all", action="store_true", help="also time every other command, and each experiment")
    arguments = parser.parse_args()
    path = arguments.program.resolve()
    listing = subprocess.run([path, "corpus", "list"], check=True, capture_output=True, text=True).stdout
    program = Program(path, Path(re.findall(r"^Sources, in (.*):$", listing, re.MULTILINE)[0]).resolve())
    os.environ["NAMESAKES_CORPORA"] = str(program.corpora)
    with tempfile.TemporaryDirectory() as directory:
        os.chdir(directory)
        # In a process of its own, since a child's peak memory starts from its parent's.
        subprocess.run([sys.executable, BENCH_DIRECTORY / "inputs.py", path, program.corpora, directory], check=True)
        print_comparison_table(program)
        print_sweep_table(program)
        print_command_table(program)
        if arguments.all:
            print_other_timings(program)
            print_tokenizer_table(program)
        print_accuracy_table(program)
        os.chdir(BENCH_DIRECTORY)


if __name__ == "__main__":
    main()
