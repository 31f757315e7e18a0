//! What only Linux enforces.

use std::{process::Stdio, thread, time::Duration};

use rustix::process::{Pid, Signal, kill_process};

use crate::folder::{Folder, has};

fn one_test() -> Folder {
    Folder::with(&[("a.in", "\n"), ("a.ans", "")])
}

#[test]
fn children_that_nobody_waits_for_count() {
    let folder = one_test();
    folder.write("spin.sh", "ulimit -t 1; while :; do :; done");
    // The child's parent has gone long before it stops, and it ends before the solution does.
    for orphan in ["(sh spin.sh &) | cat", "(setsid sh spin.sh &) | cat"] {
        folder.write(
            "orphan.sh",
            orphan.replace("spin.sh", &folder.path("spin.sh").to_string_lossy()),
        );
        assert_eq!(folder.verdict("test orphan.sh --time-limit-ms 300"), "time-limit", "{orphan}");
    }
}

#[test]
fn memory_shared_between_forks_counts_once() {
    if !has("gcc") {
        return;
    }
    let folder = one_test();
    let source = "#include <string.h>\n#include <unistd.h>\nchar big[40 << 20];\n\
        int main() { memset(big, 1, sizeof big); int id = fork() + fork(); WRITE; sleep(2); return big[id] == 9; }";
    for (write, verdict) in [("", "accepted"), ("memset(big, 2, sizeof big)", "memory-limit")] {
        folder.write("forks.c", source.replace("WRITE", write));
        assert_eq!(
            folder.verdict("test forks.c --memory-limit-mb 64 --time-limit-ms 5000"),
            verdict
        );
    }
}

#[test]
fn a_run_near_the_limit_is_repeated_and_the_quicker_counts() {
    let folder = one_test();
    folder.write(
        "once.sh",
        format!("echo >>runs; [ $(wc -l <runs) = 1 ] && {}; true", crate::ONE_SECOND),
    );
    assert_eq!(folder.verdict("test 'sh once.sh' --time-limit-ms 850"), "accepted");
    assert_eq!(folder.read("runs"), "\n\n");
}

#[test]
fn a_sleeper_is_stopped_and_spared_the_rest_of_its_group() {
    let folder = Folder::with(&[]);
    for name in 1..=5 {
        folder.write(format!("{name}.in"), "\n");
        folder.write(format!("{name}.ans"), "");
    }
    let report = folder.json("test 'sleep 60' --time-limit-ms 50");
    let tests = report["solutions"][0]["tests"].as_array().unwrap();
    let verdicts: Vec<_> = tests.iter().map(|test| test["verdict"].as_str()).collect();
    assert_eq!(verdicts, [Some("time-limit"), Some("time-limit"), Some("time-limit"), None, None]);
    assert_eq!(tests[0]["detail"], "did nothing for 1.1s");
}

#[test]
fn ctrl_c_leaves_no_temporary_file() {
    let folder = one_test();
    folder.write("tmp/.keep", "");
    let mut command = folder.command("test 'touch started; sleep 60'");
    let mut judge =
        command.env("TMPDIR", folder.path("tmp")).stdout(Stdio::null()).spawn().unwrap();
    while !folder.path("started").exists() {
        assert!(judge.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&judge), Signal::INT).unwrap();
    assert_eq!(judge.wait().unwrap().code(), Some(130));
    assert_eq!(folder.path("tmp").read_dir().unwrap().count(), 1);
}

/// Touches 4 MB.
const TABLE: &str = "#include <stdio.h>\n#include <string.h>\nchar table[4 << 20];\n\
    int main() { if (getchar() > 0) memset(table, 1, sizeof table); return table[9] == 2; }";

#[test]
fn a_small_memory_limit_holds() {
    if has("gcc") {
        let folder = one_test();
        folder.write("table.c", TABLE);
        // On a busy machine a run may last over 10 ms. It is then sampled, perhaps before its peak.
        assert!(
            (0..10).any(|_| folder.verdict("test table.c --memory-limit-mb 4") == "memory-limit")
        );
        assert_eq!(folder.verdict("test table.c --memory-limit-mb 6"), "accepted");
    }
}
