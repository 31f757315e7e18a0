//! Tests as they are downloaded.

use crate::sayings::{assert_says, column, folder, write_tests, zipped};

const NAMINGS: [(&str, &str); 10] = [
    ("tests/0.in", "\n"),
    ("tests/0.ans", "yes\n"),
    ("tests/input/input0.txt", "\n"),
    ("tests/output/output0.txt", "no\n"),
    ("tests/at/in/a.txt", "\n"),
    ("tests/at/out/a.txt", "yes\n"),
    ("tests/coci.in.1", "\n"),
    ("tests/coci.out.1", "yes\n"),
    ("tests/I.10", "\n"),
    ("tests/O.10", "no\n"),
];

#[test]
fn a_folder_and_its_zip_give_the_same_tests() {
    let folder = folder(&NAMINGS);
    folder.write("t.zip", zipped(&[&NAMINGS[..], &[("__MACOSX/tests/._0.in", "\0")]].concat()));
    let backwards = NAMINGS.map(|(name, _)| name.replace('/', "\\"));
    let backwards: Vec<_> =
        backwards.iter().zip(NAMINGS).map(|(name, file)| (&**name, file.1)).collect();
    folder.write("windows.zip", zipped(&backwards));
    for place in ["tests", "t.zip", "windows.zip"] {
        let report = folder.json(&format!("test yes.say --tests {place}"));
        let tests = &report["solutions"][0]["tests"];
        assert_eq!(column(tests, "name"), "0 10 at/a coci.1 input/input0.txt");
        assert_eq!(
            column(tests, "verdict"),
            "accepted wrong-answer accepted accepted wrong-answer"
        );
    }
}

#[test]
fn what_is_not_used_is_named() {
    let folder = folder(&[("tests/case1.dat", ""), ("tests/notes.md", "")]);
    assert_says(
        &folder.run("test yes.say"),
        "which holds case1.dat, notes.md\na test is two files",
    );
    write_tests(&folder, "tests", "1=yes");
    for name in ["in/2.txt", "input.txt", "output.txt", "init.yml", "a-input.tex", "a-output.tex"] {
        folder.write(format!("tests/{name}"), "1\n");
    }
    let said = folder.run("test yes.say");
    assert_says(&said, "not part of any test: case1.dat, in/2.txt, input.txt, output.txt\n");
    assert_says(&said, "DMOJ's settings in tests/init.yml are not read");
    assert_says(&said, "accepted 1/1");
    assert_says(&folder.run("check tests"), "are not read; `gridwork test");
}

#[test]
fn a_zip_stays_in_its_folder_and_is_called_by_its_name() {
    let folder = folder(&[]);
    let outside = folder.path("escaped");
    let outside = outside.to_str().unwrap();
    for (files, words) in [
        (&[("../escaped", "x")][..], "../escaped would be outside its folder"),
        (&[("a\\..\\..\\escaped", "x")], "would be outside its folder"),
        (&[(outside, "x")], "would be outside its folder"),
        (&[("up", "->.."), ("up/escaped", "x")], "up is a link that leads out of it"),
        (&[("a", "->b"), ("b", "->a")], "a is a link to no file in it"),
        (&[("1.in", "1\n")], "t.zip/1.in has no answer"),
        (
            &[
                ("a/1.in", "1\n"),
                ("a/1.ans", "yes\n"),
                ("2.in", "->a/1.in"),
                ("2.ans", "->a/1.ans"),
            ],
            "accepted 1/1 | accepted 1/1",
        ),
    ] {
        folder.write("t.zip", zipped(files));
        assert_says(&folder.run("test yes.say --tests t.zip"), words);
    }
    assert!(!folder.path("escaped").exists());
    folder.write("t.zip", &zipped(&NAMINGS)[..300]);
    assert_says(
        &folder.run("test yes.say --tests t.zip"),
        "t.zip is neither a folder nor a whole zip",
    );
}

#[test]
fn a_zip_is_held_to_its_limit_whatever_size_it_claims() {
    let folder = folder(&[]);
    let text = "0".repeat(5000);
    for (claimed, words) in
        [(0xc000_0000_u32, "it unpacks to more than 4096 MB"), (10, "cannot unpack t.zip: 1.in")]
    {
        let mut zip = zipped(&[("1.in", &text), ("1.ans", &text)]);
        // The size stands 24 bytes into each entry of the central directory.
        for at in 0..zip.len() {
            if zip[at..].starts_with(b"PK\x01\x02") {
                zip[at + 24..at + 28].copy_from_slice(&claimed.to_le_bytes());
            }
        }
        folder.write("t.zip", zip);
        assert_says(&folder.run("test yes.say --tests t.zip"), words);
    }
}

