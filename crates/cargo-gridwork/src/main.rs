//! `cargo gridwork`.

fn main() -> std::process::ExitCode {
    cargo_gridwork::main()
}
