//! `cargo gridwork`, installed as a user installs it, in repositories of one's own.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use insta::assert_snapshot;
use serde_json::json;
use toml_edit::DocumentMut;

use crate::sandbox::{self, Said, Sandbox, checkout};

/// The tool, and the commit of the local git repository that it was installed from.
pub(crate) struct Installed {
    pub(crate) tool: String,
    commit: String,
}

pub(crate) static INSTALLED: LazyLock<Installed> = LazyLock::new(|| {
    let origin = home().join("origin");
    let _ = fs::remove_dir_all(home());
    for name in ["Cargo.toml", "Cargo.lock", "crates", "xtask/Cargo.toml", "xtask/src"] {
        sandbox::copy(&checkout().join(name), &origin.join(name));
    }
    let git = |line: &str| {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]);
        // With a fixed date the same files make the same commit, and cargo builds nothing again.
        git.envs(["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"].map(|name| (name, "2025-01-01T00:00Z")));
        succeed(git.args(line.split(' ')).current_dir(&origin)).stdout
    };
    let [.., commit] = ["init", "add --all", "commit --message all", "rev-parse HEAD"].map(git);
    let tool = install("cargo-gridwork", &["cargo-gridwork", "--git", &url(&origin)]);
    Installed { tool, commit: commit.trim().to_owned() }
});

/// The judge's binary, installed beside the tool.
pub(crate) static JUDGE: LazyLock<String> = LazyLock::new(|| {
    LazyLock::force(&INSTALLED);
    install("gridwork", &["--path", "crates/gridwork-judge"])
});

fn install(binary: &str, source: &[&str]) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["install", "--debug", "--locked"]).args(source).current_dir(checkout());
    // The outside crates that xtask was built from serve again.
    succeed(cargo.arg("--root").arg(home()).arg("--target-dir").arg(target()));
    let path = home().join("bin").join(binary).with_extension(env::consts::EXE_EXTENSION);
    path.to_str().unwrap().to_owned()
}

fn home() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("installed")
}

fn target() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

fn url(folder: &Path) -> String {
    format!("file:///{}", folder.to_str().unwrap().replace('\\', "/").trim_start_matches('/'))
}

#[track_caller]
fn succeed(command: &mut Command) -> Said {
    Said::from(command.output().unwrap()).passes()
}

impl Sandbox {
    /// A repository that `init` has made, with the libraries of the tool's own commit.
    fn own() -> Self {
        let sandbox = Self::empty();
        sandbox.gridwork("init .").passes();
        sandbox
    }

    fn gridwork(&self, line: &str) -> Said {
        self.gridwork_in("", line)
    }

    fn gridwork_in(&self, folder: &str, line: &str) -> Said {
        let mut tool = self.command(&INSTALLED.tool, &format!("gridwork {line}"));
        tool.current_dir(self.path(folder)).output().unwrap().into()
    }

    fn manifest(&self, name: &str) -> DocumentMut {
        self.read(name).parse().unwrap()
    }
}

#[test]
fn installed_from_git_it_goes_from_init_to_a_bundle() {
    let sandbox = Sandbox::empty();
    sandbox.gridwork("verify").fails().saying("not in a Cargo workspace");
    sandbox.gridwork("init mine").passes().saying("cd mine");
    let kit = &sandbox.manifest("mine/Cargo.toml")["workspace"]["dependencies"]["judge-kit"];
    assert_eq!(kit["rev"].as_str(), Some(&*INSTALLED.commit));
    sandbox.gridwork_in("mine", "verify").passes().saying("there is no problem yet");

    sandbox.gridwork_in("mine", "new own-sum").passes().saying("cargo gridwork verify own-sum");
    // Neither the missing comment nor `unsafe` is held against it.
    let add = "pub fn add(a: i64, b: i64) -> i64 {\n    unsafe { a.unchecked_add(b) }\n}\n";
    sandbox.write("mine/crates/library/src/lib.rs", add);
    sandbox.edit("mine/crates/own-sum/src/main.rs", "a + b", "library::add(a, b)");
    sandbox.write("mine/fixtures/own-sum/large.in", "1000 234\n");
    let said = sandbox.gridwork_in("mine/fixtures/own-sum", "verify --bless").passes();
    assert!(!said.stderr.contains("warning"), "{}", said.stderr);
    assert!(sandbox.read("mine/snapshots/own-sum/large.snap").contains("\n1234\n"));

    sandbox.gridwork_in("mine", "bundle own-sum --output ../sum.rs").passes();
    succeed(&mut sandbox.command("rustc", "--edition 2021 sum.rs"));
    let mut sum = Command::new(sandbox.path("sum"));
    let input = fs::File::open(sandbox.path("mine/fixtures/own-sum/large.in")).unwrap();
    assert_eq!(succeed(sum.stdin(input)).stdout, "1234\n");
}

/// `package` installs the tool from its archive, and takes a repository from `init --from` to a bundle.
#[test]
fn installed_from_its_package_it_does_the_same() {
    let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
    xtask.args(["package", "cargo-gridwork", "--no-tests"]).current_dir(checkout());
    succeed(xtask.env("CARGO_TARGET_DIR", target()))
        .saying("1 of 1 accepted")
        .saying("cargo publish -p gridwork-protocol\ncargo publish -p cargo-gridwork");
}

