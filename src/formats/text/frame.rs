//! The lines that say what the grid is: `size`, `box`, `digits`, `layout`, `grids` and `alphabet`.

use super::rule::words;
use crate::formats::FormatError;
use crate::formats::ReadOptions;
use crate::formats::field::Field;
use crate::puzzle::{Alphabet, Cell, Layout, Shape, ShapeError};

type Pair = (usize, usize);

#[derive(Clone, Debug, Default)]
pub(crate) struct Frame {
    size: Option<Pair>,
    boxes: Option<Pair>,
    digits: Option<Pair>,
    corners: Option<Vec<Cell>>,
    is_named_layout: bool,
    alphabet: Option<Alphabet>,
}

fn pair(text: &str, between: &[char]) -> Option<Pair> {
    let (first, second) = text.split_once(between)?;
    first.trim().parse().ok().zip(second.trim().parse().ok())
}

/// Takes a part that is stated, unless another line has stated it otherwise.
fn join<T: PartialEq + Clone>(
    own: &mut Option<T>,
    other: &Option<T>,
    name: &str,
) -> Result<(), FormatError> {
    match (&own, other) {
        (Some(own), Some(other)) if own != other => {
            return Err(format!("another line has stated {name} otherwise").into());
        }
        (None, _) => own.clone_from(other),
        _ => {}
    }
    Ok(())
}

impl Frame {
    /// What a line says. The error is for a line that can only be meant as one of these.
    pub fn on_line(line: Field<'_>) -> Option<Result<Self, FormatError>> {
        const TIMES: [char; 3] = ['x', 'X', '×'];
        let (name, value) = line.text.split_once([' ', '\t'])?;
        let (value, mut frame) = (value.trim(), Self::default());
        let numbers = value.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
        let is_pair = numbers.count() == 2 && !value.contains(char::is_alphabetic);
        let expected = match name.to_ascii_lowercase().as_str() {
            "size" => {
                // A smaller number above a grid is more often the side of its boxes.
                let side = value.parse().ok().filter(|&side| side >= Shape::MIN_SIDE);
                frame.size = side.map(|side| (side, side)).or(pair(value, &TIMES));
                None
            }
            "box" | "boxes" => {
                frame.boxes = pair(value, &TIMES);
                is_pair.then(|| "expected the boxes as in `box 2x3`".to_owned())
            }
            "digits" => {
                frame.digits = pair(value, &['-', '–']);
                is_pair.then(|| "expected the digits as in `digits 0-8`".to_owned())
            }
            "layout" => {
                let layout =
                    Layout::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(value));
                frame.corners = layout.map(|layout| layout.shape().corners().to_vec());
                frame.is_named_layout = layout.is_some();
                let names = Layout::ALL.map(Layout::name).join(", ");
                let is_word = !value.contains(' ') && value.starts_with(char::is_alphabetic);
                is_word.then(|| format!("there is no such layout: expected {names}"))
            }
            "grids" => {
                frame.corners =
                    words(line.after(name.len())).map(|word| word.text.parse().ok()).collect();
                None
            }
            "alphabet" if name == "alphabet" => {
                frame.alphabet = value.parse().ok();
                let is_symbols = !value.contains(|c: char| c == ' ' || c.is_lowercase());
                value
                    .parse::<Alphabet>()
                    .err()
                    .filter(|_| is_symbols)
                    .map(|error| error.to_string())
            }
            _ => return None,
        };
        match frame.size.is_some() || !frame.is_only_size() {
            true => Some(Ok(frame)),
            false => expected
                .filter(|_| name.starts_with(char::is_lowercase))
                .map(|cause| Err(cause.into())),
        }
    }

    /// Whether it stands for an empty grid, if no grid comes with it.
    pub fn is_grid(&self) -> bool {
        self.size.is_some() || self.corners.is_some()
    }

    pub fn is_only_size(&self) -> bool {
        self.boxes.is_none()
            && self.digits.is_none()
            && self.corners.is_none()
            && self.alphabet.is_none()
    }

    /// Whether the two cannot be lines about one grid.
    pub fn repeats(&self, other: &Self) -> bool {
        self.size.is_some() && other.size.is_some()
            || self.corners.is_some() && other.corners.is_some()
    }

    pub fn add(&mut self, other: &Self) -> Result<(), FormatError> {
        self.is_named_layout |= other.is_named_layout;
        join(&mut self.size, &other.size, "the size")?;
        join(&mut self.boxes, &other.boxes, "the boxes")?;
        join(&mut self.digits, &other.digits, "the digits")?;
        join(&mut self.corners, &other.corners, "the grids")?;
        join(&mut self.alphabet, &other.alphabet, "the alphabet")
    }

    /// The shape, with what it leaves open from `given`. `None` if it says nothing of that.
    pub fn shape(&self, given: Option<Shape>) -> Result<Option<Shape>, ShapeError> {
        if !self.is_grid() && self.boxes.is_none() && self.digits.is_none() {
            return Ok(None);
        }
        let square = |side: usize| (side, side);
        let of_digits =
            self.digits.map(|(low, high)| square(high.saturating_add(1).saturating_sub(low)));
        let of_boxes = self.boxes.map(|(height, width)| square(height.saturating_mul(width)));
        let size = self.size.or(given.map(Shape::grid_size)).or(of_boxes).or(of_digits);
        let (rows, columns) =
            size.filter(|_| !self.is_named_layout).unwrap_or(Shape::CLASSIC.grid_size());
        let mut shape = match given {
            Some(given) if given.grid_size() == (rows, columns) => given,
            _ => Shape::rectangle(rows, columns)?,
        };
        if let Some((lowest, highest)) = self.digits {
            shape = shape.with_digits(lowest..=highest)?;
        }
        if let Some((height, width)) = self.boxes {
            shape = shape.reboxed(height, width)?;
        }
        if let Some(corners) = &self.corners {
            shape = shape.overlapping(corners)?;
        }
        match self.size {
            Some(size) if size != shape.grid_size() && size != (shape.rows(), shape.columns()) => {
                Err(ShapeError::Misfit(format!(
                    "the layout is {}, and not {}x{}",
                    shape.size(),
                    size.0,
                    size.1
                )))
            }
            _ => Ok(Some(shape)),
        }
    }

    /// The options for reading the grid that comes with it, and that grid's shape. A size alone
    /// leaves the boxes to the grid's own borders.
    pub fn options(&self, given: &ReadOptions) -> Result<(ReadOptions, Option<Shape>), ShapeError> {
        let shape = self.shape(given.boxes)?;
        let is_told =
            |shape: &Shape| self.boxes.is_some() || !shape.is_ordinary() || !shape.has_boxes();
        let alphabet = self.alphabet.clone().or_else(|| given.alphabet.clone());
        Ok((
            ReadOptions { boxes: shape.filter(is_told).or(given.boxes), alphabet, ..given.clone() },
            shape,
        ))
    }

    pub fn alphabet(&self) -> Alphabet {
        self.alphabet.clone().unwrap_or_default()
    }

    pub fn states_boxes(&self) -> bool {
        self.boxes.is_some()
    }
}
