//! The words by which people and programs name rules and switch them on.

use crate::formats::text::is_rule_name;
use crate::puzzle::NamedRule;

/// A word that starts with one of these names a variant rule.
const STEMS: [&str; 28] = [
    "antiknight",
    "antiking",
    "knight",
    "diagonal",
    "consecutive",
    "nonconsecutive",
    "disjoint",
    "windoku",
    "cage",
    "killer",
    "thermo",
    "arrow",
    "kropki",
    "renban",
    "whisper",
    "sandwich",
    "palindrome",
    "region",
    "jigsaw",
    "irregular",
    "quadruple",
    "skyscraper",
    "inequalit",
    "dots",
    "futoshiki",
    "samurai",
    "constraint",
    "rule",
];

/// More than any rule's name has.
const MOST_WORDS: usize = 4;

/// The words of a name such as `isAntiKnight` or `anti_knight`, in lower case.
pub(super) fn words(name: &str) -> impl Iterator<Item = String> {
    let runs = name.split(|c: char| !c.is_alphanumeric()).filter(|run| !run.is_empty());
    runs.flat_map(|run| {
        let mut words = vec![String::new()];
        for (before, c) in std::iter::once(' ').chain(run.chars()).zip(run.chars()) {
            words.extend((before.is_lowercase() && c.is_uppercase()).then(String::new));
            words.last_mut().expect("there is a first word").extend(c.to_lowercase());
        }
        words
    })
}

/// Whether the text has the name of some variant rule in it.
pub(crate) fn mentions_rule(text: &str) -> bool {
    let is_rule = |word: String| {
        ["king", "xv", "hyper"].contains(&word.as_str())
            || STEMS.iter().any(|stem| word.starts_with(stem))
    };
    let spoken = || text.split(|c: char| !c.is_alphabetic()).flat_map(words);
    spoken().any(is_rule) && !spoken().any(|word| word.starts_with("symmetr"))
}

/// The rule that has this name, however its words are joined.
pub(super) fn exactly_named(name: &str) -> Option<NamedRule> {
    let joined: String = words(name).take(MOST_WORDS).collect();
    NamedRule::ALL.into_iter().find(|rule| rule.name().replace('-', "") == joined)
}

/// The same, with the other names that programs have for these rules.
pub(super) fn named(name: &str) -> Option<NamedRule> {
    const FILLERS: [&str; 8] = ["is", "has", "use", "main", "both", "sudoku", "rule", "constraint"];
    let words = words(name).filter(|word| !FILLERS.contains(&word.as_str()));
    match words.take(MOST_WORDS).collect::<String>().as_str() {
        // `diagonal+` is one diagonal.
        _ if name.ends_with(['+', '-']) => None,
        "diagonal" => Some(NamedRule::Diagonals),
        "x" if name.len() > 1 => Some(NamedRule::Diagonals),
        "hyper" => Some(NamedRule::Windoku),
        "disjoint" => Some(NamedRule::DisjointGroups),
        joined => exactly_named(joined),
    }
}

/// The rules in a list such as `anti-knight, diagonal`, if it has nothing else.
pub(super) fn all_named(list: &str) -> Option<Vec<NamedRule>> {
    let list = list.replace(" and ", ",").replace(" + ", ",");
    let names = list.split([',', ';', '&', '/']).map(|name| named(name.trim()));
    names.collect()
}

/// Whether a list under this key holds the cells or the numbers of some rule.
pub(crate) fn names_cells_of_rule(key: &str) -> bool {
    mentions_rule(key) || words(key).any(|word| matches!(word.as_str(), "even" | "odd" | "sums"))
}

/// Whether a line with no cell's name in it still ties a rule to cells: `cage 17 (1,1) (1,2)`,
/// `cage 17: A1 A2`, `cages = [(17, …)]` or `sandwich row 1 = 10`.
pub(super) fn places_rule(text: &str) -> bool {
    let numbers = text.split(|c: char| !c.is_numeric()).filter(|number| !number.is_empty()).count();
    let is_square =
        |word: &&str| matches!(word.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b'1'..=b'9']);
    let has_places = text.split([' ', ',']).filter(is_square).count() > 1
        || text.contains(['(', '[']) && text.contains(',') && numbers > 2;
    let first = text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_typed = text.split(' ').next().is_some_and(is_rule_name) && !text.contains('=');
    is_typed && has_places
        || mentions_rule(first) && (has_places || text.contains('=') && numbers > 1)
}

/// Whether a value says yes or no, if it is such a word.
pub(crate) fn truth(value: &str) -> Option<bool> {
    match value.trim().to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" | "1" | "y" | "t" | "x" | "✓" | "✔" => Some(true),
        "false" | "no" | "off" | "n" | "f" | "-" | "0" | "null" | "none" | "" | "[]" | "{}" => {
            Some(false)
        }
        _ => None,
    }
}
