//! What a source uses besides itself, and what the cache makes of that.

use std::{fs, os::unix::fs::PermissionsExt, time::Duration};

use gridwork_judge::{Data, Limits, Source, Toolchain};

use crate::folder::{Folder, SUMS, has};

const PYTHON_ADD: &str = "print(sum(map(int, input().split())))";

#[test]
fn a_header_on_the_include_path_is_watched() {
    if !has("gcc") {
        return;
    }
    let folder = Folder::with(&[("a.in", ""), ("a.ans", ""), ("other/value.h", "0")]);
    folder.write("a.c", "int main() { return\n#include \"value.h\"\n; }");
    for (header, value, path, passes) in [
        ("lib/value.h", "0", "lib", true),
        ("lib/value.h", "1", "lib", false),
        ("lib/value.h", "1", "other", true),
        ("value.h", "1", "other", false),
    ] {
        folder.write(header, value);
        let output = folder.command("test a.c").env("C_INCLUDE_PATH", folder.path(path)).output();
        assert_eq!(output.unwrap().status.success(), passes, "{header} {value} {path}");
    }
}

#[test]
fn a_build_during_which_a_file_was_saved_is_not_kept() {
    for saved in ["value", "a.saved"] {
        let folder = Folder::with(&[("a.in", ""), ("a.ans", "1\n1\n"), ("value", "1\n")]);
        folder.write("a.saved", "1\n");
        // The first time, the file is saved just before the compiler reads it, or just after.
        let (before, after) = if saved == "value" { ("", "save") } else { ("save", "") };
        folder.write(
            "cc.sh",
            format!(
                "save() {{ [ -e done ] || {{ sleep 0.05; echo 2 >{saved}; touch done; }}; }}\n\
                 {before}\ncat a.saved value >$1\n{after}\necho 'main: value' >$2"
            ),
        );
        let language = "compile = 'sh cc.sh {binary} {depends}'\nrun = 'cat {binary}'";
        folder.write(".languages.toml", format!("[saved]\nextensions = ['saved']\n{language}"));
        let first = folder.verdict("test a.saved");
        folder.write("a.saved", "1\n");
        let verdicts = [first, folder.verdict("test a.saved")];
        let mut expected = ["accepted", "wrong-answer"];
        expected.rotate_left(usize::from(saved != "value"));
        assert_eq!(verdicts, expected);
    }
}

#[test]
fn pythons_own_modules_come_before_a_sources_neighbours() {
    if has("python3") {
        let folder = Folder::with(&SUMS[..2]);
        folder.write("all/token.py", PYTHON_ADD);
        folder.write("all/heapq.py", format!("import heapq; heapq.merge\n{PYTHON_ADD}"));
        folder.write("all/helper.py", format!("def solve(): {PYTHON_ADD}"));
        folder.write(
            "all/mine.py",
            "import tokenize, helper\nif __name__ == '__main__': helper.solve()",
        );
        let said = folder.run("test all/heapq.py all/mine.py");
        assert!(said.ends_with("[0]"), "{said}");
    }
}

#[test]
fn java_finds_its_helpers_and_notices_when_they_change() {
    if !has("javac") {
        return;
    }
    let folder = Folder::with(&[("a.in", ""), ("a.ans", "1\n")]);
    folder.write(
        "a.java",
        "class Door { char c = '{'; }\npublic\nclass Main {\n\
         public static void main(String[] a) { System.out.println(util.Value.get()); } }",
    );
    for (value, verdict) in [(1, "accepted"), (2, "wrong-answer")] {
        let class =
            format!("public class Value {{ public static int get() {{ return {value}; }} }}");
        folder.write("util/Value.java", format!("package util; {class}"));
        assert_eq!(folder.verdict("test a.java --time-limit-ms 20000"), verdict);
    }
}

#[test]
fn go_notices_when_a_package_of_its_module_changes() {
    if !has("go") {
        return;
    }
    let folder = Folder::with(&[("a.in", ""), ("a.ans", ""), ("go.mod", "module mine\n")]);
    folder.write(
        "a.go",
        "package main\nimport (\"os\"; \"mine/lib\")\nfunc main() { os.Exit(lib.Status) }",
    );
    for (status, verdict) in [(0, "accepted"), (1, "crash")] {
        folder.write("lib/lib.go", format!("package lib\nconst Status = {status}"));
        assert_eq!(folder.verdict("test a.go"), verdict);
    }
}

#[test]
fn a_folder_is_one_program() {
    let folder = Folder::with(&[
        ("python/adder.py", "def add(a, b): return a + b"),
        ("python/sum.py", "from adder import add\nprint(add(1, 2))"),
        ("c/add.c", "int add(int a, int b) { return a + b; }"),
        ("c/one.c", "int one() { return 1; }"),
        (
            "c/sum.c",
            "#include <stdio.h>\n#include \"add.c\"\nint one(); int main() { printf(\"%d\\n\", add(one(), 2)); }",
        ),
    ]);
    let toolchain =
        Toolchain::new(Some(&folder.path(".languages.toml")), Some(&folder.path(".cache")))
            .unwrap();
    let limits = Limits::of_time(Duration::from_secs(9));
    for (name, _) in [("python", "python3"), ("c", "gcc")].into_iter().filter(|(_, tool)| has(tool))
    {
        let build = toolchain.compile(&Source::at(folder.path(name)), limits).unwrap();
        let run = build.ready(name).unwrap().run(&Data::of("").unwrap(), limits).unwrap();
        assert_eq!(run.stdout.read().unwrap(), b"3\n", "{name}");
    }
}

#[test]
fn a_runtime_is_found_under_another_name() {
    let folder = Folder::with(&SUMS[..2]);
    folder.write("a.alias", "echo 3");
    let names = "run = 'no-such-shell {source}'\naliases = ['false', 'sh']";
    let locate = "locate = 'no-such-shell -c \"command -v sh\"'";
    folder.write(".languages.toml", format!("[alias]\nextensions = ['alias']\n{names}\n{locate}"));
    assert_eq!(folder.verdict("test a.alias"), "accepted");
}

#[test]
fn a_compiler_without_the_newest_version_or_static_libraries_still_serves() {
    let folder = Folder::with(&[("a.in", ""), ("a.ans", ""), ("a.cpp", "")]);
    folder.write(
        "bin/g++",
        "#!/bin/sh\ncase \"$*\" in *++23*|*-static*) echo not here; exit 1;; esac\n\
         while [ $1 != -o ]; do shift; done\n\
         [ -s $3 ] && { echo $3: bad; exit 1; }\ncp /bin/sh $2",
    );
    fs::set_permissions(folder.path("bin/g++"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap());
    let test = || folder.command("test a.cpp").env("PATH", &path).output().unwrap();
    assert!(test().status.success());
    folder.write("a.cpp", "(");
    assert!(String::from_utf8(test().stdout).unwrap().contains("a.cpp: bad"));
}
