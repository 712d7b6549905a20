//! f-puzzles and SudokuPad links, and the packed text that they carry. Nothing is ever fetched.

mod lz_string;

use super::error::quote;
use super::field::Field;
use super::line::record::{is_packed_grid, join_label, tidy_label};
use super::{Entry, ReadError, fpuzzles};

const HOSTS: [&str; 4] =
    ["f-puzzles.com", "sudokupad.app", "crackingthecryptic.com", "tinyurl.com"];
/// What stands just before the packed puzzle. The longer of two that start alike comes first.
const MARKERS: [&str; 5] = ["load=", "/fpuzzles", "=fpuzzles", "/fpuz", "=fpuz"];

fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';' | '"' | '\'' | '<' | '>' | '(' | ')' | '[' | ']')
}

/// Any JSON object packs to a text that starts with `N4` to `N7`.
fn is_packed_json(word: &str) -> bool {
    matches!(word.as_bytes(), [b'N', b'4'..=b'7', ..])
        && word.len() >= 8
        && word.contains(char::is_lowercase)
}

/// `None` if the line holds no such link or text.
pub(crate) fn read(line: Field<'_>) -> Option<Result<Entry, ReadError>> {
    if !line.text.contains(['N', '/']) {
        return None;
    }
    let mut words = line
        .text
        .split(is_separator)
        .scan(0, |at, word| Some((std::mem::replace(at, *at + word.len() + 1), word)));
    let is_link =
        |word: &str| HOSTS.iter().any(|host| word.contains(host)) || word.starts_with("fpuz");
    let is_bare = |&(at, word): &(usize, &str)| {
        is_packed_json(word)
            && line.text.len() - at >= 40
            && (word.starts_with("N4I") || word.len() >= 40)
    };
    let (start, word) = words.find(|found| is_link(found.1) || is_bare(found))?;
    let place = line.part(start, start).place;

    let rooted = format!("/{word}");
    let marker = MARKERS
        .iter()
        .filter_map(|marker| Some((rooted.find(marker)?, marker.len())))
        .min_by_key(|&(at, _)| at);
    let payload = match marker {
        _ if !is_link(word) => start,
        Some((at, length)) => start + at + length - 1,
        // Such a link may be a mere mention in prose, or hold a plain grid.
        None if word != line.text.trim() || word.split(['/', '=']).any(is_packed_grid) => {
            return None;
        }
        None => return Some(Err(place.error(unreadable(word)))),
    };
    let entry = unpack(&line.text[payload..])
        .map_err(|cause| place.error(format!("the link is damaged: {cause}")));
    let name = join_label([tidy_label(&line.text[..start])].into_iter());
    Some(
        entry
            .and_then(|json| fpuzzles::read(&json, place, fpuzzles::Source::Anyone))
            .map(|entry| Entry { label: entry.label.or(name), ..entry }),
    )
}

fn unreadable(link: &str) -> String {
    let format = ["scl", "ctc", "scf"].into_iter().find(|prefix| {
        link.len() > 60 && link.split(['/', '=']).any(|part| part.starts_with(prefix))
    });
    match format {
        Some(format) => format!(
            "this link is in SudokuPad's `{format}` format, which cannot be read: expected an f-puzzles link"
        ),
        None => format!(
            "{} only names a puzzle on a server, and this program opens no connection: expected the long f-puzzles link",
            quote(link)
        ),
    }
}

/// The packed text ends itself, so whatever follows it on the line does no harm.
fn unpack(text: &str) -> Result<serde_json::Value, String> {
    let text = text.split(['&', '?', '#', '\t']).next().unwrap_or_default();
    let text = percent_encoding::percent_decode_str(text).decode_utf8_lossy();
    // Mail and chat programs turn `+` into a space.
    let units = lz_string::unpack(&text.trim_end().replace(' ', "+"))?;
    serde_json::from_str(&String::from_utf16_lossy(&units))
        .map_err(|error| format!("it does not unpack to JSON ({error})"))
}
