//! Turns drawings into marks, by where they lie on the grid.

use std::collections::{HashMap, HashSet};
use std::iter::successors;

use super::colour::Colour;
use super::drawing::{Drawing, Point, distance};
use super::mark::{Form, Mark};
use super::texts::Texts;
use crate::formats::connected::connected;
use crate::puzzle::{Cell, Direction, Shape};

/// How far from a cell's middle, an edge's or a corner something may be, and still be on it.
const NEAR: f64 = 0.16;

pub(super) fn marks(drawings: Vec<Drawing>, shape: Shape) -> Vec<Mark> {
    let (grid, mut texts, mut others) = (Plane(shape), Texts::default(), Vec::new());
    let (mut marks, mut seen) = (Vec::new(), HashSet::new());
    for drawing in drawings {
        match drawing {
            Drawing::Text { centre, text } => texts.add(centre, text),
            drawing => others.push(drawing),
        }
    }
    let mut add = |form, colour| {
        let mark = Mark { form, colour };
        marks.extend(seen.insert(mark.clone()).then_some(mark));
    };
    for drawing in others {
        match drawing {
            Drawing::Stroke { points, colour, has_head } => {
                match has_head.then(|| grid.pointed_clue(&points, &mut texts)).flatten() {
                    Some(clue) => add(clue, None),
                    None => add(grid.stroke(&points, has_head), Some(colour)),
                }
            }
            Drawing::Shape { centre, size, is_round, is_turned, fill, border } => {
                let form = if is_round {
                    grid.round(centre, size, is_turned, &mut texts)
                } else {
                    grid.square(centre, size, is_turned)
                };
                // A ring has the colour of its border, but a white dot is white.
                let is_ring =
                    fill.is_white() && !matches!(form, Form::Dot(_) | Form::CornerText(..));
                let colour = border
                    .filter(|border| is_ring && border.name() != "black" && border.name() != "grey")
                    .unwrap_or(fill);
                add(form, Some(colour));
            }
            Drawing::Cage { cells, label, is_distinct } => {
                add(Form::Cage { cells, label, is_distinct }, None)
            }
            Drawing::Other(name) => add(Form::Other(name.to_owned(), Vec::new()), None),
            Drawing::Text { .. } => {}
        }
    }
    texts.rest().for_each(|(centre, text)| add(grid.text(centre, text), None));
    join_strokes(marks)
}

fn middle(point: Point) -> Point {
    point.map(|value| value.floor() + 0.5)
}

/// The cells of a grid, as places in the plane.
struct Plane(Shape);

impl Plane {
    fn cell(&self, [row, column]: Point) -> Option<Cell> {
        (row >= 0.0 && column >= 0.0).then(|| self.0.cell(row as usize, column as usize)).flatten()
    }

    /// The one cell, the two or the four that a point is in the middle of, in reading order.
    fn around(&self, point: Point) -> Option<Vec<Cell>> {
        let sides = |value: f64| match (value - value.round()).abs() {
            off if off < NEAR => Some(vec![value.round() - 0.5, value.round() + 0.5]),
            off => (off > 0.5 - NEAR).then(|| vec![value]),
        };
        let (rows, columns) = (sides(point[0])?, sides(point[1])?);
        rows.iter()
            .flat_map(|&row| columns.iter().map(move |&column| self.cell([row, column])))
            .collect()
    }

    fn other(&self, name: &str, point: Point) -> Form {
        Form::Other(
            name.to_owned(),
            self.around(point).unwrap_or_else(|| Vec::from_iter(self.cell(point))),
        )
    }

    fn stroke(&self, points: &[Point], has_head: bool) -> Form {
        let side = self.0.rows() as f64;
        let runs = |from, to| match *points {
            [first, last] => distance(first, from).max(distance(last, to)) < NEAR,
            _ => false,
        };
        let joins = |a, b| runs(a, b) || runs(b, a);
        let is_rising = joins([side, 0.0], [0.0, side]);
        if let Some(sign) = self.inequality(points).filter(|_| !has_head) {
            return sign;
        }
        match self.path(points) {
            _ if self.0.is_ordinary() && (is_rising || joins([0.0, 0.0], [side, side])) => {
                Form::Diagonal { is_rising }
            }
            Some(cells) if has_head => Form::Arrow(cells),
            Some(cells) => Form::Line(vec![cells]),
            None if has_head => self.other("small arrow", points[0]),
            None => Form::Other(
                "lines that do not run through the middles of cells".to_owned(),
                Vec::new(),
            ),
        }
    }

    /// Two short strokes that meet in a point, across an edge.
    fn inequality(&self, points: &[Point]) -> Option<Form> {
        let &[a, tip, b] = points else { return None };
        let base = [0, 1].map(|k| (a[k] + b[k]) / 2.0);
        let cells: [Cell; 2] =
            self.around([0, 1].map(|k| (base[k] + tip[k]) / 2.0))?.try_into().ok()?;
        let axis = usize::from(cells[0].row() == cells[1].row());
        let is_sign = distance(a, b).max(distance(base, tip)) < 0.45
            && (base[1 - axis] - tip[1 - axis]).abs() < 0.02
            && base[axis] != tip[axis];
        is_sign.then(|| {
            Form::EdgeText(
                cells,
                [["∧", "∨"], ["<", ">"]][axis][usize::from(tip[axis] > base[axis])].to_owned(),
            )
        })
    }

