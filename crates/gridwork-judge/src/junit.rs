//! Reports as JUnit XML.

use std::{io, path::Path, time::Duration};

use anyhow::{Context, Result};
use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};

use crate::{Fault, disk, grade::Line, show::escape};

#[derive(Debug)]
pub struct Suite {
    pub name: String,
    pub cases: Vec<Case>,
}

#[derive(Debug)]
pub struct Case {
    pub name: String,
    pub time: Duration,
    pub status: Status,
}

#[derive(Debug)]
pub enum Status {
    Passed,
    Failed(Fault),
    Skipped(String),
}

impl Suite {
    pub fn of<'a>(name: &str, lines: impl IntoIterator<Item = &'a Line>) -> Self {
        let case = |line: &Line| {
            let status = match (&line.why_skipped, line.fault()) {
                (Some(reason), _) => Status::Skipped(reason.clone()),
                (None, Some(fault)) if !line.is_excused => Status::Failed(fault),
                _ => Status::Passed,
            };
            Case { name: line.name.clone(), time: line.time(), status }
        };
        Self { name: name.to_owned(), cases: lines.into_iter().map(case).collect() }
    }
}

/// Fails if a report written to `path` would destroy something else. Ask before the work.
pub fn ensure_replaceable(path: &Path) -> Result<()> {
    disk::ensure_replaceable(path, "a JUnit report", |old| {
        let old = old.trim_start_matches('\u{feff}').trim_start();
        let body = old.strip_prefix("<?xml").and_then(|rest| rest.split_once("?>"));
        body.map_or(old, |(_, body)| body.trim_start()).starts_with("<testsuite")
    })
}

pub fn write(path: &Path, title: &str, suites: &[Suite]) -> Result<()> {
    ensure_replaceable(path)?;
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 4);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let all = suites.iter().flat_map(|suite| &suite.cases);
    element(&mut xml, "testsuites", &totals(title, all)).write_inner_content(|xml| {
        for suite in suites {
            element(xml, "testsuite", &totals(&suite.name, suite.cases.iter()))
                .write_inner_content(|xml| {
                    suite.cases.iter().try_for_each(|case| write_case(xml, &suite.name, case))
                })?;
        }
        Ok(())
    })?;
    let mut bytes = xml.into_inner();
    bytes.push(b'\n');
    disk::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

type Attributes = Vec<(&'static str, String)>;

fn totals<'a>(name: &str, cases: impl Iterator<Item = &'a Case> + Clone) -> Attributes {
    let count = |wanted: fn(&Status) -> bool| {
        cases.clone().filter(|case| wanted(&case.status)).count().to_string()
    };
    let skipped = count(|status| matches!(status, Status::Skipped(_)));
    vec![
        ("name", name.to_owned()),
        ("tests", count(|_| true)),
        ("skipped", skipped),
        ("errors", "0".to_owned()),
        ("failures", count(|status| matches!(status, Status::Failed(_)))),
    ]
}

fn write_case(xml: &mut Writer<Vec<u8>>, suite: &str, case: &Case) -> io::Result<()> {
    let time = format!("{:.3}", case.time.as_secs_f64());
    let attributes =
        vec![("name", case.name.clone()), ("classname", suite.to_owned()), ("time", time)];
    element(xml, "testcase", &attributes).write_inner_content(|xml| {
        match &case.status {
            Status::Passed => {}
            Status::Failed(fault) => {
                element(xml, "failure", &[("message", fault.verdict.to_string())])
                    .write_text_content(BytesText::new(&legal(&fault.detail)))?;
            }
            Status::Skipped(reason) => {
                element(xml, "skipped", &[("message", reason.clone())]).write_empty()?;
            }
        }
        Ok(())
    })?;
    Ok(())
}

fn element<'a>(
    xml: &'a mut Writer<Vec<u8>>,
    tag: &'static str,
    attributes: &[(&str, String)],
) -> quick_xml::ElementWriter<'a, Vec<u8>> {
    let mut element = xml.create_element(tag);
    for (key, value) in attributes {
        element = element.with_attribute((*key, legal(value).as_str()));
    }
    element
}

/// `text` with an escape for each character that XML cannot hold.
fn legal(text: &str) -> String {
    let mut legal = String::new();
    for character in text.chars() {
        if matches!(character, '\0'..='\t' | '\x0b'..='\x1f' | '\u{fffe}' | '\u{ffff}') {
            legal += &escape(character.to_string().as_bytes());
        } else {
            legal.push(character);
        }
    }
    legal
}
