//! `namesakes._native`: the command's own code, called from the Python package beside this folder.
#![cfg(feature = "extension")]

mod authors;
mod given;
mod harness;
mod job;
mod link;
mod messages;
mod score;
mod table;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::authors::authors;
    #[pymodule_export]
    use crate::harness::{compare, load_corpus, run_experiment};
    #[pymodule_export]
    use crate::job::Job;
    #[pymodule_export]
    use crate::link::link;
    #[pymodule_export]
    use crate::messages::{Error, Notice};
    #[pymodule_export]
    use crate::score::score;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs a command line, and gives its exit status.
    #[pyfunction]
    fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| namesakes::run_command(arguments))
    }
}
