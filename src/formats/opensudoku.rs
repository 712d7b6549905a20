//! OpenSudoku's XML: a `<game data="…">` for each puzzle, in a collection or in the app's export.

use quick_xml::events::{BytesStart, Event};

use super::error::Place;
use super::field::Field;
use super::grid::{cells, flat};
use super::prose::holds_cells;
use super::{Entry, ReadError, ReadOptions};
use crate::puzzle::{Shape, quote};

pub(crate) fn read(document: Field<'_>, options: &ReadOptions) -> Vec<Result<Entry, ReadError>> {
    let text = document.text;
    let new_reader = |text| {
        let mut reader = quick_xml::Reader::from_str(text);
        reader.config_mut().allow_unmatched_ends = true;
        reader
    };
    let (mut reader, mut skipped) = (new_reader(text), 0);
    let (mut results, mut name, mut root) = (Vec::new(), None, None);
    let (mut line, mut counted) = (document.place.line, 0);
    loop {
        let offset = skipped;
        let position = |reader: &quick_xml::Reader<_>| {
            (offset + reader.buffer_position() as usize).min(text.len())
        };
        let start = position(&reader);
        line += text[counted..start].matches('\n').count() as u64;
        counted = start;
        let place = Place::start_of(line);
        let event = reader.read_event();
        let source = Field { text: &text[start..position(&reader)], place };
        match event {
            Ok(Event::Start(tag)) if tag.name().as_ref() == "name" => {
                let raw = reader.read_text(tag.name()).ok();
                name = raw.and_then(|raw| {
                    Some(quick_xml::escape::unescape(raw.trim()).ok()?.into_owned())
                });
                results
                    .extend(stray(Field { text: &text[start..position(&reader)], place }).map(Err));
            }
            Ok(Event::Start(tag) | Event::Empty(tag)) if tag.name().as_ref() == "game" => {
                let entry = game(&tag, place, options);
                // A damaged tag runs on into the next games, which are read all the same.
                let next = source.text.get(1..).and_then(|rest| rest.find("<game"));
                if let Some(at) = next.filter(|_| entry.is_err()) {
                    (skipped, reader) = (start + 1 + at, new_reader(&text[start + 1 + at..]));
                }
                results.push(entry.map(|mut entry| {
                    entry.entitle(name.clone());
                    entry
                }));
            }
            Ok(Event::Start(tag))
                if tag.name().as_ref() == "opensudoku" && stray(source).is_none() =>
            {
                root = Some(place);
            }
            Ok(Event::End(tag)) if tag.name().as_ref() == "opensudoku" => root = None,
            Ok(Event::Comment(_)) => {}
            Ok(Event::Eof) => break,
            Ok(_) => results.extend(stray(source).map(Err)),
            Err(error) => {
                results.push(Err(place.error(format!("the XML is damaged: {error}"))));
                let Some(at) =
                    text[start..].match_indices("<game").map(|(at, _)| at).find(|&at| at > 0)
                else {
                    return results;
                };
                (skipped, reader) = (start + at, new_reader(&text[start + at..]));
            }
        }
    }
    let cut_off = "<opensudoku> is never closed: expected </opensudoku> after the last game";
    results.extend(root.map(|place| Err(place.error(cut_off))));
    results
}

/// The error for cells outside a `<game>`.
fn stray(source: Field<'_>) -> Option<ReadError> {
    let (line, text) =
        (source.place.line..).zip(source.text.lines()).find(|(_, text)| holds_cells(text))?;
    Some(
        Place::start_of(line).error(format!(
            "{} has cells outside a <game>: a `<` or `>` may be missing",
            quote(text)
        )),
    )
}

fn game(tag: &BytesStart<'_>, place: Place, options: &ReadOptions) -> Result<Entry, ReadError> {
    // A tag that has lost its end swallows the next game.
    if tag.attributes().any(|attribute| attribute.is_err()) || tag.contains('<') {
        return Err(place.error("this <game> is damaged: a `>` or a quote may be missing"));
    }
    let Ok(Some(data)) = tag.try_get_attribute("data") else {
        return Err(place.error("this <game> has no cells: expected data=\"…\""));
    };
    let data = data.value.replace("&#10;", "\n");
    match data
        .strip_prefix("version:")
        .and_then(|rest| rest.trim_start().split_once(char::is_whitespace))
    {
        Some((_, cells)) => saved_game(Field { text: cells.trim(), place }, options),
        None => flat::read_packed(Field { text: data.trim(), place }, options),
    }
}

/// A game in progress has `digit|notes|editable|` for each cell. The givens are not editable.
fn saved_game(data: Field<'_>, options: &ReadOptions) -> Result<Entry, ReadError> {
    let values: Vec<_> = data.trim_by(|c| c == '|').split(|c| c == '|').collect();
    let per_cell = values.len() / Shape::CLASSIC.cell_count();
    let cells = || values.chunks(per_cell).map(|cell| (cell[0], cell[per_cell - 1].text));
    if per_cell < 3
        || !values.len().is_multiple_of(Shape::CLASSIC.cell_count())
        || cells().any(|(_, editable)| !matches!(editable, "0" | "1"))
    {
        return Err(data.place.error(
            "this saved game is damaged: expected `digit|notes|editable|` for each of 81 cells",
        ));
    }
    let given =
        |(digit, editable)| if editable == "0" { digit } else { Field { text: "0", ..digit } };
    let mut entry = cells::read(&cells().map(given).collect::<Vec<_>>(), None, options)?;
    if cells().any(|(digit, editable)| editable == "1" && digit.text != "0") {
        entry
            .notes
            .push("read the givens of a saved game, without the player's entries".to_owned());
    }
    Ok(entry)
}
