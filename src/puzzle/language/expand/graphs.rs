//! Expands `connected`, areas, loops and paths. Their unknowns are flags between neighbouring cells.

use std::collections::HashMap;

use itertools::Itertools;

use super::{Expander, Expanding, fault};
use crate::puzzle::cell::Cell;
use crate::puzzle::digit::Digit;
use crate::puzzle::graph::{Areas, Connected};
use crate::puzzle::language::constraint::{Constraint, Origin, VariablePurpose};
use crate::puzzle::language::geometry;
use crate::puzzle::language::program::UnknownKind;
use crate::puzzle::language::term::Term;
use crate::puzzle::language::value::Value;
use crate::puzzle::syntax::{Expression, Name};

/// The clauses grow with the cells times the square of the grid's width.
const MOST_CELLS: usize = 1000;
/// Areas have a variable for each two cells, and positions one for each cell and place.
const MOST_CELLS_IN_PAIRS: usize = 225;

impl Expander<'_> {
    fn limit_cells(&self, what: &str, most: usize, at: usize) -> Expanding<()> {
        match self.puzzle.shape().cell_count() {
            cells if cells > most => {
                fault(at, format!("{what} has a limit of {most} cells, and this grid has {cells}"))
            }
            _ => Ok(()),
        }
    }

    /// `flags` has one for each of the `edges`.
    pub(super) fn new_areas(
        &mut self,
        (edges, flags): (&[[Cell; 2]], &[Cell]),
        sizes: (usize, usize),
        has_no_repeats: bool,
        at: usize,
    ) -> Expanding<UnknownKind> {
        self.limit_cells("cutting a grid into unknown areas", MOST_CELLS_IN_PAIRS, at)?;
        let shape = self.puzzle.shape();
        let ends = edges.iter().map(|ends| ends.map(|cell| shape.index(cell)));
        self.done.flat.areas.push(Areas {
            cells: shape.cells().map(|cell| (cell, cell)).collect(),
            edges: ends.zip(flags.iter().copied()).collect(),
            pairs: Vec::new(),
            sizes,
            has_no_repeats,
        });
        Ok(UnknownKind::Areas(self.done.flat.areas.len() - 1))
    }

    /// That two cells share an area, or that a loop or path steps between them.
    pub(super) fn joins(&mut self, unknown: usize, a: Cell, b: Cell) -> Term {
        let (declared, ends) = (&self.done.program.unknowns[unknown], [a.min(b), a.max(b)]);
        let (flat, shape) = (&mut self.done.flat, self.puzzle.shape());
        let flag = match (declared.edges.binary_search(&ends), &declared.kind) {
            (Ok(edge), _) => declared.numbers[edge][0].1,
            (_, &UnknownKind::Areas(k)) if a != b && a.distance(b) < flat.areas[k].sizes.1 => {
                *self.done.pairs.entry((k, ends)).or_insert_with(|| {
                    let (flag, _) = flat.variable((0, 1), VariablePurpose::Auxiliary);
                    flat.areas[k].pairs.push((ends.map(|cell| shape.index(cell)), flag));
                    flag
                })
            }
            (_, kind) => {
                return flat.terms.number((a == b && matches!(kind, UnknownKind::Areas(_))).into());
            }
        };
        if let UnknownKind::Areas(k) = declared.kind {
            self.done.ends.insert(flag, (k, ends));
        }
        flat.number_in(flag)
    }

    /// A sum over one cell's area has a term for every cell that may be in it, but only so many of them count.
    /// A variable with the range that they can make keeps all that is built on it small.
    pub(super) fn limited_by_area(&mut self, sum: Term) -> Term {
        let ((terms, constant), ends) = (sum.as_sum(), &self.done.ends);
        let pairs = |term: &Term| {
            Vec::from_iter(term.needed_flags().iter().filter_map(|flag| ends.get(flag).copied()))
        };
        let reach = |(k, cell): (usize, Cell)| {
            let (mut range, mut by_mate) = ([constant; 2], HashMap::new());
            for (weight, term) in &terms {
                let pair = pairs(term).into_iter().find(|it| it.0 == k && it.1.contains(&cell));
                let own = pair.map_or(&mut range, |pair| by_mate.entry(pair).or_insert([0; 2]));
                let [a, b] = [term.range.0, term.range.1].map(|end| weight * end);
                *own = [own[0] + a.min(b), own[1] + a.max(b)];
            }
            let mates = self.done.flat.areas[k].sizes.1 - 1;
            let low = by_mate.values().map(|it| it[0]).k_smallest(mates).sum::<i64>();
            (
                range[0] + low,
                range[1] + by_mate.values().map(|it| it[1]).k_largest(mates).sum::<i64>(),
            )
        };
        let last = terms.iter().rev().map(|(_, term)| pairs(term)).find(|pairs| !pairs.is_empty());
        let anchors = last.into_iter().flatten().flat_map(|(k, ends)| ends.map(|cell| (k, cell)));
        let range = anchors.map(reach).min_by_key(|(low, high)| high - low);
        let range = range.filter(|(low, high)| 2 * (high - low) < sum.range.1 - sum.range.0);
        range.and_then(|range| self.done.flat.variable_within(&sum, range)).unwrap_or(sum)
    }

    pub(super) fn area_of(&mut self, unknown: usize, cell: Cell) -> Value {
        let shape = self.puzzle.shape();
        self.done.steps += shape.cell_count();
        let items =
            shape.cells().map(|other| (self.joins(unknown, cell, other), Value::Cell(other)));
        Value::List(items.filter(|(when, _)| when.constant() != Some(0)).collect())
    }

    /// Each is listed at its first cell.
    pub(super) fn all_areas(&mut self, unknown: usize) -> Vec<(Term, Value)> {
        let cells = Vec::from_iter(self.puzzle.shape().cells());
        let listed = |(k, &cell): (usize, &Cell)| {
            let earlier =
                cells[..k].iter().map(|&other| self.joins(unknown, cell, other)).collect();
            let has_earlier = self.terms().any(earlier);
            (self.terms().not(has_earlier), self.area_of(unknown, cell))
        };
        cells.iter().enumerate().map(listed).collect()
    }

    /// Each neighbour that a loop or path may step to, with the condition that it does.
    fn steps_from(&mut self, unknown: usize, cell: Cell) -> Vec<(Cell, Term)> {
        let others = geometry::near(cell, 2, self.puzzle.shape());
        let steps = others.map(|other| (other, self.joins(unknown, cell, other)));
        steps.filter(|(_, step)| step.constant().is_none()).collect()
    }

    pub(super) fn visits(&mut self, unknown: usize, cell: Cell) -> Term {
        match self.done.program.unknowns[unknown].kind {
            UnknownKind::Path(ends) if ends.contains(&cell) => self.yes(),
            _ => {
                let steps =
                    self.steps_from(unknown, cell).into_iter().map(|(_, step)| step).collect();
                let any = self.terms().any(steps);
                let flag = self.done.flat.flag_for(&any);
                self.done.flat.number_in(flag)
            }
        }
    }

    /// What makes an unknown's flags areas, a loop or a path.
    pub(super) fn structure(&mut self, unknown: usize, at: usize) -> Expanding<Vec<Constraint>> {
        let ends = match self.done.program.unknowns[unknown].kind {
            UnknownKind::Number | UnknownKind::Layer => return Ok(Vec::new()),
            UnknownKind::Areas(k) => return Ok(vec![Constraint::Areas(k)]),
            UnknownKind::Loop => Vec::new(),
            UnknownKind::Path(ends) => ends.to_vec(),
        };
        self.limit_cells("a loop or a path", MOST_CELLS, at)?;
        let (shape, mut conditions, mut vertices) = (self.puzzle.shape(), Vec::new(), Vec::new());
        for cell in shape.cells() {
            let (visits, steps) = (self.visits(unknown, cell), self.steps_from(unknown, cell));
            let steps = Vec::from_iter(steps.into_iter().map(|(_, step)| step));
            let (terms, wanted) =
                (self.terms(), 2 - ends.iter().filter(|&&end| end == cell).count());
            // Of any so many steps, not all are taken; and if the cell is visited, some of any so many.
            for too_many in steps.iter().cloned().combinations(wanted + 1) {
                let all = terms.all(too_many);
                conditions.push(terms.not(all));
            }
            for enough in
                steps.iter().cloned().combinations((steps.len() + 1).saturating_sub(wanted))
            {
                let any = terms.any(enough);
                conditions.push(terms.implies(visits.clone(), any));
            }
            if let [Some(right), Some(below), Some(corner)] =
                [(0, 1), (1, 0), (1, 1)].map(|it| shape.step(cell, it))
            {
                let crossing =
                    vec![self.joins(unknown, cell, corner), self.joins(unknown, right, below)];
                let both = self.terms().all(crossing);
                conditions.push(self.terms().not(both));
            }
            vertices.push((cell, visits));
        }
        let mut all =
            Vec::from_iter(conditions.iter().flat_map(|it| self.done.flat.require(it, true)));
        let declared = &self.done.program.unknowns[unknown];
        let flags = declared.numbers.iter().map(|parts| Some(parts[0].1));
        let edges = declared.edges.iter().copied().zip(flags).collect();
        all.extend(self.hanging_together(vertices, edges));
        Ok(all)
    }

    pub(super) fn connected(
        &mut self,
        name: &Name,
        condition: &Expression,
    ) -> Expanding<Vec<Constraint>> {
        self.limit_cells("`connected`", MOST_CELLS, condition.at)?;
        let (shape, names, mut vertices) =
            (self.puzzle.shape(), std::slice::from_ref(name), Vec::new());
        for cell in shape.cells() {
            vertices.push((
                cell,
                self.binding(names, Value::Cell(cell), condition.at, |own| own.holds(condition))?,
            ));
        }
        let edges = geometry::edges(shape, false).into_iter().map(|ends| (ends, None)).collect();
        Ok(self.hanging_together(vertices, edges))
    }

    fn hanging_together(
        &mut self,
        mut vertices: Vec<(Cell, Term)>,
        edges: Vec<([Cell; 2], Option<Cell>)>,
    ) -> Vec<Constraint> {
        let (shape, flat) = (self.puzzle.shape(), &mut self.done.flat);
        vertices.retain(|(_, is_present)| is_present.constant() != Some(0));
        if vertices.is_empty() {
            return vec![Constraint::FALSE];
        }
        vertices.sort_by_key(|(cell, _)| {
            cell.distance(Cell::new(shape.rows() / 2, shape.columns() / 2))
        });
        let mut places = vec![None; shape.cell_count()];
        vertices.iter().enumerate().for_each(|(k, &(cell, _))| places[shape.index(cell)] = Some(k));
        let edge = |([a, b], flag): ([Cell; 2], _)| {
            Some(([places[shape.index(a)]?, places[shape.index(b)]?], flag))
        };
        let vertices =
            vertices.iter().map(|(cell, is_present)| (*cell, flat.flag_for(is_present))).collect();
        let edges = edges.into_iter().filter_map(edge).collect();
        vec![Constraint::Connected(Connected { vertices, edges }.into())]
    }

    /// The variables for all positions are made when the first is asked for.
    pub(super) fn position(&mut self, path: &Value, cell: Cell, at: usize) -> Expanding<Term> {
        let kind = |&unknown: &usize| (unknown, self.done.program.unknowns[unknown].kind.clone());
        let Some((unknown, UnknownKind::Path([start, _]))) = path.declared().as_ref().map(kind)
        else {
            return fault(
                at,
                "this is no path: only a path has positions, as in `position(walk, r1c1)`",
            );
        };
        let shape = self.puzzle.shape();
        if let Some(known) = self.done.positions.get(&unknown) {
            return Ok(known[shape.index(cell)].clone());
        }
        self.limit_cells("`position`", MOST_CELLS_IN_PAIRS, at)?;
        let is_diagonal =
            self.done.program.unknowns[unknown].edges.iter().any(|[a, b]| a.distance(*b) > 1);
        let variable = |cell: Cell| {
            let (flat, first) = (&mut self.done.flat, start.distance(cell) + 1);
            let (own, term) =
                flat.variable((0, shape.cell_count() as i64), VariablePurpose::Auxiliary);
            let may_be = |place: Digit| match place.index() {
                place if cell == start => place == 1,
                0 => true,
                place if is_diagonal => place > 1,
                place => place >= first && (place - first).is_multiple_of(2),
            };
            flat.narrow(own, may_be);
            (own, term)
        };
        let (variables, positions): (Vec<_>, Vec<_>) = shape.cells().map(variable).unzip();
        for ((cell, variable), own) in
            shape.cells().zip(variables).zip(&positions).filter(|it| it.0.0 != start)
        {
            let (visits, steps) = (self.visits(unknown, cell), self.steps_from(unknown, cell));
            let terms = self.terms();
            let has_position = terms.truth(own.clone());
            let (mut conditions, mut ways_in) =
                (vec![terms.equal(has_position, visits.clone())], Vec::new());
            for (other, step) in steps {
                let rise = terms.difference(own.clone(), positions[shape.index(other)].clone());
                let (follows, is_near) =
                    (terms.within(rise.clone(), 1, 1), terms.within(rise, -1, 1));
                ways_in.push(terms.both(&step, &follows));
                conditions.extend((other > cell).then(|| terms.implies(step, is_near)));
            }
            let way_in = terms.any(ways_in);
            conditions.push(terms.implies(visits, way_in));
            let flat = &mut self.done.flat;
            let constraints =
                Vec::from_iter(conditions.iter().flat_map(|it| flat.require(it, true)));
            flat.constraints
                .extend(constraints.into_iter().map(|it| (Origin::Defines(variable), it)));
        }
        Ok(self.done.positions.entry(unknown).or_insert(positions)[shape.index(cell)].clone())
    }
}
