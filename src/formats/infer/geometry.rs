//! Turns drawings into marks, by where they lie on the grid.

use std::collections::{HashMap, HashSet};
use std::f64::consts::FRAC_PI_4;
use std::iter::successors;

use itertools::Itertools;

use super::colour::Colour;
use super::drawing::{ARROWS, Drawing, Point, distance, middle_of};
use super::mark::{Form, Mark, Stray};
use super::texts::Texts;
use crate::formats::connected::connected;
use crate::puzzle::{Cell, CosmeticKind, Direction, Shape};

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
    drop_backings(&mut others);
    for drawing in others {
        match drawing {
            Drawing::Stroke { points, colour, has_head } => {
                match has_head.then(|| grid.pointed_clue(&points, &mut texts)).flatten() {
                    Some(clue) => add(clue, None),
                    None => add(grid.stroke(&points, has_head), Some(colour)),
                }
            }
            Drawing::Shape { centre, size, is_round, is_turned, fill, border } => {
                let covered = grid
                    .covered(centre, size)
                    .filter(|_| !is_round && !is_turned && !fill.is_white());
                if let Some(cells) = covered {
                    cells.into_iter().for_each(|cell| add(Form::Shade(cell), Some(fill)));
                    continue;
                }
                let form = if is_round {
                    grid.round(centre, size, is_turned, &mut texts)
                } else {
                    grid.square(centre, size, is_turned)
                };
                // A ring has the colour of its border, but a white dot is white.
                let is_ring = fill.is_white() && !matches!(form, Form::Dot(_));
                let colour = border
                    .filter(|border| is_ring && border.name() != "black" && border.name() != "grey")
                    .unwrap_or(fill);
                add(form, Some(colour));
            }
            Drawing::Cage { cells, label, is_distinct } => {
                add(Form::Cage { cells, label, is_distinct }, None)
            }
            Drawing::Other(name, points) => add(stray(name, CosmeticKind::Dot, "", &points), None),
            Drawing::Background(address) => {
                add(stray("background picture", CosmeticKind::Background, &address, &[]), None)
            }
            Drawing::Text { .. } => {}
        }
    }
    texts
        .rest()
        .flat_map(|(centre, text)| grid.text(centre, text))
        .for_each(|form| add(form, None));
    join_strokes(marks)
}

/// A white dot under a coloured one only hides the grid's lines.
fn drop_backings(drawings: &mut Vec<Drawing>) {
    let small_shape = |drawing: &Drawing| match *drawing {
        Drawing::Shape { centre, size, fill, border, .. }
            if distance(centre, middle(centre)) > 0.3 && size[0].max(size[1]) < 1.0 =>
        {
            let is_white =
                fill.is_white() && border.is_none_or(|it| ["black", "grey"].contains(&it.name()));
            Some((centre.map(|value| (value * 50.0).round() as i64), is_white))
        }
        _ => None,
    };
    let coloured: HashSet<_> = drawings.iter().filter_map(small_shape).filter(|it| !it.1).collect();
    drawings.retain(|it| {
        small_shape(it).is_none_or(|(at, is_white)| !is_white || !coloured.contains(&(at, false)))
    });
}

fn middle(point: Point) -> Point {
    point.map(|value| value.floor() + 0.5)
}

