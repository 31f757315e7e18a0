//! Calls of macros: the compiler's own become their values, and exported ones get their new names.

use anyhow::Result;
use proc_macro2::{Group, Ident, TokenTree};

use super::{Rewriter, Within};
use crate::bundle::{
    load::builtin,
    source::{Note, Source},
    tokens::{before_colons, is_mark, is_word},
};

impl Rewriter<'_> {
    pub(super) fn call(
        &self,
        source: &mut Source,
        before: &[TokenTree],
        name: &Ident,
        args: &Group,
        within: Within,
    ) {
        let word = name.to_string();
        let (start, is_standard) = match before_colons(before) {
            Some([.., root]) if ["std", "core"].iter().any(|std| is_word(Some(root), std)) => {
                let leading = before_colons(&before[..before.len() - 3]).map(<[_]>::len);
                (before[leading.unwrap_or(before.len() - 3)].span(), true)
            }
            Some(_) => (name.span(), false),
            None => (name.span(), !self.macros.contains(&word) && !is_mark(before.last(), '$')),
        };
        let range = start.byte_range().start..args.span().byte_range().end;
        let is_place = builtin::PLACES.contains(&word.as_str());
        if is_standard && is_place && within.unknown_module {
            let place = source.place(range.start);
            let warning = format!("{place}: `{word}!` in a macro names a place in the bundle");
            source.note(range.start, Note::Warning(warning));
        } else if is_standard && (is_place || builtin::READERS.contains(&word.as_str())) {
            // The call may be in code that is left out, so it is for the compiler to refuse it.
            let value =
                self.value(source, name, args, range.start, within).unwrap_or_else(|error| {
                    format!(
                        "compile_error!({:?})",
                        format!("`{word}!` cannot be bundled: {error:#}")
                    )
                });
            source.replace(range, value);
        } else if is_standard && word == "stringify" {
            // Its argument is text, so a path in it stays as it was written.
        } else if is_standard && word == "cfg" {
            self.condition(source, args, false, within);
        } else {
            if let Some(renamed) = self.renamed.get(&word)
                && before_colons(before).is_none()
                && !is_mark(before.last(), '$')
            {
                source.replace(name.span().byte_range(), format!("crate::{renamed}"));
            }
            self.walk(source, args.stream(), within);
        }
    }

    fn value(
        &self,
        source: &mut Source,
        name: &Ident,
        args: &Group,
        start: usize,
        within: Within,
    ) -> Result<String> {
        let site = self.site(&source.path, self.context(within));
        if name != "include" {
            return site.expand(name, args);
        }
        let mut included = Source::read(&site.path(args)?)?;
        let tokens = included.tokens()?;
        self.walk(&mut included, tokens, within);
        let code = included.excerpt(0..included.text.len());
        for note in code.notes {
            source.note(start, note);
        }
        Ok(format!("({}\n)", code.text.trim()))
    }
}
