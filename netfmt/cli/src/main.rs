//! The `netfmt` command.

fn main() -> std::process::ExitCode {
    netfmt_cli::run()
}
