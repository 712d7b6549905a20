//! The keys of this program's own records, which each state a part of one puzzle: `box`,
//! `alphabet`, `candidates`, and `fpuzzles` or `definition`.

use super::brackets::Node;
use crate::formats::error::Place;
use crate::formats::{Entry, ReadError, ReadOptions, Unread, fpuzzles, text};
use crate::puzzle::{Alphabet, Puzzle, Shape};

type Results = Vec<Result<Entry, ReadError>>;

pub(super) struct Record {
    /// For reading its grids, which have numbers from 1 whatever the alphabet.
    pub options: ReadOptions,
    alphabet: Option<Alphabet>,
    variant: Option<Entry>,
    candidates: Results,
    /// The keys that need no more reading.
    taken: Vec<&'static str>,
    /// This program wrote it, so its other keys are results and its `unread` is all there is.
    pub is_own: bool,
    unreadable: Vec<String>,
}

impl Record {
    pub fn read(
        node: &Node,
        options: &ReadOptions,
        grids: fn(&Node, &ReadOptions) -> Results,
    ) -> Result<Self, ReadError> {
        let setting = |key| node.get(key).and_then(Node::setting);
        let is_own = node.get("label").is_some()
            && ["box", "cross_check"].iter().any(|key| node.get(key).is_some());
        let defined = setting("definition").filter(|field| field.text.starts_with("size "));
        let variant = match (node.get("fpuzzles").filter(|whole| whole.is_object()), defined) {
            (Some(whole), _) if node.get("rules").is_some() => {
                Some(fpuzzles::read_stored(&whole.to_json()?, whole.place)?)
            }
            (Some(whole), _) => Some(fpuzzles::read(&whole.to_json()?, whole.place)?),
            (_, Some(field)) => {
                let puzzle =
                    text::definition(field.text).map_err(|cause| field.place.error(cause))?;
                Some(Entry::new(puzzle, field.place.line))
            }
            _ => None,
        };
        let boxes = setting("box").map(|field| field.text.parse::<Shape>().map_err(|_| field.text));
        let symbols =
            setting("alphabet").map(|field| field.text.parse::<Alphabet>().map_err(|_| field.text));
        let unreadable = [
            ("box", boxes.and_then(Result::err)),
            ("alphabet", symbols.clone().and_then(Result::err)),
        ];
        let unreadable = unreadable
            .into_iter()
            .filter(|_| variant.is_none())
            .filter_map(|(key, text)| Some(format!("{key}: {}", text?)))
            .collect();

        let (mut options, mut taken) = (options.clone(), vec!["box", "alphabet"]);
        let own_shape = variant.as_ref().map(|variant| variant.puzzle.shape().counted_from_one());
        options.boxes = own_shape.or(options.boxes).or(boxes.and_then(Result::ok));
        let alphabet = symbols.and_then(|symbols| options.alphabet.take().or(symbols.ok()));
        let listed = node.get("candidates").filter(|list| list.items().is_some());
        taken.extend(listed.map(|_| "candidates"));
        taken.extend(variant.iter().flat_map(|_| ["fpuzzles", "definition", "rules"]));
        let candidates = listed.map(|list| grids(list, &options)).unwrap_or_default();
        Ok(Self { options, alphabet, variant, candidates, taken, is_own, unreadable })
    }

    pub fn has_parts(&self) -> bool {
        self.taken.contains(&"fpuzzles")
    }

    pub fn has_taken(&self, item: &Node) -> bool {
        item.key.as_deref().is_some_and(|key| {
            self.taken.iter().any(|taken| taken.eq_ignore_ascii_case(key))
                || self.is_own && ["label", "fields"].contains(&key)
        })
    }

    /// Makes one puzzle of the first of these results and the other parts. `fpuzzles` cannot say that
    /// a cell has no candidate, and `candidates` cannot tell a given from a lone candidate.
    pub fn join(&mut self, results: &mut Results) {
        // Several grids under `candidates` are puzzles in their own right.
        let marks = if self.candidates.len() == 1 { self.candidates.pop() } else { None };
        let givens = (!results.is_empty()).then(|| results.remove(0));
        let cells = match (givens, marks) {
            (Some(givens), Some(marks)) => {
                Some(givens.and_then(|givens| narrow(givens, &marks?.puzzle)))
            }
            (givens, marks) => givens.or(marks),
        };
        let whole = match (cells, self.variant.take()) {
            (Some(cells), Some(variant)) => {
                Some(cells.and_then(|cells| under_rules(cells, variant)))
            }
            (cells, variant) => cells.or(variant.map(Ok)),
        };
        results.splice(..0, whole);
        results.append(&mut self.candidates);
    }

    /// Gives the puzzle its alphabet. A setting that does not read or fit is unread.
    pub fn spell(&mut self, entry: &mut Entry) {
        if let Some(Err(misfit)) = self.alphabet.take().map(|it| entry.puzzle.set_alphabet(it)) {
            self.unreadable.push(format!("alphabet: {misfit}"));
        }
        self.unreadable.iter().for_each(|text| entry.leave_unread(Unread::Words, text));
    }
}

fn conflict(entry: &Entry, cause: String) -> ReadError {
    Place::start_of(entry.line).error(cause)
}

/// Gives the blanks of `entry` the candidates that they have in `other`.
fn narrow(mut entry: Entry, other: &Puzzle) -> Result<Entry, ReadError> {
    let (own, shape) = (&entry.puzzle, entry.puzzle.shape());
    if !other.shape().counted_from_one().is_like(shape.counted_from_one()) {
        return Err(conflict(&entry, "its fields hold grids of different sizes".to_owned()));
    }
    // Programs list no candidates for a filled cell as often as they list its digit.
    let clash = own.givens().filled().find(|&(cell, given)| {
        let digits = other.candidates(cell);
        !digits.is_empty() && !digits.contains(given)
    });
    if let Some((cell, _)) = clash {
        return Err(conflict(&entry, format!("its fields disagree about the digit in {cell}")));
    }
    entry.puzzle =
        own.with_cells(own.givens().clone(), |cell| own.candidates(cell) & other.candidates(cell));
    Ok(entry)
}

fn under_rules(cells: Entry, variant: Entry) -> Result<Entry, ReadError> {
    let puzzle = narrow(cells, &variant.puzzle)?.puzzle.under_rules_of(&variant.puzzle);
    Ok(Entry { puzzle, ..variant })
}
