//! The rules that a line stands for, once it is known what kind it is. Its strokes may branch and close.

use crate::formats::connected::connected;
use crate::puzzle::{Cell, Line, Puzzle, Rule};

/// Joins strokes where exactly two end in one cell.
fn paths(strokes: &[Vec<Cell>]) -> Vec<Vec<Cell>> {
    let mut paths = strokes.to_vec();
    for end in strokes.iter().flat_map(|cells| [cells[0], cells[cells.len() - 1]]) {
        let meeting: Vec<usize> = (0..paths.len()).filter(|&k| paths[k].contains(&end)).collect();
        let ends_there = |&k: &usize| (paths[k][0] == end) != (paths[k].last() == Some(&end));
        if let [a, b] = meeting[..]
            && meeting.iter().all(ends_there)
        {
            let mut second = paths.remove(b);
            if paths[a][0] == end {
                paths[a].reverse();
            }
            if second[0] != end {
                second.reverse();
            }
            paths[a].extend(&second[1..]);
        }
    }
    paths
}

fn is_closed(cells: &[Cell]) -> bool {
    cells.first() == cells.last()
}

/// Each cell once, in the order in which they are drawn.
fn cells_of(strokes: &[Vec<Cell>]) -> Vec<Cell> {
    let mut cells = Vec::new();
    strokes
        .iter()
        .flatten()
        .for_each(|cell| cells.extend((!cells.contains(cell)).then_some(*cell)));
    cells
}

/// The rules of a line, with the circles that are part of it. `None` if it cannot be of this kind.
pub(super) fn rules(
    line: Line,
    strokes: &[Vec<Cell>],
    circles: &[Cell],
    puzzle: &Puzzle,
) -> Option<(Vec<Rule>, Vec<Cell>)> {
    let (all, paths) = (cells_of(strokes), paths(strokes));
    let circles: Vec<Cell> = circles.iter().copied().filter(|cell| all.contains(cell)).collect();
    let is_simple = |path: &Vec<Cell>| cells_of(std::slice::from_ref(path)).len() == path.len();
    let ends_on_other = |path: &Vec<Cell>| {
        paths.iter().any(|other| {
            other != path && (other.contains(&path[0]) || other.contains(&path[path.len() - 1]))
        })
    };
    // Paths that only cross are read one by one. Where one branches off, its order or its sums could be meant in several ways.
    let plain =
        || paths.iter().all(|path| is_simple(path) && !ends_on_other(path)).then(|| paths.clone());
    let is_ring = paths.len() == 1 && is_closed(&paths[0]) && all.len() + 1 == paths[0].len();
    let (lines, used) = match line {
        Line::Thermometer | Line::SlowThermometer => from_bulbs(strokes, &circles)?,
        Line::Between | Line::DoubleArrow => (between(&paths, &circles)?, circles),
        Line::Renban | Line::Nabner if all.len() > puzzle.shape().side() => return None,
        Line::Renban | Line::Nabner => (vec![cells_of(&paths)], Vec::new()),
        Line::Whisper(_) => (paths, Vec::new()),
        // On a ring, the last cells and the first are in a row too.
        Line::Entropic | Line::Modular if is_ring => {
            (vec![[&paths[0], &paths[0][1..2]].concat()], Vec::new())
        }
        Line::Entropic | Line::Modular => {
            (paths.iter().all(is_simple).then_some(paths)?, Vec::new())
        }
        Line::RegionSum if is_ring => {
            let regions = puzzle.region_numbers();
            let region_of = |cell| regions[puzzle.shape().index(cell)];
            return Some((
                vec![Rule::EqualSums(connected(strokes, |a, b| region_of(a) == region_of(b)))],
                Vec::new(),
            ));
        }
        Line::Sum(total) if is_ring => {
            return Some((vec![Rule::Line(Line::SumLoop(total), cells_of(&paths))], Vec::new()));
        }
        Line::Zipper => (
            plain()?,
            paths
                .iter()
                .map(|path| path[path.len() / 2])
                .filter(|middle| circles.contains(middle))
                .collect(),
        ),
        _ => (plain()?, Vec::new()),
    };
    Some((lines.into_iter().map(|cells| Rule::Line(line, cells)).collect(), used))
}

/// Each stroke as it leads away from a bulb, or from a stroke that does.
fn from_bulbs(strokes: &[Vec<Cell>], circles: &[Cell]) -> Option<(Vec<Vec<Cell>>, Vec<Cell>)> {
    let ends = |cells: &[Cell]| [cells[0], cells[cells.len() - 1]];
    let (mut waiting, mut done, mut bulbs) = (Vec::new(), Vec::<Vec<Cell>>::new(), Vec::new());
    for stroke in strokes {
        let at_ends: Vec<usize> =
            [0, stroke.len() - 1].into_iter().filter(|&k| circles.contains(&stroke[k])).collect();
        let inner = || (0..stroke.len()).filter(|&k| circles.contains(&stroke[k])).collect();
        match (if at_ends.is_empty() { inner() } else { at_ends })[..] {
            [] => waiting.push(stroke.clone()),
            [bulb] => {
                done.extend(
                    [stroke[..=bulb].iter().rev().copied().collect(), stroke[bulb..].to_vec()]
                        .into_iter()
                        .filter(|arm| arm.len() > 1),
                );
                bulbs.push(stroke[bulb]);
            }
            _ => return None,
        }
    }
    while !waiting.is_empty() {
        let is_reached = |cell: &Cell| done.iter().any(|arm| arm.contains(cell));
        let mut stroke =
            waiting.remove(waiting.iter().position(|stroke| ends(stroke).iter().any(is_reached))?);
        if !is_reached(&stroke[0]) {
            stroke.reverse();
        }
        done.push(stroke);
    }
    Some((done, bulbs))
}

/// The stretches from one circle to the next.
fn between(paths: &[Vec<Cell>], circles: &[Cell]) -> Option<Vec<Vec<Cell>>> {
    let mut stretches = Vec::new();
    for path in paths {
        let stops: Vec<usize> = (0..path.len()).filter(|&k| circles.contains(&path[k])).collect();
        (stops.first() == Some(&0) && stops.last() == Some(&(path.len() - 1))).then_some(())?;
        stretches.extend(
            stops
                .windows(2)
                .filter(|pair| pair[1] > pair[0] + 1)
                .map(|pair| path[pair[0]..=pair[1]].to_vec()),
        );
    }
    Some(stretches)
}