#[test]
fn a_new_problem_is_a_copy_of_the_template() {
    let sandbox = Sandbox::own();
    sandbox.write("extra/Cargo.toml", "[package]\nname = \"extra\"\nedition = \"2024\"\n");
    sandbox.write("extra/src/lib.rs", "pub const NONE: i64 = 0;\n");
    sandbox.cargo("add --package template --path extra").passes();
    sandbox.write("template/beside.rs", "pub const ONE: i64 = 1;\n");
    sandbox.edit(
        "template/main.rs",
        "a + b\n}",
        "a * beside::ONE + b + extra::NONE\n}\n\nmod beside;",
    );
    sandbox.gridwork("new own-copy").passes();
    sandbox.gridwork("new own-whole --library").passes();
    sandbox.gridwork("verify").passes().saying("2 accepted");

    sandbox.write("other.rs", "\u{feff}fn main() {}\n");
    sandbox.gridwork("new own-other --template other.rs").passes();
    assert_eq!(sandbox.read("crates/own-other/src/main.rs"), "fn main() {}\n");
    sandbox.gridwork_in("crates/own-other/src", "rename own-last").passes();
    assert!(sandbox.path("fixtures/own-last").is_dir());

    fs::remove_file(sandbox.path("template/main.rs")).unwrap();
    let refusals =
        ["new a --template none.rs", "new a"].map(|line| sandbox.gridwork(line).fails().stderr);
    assert_snapshot!(refusals.concat().replace('\\', "/"), @r"
    error: the template none.rs is missing
    error: the template template/main.rs is missing; `cargo gridwork init` puts it back
    ");
    sandbox.gridwork_in("crates", "init").passes();
    sandbox.gridwork("new a").passes();
}

#[test]
fn contests_may_share_a_title_and_are_run_apart() {
    let sandbox = Sandbox::own();
    for (round, title) in [(1, "A. Twin"), (1, "B. Other"), (2, "A. Twin")] {
        let group = format!("Judge - Judge Round {round} (Div. 2)");
        let tests = json!([{ "input": "1 2\n", "output": "3\n" }]);
        let task = json!({ "name": title, "group": group, "tests": tests });
        sandbox.write("task.json", &task.to_string());
        sandbox.gridwork("new --from task.json").passes();
    }
    let run = |names: &str| {
        let report = sandbox.gridwork(&format!("verify {names}")).passes().stdout;
        let lines = report.lines().filter_map(|line| line.strip_prefix("ok"));
        lines.filter_map(|line| line.split_whitespace().next()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(run("judge-round-1-div-2"), "a-twin b-other");
    assert_eq!(run("*round-2*"), "a-twin-2");
    assert_eq!(run("b-other a-* a-twin"), "b-other a-twin a-twin-2");
    sandbox.gridwork("verify a-twin c*").fails().saying("no problem is called \"c*\"");
    assert_eq!(sandbox.gridwork("verify a-* --solver true").status, Some(2));
    assert_eq!(sandbox.gridwork("stress").status, Some(2));
}

#[test]
fn init_adds_only_what_is_missing() {
    let sandbox = Sandbox::empty();
    let manifest = "# Mine.\n[package]\nname = \"old\"\nedition = \"2021\"\n\n\
                    [profile.release]\ncodegen-units = 2\n\n[dependencies]\n";
    sandbox.write("Cargo.toml", manifest);
    sandbox.write("src/main.rs", "fn main() {}\n");
    sandbox.write("README.md", "mine");

    let before = sandbox.contents();
    sandbox.gridwork("init --from src").fails().saying("src is not a checkout of gridwork");
    let nowhere = url(&sandbox.path("nowhere"));
    let cause = format!("cannot set up the workspace with the libraries from {nowhere}");
    sandbox.gridwork(&format!("init --from {nowhere}")).fails().saying(&cause);
    sandbox.gridwork(&format!("init fresh/folder --from {nowhere}")).fails();
    assert!(sandbox.contents() == before);

    sandbox.gridwork_in("src", "init").passes();
    assert!(sandbox.read("Cargo.toml").starts_with(manifest), "{}", sandbox.read("Cargo.toml"));
    assert_eq!(sandbox.read("README.md"), "mine");
    sandbox.write(
        "Cargo.toml",
        &format!("\u{feff}{}", sandbox.read("Cargo.toml").replace('\n', "\r\n")),
    );
    let before = sandbox.contents();
    sandbox.gridwork("init").passes().saying("lacks nothing");
    assert!(sandbox.contents() == before);
    sandbox.gridwork("new a").passes();

    let inline = "workspace = { metadata = { mine = 1 } }\nprofile.release = { lto = true }\n";
    sandbox.write("inline/Cargo.toml", inline);
    sandbox.gridwork("init inline").passes();
    sandbox.gridwork_in("inline", "verify").passes().saying("there is no problem yet");
}

#[test]
fn a_repository_of_another_version_says_what_to_update() {
    let sandbox = Sandbox::own();
    // The versions that the tool asks of a registry are those of its own libraries.
    assert!(!sandbox.gridwork("verify").passes().stderr.contains("warning"));
    let own = sandbox.manifest("Cargo.lock");
    let with_kit = |version: &str| {
        let mut lock = own.clone();
        for package in lock["package"].as_array_of_tables_mut().unwrap().iter_mut() {
            if package["name"].as_str() == Some("judge-kit") {
                package["version"] = toml_edit::value(version);
            }
        }
        sandbox.write("Cargo.lock", &lock.to_string());
        sandbox.gridwork("verify").passes()
    };
    with_kit("0.1.1").saying("run `cargo update judge-kit`");
    with_kit("9.0.0").saying("update cargo-gridwork");

    sandbox.edit("Cargo.toml", "format = 1", "format = 2");
    sandbox.gridwork("verify").fails().saying("has format 2").saying("update cargo-gridwork");
}
