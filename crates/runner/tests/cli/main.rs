//! The commands, as a user runs them, with no corpus installed.

mod authors;
mod cluster;
mod corpus;
mod experiments;
#[cfg(unix)]
mod external_command;
mod input;
mod latex;
mod link;
mod person_ids;
mod real_data;
mod results;
mod review;
mod score;
mod upgrade;

use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

/// An empty folder to work in.
struct Sandbox(TempDir);

impl Sandbox {
    /// With the sample corpus in `sample.csv`.
    fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("sample.csv", sandbox.run("corpus export sample"));
        sandbox
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_namesakes"));
        command
            .args(arguments.split(' '))
            .current_dir(self.0.path())
            .env("NAMESAKES_CORPORA", self.path("corpora"));
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    /// Standard output and standard error, after checking the exit status.
    fn output(&self, arguments: &str, succeeds: bool) -> (String, String) {
        let output = self.command(arguments).output().unwrap();
        let [out, notices] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(
            output.status.code(),
            Some(i32::from(!succeeds)),
            "{arguments}\n{out}\n{notices}"
        );
        (out, notices)
    }

    fn run(&self, arguments: &str) -> String {
        self.output(arguments, true).0
    }

    fn fails(&self, arguments: &str, expected: &str) {
        let (out, notices) = self.output(arguments, false);
        assert!(
            out.contains(expected) || notices.contains(expected),
            "{arguments}\n{out}\n{notices}"
        );
    }
}

/// The cells of one column of a CSV table.
fn column(table: &str, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let position = reader.headers().unwrap().iter().position(|header| header == name).unwrap();
    reader.records().map(|record| record.unwrap()[position].into()).collect()
}
