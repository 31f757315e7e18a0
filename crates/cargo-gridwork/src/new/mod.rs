//! `cargo xtask new`: adds a problem's crate and fixtures.

pub mod change;
mod listen;
mod name;
pub(crate) mod rename;
mod task;
pub mod template;

use std::{path::PathBuf, time::Duration};

use anyhow::{Context, Result, ensure};

use self::{
    change::Change,
    listen::Inbox,
    task::Task,
    template::{Form, Template},
};
use crate::{
    show,
    workspace::{Host, Workspace},
};

/// How long to wait for the next task of a contest. The extension never reports that a task has
/// failed.
const WAIT_FOR_CONTEST: Duration = Duration::from_secs(20);
/// How long to wait when the remaining tasks are only listed, and not added.
const WAIT_FOR_REST: Duration = Duration::from_secs(2);

/// Add a problem: a crate that already works, and a folder of fixtures
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cargo xtask new counting-rooms --short\n  \
    cargo xtask new abc300-c --short --listen\n  cargo xtask new --listen")]
pub struct Args {
    /// The name of the crate and its binary; without it, each imported task gets one source file
    /// and is named after its title
    #[arg(required_unless_present_any = ["from", "listen"])]
    name: Option<String>,
    /// Make one source file, and not a library with a binary; the default in a repository made by `init`
    #[arg(long)]
    short: bool,
    /// Make a library with a binary, a reference solver and a generator
    #[arg(long, conflicts_with_all = ["short", "template"], requires = "name")]
    library: bool,
    /// Make one source file, a copy of FILE [default: template/main.rs in a repository made by `init`]
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    /// Take the title, limits and samples from a Competitive Companion task
    #[arg(long, value_name = "TASK.json", conflicts_with = "listen")]
    from: Option<PathBuf>,
    /// Wait on loopback for Competitive Companion to send a task or a contest [default port: 27121,
    /// or another port that the extension uses]
    #[arg(long, value_name = "PORT")]
    listen: Option<Option<u16>>,
}

pub(crate) fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let is_checkout = workspace.members().iter().any(|member| member.name == "judge-kit");
    ensure!(
        workspace.host == Host::Xtask || workspace.is_personal() || is_checkout,
        "this workspace is not set up for problems; `cargo gridwork init` adds what it lacks"
    );
    if let Some(name) = &args.name {
        name::check(workspace, name, &[])?;
    }
    let template = &Template::load(workspace, args.template.as_deref())?;
    let task = match (&args.from, args.listen, &args.name) {
        (Some(path), _, _) => {
            Some(Task::read(path).with_context(|| format!("cannot import {}", show::path(path)))?)
        }
        (_, Some(port), None) => return add_contest(workspace, template, Inbox::open(port)?),
        (_, Some(port), Some(_)) => Some(first_task(workspace, Inbox::open(port)?)?),
        _ => None,
    };
    let name = match &args.name {
        Some(name) => name.clone(),
        None => name::for_task(workspace, task.as_ref().map_or("", |task| &task.name))?,
    };
    let is_short =
        args.short || args.template.is_some() || args.name.is_none() || workspace.is_personal();
    let mut form = if is_short && !args.library { Form::Short } else { Form::Library };
    if form == Form::Library
        && task.as_ref().is_some_and(|task| task.is_interactive() || task.files().is_some())
    {
        show::note("note: an interactive task, or one with named files, takes the short form");
        form = Form::Short;
    }
    add(workspace, template, &name, form, task.as_ref())?;
    show::say(next_steps(workspace, &name, form, task.as_ref()));
    Ok(())
}

