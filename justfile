namesakes := "cargo run --release --"
mirror := if path_exists("../shared/corpora") == "true" { "--from ../shared/corpora" } else { "" }

# List the recipes
default:
    @just --list --unsorted

# Install every corpus that is missing
install:
    {{ namesakes }} corpus install --all {{ mirror }}

# Install what the experiments need, then run them into out/
reproduce +experiments:
    @needed=$({{ namesakes }} run {{ experiments }} --needs) && { [ -z "$needed" ] \
        || {{ namesakes }} corpus install $needed {{ mirror }} \
        || echo "The install failed; going on with the corpora that are there." >&2; }
    {{ namesakes }} run {{ experiments }}

reproduce-table2: (reproduce "table2")
reproduce-ablation: (reproduce "ablation")
reproduce-authors: (reproduce "authors")
reproduce-calibration: (reproduce "calibration")
reproduce-comparison: (reproduce "comparison")
reproduce-defaults: (reproduce "defaults")
reproduce-figure4: (reproduce "figure4")
reproduce-figure5: (reproduce "figure5")
reproduce-figure6: (reproduce "figure6")
reproduce-figures2-3: (reproduce "figures2-3")
reproduce-figures7-8: (reproduce "figures7-8")
reproduce-large-names: (reproduce "large-names")
reproduce-publications: (reproduce "publications")
reproduce-questions: (reproduce "questions")
reproduce-seeded-figure4: (reproduce "seeded-figure4")
reproduce-seeded-figures2-3: (reproduce "seeded-figures2-3")
reproduce-seeded-table1: (reproduce "seeded-table1")
reproduce-link: (reproduce "link")
reproduce-seeds: (reproduce "seeds")
reproduce-table1: (reproduce "table1")
reproduce-table2-tuned: (reproduce "table2-tuned")
reproduce-table3: (reproduce "table3")
reproduce-table4: (reproduce "table4")
reproduce-table5: (reproduce "table5")
reproduce-tables6-7: (reproduce "tables6-7")
reproduce-term-entity-steps: (reproduce "term-entity-steps")
reproduce-unseen-sources: (reproduce "unseen-sources")
reproduce-variants: (reproduce "variants")

# Rewrite results/ and the tables in the docs
record *experiments="all":
    {{ namesakes }} run {{ experiments }} --out results
    {{ namesakes }} docs

# Fail if a rerun differs from results/, or the docs' tables do; add --retrain to skip nothing
check *experiments="all":
    {{ namesakes }} check {{ experiments }}
    {{ namesakes }} docs --check

# Rebuild the embedded models
train:
    {{ namesakes }} train taggers
    {{ namesakes }} train word-lists
    {{ namesakes }} train background
    {{ namesakes }} train learned
    {{ namesakes }} train digest

# Install the Python package, with what its tests and the benchmark need, into target/python
python:
    python3 -m venv target/python
    target/python/bin/pip install --quiet . -r crates/python/tests/requirements.txt lxml scikit-learn

# Test the Python package; needs Chromium
test-python: python
    target/python/bin/pytest

# Time whole commands and the Python package; with --all, every command and experiment
bench *options: install python
    target/python/bin/python bench/bench.py {{ options }}
    cd tests/browser && npm install --no-audit --no-fund
    target/python/bin/python bench/review.py

# Time the hand-tuned loops; a filter selects some by name
micro-bench *filter:
    cargo bench --package namesakes-pipeline --bench hot_loops -- {{ filter }}

# Fuzz one parser (html, table, json, warc, answers or pages); needs cargo-fuzz
fuzz target seconds="180":
    RUSTC_BOOTSTRAP=1 cargo fuzz run --fuzz-dir fuzz --features libfuzzer --sanitizer none {{ target }} -- -dict=fuzz/words.dict -max_total_time={{ seconds }}

# Run everything that CI runs; --release also retrains and tests the installs
ci *options:
    bash .ci/run {{ options }}
