//! The rules in `built_in.txt`.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use crate::puzzle::shape::Shape;
use crate::puzzle::syntax::{Action, Definition, Name, Statement};

/// Those that a puzzle may name, and that the table of rules does not have.
pub(crate) const BUILT_IN_RULES: [&str; 7] = [
    "doublers",
    "negators",
    "doppelganger",
    "yin-yang",
    "product-cage",
    "index-line",
    "magic-square",
];

/// What each says to a player.
const SENTENCES: [&str; BUILT_IN_RULES.len()] = [
    "Doublers: one cell in each row, column and box counts double for the other rules, and each digit is doubled once.",
    "Negators: one cell in each row, column and box counts as negative for the other rules, and each digit is negated once.",
    "Doppelganger: each row, column and box has a 0 and lacks one other digit. No two rows, columns or boxes lack the same one, and the row, column and box of each 0 lack three different ones.",
    "Yin-yang: shade some cells, so that the shaded cells are connected by their sides, and so are the others. No 2x2 square is all one colour.",
    "Product cage (×): no digit repeats in it, and its digits multiply to its number.",
    "Index line (from a diamond): the digit in place N says where on the line the digit N is.",
    "Magic square (yellow): its rows, columns and diagonals have the same total.",
];

pub(super) fn sentence(name: &str) -> &'static str {
    BUILT_IN_RULES.iter().position(|&own| own == name).map_or("", |k| SENTENCES[k])
}

static DEFINITIONS: LazyLock<HashMap<Name, Arc<Definition>>> = LazyLock::new(|| {
    let text = format!("{{{}}}", include_str!("built_in.txt"));
    let whole: Statement = text.parse().expect("the built-in rules are sound");
    let Action::Block(steps) = &whole.step().action else { unreachable!("it is in braces") };
    let definitions = steps.iter().filter_map(|step| match &step.action {
        Action::Define(definition) => Some((definition.name.clone(), definition.clone())),
        _ => None,
    });
    definitions.collect()
});

pub(super) fn definition(name: &str) -> &'static Definition {
    &DEFINITIONS[name]
}

/// One of [`BUILT_IN_RULES`].
pub(super) fn named(name: &str) -> Option<&'static Definition> {
    BUILT_IN_RULES.contains(&name).then(|| definition(name))
}

/// Why a rule cannot stand in this grid, or on so many cells.
pub(super) fn misfit(name: &str, shape: Shape, cells: usize) -> Option<&'static str> {
    let is_square = shape.is_one_grid() && shape.rows() == shape.columns();
    match name {
        "doublers" | "negators" if !is_square || shape.side() != shape.rows() => {
            Some("it needs a square whose rows hold every digit")
        }
        "doppelganger" if !is_square || (shape.lowest(), shape.side()) != (0, shape.rows() + 1) => {
            Some("it needs a square with one digit to spare, as in `size 9` with `digits 0-9`")
        }
        "yin-yang" if !shape.is_one_grid() || shape.rows().min(shape.columns()) < 2 => {
            Some("it needs a single grid of at least 2x2")
        }
        "magic-square" if cells < 4 || cells.isqrt().pow(2) != cells => {
            Some("it needs the cells of a square, row by row")
        }
        _ => None,
    }
}
