//! Parses what follows `draw`: a kind, perhaps a colour and a text, and then its places.

use super::operand::{each_operand, literal, operand, word};
use super::scanner::{Parsed, Scanner};
use super::tree::Drawing;
use crate::puzzle::cell::or_list;
use crate::puzzle::cosmetic::{CosmeticKind, colour_named, parse_position};
use crate::puzzle::error::SyntaxError;

pub(super) fn drawing(scanner: &mut Scanner<'_>) -> Parsed<Drawing> {
    let names = CosmeticKind::NAMES;
    let Some((_, kind)) = names.into_iter().find(|(name, _)| scanner.take(name)) else {
        return Err(scanner.expected(&or_list(names.map(|it| format!("`{}`", it.0)).into())));
    };
    let (colour, at) = (colour(scanner), scanner.at);
    let text = text(scanner)?;
    // Unlike the cell of a rule, a place may lie outside the grid.
    let operands = each_operand(scanner, |scanner| match word(scanner) {
        place if parse_position(place).is_some() => Ok(literal(scanner, place.len())),
        _ => operand(scanner),
    })?;
    match kind {
        CosmeticKind::Background if !text.starts_with("https://") || !operands.is_empty() => {
            Err(SyntaxError::new(at, "expected the address of a picture, as in \"https://…\""))
        }
        CosmeticKind::Background => Ok(Drawing { kind, colour, text, operands }),
        _ if operands.is_empty() => {
            Err(scanner.expected("cells, as in `draw line blue r1c1 r1c2`"))
        }
        _ => Ok(Drawing { kind, colour, text, operands }),
    }
}

/// Alone, a colour's name is the name of a list.
fn colour(scanner: &mut Scanner<'_>) -> Option<u32> {
    let (name, mut after) = (word(scanner), scanner.clone());
    after.move_to(after.at + name.len());
    let colour = colour_named(&name.to_lowercase()).filter(|_| !after.is_at_end_of_statement())?;
    *scanner = after;
    Some(colour)
}

/// Empty unless a quotation mark comes next.
fn text(scanner: &mut Scanner<'_>) -> Parsed<String> {
    let line = scanner.rest().lines().next().unwrap_or_default();
    let Some(rest) = line.strip_prefix('"') else { return Ok(String::new()) };
    let unclosed = || SyntaxError::new(scanner.at, "this `\"` is never closed");
    let (text, _) = rest.split_once('"').ok_or_else(unclosed)?;
    scanner.move_to(scanner.at + text.len() + 2);
    Ok(text.to_owned())
}
