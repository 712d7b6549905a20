//! Splits constraint text into items, and nests those that run up to an `End`.

use crate::formats::ReadError;
use crate::formats::error::Place;
use crate::formats::field::Field;
use crate::puzzle::{MOST_NESTED, quote};

/// A type with its arguments, such as `Cage~17~R1C1~R1C2`.
pub(super) struct Item {
    pub name: String,
    pub arguments: Vec<String>,
    pub inner: Vec<Item>,
    place: Place,
}

impl Item {
    fn new(text: &str, place: Place) -> Self {
        let mut fields = text.split('~').map(str::to_owned);
        let name =
            fields.next().filter(|name| !name.is_empty()).unwrap_or_else(|| "Given".to_owned());
        Self { name, arguments: fields.collect(), inner: Vec::new(), place }
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> ReadError {
        self.place.error(format!("{}: {cause}", quote(&self.name)))
    }

    fn holds_others(&self) -> bool {
        matches!(&*self.name, "Or" | "And" | "Replicate" | "Container")
    }
}

pub(super) fn parse(lines: &[Field<'_>]) -> Result<Vec<Item>, ReadError> {
    let mut texts: Vec<(String, Place)> = Vec::new();
    for symbol in lines.iter().flat_map(|line| line.symbols()).filter(|symbol| !symbol.is_empty()) {
        match texts.last_mut() {
            _ if symbol.text == "." => texts.push((String::new(), symbol.place)),
            Some((text, _)) => text.push_str(symbol.text),
            None => return Err(symbol.place.error("expected `.` before the first constraint")),
        }
    }
    let (mut items, mut open) = (Vec::new(), Vec::<Item>::new());
    for mut item in texts
        .iter()
        .filter(|(text, _)| !text.is_empty())
        .map(|(text, place)| Item::new(text, *place))
    {
        if item.holds_others() && open.len() == MOST_NESTED {
            return Err(item.error(format!("the nesting is past the limit of {MOST_NESTED}")));
        } else if item.holds_others() {
            open.push(item);
            continue;
        } else if item.name == "End" {
            item = open
                .pop()
                .ok_or_else(|| item.error("there is no `Or`, `And` or `Replicate` to end"))?;
        }
        open.last_mut().map_or(&mut items, |outer| &mut outer.inner).push(item);
    }
    match (open.first(), items.is_empty()) {
        (Some(item), _) => Err(item.error("it has no `End`; the text may have been cut off")),
        (None, true) => Err(lines[0].place.error("there are no constraints here")),
        (None, false) => Ok(items),
    }
}
