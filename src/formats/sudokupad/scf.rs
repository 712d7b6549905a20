//! `scf`: a 9x9 in which each character is a cell and up to five blanks after it.

use crate::formats::error::Place;
use crate::formats::{Entry, ReadError};
use crate::puzzle::{Digit, Grid, NamedRule, Puzzle, Shape, quote};

const ALPHABET: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx";

/// Whether the text starts with exactly a grid's cells, which other text hardly does by chance.
pub(crate) fn is_whole(text: &str) -> bool {
    let mut counts = text.chars().map_while(|c| ALPHABET.find(c)).scan(0, |count, code| {
        *count += 1 + code / 10;
        Some(*count)
    });
    counts.any(|count| count == Shape::CLASSIC.cell_count()) || text.contains('*')
}

pub(crate) fn read(text: &str, place: Place) -> Result<Entry, ReadError> {
    let (count, mut digits, mut rest) = (Shape::CLASSIC.cell_count(), Vec::new(), text.chars());
    while digits.len() < count
        && let Some(c) = rest.next().filter(|&c| c != '*')
    {
        let code = ALPHABET
            .find(c)
            .ok_or_else(|| place.error(format!("the link is damaged: {c:?} stands for no cell")))?;
        digits.extend([Digit::new(code % 10)].into_iter().chain(vec![None; code / 10]));
    }
    digits.resize(count, None);
    let mut entry =
        Entry::new(Puzzle::new(Grid::from_digits(Shape::CLASSIC, digits.into_iter())), place.line);
    while let Some(flag) = rest.next() {
        let added = match flag {
            'x' => entry.puzzle.add_named_rule(NamedRule::Diagonals),
            'w' => entry.puzzle.add_named_rule(NamedRule::Windoku),
            't' | 'a' => {
                let (name, after) = up_to_star(rest.as_str());
                if flag == 't' {
                    entry.entitle(Some(name))
                } else {
                    entry.credit(Some(&name), None)
                }
                rest = after.chars();
                Ok(())
            }
            '*' => Ok(()),
            _ => {
                return Err(place.error(format!(
                    "{} after the cells is a flag that this program does not know",
                    quote(&flag.to_string())
                )));
            }
        };
        added.map_err(|error| place.error(error))?;
    }
    Ok(entry)
}

/// The text before a lone `*`, in which two stand for one, and what follows it.
fn up_to_star(mut rest: &str) -> (String, &str) {
    let mut text = String::new();
    loop {
        let (before, after) = rest.split_once('*').unwrap_or((rest, ""));
        text.push_str(before);
        let Some(after) = after.strip_prefix('*') else { return (text, after) };
        text.push('*');
        rest = after;
    }
}
