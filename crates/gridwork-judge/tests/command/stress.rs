use insta::assert_snapshot;

use crate::folder::{ADD, Folder};

/// Later seeds give shorter inputs, and every third has a negative number.
fn hunt() -> Folder {
    Folder::with(&[
        ("gen.sh", "echo $((1000 / $1)) $((1 - 2 * ($1 % 3 == 0)))"),
        ("add.sh", ADD),
        ("unsigned.sh", "read a b; echo $((a + ${b#-}))"),
    ])
}

#[test]
fn a_finding_is_shown_saved_and_never_overwritten() {
    let folder = hunt();
    folder.write("gen.sh", "echo $(($1 < 4 ? 1000 : 7)) $((1 - 2 * ($1 % 3 == 0)))");
    let line = "stress unsigned.sh --generator gen.sh --reference add.sh --save tests/bug.in";
    assert_snapshot!([folder.run(line), folder.run(line)].join("\n\n"));
    assert_eq!(folder.verdict("test add.sh"), "accepted");
    assert_eq!(folder.verdict("test unsigned.sh"), "wrong-answer");
}

#[test]
fn a_failing_helper_is_told_from_a_failing_solution() {
    let folder = hunt();
    folder.write("fussy.sh", "read a b; [ $b = 1 ] && echo $((a + b))");
    let said = [
        "stress add.sh --generator gen.sh --reference add.sh --cases 20",
        "stress add.sh --generator false --reference add.sh",
        "stress add.sh --generator true --reference add.sh",
        "stress add.sh --generator gen.sh --reference fussy.sh",
        "stress add.sh --generator gen.sh --reference add.sh --checker false",
    ];
    assert_snapshot!(said.map(|line| folder.run(line)).join("\n\n"));
}

#[test]
fn a_generator_that_repeats_itself_draws_a_warning() {
    let folder = hunt();
    for (script, start) in [
        ("echo 1 2", "warning: all 12 inputs are the same"),
        ("echo 1 $(($1 % 3))", "warning: only 3 of the 12 inputs are different"),
        ("echo 1 $1", "ok"),
    ] {
        folder.write("gen.sh", script);
        let said = folder.run("stress add.sh --generator gen.sh --reference add.sh --cases 12");
        assert!(said.starts_with(start) && said.ends_with("[0]"), "{said}");
    }
}

#[test]
fn a_source_may_have_arguments_and_the_seed_a_place() {
    let folder = hunt();
    folder.write("gen.sh", r#"printf '<%s>' "$@""#);
    for (generator, input) in [
        ("gen.sh --n=10", "<--n=10><7>"),
        ("gen.sh --seed={seed} --tree", "<--seed=7><--tree>"),
        (r#"gen.sh "[a-z]*" {seed}"#, "<[a-z]*><7>"),
        ("gen.sh {seed} a | tr a b", "<7><b>"),
    ] {
        let said =
            folder.run(&format!("stress false --generator '{generator}' --reference cat --seed 7"));
        assert!(said.contains(&format!("input:\n{input}\n")), "{said}");
    }
}
