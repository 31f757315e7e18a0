use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::Stdio,
};

use serde_json::{Value, json};
use toml_edit::DocumentMut;

use crate::sandbox::Sandbox;

const TITLE: &str = "A. \"무선\" \\ 충전\n```\n[dependencies]\nPROBLEM-NAME\r\u{202e}";

fn task() -> Value {
    json!({
        "name": TITLE,
        "group": "ignored",
        "url": "https://judge.example/1?a=\"b\"\nfn",
        "timeLimit": 1500,
        "memoryLimit": 64,
        "tests": [{ "input": "2 \r\n1 2", "output": "셋\n\n" }],
        "testType": "single",
        "interactive": false,
        "input": { "type": "stdin" },
        "output": { "type": "stdout" },
    })
}

#[test]
fn the_scaffold_adds_two_folders_and_passes_every_check_untouched() {
    let sandbox = Sandbox::copy();
    let before = sandbox.contents();
    sandbox.xtask("new untouched").passes().saying("cargo xtask verify untouched");
    let is_kept = |(path, _): &(std::path::PathBuf, _)| {
        !path.iter().any(|part| part == "untouched" || part == "Cargo.lock")
    };
    assert!(sandbox.contents().into_iter().filter(is_kept).eq(before.into_iter().filter(is_kept)));

    sandbox.cargo("fmt --check --package untouched").passes();
    sandbox.cargo("clippy --locked --release -p untouched --all-targets -- -D warnings").passes();
    sandbox.cargo("test --release --package untouched").passes().saying("1 passed");
    sandbox.xtask("verify untouched").passes();
    sandbox.xtask("stress untouched").passes().saying("agree on 300 inputs");
    sandbox.xtask("bundle untouched").passes();
}

#[test]
fn a_bad_name_is_refused_with_the_reason() {
    let sandbox = Sandbox::copy();
    sandbox.write("fixtures/notes/mine.txt", "keep");
    let before = sandbox.contents();
    for (name, reason) in [
        ("match", "keyword"),
        ("gen", "keyword"),
        ("../up", "path"),
        ("xtask", "has a crate of that name"),
        ("pole_minowe", "has a crate of that name"),
        ("serde-json", "dependency"),
        ("std", "reserved"),
        ("2048", "starts with a letter"),
        ("'a b'", "starts with a letter"),
        ("notes", "exists"),
    ] {
        sandbox.xtask(&format!("new {name}")).fails().saying(reason);
    }
    assert!(sandbox.contents() == before);
}

#[test]
fn a_failure_leaves_nothing_half_made() {
    let sandbox = Sandbox::toy(&[("a.in", "")]);
    let before = sandbox.contents();
    // This workspace lacks what the scaffold inherits, so the last step fails.
    sandbox.xtask("new late").fails().saying("cargo refuses the new crate");
    assert!(sandbox.contents() == before);
}

#[test]
fn an_import_keeps_text_as_text_and_fails_until_solved() {
    let sandbox = Sandbox::copy();
    sandbox.write("task.json", &task().to_string());
    sandbox.xtask("new imported --from task.json").passes();
    assert_eq!(sandbox.read("fixtures/imported/sample-1.in"), "2 \r\n1 2");
    assert_eq!(sandbox.read("fixtures/imported/sample-1.ans"), "셋\n\n");

    let manifest: DocumentMut = sandbox.read("crates/imported/Cargo.toml").parse().unwrap();
    let problem = &manifest["package"]["metadata"]["problem"];
    assert!(manifest["package"]["description"].as_str().unwrap().ends_with(TITLE));
    assert_eq!(problem["url"].as_str(), task()["url"].as_str());
    let limits = ["time-limit-ms", "memory-limit-mb"].map(|key| problem[key].as_integer());
    assert_eq!(limits, [Some(1500), Some(64)]);

    // Only the single-case layout reads this sample without an error.
    assert_eq!(sandbox.verdicts("imported"), ["sample-1: wrong-answer"]);
}

#[test]
fn unsupported_tasks_are_refused() {
    let sandbox = Sandbox::toy(&[]);
    for (field, value, reason) in [
        ("interactive", json!(true), "interactive"),
        ("input", json!({ "type": "file", "fileName": "a.in" }), "in place of stdin"),
        ("output", json!({ "type": "file", "fileName": "a.out" }), "in place of stdout"),
        ("timeLimit", json!(-1), "timeLimit"),
        ("tests", json!("none"), "not a Competitive Companion task"),
    ] {
        let mut task = task();
        task[field] = value;
        sandbox.write("task.json", &task.to_string());
        sandbox.xtask("new refused --from task.json").fails().saying(reason);
        assert!(!sandbox.path("crates/refused").exists());
    }
}

#[test]
fn listening_skips_bad_requests_and_takes_one_task() {
    let sandbox = Sandbox::copy();
    let mut command = sandbox.task("new heard --listen 0");
    let mut listener = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut notes = BufReader::new(listener.stderr.take().unwrap()).lines();
    let greeting = notes.next().unwrap().unwrap();
    let address = greeting.split(' ').nth(2).unwrap().trim_end_matches('.');
    assert!(address.starts_with("127.0.0.1:"), "{greeting}");

    let status = |head: &str, body: &str| {
        let (mut stream, mut response) = (TcpStream::connect(address).unwrap(), String::new());
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        response[9..12].to_owned()
    };
    let post = |length: usize| format!("POST / HTTP/1.1\r\nContent-Length: {length}");
    let task = task().to_string();
    assert_eq!(status("GET / HTTP/1.1", ""), "404");
    assert_eq!(status(&post(1 << 30), ""), "413");
    assert_eq!(status(&post(2), "{}"), "400");
    assert_eq!(status(&(post(0) + "\r\nOrigin: https://page.example"), ""), "403");
    assert_eq!(status(&post(task.len()), &task), "200");
    assert!(listener.wait().unwrap().success());
    assert_eq!(sandbox.read("fixtures/heard/sample-1.ans"), "셋\n\n");
}
