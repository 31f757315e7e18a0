//! Repositories whose libraries are empty, so that little or nothing is compiled.

use std::{fs, path::PathBuf, process::Command};

use tempfile::TempDir;

struct Home(TempDir);

impl Home {
    /// A folder that holds the libraries in `checkout`.
    fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        home.library("checkout/crates/grid-core", "", "");
        home.library("checkout/crates/judge-kit", "[features]\ncli = []", "");
        home
    }

    /// The same, with a repository in `mine`.
    fn with_repository() -> Self {
        let home = Self::new();
        home.task("", "init mine --from checkout").unwrap();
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
        let package = format!("[package]\nname = '{name}'\nversion = '0.1.99'\nedition = '2024'");
        self.write(&format!("{folder}/Cargo.toml"), format!("{package}\n{settings}"));
        self.write(&format!("{folder}/src/lib.rs"), code);
    }

    /// All that a task says, as an error if it fails.
    fn task(&self, folder: &str, line: &str) -> Result<String, String> {
        let mut tool = Command::new(env!("CARGO_BIN_EXE_cargo-gridwork"));
        tool.arg("gridwork").args(line.split(' ')).current_dir(self.path(folder));
        let output = tool.env("CARGO_TARGET_DIR", self.path("target")).output().unwrap();
        let said = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
        if output.status.success() { Ok(said) } else { Err(said) }
    }

    #[track_caller]
    fn fails(&self, folder: &str, line: &str, saying: &str) {
        let said = self.task(folder, line).unwrap_err();
        assert!(said.contains(saying), "{said}");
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
             // solution!(read, solve).layout(Layout::until_end()).run()\n}}\n"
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
