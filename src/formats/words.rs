//! Whether a title, a comment, a column or a key speaks of a rule. Such words are never applied;
//! they are unread, unless the puzzle has the rules that they name.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::puzzle::{Form, Puzzle, RULE_KINDS, RuleKind, letters_of};

/// What a word or a phrase names.
#[derive(Clone, Copy, Debug)]
enum Subject {
    Kind(&'static RuleKind),
    Jigsaw,
    OverlappingGrids,
    /// Some rule, without saying which.
    AnyRule,
    /// A rule that the table does not have.
    OtherRule,
    /// A word that says nothing of the rules, even next to one.
    Nothing,
}

#[rustfmt::skip]
const OTHER_WORDS: [(Subject, &[&str]); 5] = [
    (Subject::Jigsaw, &["jigsaw", "irregular", "regions", "squiggly", "nonomino", "geometry"]),
    (Subject::OverlappingGrids, &["samurai", "gattai"]),
    (Subject::AnyRule, &["rule", "ruleset", "constraint", "variant", "fpuzzles"]),
    (Subject::OtherRule, &["queen", "anti-queen", "bishop", "kenken", "calcudoku", "kakuro", "toroidal", "chaos construction", "yin yang", "doubler", "schrodinger"]),
    (Subject::Nothing, &["a", "an", "the", "and", "with", "of", "s", "no", "sudoku", "puzzle", "grid", "line", "normal", "standard", "classic", "ordinary", "usual", "regular", "apply", "true", "yes"]),
];

/// The most words in a phrase.
const LONGEST_PHRASE: usize = 3;

static PHRASES: LazyLock<HashMap<Vec<u8>, Vec<Subject>>> = LazyLock::new(|| {
    let mut phrases = HashMap::<_, Vec<_>>::new();
    let mut add =
        |phrase, subject| phrases.entry(letters_of(phrase).collect()).or_default().push(subject);
    for kind in RULE_KINDS {
        let names = kind.names().filter(|_| !kind.is_everyday);
        names.chain(kind.words.iter().copied()).for_each(|phrase| add(phrase, Subject::Kind(kind)));
    }
    for (subject, words) in OTHER_WORDS {
        words.iter().for_each(|word| add(word, subject));
    }
    phrases
});

/// The words of a text or of a name such as `isAntiKnight`, in lower case.
pub(crate) fn split(text: &str) -> Vec<String> {
    let mut words = Vec::<String>::new();
    // `9x9 Sudoku` is no X-Sudoku.
    let is_times = |at: usize| {
        text[..at].trim_end().ends_with(char::is_numeric)
            && text[at + 1..].trim_start().starts_with(char::is_numeric)
    };
    for (before, (at, c)) in std::iter::once(' ').chain(text.chars()).zip(text.char_indices()) {
        match words.last_mut() {
            _ if !c.is_alphabetic() || matches!(c, 'x' | 'X') && is_times(at) => {}
            Some(word)
                if before.is_alphabetic() && !(before.is_lowercase() && c.is_uppercase()) =>
            {
                word.extend(c.to_lowercase())
            }
            _ => words.push(c.to_lowercase().collect()),
        }
    }
    words
}

/// What some words name, also in the plural or with `sudoku` joined to them.
fn look_up(words: &[String]) -> Option<&'static [Subject]> {
    let phrase = words.concat();
    let forms = [Some(&*phrase), phrase.strip_suffix('s'), phrase.strip_suffix("sudoku")];
    let found = forms.into_iter().flatten().find_map(|form| PHRASES.get(form.as_bytes()))?;
    Some(found)
}

/// A text that names some rule.
#[derive(Clone, Debug)]
pub(crate) struct RuleWords {
    pub text: String,
    /// For each phrase, what it may mean.
    named: Vec<&'static [Subject]>,
    other_words: usize,
}

impl RuleWords {
    pub fn find(text: &str) -> Option<Self> {
        let words = split(text);
        let (mut rest, mut named, mut other_words) = (&words[..], Vec::new(), 0);
        let is_about_symmetry = words.iter().any(|word| word.starts_with("symmetr"));
        while let Some(word) = rest.first() {
            let mut lengths = (1..=LONGEST_PHRASE.min(rest.len())).rev();
            let found = lengths.find_map(|length| Some((length, look_up(&rest[..length])?)));
            match found {
                Some((_, [Subject::Nothing])) => {}
                Some((_, subjects)) if !(is_about_symmetry && word == "diagonal") => {
                    named.push(subjects)
                }
                _ => other_words += 1,
            }
            rest = &rest[found.map_or(1, |(length, _)| length)..];
        }
        (!named.is_empty()).then(|| Self { text: text.trim().to_owned(), named, other_words })
    }

    /// Whether it only names rules that the puzzle has, as `Monday killer` does above cages. A
    /// longer text may change what those rules mean, unless this program wrote it.
    pub fn adds_nothing_to(&self, puzzle: &Puzzle) -> bool {
        let has = |subject: &Subject| match *subject {
            Subject::Kind(RuleKind { form: Form::Named(named), .. }) => named
                .rules(puzzle.shape())
                .is_ok_and(|rules| rules.iter().all(|rule| puzzle.rules().contains(rule))),
            Subject::Kind(kind) => puzzle.rules().iter().any(|rule| kind.form.makes(rule)),
            Subject::Jigsaw => puzzle.has_irregular_regions(),
            Subject::OverlappingGrids => !puzzle.shape().is_one_grid(),
            Subject::AnyRule | Subject::Nothing => true,
            Subject::OtherRule => false,
        };
        let names_one = self.named.iter().any(|subjects| !matches!(subjects, [Subject::AnyRule]));
        self.other_words <= usize::from(names_one)
            && self.named.iter().all(|subjects| subjects.iter().any(has))
            || puzzle.describe_rules().contains(&self.text)
    }
}
