//! Rebuilds when an experiment is added, which `include_dir!` alone would miss.

fn main() {
    println!("cargo::rerun-if-changed=../../experiments");
}
