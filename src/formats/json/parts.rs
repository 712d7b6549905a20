//! The keys that each state a part of one puzzle, as this program writes them: `box`, `alphabet`,
//! `candidates`, and `fpuzzles` or `definition`.

use super::lists;
use crate::formats::brackets::Node;
use crate::formats::error::Place;
use crate::formats::{Entry, ReadError, ReadOptions, Unread, editors, fpuzzles, text};
use crate::puzzle::{Alphabet, Puzzle, Shape};

type Read<T> = Result<T, ReadError>;

pub(crate) struct Parts {
    /// For reading its grids, which have numbers from 1 whatever the alphabet.
    pub options: ReadOptions,
    alphabet: Option<Alphabet>,
    variant: Option<Entry>,
    candidates: Option<Entry>,
    unreadable: Vec<String>,
}

impl Parts {
    pub const KEYS: [&str; 5] = ["box", "alphabet", "candidates", "fpuzzles", "definition"];

    /// `None` if the object has none of those keys.
    pub fn read(members: &[Node<'_>], options: &ReadOptions) -> Read<Option<Self>> {
        if !members.iter().any(|member| Self::KEYS.contains(&member.name())) {
            return Ok(None);
        }
        let get = |key: &str| members.iter().find(|it| it.name() == key && !it.text().is_empty());
        let variant = match (get("fpuzzles"), get("definition")) {
            (Some(whole), _) if whole.is_list() => {
                let read =
                    if get("rules").is_some() { fpuzzles::read_stored } else { fpuzzles::read };
                Some(read(&editors::value(whole)?, whole.source.place)?)
            }
            (_, Some(whole)) if whole.text().starts_with("size ") => {
                let place = whole.source.place;
                let puzzle = text::definition(&whole.text()).map_err(|cause| place.error(cause))?;
                Some(Entry::new(puzzle, place.line))
            }
            _ => None,
        };
        let boxes: Option<Shape> = get("box").and_then(|it| it.text().parse().ok());
        let symbols: Option<Alphabet> = get("alphabet").and_then(|it| it.text().parse().ok());
        let unreadable = [("box", boxes.is_none()), ("alphabet", symbols.is_none())]
            .into_iter()
            .filter(|&(_, is_missing)| is_missing && variant.is_none())
            .filter_map(|(key, _)| Some(format!("{key}: {}", get(key)?.text())))
            .collect();
        let mut options = options.clone();
        let own_shape = variant.as_ref().map(|variant| variant.puzzle.shape().counted_from_one());
        options.boxes = own_shape.or(options.boxes).or(boxes);
        let alphabet = symbols.map(|symbols| options.alphabet.take().unwrap_or(symbols));
        let candidates = get("candidates").and_then(|list| lists::candidates(list, &options));
        let candidates = candidates.transpose()?;
        Ok(Some(Self { options, alphabet, variant, candidates, unreadable }))
    }

    /// Whether they make a puzzle by themselves.
    pub fn have_cells(&self) -> bool {
        self.variant.is_some() || self.candidates.is_some()
    }

    pub fn have_rules(&self) -> bool {
        self.variant.is_some()
    }

    /// Makes one puzzle of the givens and the other parts. `fpuzzles` cannot say that a cell has no
    /// candidate, and `candidates` cannot tell a given from a lone candidate.
    pub fn join(parts: Option<&Self>, givens: Option<Entry>) -> Read<Entry> {
        let others = parts.iter().flat_map(|it| it.candidates.iter().chain(&it.variant)).cloned();
        let mut grids = givens.into_iter().chain(others);
        let first = grids.next().expect("a record with no givens has other cells");
        let mut entry = grids.try_fold(first, |entry, other| narrow(entry, &other.puzzle))?;
        let Some(Self { variant, alphabet, unreadable, .. }) = parts else { return Ok(entry) };
        if let Some(variant) = variant.clone() {
            entry = Entry { puzzle: entry.puzzle.under_rules_of(&variant.puzzle), ..variant };
        }
        let misfit = alphabet.clone().and_then(|symbols| entry.puzzle.set_alphabet(symbols).err());
        for text in unreadable.iter().chain(&misfit.map(|why| format!("alphabet: {why}"))) {
            entry.leave_unread(Unread::Words, text);
        }
        Ok(entry)
    }
}

/// Gives the blanks of `entry` the candidates that they have in `other`.
fn narrow(mut entry: Entry, other: &Puzzle) -> Read<Entry> {
    let (own, place) = (&entry.puzzle, Place::start_of(entry.line));
    if !other.shape().counted_from_one().is_like(own.shape().counted_from_one()) {
        return Err(place.error("its fields hold grids of different sizes"));
    }
    // Programs list no candidates for a filled cell as often as they list its digit.
    let clash = own.givens().filled().find(|&(cell, given)| {
        let digits = other.candidates(cell);
        !digits.is_empty() && !digits.contains(given)
    });
    if let Some((cell, _)) = clash {
        return Err(place.error(format!("its fields disagree about the digit in {cell}")));
    }
    entry.puzzle =
        own.with_cells(own.givens().clone(), |cell| own.candidates(cell) & other.candidates(cell));
    Ok(entry)
}
