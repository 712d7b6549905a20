//! A sentence that has no named rule, and is said in the rule language.

use std::collections::HashSet;

use itertools::Itertools;

use super::lists::{Items, List};

/// For each kind of list that it is about, its statements, with `LIST` for the list's name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Formula(pub Vec<(Items, String)>);

impl Formula {
    /// The same statements for each kind.
    pub fn on(kinds: &[Items], statements: impl ToString) -> Self {
        Self(kinds.iter().map(|&kind| (kind, statements.to_string())).collect())
    }

    pub fn and(self, other: Self) -> Self {
        Self([self.0, other.0].concat())
    }

    pub fn is_about(&self, kind: Items) -> bool {
        self.0.iter().any(|(own, _)| *own == kind)
    }

    /// What it says of some lists. Those that differ only in colour count as one.
    pub fn statements(&self, lists: &[List], names: &mut HashSet<String>) -> Vec<String> {
        let mut lines = Vec::new();
        for (kind, template) in &self.0 {
            let own = || lists.iter().filter(|list| list.of == *kind);
            for text in own().map(|list| &list.text).unique() {
                let all =
                    Vec::from_iter(own().filter(|list| list.text == *text).map(|list| &*list.name));
                let mut name = all[0].to_owned();
                if all.len() > 1 {
                    name = format!("marks_{}", names.len());
                    names.insert(name.clone());
                    lines.push(format!("let {name} = {}", all.join(" ")));
                }
                lines.extend(template.replace("LIST", &name).lines().map(str::to_owned));
            }
        }
        lines
    }
}
