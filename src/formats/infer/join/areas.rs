//! Rules for several marks together: shaded areas, circles that count, and cages with signs between them.

use std::collections::HashMap;

use itertools::Itertools;

use super::Joiner;
use crate::formats::infer::colour_filter::ColourFilter;
use crate::formats::infer::mark::{Form, Mark};
use crate::formats::infer::meaning::Meaning;
use crate::puzzle::{Area, Cell, Line, Rule};

impl Joiner<'_> {
    /// The shaded cells of each colour.
    fn shaded(&self, colours: &ColourFilter) -> Vec<Vec<Cell>> {
        let own =
            self.marks.iter().filter(|it| matches!(it.form, Form::Shade(_)) && colours.accepts(it));
        let by_colour = own.map(|mark| (mark.colour, mark.cells()[0])).into_group_map();
        by_colour.into_values().map(|cells| cells.into_iter().sorted().collect()).sorted().collect()
    }

    fn add_for_shading(&mut self, meaning: &Meaning, rule: Rule) {
        let cells = rule.cells();
        if self.add(vec![rule]) {
            let is_own =
                |mark: &Mark| matches!(&mark.form, Form::Shade(cell) if cells.contains(cell));
            self.take(meaning, |_, mark| is_own(mark).then(Default::default));
        }
    }

    /// One for each colour, or else for each connected piece.
    pub(super) fn extra_regions(&mut self, colours: &ColourFilter) {
        let shape = self.puzzle.shape();
        for cells in self.shaded(colours) {
            let regions =
                if cells.len() == shape.side() { vec![cells] } else { shape.pieces(&cells) };
            if regions.iter().all(|region| region.len() == shape.side()) {
                let sorted = regions.into_iter().map(|cells| cells.into_iter().sorted().collect());
                sorted.for_each(|cells| {
                    self.add_for_shading(&Meaning::ExtraRegions, Rule::ExtraRegion(cells))
                });
            }
        }
    }

    /// The pieces of one colour, if each is the first moved.
    pub(super) fn clones(&mut self, colours: &ColourFilter) {
        for cells in self.shaded(colours) {
            let mut pieces = self.puzzle.shape().pieces(&cells);
            pieces.iter_mut().for_each(|piece| piece.sort_unstable());
            let outline = |piece: &Vec<Cell>| {
                let step = |of: fn(Cell) -> usize, cell| of(cell).wrapping_sub(of(piece[0]));
                Vec::from_iter(
                    piece.iter().map(|&cell| [step(Cell::row, cell), step(Cell::column, cell)]),
                )
            };
            for copy in pieces.iter().skip(1).filter(|_| pieces.iter().map(outline).all_equal()) {
                let pairs = pieces[0].iter().zip(copy).map(|(&a, &b)| [a, b]);
                self.add_for_shading(&Meaning::Clones, Rule::Clone(pairs.collect()));
            }
        }
    }

    /// The circles of arrows and lines count too, unless it names a colour.
    pub(super) fn counting_circles(&mut self, colours: &ColourFilter, has_colour: bool) {
        let is_counted =
            |mark: &Mark| matches!(mark.form, Form::Circle(_)) && colours.accepts(mark);
        let drawn = self
            .used
            .iter()
            .chain(&self.marks)
            .filter(|mark| is_counted(mark))
            .flat_map(Mark::cells);
        let in_data = self.data().iter().filter(|_| !has_colour).flat_map(|rule| match rule {
            Rule::Line(Line::Between | Line::DoubleArrow, cells) => {
                vec![cells[0], cells[cells.len() - 1]]
            }
            Rule::Arrow { bulb, .. } if bulb.len() == 1 => bulb.clone(),
            _ => Vec::new(),
        });
        let circles = Vec::from_iter(drawn.chain(in_data).unique());
        // Setters differ on whether the grey circles of odd cells count.
        let is_clear = !circles.is_empty()
            && !self.puzzle.rules().iter().any(|rule| matches!(rule, Rule::Odd(_)));
        if is_clear && self.add(vec![Rule::Area(Area::CountingCircles, circles)]) {
            self.take(&Meaning::CountingCircles, |_, mark| is_counted(mark).then(Default::default));
        }
    }

    pub(super) fn cage_signs(&mut self) {
        let cages =
            self.used.iter().chain(&self.marks).filter(|it| matches!(it.form, Form::Cage { .. }));
        let cage_of: HashMap<Cell, Vec<Cell>> = cages
            .flat_map(|cage| cage.cells().into_iter().map(|cell| (cell, cage.cells())))
            .collect();
        self.take_each(&Meaning::CageSigns, |_, mark| {
            let Form::EdgeText([a, b], text) = &mark.form else { return None };
            let cages = [cage_of.get(a)?, cage_of.get(b)?];
            let sign = match (&**text, a.row() == b.row()) {
                _ if cages[0] == cages[1] => return None,
                ("=" | "‖" | "||", _) => "=",
                (">", true) | ("v" | "∨", false) => ">",
                ("<", true) | ("^" | "∧", false) => "<",
                _ => return None,
            };
            let [first, second] = cages.map(|cells| cells.iter().join(", "));
            let drawing = format!("draw text \"{text}\" {a} {b}");
            format!("{{ require sum([{first}]) {sign} sum([{second}]); {drawing} }}")
                .parse()
                .ok()
                .map(Rule::Statement)
        });
    }
}
