//! Reads each sentence of some prose as known statements or not at all.

use super::colour::Colour;
use super::patterns::statements;
use super::split::{split, without_examples};
use super::statement::{Claim, Statement};
use super::vocabulary::{plain, words};
use crate::puzzle::Line;

/// No statement is longer, and trying each way to cut a sentence takes the square of its length.
const MOST_WORDS: usize = 90;
const MOST_IN_HEADING: usize = 3;
/// No setter writes so much, and reading it could take minutes.
const MOST_BYTES: usize = 20_000;

/// Words by which a sentence that is not understood may change what the usual statements mean.
const CHANGES: &str = "doubler doublers doubled halver halvers halved negator negators negated tripled multiplier multipliers \
    lie lies liar liars lying false wrong wrogn incorrect invalid broken mistake except however unless instead almost count counts \
    value values worth contribute contributes schrodinger ambiguous";

pub(super) struct Sentence {
    pub text: String,
    /// `None` unless all of it is understood.
    pub statements: Option<Vec<Statement>>,
    /// The words before its colon, if they are no statement.
    pub heading: Option<String>,
    /// Those that it names.
    pub colours: Vec<Colour>,
    /// Whether it may deny or change what other sentences state.
    pub may_change_others: bool,
    pub mentions_cages: bool,
}

impl Sentence {
    pub fn is_remark(&self) -> bool {
        self.statements
            .as_ref()
            .is_some_and(|all| all.iter().all(|statement| statement.claim == Claim::Remark))
    }

    fn new(text: String) -> Self {
        let body = without_examples(&text);
        let whole = plain(&body);
        let has_change = |plain: &str| {
            plain.split(' ').any(|word| CHANGES.split_whitespace().any(|listed| listed == word))
        };
        // A heading is the setter's own name for the rule that follows it.
        let is_heading = |heading: &str| {
            heading.split_whitespace().count() <= MOST_IN_HEADING
                && !has_change(heading)
                && !words(heading).contains(&"not")
        };
        let after_heading = || {
            let (heading, rest) = body.split_once(':').or_else(|| body.split_once(" - "))?;
            let all = is_heading(&plain(heading)).then(|| read(&words(&plain(rest))))??;
            all.iter().any(|statement| !statement.is_name).then(|| (heading.to_owned(), all))
        };
        let words = words(&whole);
        let (heading, statements) = match read(&words) {
            None => after_heading().unzip(),
            statements => (None, statements),
        };
        // Rows in which digits repeat are no Sudoku at all.
        let may_change_others = statements.is_none()
            && (has_change(&whole) || words.contains(&"repeats") && words.contains(&"row"));
        let colours = words.iter().filter_map(|word| Colour::named(word)).collect();
        Self {
            heading,
            statements,
            colours,
            may_change_others,
            mentions_cages: words.contains(&"cage"),
            text,
        }
    }
}

fn read(words: &[&str]) -> Option<Vec<Statement>> {
    // The number of an item in a list.
    let start = usize::from(matches!(words[..], [first, ",", ..] if first.len() == 1));
    let mut all =
        Some(&words[start..]).filter(|words| words.len() <= MOST_WORDS).and_then(clauses)?;
    let claims: Vec<Claim> = all.iter().map(|statement| statement.claim.clone()).collect();
    // "All such dots" are those that the sentence is about.
    if let [Claim::Edges(relation), Claim::AllGiven(None)] = claims[..]
        && words.contains(&"such")
    {
        all[1].claim = Claim::AllGiven(Some(relation));
    }
    let is_distinct = |claim: &Claim| {
        matches!(claim, Claim::Line(Line::Renban | Line::Nabner | Line::Thermometer))
    };
    (!claims.contains(&Claim::Repeats) || !claims.iter().any(is_distinct)).then_some(all)
}

/// Reads the words as one clause or, cut at commas and at "and", as several.
fn clauses(words: &[&str]) -> Option<Vec<Statement>> {
    // For each place to cut, what the words from there on say.
    let mut rest = vec![(words.len(), Vec::new())];
    for start in
        (0..words.len()).rev().filter(|&at| at == 0 || words[at] == "," || words[at] == "and")
    {
        let read = |(end, later): &(usize, Vec<Statement>)| {
            Some([statements(&words[start..*end])?, later.clone()].concat())
        };
        rest.extend(rest.iter().find_map(read).map(|found| (start, found)));
    }
    rest.pop().filter(|(start, _)| *start == 0).map(|(_, found)| found)
}

pub(super) fn sentences(prose: &str) -> Vec<Sentence> {
    if prose.len() > MOST_BYTES {
        let (text, colours) = (prose.to_owned(), Vec::new());
        return vec![Sentence {
            text,
            statements: None,
            heading: None,
            colours,
            may_change_others: true,
            mentions_cages: true,
        }];
    }
    let (mut texts, mut sentences) = (split(prose).into_iter().peekable(), Vec::new());
    while let Some(text) = texts.next() {
        let mut own = Sentence::new(text);
        // An example with no rule before it is all that there is of its rule.
        if own.statements.as_ref().is_some_and(Vec::is_empty)
            && sentences.last().is_none_or(Sentence::is_remark)
        {
            own.statements = None;
        }
        // A rule may take two sentences: "Box borders cut each line into parts. These have the same sum."
        let both = texts
            .peek()
            .filter(|_| own.statements.is_none() && !without_examples(&own.text).trim().is_empty())
            .map(|next| Sentence::new(format!("{} {next}", own.text)));
        sentences.push(
            both.filter(|both| both.statements.is_some())
                .inspect(|_| drop(texts.next()))
                .unwrap_or(own),
        );
    }
    sentences
}