fn stray(name: &'static str, kind: CosmeticKind, text: &str, points: &[Point]) -> Form {
    let number = |value: f64| ((value + 0.5) * 100.0).round() / 100.0 + 0.0;
    let places = points.iter().map(|point| format!("r{}c{}", number(point[0]), number(point[1])));
    Form::Stray(Stray { name, kind, text: text.to_owned(), places: places.collect() })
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

    /// The cells that a rectangle fills, if it follows their edges.
    fn covered(&self, centre: Point, size: [f64; 2]) -> Option<Vec<Cell>> {
        let [first, last] = [-0.5, 0.5].map(|side| [0, 1].map(|k| centre[k] + side * size[k]));
        let is_on_edge = |value: f64| (value - value.round()).abs() < 0.04;
        [first, last].concat().into_iter().all(is_on_edge).then_some(())?;
        let first = self.cell(first.map(|value| value.round() + 0.5))?;
        let last = self.cell(last.map(|value| value.round() - 0.5))?;
        let (rows, columns) = (first.row()..=last.row(), first.column()..=last.column());
        let cells = rows.cartesian_product(columns).map(|(row, column)| self.0.cell(row, column));
        cells.collect::<Option<Vec<_>>>().filter(|cells| !cells.is_empty())
    }

    /// The pairs of cells between which a stroke runs, if it keeps to the grid's lines.
    fn walls(&self, points: &[Point]) -> Option<Form> {
        let corner = |&point: &Point| {
            let corner = point.map(f64::round);
            let is_inside =
                corner[0] <= self.0.rows() as f64 && corner[1] <= self.0.columns() as f64;
            (distance(point, corner) < NEAR && is_inside && corner[0].min(corner[1]) >= 0.0)
                .then_some(corner)
        };
        let mut pairs = Vec::new();
        for (from, to) in
            points.iter().map(corner).collect::<Option<Vec<_>>>()?.into_iter().tuple_windows()
        {
            let along = usize::from(from[0] == to[0]);
            (from[1 - along] == to[1 - along]).then_some(())?;
            for step in 0..distance(from, to) as usize {
                let mut edge = from;
                edge[along] += (to[along] - from[along]).signum() * (step as f64 + 0.5);
                pairs.extend(self.around(edge).and_then(|cells| <[Cell; 2]>::try_from(cells).ok()));
            }
        }
        (!pairs.is_empty()).then_some(Form::Walls(pairs))
    }

    /// A small arrow, in a cell or across an edge.
    fn pointer(&self, at: Point, direction: Direction) -> Option<Form> {
        if let Some(&[a, b]) = self.around(at).as_deref() {
            let pair = [[a, b], [b, a]]
                .into_iter()
                .find(|[from, to]| self.0.step(*from, direction.step()) == Some(*to));
            return pair.map(Form::EdgePointer);
        }
        self.cell(at).map(|cell| Form::Pointer(cell, direction))
    }

    /// A stroke that stays in one cell is known by its tips: an arrow has one, and a diamond four.
    fn outline(&self, points: &[Point]) -> Option<Form> {
        let cell = self.cell(points[0]).filter(|&cell| {
            (3..=32).contains(&points.len())
                && points.iter().all(|&it| distance(it, middle_of(cell)) < 0.5)
        })?;
        let tips = Vec::from_iter(Direction::ALL.into_iter().filter(|&way| has_tip(points, way)));
        match tips[..] {
            [way] => Some(Form::Pointer(cell, way)),
            [Direction::Up | Direction::Down | Direction::Left | Direction::Right, _, _, _] => {
                Some(Form::Diamond(cell))
            }
            [_, _, _, _] => Some(Form::Square(cell)),
            [_, _, _, _, _, ..] => Some(Form::Circle(cell)),
            _ => None,
        }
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
            None if has_head => {
                let (tail, tip) = (points[0], points[points.len() - 1]);
                let pointer = || {
                    let way = direction(points[points.len().checked_sub(2)?], tip)?;
                    self.pointer([0, 1].map(|k| (tail[k] + tip[k]) / 2.0), way)
                };
                let small = pointer().filter(|_| distance(tail, tip) < 1.0);
                small.unwrap_or_else(|| {
                    stray("arrow off the cells", CosmeticKind::Arrow, "", points)
                })
            }
            None => (self.walls(points).or_else(|| self.outline(points)))
                .unwrap_or_else(|| stray("line off the cells", CosmeticKind::Line, "", points)),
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
            let pill = self.path(&ends).filter(|_| !is_turned).map(Form::Pill);
            return pill.unwrap_or_else(|| stray("oval", CosmeticKind::Pill, "", &ends));
        }
        let mut take_text = || texts.take_inside(centre, width / 2.0);
        match self.around(centre).unwrap_or_default()[..] {
            _ if width > 1.05 => stray("large circle", CosmeticKind::Circle, "", &[centre]),
            [cell] => Form::Circle(cell),
            [a, b] => take_text().map_or(Form::Dot([a, b]), |text| Form::EdgeText([a, b], text)),
            [a, b, c, d] => take_text()
                .map_or(Form::CornerDot([a, b, c, d]), |text| Form::CornerText([a, b, c, d], text)),
            _ if width > 0.5 => stray("circle", CosmeticKind::Circle, "", &[centre]),
            _ => stray("dot", CosmeticKind::Dot, "", &[centre]),
        }
    }

    fn square(&self, centre: Point, size @ [height, width]: [f64; 2], is_turned: bool) -> Form {
        let ends = [-0.5, 0.5].map(|side| [0, 1].map(|k| centre[k] + side * size[k]));
        let is_thin = height.min(width) < 0.3 && height.max(width) > 0.7 && !is_turned;
        if let Some(walls) = self.walls(&ends).filter(|_| is_thin) {
            return walls;
        }
        match self.around(centre).unwrap_or_default()[..] {
            _ if height.max(width) > 1.05 => {
                let [[top, left], [bottom, right]] = ends;
                let corners = [[top, left], [top, right], [bottom, right], [bottom, left]];
                stray("rectangle", CosmeticKind::Loop, "", &corners)
            }
            [cell] if is_turned => Form::Diamond(cell),
            [cell] if height.max(width) < 0.95 => Form::Square(cell),
            [cell] => Form::Shade(cell),
            [a, b] => Form::EdgeShape([a, b]),
            _ if is_turned => stray("diamond", CosmeticKind::Diamond, "", &[centre]),
            _ if height.min(width) > 0.9 => stray("shading", CosmeticKind::Shade, "", &[centre]),
            _ if height.min(width) > 0.5 => stray("square", CosmeticKind::Square, "", &[centre]),
            _ => stray("small rectangle", CosmeticKind::Dot, "", &[centre]),
        }
    }

    /// Text that is only arrows is a mark for each.
    fn text(&self, centre: Point, text: String) -> Vec<Form> {
        let pointer = |sign: char| {
            let angle = ARROWS.chars().position(|own| own == sign)? as f64 * FRAC_PI_4;
            self.pointer(centre, direction([0.0; 2], [angle.sin(), angle.cos()])?)
        };
        let pointers: Option<_> = text.chars().filter(|sign| *sign != ' ').map(pointer).collect();
        pointers.unwrap_or_else(|| vec![self.words(centre, text)])
    }

    fn words(&self, centre: Point, text: String) -> Form {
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
            (_, &[a, b, c, d]) => Form::CornerText([a, b, c, d], text),
            _ => match self.cell(centre) {
                Some(cell) => Form::CellText(cell, text),
                None => stray("text", CosmeticKind::Text, &text, &[centre]),
            },
        }
    }
}

/// The nearest of the eight.
fn direction(from: Point, to: Point) -> Option<Direction> {
    let [down, right] = [0, 1].map(|k| ((to[k] - from[k]) / distance(from, to)).round() as isize);
    Direction::of_step((down, right))
}

/// Whether one point lies farthest this way, and the others mirror each other about it.
fn has_tip(points: &[Point], way: Direction) -> bool {
    const EXACT: f64 = 0.035;
    let (down, right) = (way.step().0 as f64, way.step().1 as f64);
    let turned = points
        .iter()
        .map(|[row, column]| [row * down + column * right, row * right - column * down]);
    let turned = Vec::from_iter(turned);
    let tip = turned.iter().fold(turned[0], |tip, &it| if it[0] > tip[0] { it } else { tip });
    turned.iter().all(|&point @ [along, across]| {
        let mirrored = [along, 2.0 * tip[1] - across];
        (along < tip[0] - EXACT / 4.0 || distance(point, tip) < EXACT)
            && turned.iter().any(|&other| distance(other, mirrored) < EXACT)
    })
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
