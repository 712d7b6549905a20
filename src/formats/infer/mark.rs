//! Marks: drawings in terms of cells. They display in words that are near to puzzle text.

use std::fmt;

use super::colour::Colour;
use crate::puzzle::{Cell, CosmeticKind, Direction, list_cells, parted};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Mark {
    pub form: Form,
    pub colour: Option<Colour>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Form {
    /// Strokes that join, each as its cells in order. A closed one ends with its first cell.
    Line(Vec<Vec<Cell>>),
    /// From its tail to its head.
    Arrow(Vec<Cell>),
    Diagonal {
        is_rising: bool,
    },
    Circle(Cell),
    /// A circle that is stretched over several cells.
    Pill(Vec<Cell>),
    Square(Cell),
    Diamond(Cell),
    Shade(Cell),
    /// A small arrow in a cell.
    Pointer(Cell, Direction),
    /// A small arrow on an edge, from the first cell to the second.
    EdgePointer([Cell; 2]),
    /// A square or a diamond on an edge.
    EdgeShape([Cell; 2]),
    /// The edges that a stroke runs along.
    Walls(Vec<[Cell; 2]>),
    CornerDot([Cell; 4]),
    CellText(Cell, String),
    /// A dot between two cells, with nothing written in it.
    Dot([Cell; 2]),
    /// A letter or a sign between two cells.
    EdgeText([Cell; 2], String),
    CornerText([Cell; 4], String),
    /// The cell that it stands before, and the way that it points.
    Outside(Cell, Direction, String),
    Cage {
        cells: Vec<Cell>,
        label: Option<String>,
        is_distinct: bool,
    },
    Stray(Stray),
}

/// Anything that fits no cell, edge or corner.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Stray {
    pub name: &'static str,
    /// The nearest that `draw` has.
    pub kind: CosmeticKind,
    pub text: String,
    /// As `draw` names them, such as `r0c2.5`.
    pub places: Vec<String>,
}

impl Mark {
    pub fn cells(&self) -> Vec<Cell> {
        match &self.form {
            Form::Line(strokes) => strokes.concat(),
            Form::Arrow(cells) | Form::Pill(cells) | Form::Cage { cells, .. } => cells.clone(),
            Form::Diagonal { .. } | Form::Stray(_) => Vec::new(),
            Form::Circle(cell)
            | Form::Square(cell)
            | Form::Diamond(cell)
            | Form::Shade(cell)
            | Form::Pointer(cell, _)
            | Form::CellText(cell, _)
            | Form::Outside(cell, ..) => vec![*cell],
            Form::Dot(cells)
            | Form::EdgeText(cells, _)
            | Form::EdgePointer(cells)
            | Form::EdgeShape(cells) => cells.to_vec(),
            Form::Walls(pairs) => pairs.concat(),
            Form::CornerText(cells, _) | Form::CornerDot(cells) => cells.to_vec(),
        }
    }
}

fn way(direction: Direction) -> String {
    let (down, right) = direction.step();
    let ways =
        [["up", "", "down"][(down + 1) as usize], ["left", "", "right"][(right + 1) as usize]];
    ways.join(" ").trim().to_owned()
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match &self.form {
            Form::Line(_) => "line".to_owned(),
            Form::Arrow(_) => "arrow".to_owned(),
            Form::Diagonal { is_rising: true } => "diagonal from the bottom left".to_owned(),
            Form::Diagonal { is_rising: false } => "diagonal from the top left".to_owned(),
            Form::Circle(_) => "circle".to_owned(),
            Form::Pill(_) => "pill".to_owned(),
            Form::Square(_) => "square".to_owned(),
            Form::Diamond(_) => "diamond".to_owned(),
            Form::Shade(_) => "shading".to_owned(),
            Form::Pointer(_, direction) => format!("small arrow, pointing {} in", way(*direction)),
            Form::EdgePointer(_) => "small arrow, from and to".to_owned(),
            Form::EdgeShape(_) => "square or diamond between".to_owned(),
            Form::Walls(_) => "wall between".to_owned(),
            Form::Dot(_) => "dot".to_owned(),
            Form::CornerDot(_) => "dot on the corner of".to_owned(),
            Form::CellText(_, text) => format!("text {text}"),
            Form::EdgeText(_, text) => format!("{text} between"),
            Form::CornerText(_, text) => format!("{text} on the corner of"),
            Form::Outside(_, direction, text) => {
                format!("outside clue {text}, pointing {} from", way(*direction))
            }
            Form::Cage { label: None, .. } => "cage".to_owned(),
            Form::Cage { label: Some(label), .. } => format!("cage {label}"),
            Form::Stray(Stray { name, text, .. }) => {
                format!("{name} {text:.200}").trim().to_owned()
            }
        };
        let places = match &self.form {
            Form::Line(strokes) => parted(strokes.iter().map(|cells| list_cells(cells))),
            Form::Walls(pairs) => parted(pairs.iter().map(|cells| list_cells(cells))),
            Form::Stray(stray) => stray.places.join(" "),
            _ => list_cells(&self.cells()),
        };
        let colour = self.colour.map(|colour| colour.to_string()).unwrap_or_default();
        f.write_str(format!("{colour} {name} {places}").trim())
    }
}
