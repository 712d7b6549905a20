//! Tells a line of the rule language from a title, and from the code of a program that holds a grid.

use crate::formats::Field;
use crate::formats::prose::names_cell;
use crate::formats::text::split_name;
use crate::puzzle::{BUILT_IN_RULES, CosmeticKind, RuleKind, code_of, is_keyword};

/// How much a line looks like a statement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Likeness {
    /// It starts with no word of the language.
    None,
    /// It does, but so could `for row in board: print(row)` or "path to glory".
    Some,
    Sure,
}

/// The words of a line, without its comment and signs. They may have hyphens.
pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let all = code_of(line).split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-'));
    all.filter(|word| !word.is_empty())
}

pub(crate) fn likeness(line: &str) -> Likeness {
    let code = code_of(line).trim().trim_start_matches(['{', ' ']);
    let all = Vec::from_iter(words(code).take_while(|_| code.starts_with(char::is_lowercase)));
    let is_rule = |word: &str| BUILT_IN_RULES.contains(&word) || RuleKind::named(word).is_some();
    let own = all.strip_prefix(&["hidden"]).unwrap_or(&all);
    let is_sure = match *own {
        [] => return Likeness::None,
        [name, ..] if BUILT_IN_RULES.contains(&name) => own.len() == 1 || names_cell(code),
        [name, ..] if line.trim_start().starts_with('{') && is_rule(name) => names_cell(code),
        [name, ..] if !is_keyword(name) => return Likeness::None,
        // `value index` is a rule's name.
        [name, ..] if split_name(Field::alone(code)).is_some_and(|(kind, _)| kind.name != name) => {
            return Likeness::None;
        }
        ["regions", ..] if own != ["regions", "unknown"] => return Likeness::None,
        ["no-rows" | "no-columns" | "no-boxes" | "regions", ..] => true,
        ["unknown" | "layer", _, .., _] if own.contains(&"in") => {
            code.contains("..") || code.contains('[')
        }
        ["value" | "connected", name, ..]
            if code.split(':').next().is_some_and(|it| it.trim_end().ends_with(name)) =>
        {
            code.contains(':')
        }
        ["areas" | "loop", _] | ["loop", _, "diagonal"] => {
            code.parse::<crate::puzzle::Statement>().is_ok()
        }
        ["areas", _, "of", ..] => code.contains("..") || code.contains('['),
        ["define", _, ..] => code.contains(':'),
        ["for" | "if", ..] => {
            let bodies = code.split(':').skip(1).map(|body| body.trim_start_matches(['{', ' ']));
            let starts_rule = |body: &str| {
                body.split(' ')
                    .next()
                    .is_some_and(|word| is_rule(word) || ["connected", "draw"].contains(&word))
            };
            names_cell(code) || code.ends_with(": {") || bodies.into_iter().any(starts_rule)
        }
        ["draw", kind, _, ..] => {
            CosmeticKind::NAMES.iter().any(|it| it.0 == kind) || names_cell(code)
        }
        ["either", ..] => code.contains('{'),
        _ => names_cell(code),
    };
    if is_sure { Likeness::Sure } else { Likeness::Some }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_and_titles_are_never_surely_statements() {
        let sure = [
            "for l in lines: thermo l",
            "hidden layer x in 0..1",
            "value c: c + 1",
            "doublers",
            "loop track",
            "areas island of 2..5",
            "{ odd r1c1 }",
        ];
        assert!(sure.iter().all(|line| likeness(line) == Likeness::Sure));
        for line in [
            "for row in board: print(row)",
            "if solve(grid):",
            "let grid = [[5, 3, 0, 0],",
            "value for money",
            "areas to work on",
        ] {
            assert!(likeness(line) == Likeness::Some, "{line}");
        }
        assert!(
            ["For Alice", "value index r1c1 r1c2 r1c3", "regions"]
                .iter()
                .all(|it| likeness(it) == Likeness::None)
        );
    }
}
