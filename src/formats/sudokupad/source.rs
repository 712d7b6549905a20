//! The puzzle text inside this program's own links. It is trusted only while the picture and the prose
//! are those that were made from it.

use serde_json::{Value, json};

use crate::formats::{Entry, FormatError, GateField, OWN_METADATA, Unconfirmed, text};
use crate::puzzle::Puzzle;

/// Of all that says what the puzzle is. A setter may add a title, an author or a message for the end.
fn checksum(object: &Value) -> String {
    let mut object = object.clone();
    if let Some(metadata) = object["metadata"].as_object_mut() {
        metadata.retain(|key, _| {
            !["title", "author", "solution"].contains(&&**key) && !key.starts_with("msg")
        });
        metadata
            .get_mut(OWN_METADATA)
            .and_then(Value::as_object_mut)
            .map(|own| own.remove("checksum"));
    }
    object.as_object_mut().map(|keys| keys.remove("id"));
    object.sort_all_objects();
    let mut crc = flate2::Crc::new();
    crc.update(object.to_string().as_bytes());
    format!("{:08x}", crc.sum())
}

pub(super) fn attach(
    mut object: Value,
    puzzle: &Puzzle,
    description: Option<&str>,
    unconfirmed: Unconfirmed<'_>,
) -> Value {
    object["metadata"][OWN_METADATA] = json!({
        "text": text::write_statements(puzzle),
        "has_description": description.is_some(),
        "unconfirmed": unconfirmed,
    });
    let checksum = checksum(&object);
    // SudokuPad stores a player's progress under the id.
    object["id"] = format!("sudoku-sat-{checksum}").into();
    object["metadata"][OWN_METADATA]["checksum"] = checksum.into();
    object
}

pub(super) enum Source {
    Missing,
    Edited,
    /// With whether the link's prose is the setter's own.
    Intact(Box<Entry>, bool),
}

pub(super) fn read(object: &Value, line: u64) -> Result<Source, FormatError> {
    let own = &object["metadata"][OWN_METADATA];
    let Some(text) = own["text"].as_str() else { return Ok(Source::Missing) };
    if own["checksum"] != checksum(object) {
        return Ok(Source::Edited);
    }
    let mut entry = Entry::new(text::definition(text)?, line);
    own["unconfirmed"].as_object().inspect(|members| GateField::restore_all(members, &mut entry));
    Ok(Source::Intact(entry.into(), own["has_description"] == true))
}
