//! Finds where a function names its own variables, which hide any function of the same name.

use std::collections::HashSet;

use proc_macro2::{Ident, LineColumn, TokenStream, TokenTree};
use syn::visit::{self, Visit};

#[derive(Default)]
pub(super) struct Variables {
    in_scope: Vec<Ident>,
    places: HashSet<LineColumn>,
}

impl Variables {
    /// Code that is not one function has none.
    pub(super) fn of(code: &TokenStream) -> Self {
        let mut variables = Self::default();
        if let Ok(function) = syn::parse2::<syn::ImplItemFn>(code.clone()) {
            variables.visit_impl_item_fn(&function);
        }
        variables
    }

    pub(super) fn contains(&self, name: &Ident) -> bool {
        self.places.contains(&name.span().start())
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = self.in_scope.clone();
        visit(self);
        self.in_scope = outer;
    }

    fn mark(&mut self, name: &Ident) {
        if self.in_scope.contains(name) {
            self.places.insert(name.span().start());
        }
    }

    fn mark_all(&mut self, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Ident(name) => self.mark(&name),
                TokenTree::Group(group) => self.mark_all(group.stream()),
                _ => {}
            }
        }
    }
}

impl Visit<'_> for Variables {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        // Any other may be a unit struct or a variant.
        if pattern.ident.to_string().starts_with(char::is_lowercase) {
            self.in_scope.push(pattern.ident.clone());
            self.mark(&pattern.ident);
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_expr_path(&mut self, expression: &syn::ExprPath) {
        expression.path.get_ident().inspect(|name| self.mark(name));
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.mark_all(call.tokens.clone());
    }

    /// Types, and items inside a function, do not see its variables.
    fn visit_item(&mut self, _: &syn::Item) {}
    fn visit_type(&mut self, _: &syn::Type) {}

    fn visit_local(&mut self, local: &syn::Local) {
        local.init.iter().for_each(|init| self.visit_local_init(init));
        // One with a `cfg` may not be there.
        if local.attrs.is_empty() {
            self.visit_pat(&local.pat);
        }
    }

    fn visit_expr_let(&mut self, test: &syn::ExprLet) {
        self.visit_expr(&test.expr);
        self.visit_pat(&test.pat);
    }

    fn visit_expr_if(&mut self, choice: &syn::ExprIf) {
        self.scoped(|this| {
            this.visit_expr(&choice.cond);
            this.visit_block(&choice.then_branch);
        });
        choice.else_branch.iter().for_each(|(_, other)| self.visit_expr(other));
    }

    fn visit_expr_for_loop(&mut self, each: &syn::ExprForLoop) {
        self.visit_expr(&each.expr);
        self.scoped(|this| {
            this.visit_pat(&each.pat);
            this.visit_block(&each.body);
        });
    }

    fn visit_expr_while(&mut self, node: &syn::ExprWhile) {
        self.scoped(|this| visit::visit_expr_while(this, node));
    }

    fn visit_expr_closure(&mut self, node: &syn::ExprClosure) {
        self.scoped(|this| visit::visit_expr_closure(this, node));
    }

    fn visit_arm(&mut self, node: &syn::Arm) {
        self.scoped(|this| visit::visit_arm(this, node));
    }

    fn visit_block(&mut self, node: &syn::Block) {
        self.scoped(|this| visit::visit_block(this, node));
    }
}