fn add(
    workspace: &Workspace,
    template: &Template,
    name: &str,
    form: Form,
    task: Option<&Task>,
) -> Result<()> {
    let places = name::Places::of(workspace, name);
    Change::make(workspace.root(), change::REFUSAL, |change| {
        change.create(&places.code, &template.crate_files(name, form, task)?)?;
        change.create(&places.fixtures, &template::fixtures(form, task))
    })?;
    let url = task.and_then(|task| task.url.as_ref()).filter(|url| !url.is_empty());
    if let Some(twin) =
        workspace.problems.iter().find(|old| url.is_some() && old.url.as_ref() == url)
    {
        show::note(format!("note: {name}: the same page was imported before, as {}", twin.name));
    }
    for remark in task.iter().flat_map(|task| task.remarks()) {
        show::note(format!("note: {name}: {remark}"));
    }
    Ok(())
}

fn first_task(workspace: &Workspace, mut inbox: Inbox) -> Result<Task> {
    let task = inbox.next(Duration::MAX).context("the listener has stopped")?;
    let others = inbox.missing();
    if others > 0 {
        show::note(format!(
            "warning: took \"{}\" and not {} of its contest; `{} new --listen` takes them all",
            task.title(),
            show::counted(others, "other task"),
            workspace.host
        ));
        while let Some(other) = inbox.next(WAIT_FOR_REST) {
            show::note(format!("  left out: {}", other.title()));
        }
    }
    Ok(task)
}

/// Adds each task as it comes, so that Ctrl-C keeps those that came before.
fn add_contest(workspace: &Workspace, template: &Template, mut inbox: Inbox) -> Result<()> {
    let mut wait = Duration::MAX;
    let mut names = Vec::new();
    let mut contest = None;
    while let Some(task) = inbox.next(wait) {
        let name = name::for_task(workspace, &task.name)?;
        add(workspace, template, &name, Form::Short, Some(&task))?;
        let samples = show::counted(task.samples().len(), "sample");
        show::say(format!("{name:<32} {} ({samples})", task.title()));
        names.push(name);
        contest = contest.or(task.contest());
        wait = WAIT_FOR_CONTEST;
    }
    if inbox.missing() > 0 {
        show::note(format!(
            "warning: {} of the contest did not arrive",
            show::counted(inbox.missing(), "task")
        ));
    }
    let host = workspace.host;
    let first = names.first().context("the listener has stopped")?;
    show::say(format!(
        "\nCreated {}. Solve each in its src/main.rs, then for example:\n  \
         {host} verify {first} --watch\n  {host} bundle {first}",
        show::counted(names.len(), "problem")
    ));
    if let Some(contest) = contest.filter(|_| names.len() > 1) {
        show::say(format!("To run the whole contest:\n  {host} verify {contest}"));
    }
    Ok(())
}

fn next_steps(workspace: &Workspace, name: &str, form: Form, task: Option<&Task>) -> String {
    let places = name::Places::of(workspace, name);
    let source = show::path(&places.code.join("src"));
    let fixtures = show::path(&places.fixtures);
    let host = workspace.host;
    let manual = if workspace.is_personal() {
        ""
    } else {
        "\n\ndocs/adding-a-problem.md goes through it all."
    };
    let origin = task.map(|task| format!(" from \"{}\"", task.title())).unwrap_or_default();
    let samples = match task {
        Some(task) if task.samples().is_empty() => {
            format!("Put an input and its answer in {fixtures}.")
        }
        Some(_) => format!("The samples are in {fixtures}, and fail until the problem is solved."),
        None => format!("Replace the example in {fixtures} with the statement's samples."),
    };
    let steps = match form {
        Form::Short => format!(
            "1. Write the solution in {source}/main.rs.\n\
             2. {samples}\n   {host} verify {name} --watch\n3."
        ),
        Form::Library => format!(
            "1. Write parse.rs and solve.rs in {source}, and set their types in lib.rs.\n\
             2. Rewrite reference.rs and generate.rs, or delete their lines in lib.rs and main.rs.\n\
             3. {samples}\n   {host} verify {name}\n   {host} stress {name}\n4."
        ),
    };
    format!(
        "Created {name}{origin}, with a small example solution. Next:\n\n\
         {steps} Make the file to submit.\n   {host} bundle {name}{manual}"
    )
}