    /// The cells of a stroke that goes from cell to cell. Its ends may stop short, at the rim of a
    /// circle.
    fn path(&self, points: &[Point]) -> Option<Vec<Cell>> {
        let mut cells = Vec::<Cell>::new();
        for (k, &point) in points.iter().enumerate() {
            let slack = if k == 0 || k == points.len() - 1 { 0.46 } else { 0.31 };
            let cell = self.cell(point).filter(|_| distance(point, middle(point)) < slack)?;
            let before = cells.last().copied().unwrap_or(cell);
            let (down, right) = (
                cell.row() as isize - before.row() as isize,
                cell.column() as isize - before.column() as isize,
            );
            match Direction::of_step((down.signum(), right.signum())) {
                None => cells.extend(cells.is_empty().then_some(cell)),
                Some(direction) if down * right == 0 || down.abs() == right.abs() => {
                    let ray = successors(Some(before), |&at| self.0.step(at, direction.step()));
                    cells.extend(ray.skip(1).take(down.unsigned_abs().max(right.unsigned_abs())));
                }
                Some(_) => cells.push(cell),
            }
        }
        (cells.len() > 1).then_some(cells)
    }

    /// A short arrow outside the grid, with the text that it starts from.
    fn pointed_clue(&self, points: &[Point], texts: &mut Texts) -> Option<Form> {
        let &[tail, head] = points else { return None };
        let length = Some(distance(tail, head))
            .filter(|&length| length < 1.0 && self.cell(tail).is_none())?;
        let step = [0, 1].map(|k| ((head[k] - tail[k]) / length).round());
        let first = self.cell([0, 1].map(|k| middle(tail)[k] + step[k]))?;
        let direction = Direction::of_step((step[0] as isize, step[1] as isize))?;
        Some(Form::Outside(first, direction, texts.take_beside(tail)?))
    }

    /// A circle on an edge or a corner takes the text that is in it.
    fn round(
        &self,
        centre: Point,
        [height, width]: [f64; 2],
        is_turned: bool,
        texts: &mut Texts,
    ) -> Form {
        if (height - width).abs() > 0.6 && height.min(width) < 1.05 {
            let ends = [-0.5, 0.5].map(|side| {
                [centre[0] + side * (height.ceil() - 1.0), centre[1] + side * (width.ceil() - 1.0)]
            });
            return self
                .path(&ends)
                .filter(|_| !is_turned)
                .map_or_else(|| self.other("oval", centre), Form::Pill);
        }
        let mut take_text = || texts.take_inside(centre, width / 2.0);
        match self.around(centre).unwrap_or_default()[..] {
            _ if width > 1.05 => self.other("large circle", centre),
            [cell] => Form::Circle(cell),
            [a, b] => take_text().map_or(Form::Dot([a, b]), |text| Form::EdgeText([a, b], text)),
            [a, b, c, d] => take_text().map_or_else(
                || self.other("dot on the corner of", centre),
                |text| Form::CornerText([a, b, c, d], text),
            ),
            _ => self.other("dot", centre),
        }
    }

    fn square(&self, centre: Point, [height, width]: [f64; 2], is_turned: bool) -> Form {
        match self.around(centre).unwrap_or_default()[..] {
            _ if is_turned => self.other("diamond", centre),
            [cell] if height.max(width) < 0.95 => Form::Square(cell),
            [_] if height.max(width) < 1.05 => self.other("shading", centre),
            _ => self.other("rectangle", centre),
        }
    }

    fn text(&self, centre: Point, text: String) -> Form {
        const POINTERS: [(char, Direction); 4] = [
            ('↖', Direction::UpLeft),
            ('↗', Direction::UpRight),
            ('↙', Direction::DownLeft),
            ('↘', Direction::DownRight),
        ];
        let pointer = POINTERS.iter().find(|(sign, _)| text.contains(*sign));
        let ways = pointer.map_or(&Direction::ALL[..4], |(_, way)| std::slice::from_ref(way));
        let clue = ways.iter().filter(|_| self.cell(centre).is_none()).find_map(|&way| {
            let ((down, right), [row, column]) = (way.step(), centre);
            Some((self.cell([row + down as f64, column + right as f64])?, way))
        });
        match (clue, &self.around(centre).unwrap_or_default()[..]) {
            (Some((first, way)), _) => Form::Outside(
                first,
                way,
                text.replace(POINTERS.map(|(sign, _)| sign), "").trim().to_owned(),
            ),
            (_, &[a, b]) => Form::EdgeText([a, b], text),
            _ => self.other(&format!("text {text}"), centre),
        }
    }
}

/// Strokes of just the same colour that share a cell are one line.
fn join_strokes(marks: Vec<Mark>) -> Vec<Mark> {
    let mut by_colour = HashMap::<Option<Colour>, Vec<Vec<Cell>>>::new();
    for mark in marks.iter().filter(|mark| matches!(mark.form, Form::Line(_))) {
        by_colour.entry(mark.colour).or_default().push(mark.cells());
    }
    // A line is known by its colour and its first cell.
    let mut first_cell = HashMap::new();
    for (colour, strokes) in by_colour {
        for cells in connected(&strokes, |_, _| true) {
            first_cell.extend(cells.iter().map(|&cell| ((colour, cell), cells[0])));
        }
    }
    let (mut joined, mut place_of) = (Vec::<Mark>::new(), HashMap::new());
    for mark in marks {
        if let Form::Line(own) = &mark.form {
            let line = (mark.colour, first_cell[&(mark.colour, own[0][0])]);
            let place = *place_of.entry(line).or_insert(joined.len());
            if let Some(Mark { form: Form::Line(strokes), .. }) = joined.get_mut(place) {
                strokes.extend_from_slice(own);
                continue;
            }
        }
        joined.push(mark);
    }
    joined
}
