//! A puzzle's unknowns as text: numbers, rows of numbers, and drawings of areas, loops and paths.

use std::collections::HashMap;

use itertools::Itertools;

use crate::formats::Figure;
use crate::puzzle::{Cell, OpenUnknown, OpenValue, Unknown, UnknownValue};

/// For each two neighbours, the earlier first, whether they are joined. `None` is open.
type Links = HashMap<[Cell; 2], Option<bool>>;

/// The steps of a loop or a path.
pub(super) fn steps(value: &UnknownValue) -> Vec<Cell> {
    match value {
        UnknownValue::Loop(cells) => cells.iter().chain(cells.first()).copied().collect(),
        UnknownValue::Path(cells) => cells.clone(),
        _ => Vec::new(),
    }
}

/// Those of the figure's solution. Unknown regions are left out, since its grid shows them.
pub(super) fn of_solution(figure: Figure<'_>) -> Vec<String> {
    let shape = figure.puzzle.shape();
    let lines = |unknown: Unknown| match &unknown.value {
        UnknownValue::Areas(rows) => {
            let area = |cell: Cell| rows[cell.row()][cell.column()];
            let pairs = shape.cells().flat_map(|a| shape.neighbours(a).map(move |b| [a, b]));
            drawing(
                &unknown.name,
                figure,
                true,
                &pairs.map(|[a, b]| ([a, b], Some(area(a) == area(b)))).collect(),
            )
        }
        route @ (UnknownValue::Loop(_) | UnknownValue::Path(_)) => {
            let steps = steps(route)
                .into_iter()
                .tuple_windows()
                .map(|(a, b)| ([a.min(b), a.max(b)], Some(true)));
            drawing(&unknown.name, figure, false, &steps.collect())
        }
        _ => unknown.to_string().lines().map(str::to_owned).collect(),
    };
    figure.unknowns().into_iter().flat_map(lines).collect()
}

pub(super) fn of_candidates(figure: Figure<'_>, unknown: &OpenUnknown) -> Vec<String> {
    let OpenValue::Links { are_areas, joined, apart, open } = &unknown.value else {
        return unknown.to_string().lines().map(str::to_owned).collect();
    };
    let lists = [(joined, Some(true)), (apart, Some(false)), (open, None)].into_iter();
    let links =
        lists.flat_map(|(pairs, state)| pairs.iter().map(move |&pair| (pair, state))).collect();
    let name = if open.is_empty() {
        unknown.name.clone()
    } else {
        format!("{}, with ? where it is open", unknown.name)
    };
    drawing(&name, figure, *are_areas, &links)
}

/// The digits, with the borders of areas or the steps of a route between them.
fn drawing(name: &str, figure: Figure<'_>, are_areas: bool, links: &Links) -> Vec<String> {
    let shape = figure.puzzle.shape();
    let mut canvas = vec![vec![' '; 4 * shape.columns() + 1]; 2 * shape.rows() + 1];
    for cell in shape.cells() {
        let (y, x) = (2 * cell.row() + 1, 4 * cell.column() + 2);
        let text = figure
            .grid()
            .get(cell)
            .map_or(".".to_owned(), |digit| figure.puzzle.alphabet().spell(digit));
        text.chars().rev().take(2).enumerate().for_each(|(k, c)| canvas[y][x - k] = c);
        for (down, right) in
            (-1..=1isize).cartesian_product(-1..=1isize).filter(|&step| step != (0, 0))
        {
            let other = shape.step(cell, (down, right));
            let state =
                other.and_then(|other| links.get(&[cell.min(other), cell.max(other)])).copied();
            let (y, x) = (y.wrapping_add_signed(down), x.wrapping_add_signed(2 * right));
            match (state.unwrap_or(Some(false)), are_areas, down, right) {
                (None, ..) if canvas[y][x] == ' ' => canvas[y][x] = '?',
                (Some(false), true, 0, _) => canvas[y][x] = '|',
                (Some(false), true, _, 0) => canvas[y][x - 1..=x + 1].fill('-'),
                (_, true, ..) if down * right != 0 => canvas[y][x] = '+',
                (Some(true), false, 0, _) => canvas[y][x] = '-',
                (Some(true), false, _, 0) => canvas[y][x] = '|',
                (Some(true), false, ..) => canvas[y][x] = if down == right { '\\' } else { '/' },
                _ => {}
            }
        }
    }
    let margin = usize::from(!are_areas);
    let rows = canvas[margin..canvas.len() - margin]
        .iter()
        .map(|row| String::from_iter(row).trim_end().to_owned());
    [format!("{name}:")].into_iter().chain(rows).collect()
}