#[test]
fn a_package_judges_outside_solutions_unless_a_flag_says_otherwise() {
    let folder = folder(&[("loud.say", "YES\n"), ("long.say", &" ".repeat(129 << 10))]);
    let files = [
        ("p/domjudge-problem.ini", "name = Yes\ntimelimit = '7' ; seconds\n"),
        ("p/data/secret/1.in", "\n"),
        ("p/data/secret/1.ans", "yes\n"),
        ("p/submissions/accepted/yes.say", "yes\n"),
    ];
    folder.write("p.zip", zipped(&files));
    assert_eq!(folder.json("check p.zip")["passed"], true);
    let report = folder.json("test loud.say no.say long.say --tests p.zip");
    assert_eq!(column(&report["solutions"], "verdict"), "accepted wrong-answer compile-error");
    assert_eq!(report["time_limit_ms"], 7000);
    let report = folder.json("test loud.say --tests p.zip --tokens --time-limit-ms 9000");
    assert_eq!(column(&report["solutions"], "verdict"), "wrong-answer");
    assert_eq!(report["time_limit_ms"], 9000);

    let deep = files.map(|(name, _)| format!("contest/{name}"));
    folder.write("p.zip", zipped(&[0, 1, 2, 3].map(|at| (&*deep[at], files[at].1))));
    assert_eq!(folder.json("check p.zip")["passed"], true);

    folder.write("p.zip", zipped(&[&[("p/problem.yaml", "")], &files[1..]].concat()));
    assert_eq!(folder.json("test yes.say --tests p.zip")["time_limit_set_by"], "accepted/yes.say");
}

#[test]
fn a_tests_letter_is_no_language_and_a_mark_of_origin_no_test() {
    let folder = folder(&[]);
    for name in ["sum.in.b", "sum.out.b", "sum.in.c", "sum.out.c"] {
        folder.write(format!("tests/{name}"), "yes\n");
        folder.write(format!("tests/{name}\u{f03a}Zone.Identifier"), "[ZoneTransfer]\n");
    }
    assert_eq!(
        column(&folder.json("test yes.say")["solutions"][0]["tests"], "name"),
        "sum.b sum.c"
    );
}

#[test]
fn a_package_inside_a_folder_is_read_or_named() {
    let folder = folder(&[("all/p/domjudge-problem.ini", "timelimit = 5\ntimelimit = 7\n")]);
    write_tests(&folder, "all/p/data/secret", "1=YES");
    let report = folder.json("test yes.say --tests all");
    assert!(report["passed"] == true && report["time_limit_ms"] == 7000);
    folder.write("all/readme.md", "");
    assert_says(&folder.run("test yes.say --tests all"), "all/p is a package, but only its tests");
    folder.write("all/p/data/secret/1.in", "\u{feff}1\n");
    assert_says(&folder.run("test yes.say --tests all/p"), "secret/1.in is not plain text");
}

#[test]
fn an_empty_file_among_full_ones_is_named() {
    let folder = folder(&[]);
    write_tests(&folder, "tests", "1=yes 2=yes");
    folder.write("tests/2.ans", "");
    assert_says(&folder.run("test yes.say"), "these test files are empty: 2.ans");
    folder.write("tests/1.ans", "");
    assert!(!folder.run("test yes.say").contains("unlike"));
}

#[test]
fn what_domjudges_file_has_and_cannot_be_followed_is_named() {
    let run = |line: &str, flags: &str| {
        let folder = folder(&[("p/domjudge-problem.ini", &format!("timelimit = 9\n{line}\n"))]);
        write_tests(&folder, "p/data/secret", "1=yes");
        folder.run(&format!("test yes.say --tests p {flags}"))
    };
    assert_says(&run("time_limit = 5", ""), "has an unknown key, \"time_limit\"");
    assert_says(&run("timelimit 5", ""), "has an unknown key, \"timelimit 5\"");
    assert_says(&run("timelimit = 1,5", ""), "is \"1,5\", which is not a number of seconds");
    assert_says(&run("special_compare = float", ""), "takes --float or --checker");
    assert_says(&run("special_run = talk", "--tokens"), "takes --interactor");
    for (line, flags) in [("special_compare = float", "--float 1e-6"), ("special_run = run", "")] {
        let said = run(line, flags);
        assert!(said.ends_with("[0]") && !said.contains("warning"), "{said}");
    }
}

#[test]
fn a_generated_test_is_named_and_never_passes() {
    let folder = folder(&[("tests/largest.gen", "--full"), ("tests/1.gen", "--seed 1")]);
    write_tests(&folder, "tests", "1=yes");
    for _with_and_without_its_answer in 0..2 {
        let solution = &folder.json("test yes.say --points tests=1")["solutions"][0];
        assert_eq!(column(&solution["tests"], "verdict"), "accepted refused");
        assert!(solution["status"] == "failed" && solution["points"].is_null());
        assert_says(solution["reason"].as_str().unwrap(), "largest.gen holds a generator's flags");
        folder.write("tests/largest.ans", "yes");
    }
}

#[test]
fn a_zip_that_holds_only_another_says_so() {
    let folder = folder(&[]);
    folder.write("t.zip", zipped(&[("inner.zip", zipped(&NAMINGS))]));
    assert_says(
        &folder.run("test yes.say --tests t.zip"),
        "holds inner.zip\na zip among the tests",
    );
}

#[test]
fn the_command_gives_its_version_and_completions() {
    let folder = folder(&[]);
    assert_says(&folder.run("--version"), concat!("gridwork ", env!("CARGO_PKG_VERSION")));
    assert_says(&folder.run("completions bash"), "--time-limit-ms");
}
