//! The tasks are a library so that Cargo can compile them while it still optimises the judge.

fn main() -> std::process::ExitCode {
    xtask::main()
}
