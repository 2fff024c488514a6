//! The `namesakes` command.

fn main() -> std::process::ExitCode {
    namesakes::run_command(std::env::args_os()).into()
}
