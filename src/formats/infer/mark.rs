//! Marks: drawings in terms of cells. They display in words that are near to puzzle text.

use std::fmt;

use super::colour::Colour;
use crate::puzzle::{Cell, Direction, list_cells, parted};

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
    /// Anything else: what it is, and the cells that it touches.
    Other(String, Vec<Cell>),
}

impl Mark {
    pub fn cells(&self) -> Vec<Cell> {
        match &self.form {
            Form::Line(strokes) => strokes.concat(),
            Form::Arrow(cells)
            | Form::Pill(cells)
            | Form::Cage { cells, .. }
            | Form::Other(_, cells) => cells.clone(),
            Form::Diagonal { .. } => Vec::new(),
            Form::Circle(cell) | Form::Square(cell) | Form::Outside(cell, ..) => vec![*cell],
            Form::Dot(cells) | Form::EdgeText(cells, _) => cells.to_vec(),
            Form::CornerText(cells, _) => cells.to_vec(),
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, cells) = match &self.form {
            Form::Line(strokes) => {
                ("line".to_owned(), parted(strokes.iter().map(|cells| list_cells(cells))))
            }
            Form::Arrow(cells) => ("arrow".to_owned(), list_cells(cells)),
            Form::Diagonal { is_rising } => (
                format!("diagonal from the {} left", if *is_rising { "bottom" } else { "top" }),
                String::new(),
            ),
            Form::Circle(cell) => ("circle".to_owned(), cell.to_string()),
            Form::Pill(cells) => ("pill".to_owned(), list_cells(cells)),
            Form::Square(cell) => ("square".to_owned(), cell.to_string()),
            Form::Dot(cells) => ("dot".to_owned(), list_cells(cells)),
            Form::EdgeText(cells, text) => (format!("{text} between"), list_cells(cells)),
            Form::CornerText(cells, text) => {
                (format!("{text} on the corner of"), list_cells(cells))
            }
            Form::Outside(first, direction, text) => {
                let (down, right) = direction.step();
                let ways = [
                    ["up", "", "down"][(down + 1) as usize],
                    ["left", "", "right"][(right + 1) as usize],
                ];
                (
                    format!("outside clue {text}, pointing {} from", ways.join(" ").trim()),
                    first.to_string(),
                )
            }
            Form::Cage { cells, label, .. } => (
                label.iter().fold("cage".to_owned(), |name, label| format!("{name} {label}")),
                list_cells(cells),
            ),
            Form::Other(name, cells) => (name.clone(), list_cells(cells)),
        };
        let colour = self.colour.map(|colour| colour.to_string()).unwrap_or_default();
        f.write_str(format!("{colour} {name} {cells}").trim())
    }
}
