//! What `draw` adds to a puzzle's picture. It is no rule.

use super::cell::Cell;
use super::shape::Shape;

/// A row and a column, where the middle of r1c1 is `[1.0, 1.0]`. It may lie between cells, or outside the grid.
pub(crate) type Position = [f64; 2];

#[derive(Clone, Debug)]
pub(crate) struct Cosmetic {
    pub kind: CosmeticKind,
    /// Red, green and blue.
    pub colour: Option<u32>,
    pub text: String,
    pub places: Vec<Position>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CosmeticKind {
    Line,
    Loop,
    Arrow,
    Wall,
    Cage,
    Circle,
    Square,
    Diamond,
    Shade,
    Pill,
    Dot,
    Text,
    /// Text outside the grid, before a line of cells.
    Clue,
    /// A small arrow at the first place, which points to the second.
    Pointer,
    /// Its text is the address of a picture.
    Background,
}

impl CosmeticKind {
    pub const NAMES: [(&str, Self); 15] = [
        ("line", Self::Line),
        ("loop", Self::Loop),
        ("arrow", Self::Arrow),
        ("wall", Self::Wall),
        ("cage", Self::Cage),
        ("circle", Self::Circle),
        ("square", Self::Square),
        ("diamond", Self::Diamond),
        ("shade", Self::Shade),
        ("pill", Self::Pill),
        ("dot", Self::Dot),
        ("text", Self::Text),
        ("clue", Self::Clue),
        ("pointer", Self::Pointer),
        ("background", Self::Background),
    ];
}

const COLOURS: [(&str, u32); 19] = [
    ("black", 0x000000),
    ("grey", 0xb8b8b8),
    ("gray", 0xb8b8b8),
    ("white", 0xffffff),
    ("red", 0xf07070),
    ("orange", 0xffa64d),
    ("peach", 0xffccaa),
    ("brown", 0xa8784a),
    ("tan", 0xd9c8a9),
    ("gold", 0xe0c040),
    ("yellow", 0xf5e655),
    ("green", 0x70dd70),
    ("teal", 0x4cc4b4),
    ("turquoise", 0x60e0e0),
    ("blue", 0x66bbf5),
    ("lavender", 0xc3b1f0),
    ("purple", 0xc070e8),
    ("magenta", 0xf060f0),
    ("pink", 0xf7a0d8),
];

/// A colour's red, green and blue, by a name such as `blue`, `light-blue` or `dark-blue`.
pub(crate) fn colour_named(name: &str) -> Option<u32> {
    let (shade, name) = name.split_once('-').unwrap_or(("", name));
    let rgb = COLOURS.iter().find(|colour| colour.0 == name)?.1;
    let each = |change: fn(u8) -> u8| u32::from_be_bytes(rgb.to_be_bytes().map(change)) & 0xffffff;
    match shade {
        "" => Some(rgb),
        "light" => Some(each(|part| part / 2 + 128)),
        "dark" => Some(each(|part| part / 3 * 2)),
        _ => None,
    }
}

/// A name such as `r2c3`, `r0c3` or `r1.5c3`.
pub(crate) fn parse_position(name: &str) -> Option<Position> {
    let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    let number = |text: &str| text.parse().ok().filter(|_| !text.contains(char::is_alphabetic));
    Some([number(row)?, number(column)?])
}

pub(crate) fn position_of(cell: Cell) -> Position {
    [cell.row(), cell.column()].map(|k| k as f64 + 1.0)
}

impl Cosmetic {
    /// How far outside the grid it may stand, in cells.
    pub const MARGIN: f64 = 20.0;

    /// Its places, if each is a cell.
    pub fn cells(&self, shape: Shape) -> Option<Vec<Cell>> {
        let cell = |&[row, column]: &Position| {
            let is_whole = [row, column].iter().all(|k| k.fract() == 0.0 && *k >= 1.0);
            is_whole.then(|| shape.cell(row as usize - 1, column as usize - 1))?
        };
        self.places.iter().map(cell).collect()
    }

    /// Why it cannot be drawn.
    pub fn misfit(&self, shape: Shape) -> Option<&'static str> {
        use CosmeticKind::*;
        let is_near = |&[row, column]: &Position| {
            let near =
                |k: f64, size: usize| (-Self::MARGIN..=size as f64 + Self::MARGIN).contains(&k);
            near(row, shape.rows()) && near(column, shape.columns())
        };
        let is_edge = |pair: &[Position]| matches!(pair, [a, b] if (a[0] - b[0]).abs() + (a[1] - b[1]).abs() == 1.0);
        Some(match self.kind {
            _ if !self.places.iter().all(is_near) => "it lies far outside the grid",
            Cage | Clue if self.cells(shape).is_none() => "it needs cells of the grid",
            Wall if !self.places.chunks(2).all(is_edge) => {
                "a wall stands between two cells side by side, as in `draw wall r1c1 r1c2`"
            }
            Arrow if self.places.len() < 2 => "an arrow needs two cells or more",
            Pointer if self.places.len() != 2 => {
                "a pointer needs a cell and its steps down and right, as in `draw pointer r1c1 0 1`"
            }
            Text | Clue if self.text.is_empty() => {
                "it needs a number, or text in quotes, as in `draw text \"A\" r1c1`"
            }
            _ => return None,
        })
    }
}
