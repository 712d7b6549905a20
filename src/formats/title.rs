//! Whether the title of a bare grid has a variant's own name in it.

use super::prose::{has_coordinates, names_cell};
use crate::puzzle::{RuleKind, letters_of};

/// Names of rules that a title far more often has for another reason.
const ORDINARY_WORDS: [&str; 11] = [
    "odd",
    "even",
    "sum",
    "greater",
    "cage",
    "equality",
    "pill",
    "modular",
    "modulo",
    "regex",
    "automaton",
];

/// Variants whose usual name is no name of a rule.
#[rustfmt::skip]
const OTHER_NAMES: [&str; 38] = [
    "jigsaw", "irregular", "squiggly", "nonomino", "samurai", "gattai", "toroidal", "kropki", "xv",
    "futoshiki", "inequality", "fortress", "asterisk", "girandola", "argyle", "sumdoku", "kenken",
    "calcudoku", "doubler", "miracle sudoku", "consecutive sudoku", "offset sudoku",
    "window sudoku", "knight sudoku", "anti-queen", "anti-bishop", "knights move", "kings move",
    "odd even", "even odd", "extra region", "center dot", "centre dot", "between line",
    "quadruple", "global entropy", "chaos construction", "yin yang",
];

/// The most words in a name.
const LONGEST: usize = 3;

fn is_name(phrase: &str) -> bool {
    let is_other = |name: &&str| letters_of(name).eq(phrase.bytes());
    RuleKind::named(phrase).is_some_and(|kind| !kind.is_everyday)
        && !ORDINARY_WORDS.contains(&phrase)
        || OTHER_NAMES.iter().any(is_other)
}

/// Whether it names a variant, or cells, which a rule may be about.
pub(crate) fn may_state_rule(title: &str) -> bool {
    let plain = title.to_ascii_lowercase().replace('\'', "");
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut words: Vec<&str> = words.collect();
    // `9 x 9 Sudoku` is no X-Sudoku.
    words.dedup_by(|word, before| *word == "x" && before.parse::<u8>().is_ok());
    // Of a symmetry, `diagonal` is no rule.
    let is_about_symmetry = plain.contains("symmetr");
    words.retain(|word| !(is_about_symmetry && word.starts_with("diagonal")));
    let mut phrases = (1..=LONGEST).flat_map(|length| words.windows(length).map(<[_]>::concat));
    let has_name = phrases.any(|phrase| {
        let phrase = phrase.trim_end_matches(|c: char| c.is_ascii_digit());
        let forms = [Some(phrase), phrase.strip_suffix('s'), phrase.strip_suffix("sudoku")];
        forms.into_iter().flatten().any(is_name)
    });
    has_name || names_cell(title) || has_coordinates(title)
}

#[cfg(test)]
mod tests {
    use super::may_state_rule;

    #[test]
    fn only_a_variants_own_name_counts() {
        for title in ["Thermo 3", "windoku-17", "Sudoku X", "AntiKnight", "Killers", "Odd/even"] {
            assert!(may_state_rule(title), "{title}");
        }
        for title in [
            "Sudoku by S. King",
            "A. Knight",
            "Even harder",
            "Constraint satisfaction",
            "9 X 9 sudoku",
            "diagonal symmetry",
        ] {
            assert!(!may_state_rule(title), "{title}");
        }
    }
}
