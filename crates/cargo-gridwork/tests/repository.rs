//! Repositories whose libraries are empty, so that little or nothing is compiled.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use tempfile::TempDir;

struct Home(TempDir);

impl Home {
    /// A folder that holds the libraries in `checkout`.
    fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        home.library("checkout/crates/grid-core", "", "");
        home.library("checkout/crates/judge-kit", "[features]\ncommands = []", "");
        home
    }

    /// The same, with a repository in `mine`.
    fn with_repository() -> Self {
        let home = Self::new();
        home.task("", "init mine --from checkout").unwrap();
        home
    }

    /// The same, with the problem `a`, which passes its example.
    fn with_problem() -> Self {
        let home = Self::with_repository();
        home.write("mine/template/main.rs", "fn main() { println!(\"5\") }");
        home.task("mine", "new a").unwrap();
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn library(&self, folder: &str, settings: &str, code: &str) {
        let name = folder.rsplit('/').next().unwrap();
        let package = format!("[package]\nname = '{name}'\nversion = '0.2.99'\nedition = '2024'");
        self.write(&format!("{folder}/Cargo.toml"), format!("{package}\n{settings}"));
        self.write(&format!("{folder}/src/lib.rs"), code);
    }

    fn command(&self, folder: &str, line: &str) -> Command {
        let mut tool = Command::new(env!("CARGO_BIN_EXE_cargo-gridwork"));
        tool.arg("gridwork").args(line.split(' ')).current_dir(self.path(folder));
        tool.env("CARGO_TARGET_DIR", self.path("target"));
        tool
    }

    /// All that a task says, as an error if it fails.
    fn task(&self, folder: &str, line: &str) -> Result<String, String> {
        let output = self.command(folder, line).output().unwrap();
        let said = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
        if output.status.success() { Ok(said) } else { Err(said) }
    }

    #[track_caller]
    fn fails(&self, folder: &str, line: &str, saying: &str) {
        let said = self.task(folder, line).unwrap_err();
        assert!(said.contains(saying), "{said}");
    }
}

/// A running `verify --watch`, and the lines that it prints.
struct Watch(Child, Receiver<String>);

