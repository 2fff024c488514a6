//! Runs an outside system's command on one corpus.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use itertools::{Itertools, chain};
use namesakes_input::Answers;
use namesakes_pipeline::CancellationToken;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use toml::Table;

use crate::settings::format_value;

pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(3600);
const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// How much of the end of standard error a failed row keeps.
const STDERR_TAIL_BYTES: u64 = 1000;

pub struct ExternalCommand {
    /// The program and its arguments, with placeholders in braces.
    arguments: Vec<String>,
    directory: PathBuf,
    timeout: Duration,
    /// The parameters that have a single value.
    pub fixed_parameters: Table,
}

impl ExternalCommand {
    /// `parameter_names` lists both the fixed and the swept parameters.
    pub fn new(
        arguments: Vec<String>,
        directory: &Path,
        timeout: Duration,
        fixed_parameters: Table,
        parameter_names: &[&str],
    ) -> Result<Self> {
        // An unused parameter is a typing error that would give a flat curve.
        for name in chain!(&["input", "output"], parameter_names) {
            let placeholder = format!("{{{name}}}");
            ensure!(
                arguments.iter().any(|argument| argument.contains(&placeholder)),
                "`command` must contain {placeholder}"
            );
        }
        Ok(Self {
            arguments,
            directory: std::path::absolute(directory.join("."))?,
            timeout,
            fixed_parameters,
        })
    }

    /// Runs the command on the CSV table `input`. An error is the reason of a failed row.
    pub fn run(
        &self,
        input: &[u8],
        swept_parameters: &Table,
        cancellation: &CancellationToken,
    ) -> Result<Answers> {
        // A new directory for each run, so that no earlier output can be read.
        let temporary = tempfile::tempdir()?;
        let [input_path, output_path] =
            ["input.csv", "output.csv"].map(|name| temporary.path().join(name));
        std::fs::write(&input_path, input)?;
        let paths = [("input", &input_path), ("output", &output_path)];
        let paths = paths.map(|(name, path)| (name, path.display().to_string()));
        let parameters = chain!(&self.fixed_parameters, swept_parameters);
        let parameters = parameters.map(|(name, value)| (name.as_str(), format_value(value)));
        let values = chain!(paths.clone(), parameters).collect_vec();
        let arguments =
            self.arguments.iter().map(|argument| substitute(argument, &values)).collect_vec();

        // A file, unlike a pipe, cannot fill up or be held open by a surviving subprocess.
        let mut stderr = tempfile::tempfile()?;
        let result = self.execute(&arguments, stderr.try_clone()?, cancellation).and_then(|()| {
            ensure!(output_path.exists(), "the command did not write {{output}}");
            Ok(Answers::read(&output_path)?)
        });
        let stderr_tail = read_tail(&mut stderr)?;
        result.map_err(|error| {
            let mut reason = format!("{error:#}");
            if !stderr_tail.is_empty() {
                reason += &format!("; standard error ends with:\n{stderr_tail}");
            }
            // Temporary paths would make the row differ on every run.
            anyhow!(
                paths.iter().fold(reason, |reason, (name, path)| reason
                    .replace(path, &format!("{{{name}}}")))
            )
        })
    }

    fn execute(
        &self,
        arguments: &[String],
        stderr: File,
        cancellation: &CancellationToken,
    ) -> Result<()> {
        let program = Path::new(&arguments[0]);
        // Platforms differ on whether a relative program path follows `current_dir`.
        let is_path = program.components().count() > 1;
        let mut child =
            Command::new(if is_path { self.directory.join(program) } else { program.into() })
                .args(&arguments[1..])
                .current_dir(&self.directory)
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .stderr(stderr)
                .spawn()
                .with_context(|| format!("cannot start {:?}", arguments[0]))?;
        let status =
            wait_with_timeout(&mut child, self.timeout, cancellation)?.with_context(|| {
                format!("the command exceeded its `timeout` of {} s", self.timeout.as_secs_f64())
            })?;
        ensure!(status.success(), "the command failed ({status})");
        Ok(())
    }
}

/// Replaces each `{name}` of `values` in one pass. Other braces stay as they are.
fn substitute(template: &str, values: &[(&str, String)]) -> String {
    let mut parts = template.split('{');
    let mut result = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let replaced = part.split_once('}').and_then(|(name, rest)| {
            values
                .iter()
                .find(|(known, _)| *known == name)
                .map(|(_, value)| format!("{value}{rest}"))
        });
        result += &replaced.unwrap_or_else(|| format!("{{{part}"));
    }
    result
}

/// After `timeout` or a cancellation, kills `child` and its descendants, and returns `None`.
fn wait_with_timeout(
    child: &mut Child,
    timeout: Duration,
    cancellation: &CancellationToken,
) -> Result<Option<ExitStatus>> {
    let start = Instant::now();
    while start.elapsed() < timeout && !cancellation.is_cancelled() {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        std::thread::sleep(POLL_INTERVAL);
    }
    // A process group would be simpler to kill, but Ctrl-C would then not reach the command.
    let mut system = System::new();
    system.refresh_processes_specifics(
        ProcessesToUpdate::All,
        true,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    kill_process_tree(&system, Pid::from_u32(child.id()));
    child.kill()?;
    child.wait()?;
    Ok(None)
}

fn kill_process_tree(system: &System, root: Pid) {
    system.process(root).map(sysinfo::Process::kill);
    for (&pid, _) in system.processes().iter().filter(|(_, process)| process.parent() == Some(root))
    {
        kill_process_tree(system, pid);
    }
}

fn read_tail(file: &mut File) -> Result<String> {
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(STDERR_TAIL_BYTES)))?;
    let mut tail = Vec::new();
    file.take(STDERR_TAIL_BYTES).read_to_end(&mut tail)?;
    Ok(String::from_utf8_lossy(&tail).trim().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn substitutes_known_placeholders_once() {
        let values = [("a", "{b}".to_owned()), ("b", "2".to_owned())];
        assert_eq!(substitute("-x={a},{b} {print} {{b}} {", &values), "-x={b},2 {print} {2} {");
    }
}
