//! OpenSudoku's XML: a `<game data="…">` for each puzzle.

use quick_xml::events::Event;

use super::error::Place;
use super::field::Field;
use super::grid::cells;
use super::{Entry, ReadError, ReadOptions};

pub(crate) fn starts_here(line: &str) -> bool {
    ["<?xml", "<opensudoku", "<svg"].iter().any(|start| line.trim_start().starts_with(start))
}

/// Reads a whole document that starts at `first_line`.
pub(crate) fn read(
    text: &str,
    first_line: u64,
    options: &ReadOptions,
) -> Vec<Result<Entry, ReadError>> {
    let mut reader = quick_xml::Reader::from_str(text);
    let (mut results, mut name) = (Vec::new(), None);
    let (mut line, mut counted) = (first_line, 0);
    loop {
        let start = (reader.buffer_position() as usize).min(text.len());
        line +=
            text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count() as u64;
        counted = start;
        let place = Place::start_of(line);
        match reader.read_event() {
            Ok(Event::Start(tag)) if tag.name().as_ref() == "name" => {
                let raw = reader.read_text(tag.name()).ok();
                name = raw.and_then(|raw| {
                    Some(quick_xml::escape::unescape(raw.trim()).ok()?.into_owned())
                });
            }
            Ok(Event::Start(tag) | Event::Empty(tag)) if tag.name().as_ref() == "game" => {
                let entry = match tag.try_get_attribute("data") {
                    Ok(Some(data)) => {
                        cells::read_packed(Field { text: data.value.trim(), place }, options)
                    }
                    _ => Err(place.error("this <game> has no cells: expected data=\"…\"")),
                };
                results.push(entry.map(|entry| Entry { label: name.clone(), ..entry }));
            }
            Ok(Event::Eof) => return results,
            Ok(_) => {}
            Err(error) => {
                results.push(Err(place.error(format!("the XML is damaged: {error}"))));
                return results;
            }
        }
    }
}