impl Watch {
    fn start(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || lines.try_for_each(|line| sender.send(line.ok()?).ok()));
        Self(child, receiver)
    }

    #[track_caller]
    fn comes_to(&self, total: &str) {
        while self.1.recv_timeout(Duration::from_secs(120)).expect(total) != total {}
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn new_asks_for_init_in_a_workspace_that_has_had_none() {
    let home = Home::new();
    home.library("old", "", "");
    home.fails("old", "new a", "`cargo gridwork init` adds what it lacks");
    assert!(!home.path("old/crates").exists());
    home.task("old", "init --from ../checkout").unwrap();
    home.task("old", "new a").unwrap();
}

#[test]
fn init_does_not_break_a_workspace_round_it() {
    let home = Home::with_repository();
    let manifest = home.read("mine/crates/library/Cargo.toml");
    for folder in ["crates/library", "crates/fresh"] {
        home.fails(
            "mine",
            &format!("init {folder} --from ../checkout"),
            "belongs to the workspace",
        );
    }
    assert_eq!(home.read("mine/crates/library/Cargo.toml"), manifest);
    home.task("mine", "init apart --from ../checkout").unwrap();
    home.task("mine", "new a").unwrap();
}

#[test]
fn init_leaves_a_later_format_alone() {
    let home = Home::with_repository();
    home.write("mine/Cargo.toml", home.read("mine/Cargo.toml").replace("format = 1", "format = 2"));
    home.fails("", "init mine", "has format 2");
    home.fails("mine", "init", "has format 2");
}

#[test]
fn a_deleted_template_is_named_and_put_back() {
    let home = Home::with_repository();
    fs::remove_dir_all(home.path("mine/template")).unwrap();
    home.fails("mine", "new a", "is missing; `cargo gridwork init` puts it back");
    home.task("mine", "init").unwrap();
    home.task("mine", "new a").unwrap();
}

#[test]
fn a_templates_data_is_copied_byte_for_byte() {
    let home = Home::with_repository();
    let table = b"\xff\xfe\x00\x80\r\n\x1a";
    home.write("mine/template/table.bin", table);
    home.task("mine", "new a").unwrap();
    assert_eq!(fs::read(home.path("mine/crates/a/src/table.bin")).unwrap(), table);
}

#[test]
fn a_tasks_layout_goes_into_the_code_and_not_a_comment() {
    let home = Home::with_repository();
    let main = |calls: &str| {
        format!(
            "// \u{e9}\nfn main() {{\n    solution!(read, solve){calls}.run()\n    \
             // solution!(read, solve).layout(Layout::until_end()).run()\n    \
             /* solution!(read, \"http://\").run() */\n}}\n"
        )
    };
    home.write("mine/template/main.rs", main(""));
    home.write("task.json", r#"{ "name": "A", "testType": "multiNumber" }"#);
    home.task("mine", "new --from ../task.json").unwrap();
    let counted = main(".layout(Layout::counted(1, usize::MAX))");
    assert_eq!(home.read("mine/crates/a/src/main.rs"), counted);
}

#[test]
fn each_crate_of_a_library_kept_elsewhere_is_checked() {
    let home = Home::with_repository();
    home.library("deep", "", "pub fn check() { debug_assert!(false, \"deep down\") }");
    home.library("facade", "[dependencies]\ndeep.path = '../deep'", "pub use deep::check;");
    let manifest = home.read("mine/template/Cargo.toml");
    let with_facade = "[dependencies]\nfacade.path = '../../facade'";
    home.write("mine/template/Cargo.toml", manifest.replace("[dependencies]", with_facade));
    home.write("mine/template/main.rs", "fn main() { facade::check() }");
    home.task("mine", "new a").unwrap();
    home.fails("mine", "run a example", "deep down");
}

#[test]
fn a_fixture_with_no_answer_leaves_nothing_behind() {
    let home = Home::with_repository();
    home.write("mine/template/main.rs", "fn main() { println!(\"seen\") }");
    home.task("mine", "new a").unwrap();
    fs::remove_file(home.path("mine/fixtures/a/example.ans")).unwrap();
    home.fails("mine", "verify", "it printed:\n    seen");
    assert!(!home.path("mine/snapshots").exists());
}

#[test]
fn watching_takes_in_a_new_problem_that_fits_the_pattern() {
    let home = Home::with_problem();
    let watch = Watch::start(home.command("mine", "verify a* --watch"));
    watch.comes_to("1 accepted, 0 failed");
    home.task("mine", "new a2").unwrap();
    watch.comes_to("2 accepted, 0 failed");
}

#[test]
fn watching_takes_its_own_report_for_no_change() {
    let home = Home::with_problem();
    let watch = Watch::start(home.command("mine/crates/a", "verify --watch --junit report.xml"));
    watch.comes_to("1 accepted, 0 failed");
    // Long enough for a needless second run.
    thread::sleep(Duration::from_secs(1));
    assert_eq!(watch.1.try_recv().ok(), None);
}

/// A contest's tasks come in quick succession. The stand-in for Cargo lets one arrive just after
/// the workspace has been read.
#[cfg(unix)]
#[test]
fn watching_misses_no_problem_that_comes_while_the_workspace_is_read() {
    use std::os::unix::fs::PermissionsExt;

    let home = Home::with_problem();
    home.task("mine", "new b").unwrap();
    fs::rename(home.path("mine/crates/b"), home.path("b")).unwrap();
    let script = "#!/bin/sh\n\"$REAL\" \"$@\" || exit\n\
                  if [ $1 = metadata ] && [ -d ../coming ]; then mv ../coming crates/b; fi\n";
    home.write("cargo.sh", script);
    fs::set_permissions(home.path("cargo.sh"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = home.command("mine", "verify --watch");
    command.env("CARGO", home.path("cargo.sh")).env("REAL", env!("CARGO"));
    let watch = Watch::start(command);
    watch.comes_to("1 accepted, 1 failed");
    fs::rename(home.path("b"), home.path("coming")).unwrap();
    home.write("mine/Cargo.toml", home.read("mine/Cargo.toml") + "\n");
    watch.comes_to("2 accepted, 0 failed");
}

#[test]
fn watching_builds_an_older_source_that_is_moved_back() {
    for is_missed in [false, true] {
        let home = Home::with_problem();
        let main = home.path("mine/crates/a/src/main.rs");
        fs::rename(&main, home.path("right.rs")).unwrap();
        fs::write(&main, "fn main() {}").unwrap();
        let watch = Watch::start(home.command("mine", "verify --watch"));
        watch.comes_to("0 accepted, 1 failed");
        if is_missed {
            fs::remove_file(&main).unwrap();
            // Long enough for the watcher to see that it is gone.
            thread::sleep(Duration::from_secs(1));
        }
        fs::rename(home.path("right.rs"), &main).unwrap();
        watch.comes_to("1 accepted, 0 failed");
    }
}

#[test]
fn a_second_import_says_why_it_has_a_number() {
    let home = Home::with_repository();
    let import = |url: &str| {
        home.write("task.json", format!(r#"{{ "name": "Sum", "url": "{url}" }}"#));
        home.task("mine", "new --from ../task.json").unwrap()
    };
    assert!(!import("first").contains("taken"));
    let namesake = import("second");
    assert!(namesake.contains("sum-2: the name sum is taken") && !namesake.contains("before"));
    assert!(import("second").contains("sum-3: the same page was imported before, as sum-2"));
}

#[test]
fn text_in_a_code_page_is_not_taken_garbled() {
    let home = Home::with_repository();
    home.write("task.json", b"{ \"name\": \"Caf\xe9\" }");
    home.fails("mine", "new --from ../task.json", "task.json: it is not in UTF-8");
    home.write("mine/template/main.rs", b"fn main() { print!(\"\xe9\") }");
    home.fails("mine", "new a", "main.rs: it is not in UTF-8");
}

#[test]
fn a_bad_setting_is_named() {
    let home = Home::with_problem();
    let template = home.read("mine/template/Cargo.toml");
    let without = template.replace("[package.metadata.problem]", "metadata = 1\n[package.other]");
    home.write("mine/template/Cargo.toml", without);
    home.fails("mine", "new b", "has no [package.metadata.problem]");

    let manifest = home.read("mine/crates/a/Cargo.toml");
    home.write("mine/crates/a/Cargo.toml", manifest.replace("256", "'256 MB'"));
    home.fails("mine", "verify", "in `memory-limit-mb`");
}

#[test]
fn a_warning_and_a_panic_are_found_in_a_flood_of_other_remarks() {
    let home = Home::with_problem();
    let flood = "eprintln!(\"{}\", \"x\".repeat(1 << 20));";
    let warn = "for n in 1..=7 { eprintln!(\"warning: {n}\") }";
    let main = format!("fn main() {{ {flood} {warn} {flood} debug_assert!(false, \"at last\") }}");
    home.write("mine/crates/a/src/main.rs", main);
    let said = home.task("mine", "verify --json").unwrap_err();
    assert!(said.contains(r#""warning: 5","... and 2 lines more"]"#), "{said}");
    assert!(said.contains("at last"), "{said}");
}
