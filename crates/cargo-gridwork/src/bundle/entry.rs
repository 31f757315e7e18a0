//! Gives a bundle its `main`, and puts the problem's own code first.

use anyhow::{Context, Result};

use super::{
    crates::{Crates, Style},
    source::Excerpt,
    tokens,
    tree::{Id, Kind, Tree, Unit},
};
use crate::subject::Subject;

/// The standard macros that programs like to replace with their own.
const STANDARD_MACROS: &str = "assert assert_eq assert_ne dbg debug_assert debug_assert_eq eprint \
    eprintln format matches panic print println todo unreachable vec write writeln";

/// How a problem starts.
pub(super) enum Entry<'a> {
    /// A short solution, whose `main` makes its own deep stack.
    Short,
    /// Any other program.
    OwnMain,
    /// A library, with the expression that builds its problem.
    Library(&'a str),
}

impl<'a> Entry<'a> {
    pub(super) fn of(subject: &'a Subject<'_>) -> Self {
        match subject.description.expression.as_str() {
            "" if subject.binary.has_kit => Self::Short,
            "" => Self::OwnMain,
            expression => Self::Library(expression),
        }
    }
}

pub(super) fn install(
    tree: &mut Tree,
    entry: &Entry<'_>,
    crates: &Crates,
    stack_mb: u32,
) -> Result<()> {
    let kit = crates.kit.as_deref();
    let deep_kit = kit.filter(|_| stack_mb > 0);
    let opening = "fn main() -> std::process::ExitCode {\n";
    let closing = |call: &str| match deep_kit {
        Some(kit) => format!("    {kit}::with_deep_stack(|| {call})\n}}\n"),
        None => format!("    {call}\n}}\n"),
    };
    if let Entry::Library(expression) = entry {
        let kit = kit.context("the problem does not depend on judge-kit")?;
        let code = format!("\n{opening}{}", closing(&format!("{kit}::judge(&{expression})")));
        tree.add(Tree::ROOT, Unit::new(Kind::Function, "main", Excerpt::of(code), Style::Trimmed));
        open_modules(tree, expression);
    }
    let is_main = |id: &Id| tree[*id].name == "main" && tree[*id].import().is_none();
    let main = tree[Tree::ROOT].children.iter().copied().find(is_main);
    let main = main.context("the program must have its `fn main` written out in its first file")?;
    if let (Entry::OwnMain, Some(_)) = (entry, deep_kit) {
        let code = &mut tree[main].code;
        code.prepend(&format!(
            "\n// The program's own `main` runs inside this one, on a deep stack.\n{opening}"
        ));
        code.text += &format!("\n{}", closing("std::process::Termination::report(main())"));
    }
    restore_standard_macros(tree);

    let mut order = tree[Tree::ROOT].children.clone();
    order.sort_by_key(|&id| tree[id].style);
    tree[Tree::ROOT].children = order;

    kit.map_or(Ok(()), |kit| size_stack(tree, kit, stack_mb))
}

/// Sets the constant that judge-kit's `with_deep_stack` goes by.
fn size_stack(tree: &mut Tree, kit: &str, megabytes: u32) -> Result<()> {
    const NAME: &str = "STACK_BYTES";
    let is_in_kit = |id: Id| tree[tree.outermost(id)].name == kit;
    let is_it = |&id: &Id| tree[id].kind == Kind::Value && tree[id].name == NAME && is_in_kit(id);
    let id =
        tree.ids().find(is_it).context("this judge-kit is newer than the tasks; update them")?;
    let text = &mut tree[id].code.text;
    text.truncate(text.rfind(" = ").unwrap_or(text.len()));
    *text += &format!(" = {megabytes} << 20;\n");
    Ok(())
}

/// The expression names the problem by the path of its definition, which may be private.
fn open_modules(tree: &mut Tree, expression: &str) {
    for unit in &mut tree.units {
        let is_named = tokens::words(expression).any(|word| word == unit.name);
        if unit.kind == Kind::Module && unit.parent != Tree::ROOT && is_named {
            let declaration = format!("mod {} {{", unit.name);
            let Some((before, after)) = unit.code.text.split_once(&declaration) else { continue };
            let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
            let before =
                before[line_start..].find("pub").map_or(before, |at| &before[..line_start + at]);
            unit.code.text = format!("{before}pub {declaration}{after}");
        }
    }
}

/// A program's macros reach all the code below them, so the libraries need the real ones back.
fn restore_standard_macros(tree: &mut Tree) {
    for name in STANDARD_MACROS.split(' ') {
        let replaces = |unit: &Unit| {
            unit.kind == Kind::Macro && unit.style == Style::AsWritten && unit.name == name
        };
        if tree.units.iter().any(replaces) {
            let code = format!(
                "macro_rules! {name} {{ ($($all:tt)*) => {{ ::std::{name}! {{ $($all)* }} }} }}\n"
            );
            tree.add(Tree::ROOT, Unit::new(Kind::Macro, name, Excerpt::of(code), Style::AsWritten));
        }
    }
}
