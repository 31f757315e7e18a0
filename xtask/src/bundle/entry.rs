//! Gives a bundle its `main`, and puts the problem's own code first.

use anyhow::{Context, Result};

use super::{
    crates::Style,
    source::Excerpt,
    tokens,
    unit::{Kind, Tree, Unit},
};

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

/// `kit` is the module of judge-kit.
pub(super) fn install(tree: &mut Tree, entry: &Entry<'_>, kit: &str) -> Result<()> {
    let deep_main = |inner: &str, call: &str| {
        format!(
            "fn main() -> std::process::ExitCode {{\n{inner}    {kit}::with_deep_stack(|| {call})\n}}\n"
        )
    };
    if let Entry::Library(expression) = entry {
        let code =
            Excerpt::of(format!("\n{}", deep_main("", &format!("{kit}::judge(&{expression})"))));
        tree.add(Tree::ROOT, Unit::new(Kind::Function, "main", code, Style::Trimmed));
        open_modules(tree, expression);
    }
    let main = tree[Tree::ROOT].children.iter().find(|&&id| tree[id].name == "main");
    let main = *main.context("the program has no `main` outside a macro")?;
    if let Entry::OwnMain = entry {
        let wrapper = deep_main("\0", "std::process::Termination::report(main())");
        let (opening, closing) = wrapper.split_once('\0').unwrap_or_default();
        let code = &mut tree.units[main].code;
        code.prepend(&format!(
            "\n// The program's own `main` runs inside this one, on a deep stack.\n{opening}"
        ));
        code.text += &format!("\n{closing}");
        tree.units[main].kind = Kind::Function;
    }
    restore_standard_macros(tree);

    let mut order = tree[Tree::ROOT].children.clone();
    order.sort_by_key(|&id| tree[id].style);
    tree.units[Tree::ROOT].children = order;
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
