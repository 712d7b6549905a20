//! The rules that a line stands for, once it is known what kind it is. Its strokes may branch and
//! close.

use std::collections::{HashMap, HashSet};

use crate::formats::connected::connected;
use crate::puzzle::{Cell, Line, Rule, Shape};

fn ends(cells: &[Cell]) -> [Cell; 2] {
    [cells[0], cells[cells.len() - 1]]
}

/// For each cell, the strokes that it is on.
fn by_cell(strokes: &[Vec<Cell>]) -> HashMap<Cell, Vec<usize>> {
    let mut on = HashMap::<Cell, Vec<usize>>::new();
    for (index, stroke) in strokes.iter().enumerate() {
        for &cell in stroke {
            let indices = on.entry(cell).or_default();
            indices.extend((indices.last() != Some(&index)).then_some(index));
        }
    }
    on
}

/// Joins strokes where exactly two end in one cell.
pub(super) fn paths(strokes: &[Vec<Cell>]) -> Vec<Vec<Cell>> {
    let (on, mut is_used, mut paths) = (by_cell(strokes), vec![false; strokes.len()], Vec::new());
    let meeting_at = |end: Cell| {
        let ends_there = |&k: &usize| ends(&strokes[k]).contains(&end) && !is_closed(&strokes[k]);
        <[usize; 2]>::try_from(&on[&end][..]).ok().filter(|pair| pair.iter().all(ends_there))
    };
    for (first, stroke) in strokes.iter().enumerate() {
        if std::mem::replace(&mut is_used[first], true) {
            continue;
        }
        let mut path = stroke.clone();
        for _end in 0..2 {
            while let Some(pair) = meeting_at(path[path.len() - 1])
                && let Some(next) = pair.into_iter().find(|&k| !is_used[k])
            {
                is_used[next] = true;
                match Some(&strokes[next][0]) == path.last() {
                    true => path.extend(strokes[next].iter().skip(1)),
                    false => path.extend(strokes[next].iter().rev().skip(1)),
                }
            }
            path.reverse();
        }
        paths.push(path);
    }
    paths
}

/// Whether one of these paths ends on another. Those that only cross are separate lines.
pub(super) fn has_branches(paths: &[Vec<Cell>]) -> bool {
    let on = by_cell(paths);
    paths
        .iter()
        .filter(|path| !is_closed(path))
        .flat_map(|path| ends(path))
        .any(|end| on[&end].len() > 1)
}

pub(super) fn is_closed(cells: &[Cell]) -> bool {
    cells.first() == cells.last()
}

/// Each cell once, in the order in which they are drawn.
fn cells_of(strokes: &[Vec<Cell>]) -> Vec<Cell> {
    let mut seen = HashSet::new();
    strokes.iter().flatten().copied().filter(|&cell| seen.insert(cell)).collect()
}

/// The rules of a line, with the circles that are part of it. `None` if it cannot be of this kind.
pub(super) fn rules(
    line: Line,
    strokes: &[Vec<Cell>],
    has_circle: impl Fn(Cell) -> bool,
    shape: Shape,
    region_numbers: &[Option<usize>],
) -> Option<(Vec<Rule>, Vec<Cell>)> {
    let (all, paths) = (cells_of(strokes), paths(strokes));
    let circles: HashSet<Cell> = all.iter().copied().filter(|&cell| has_circle(cell)).collect();
    let is_simple = |path: &Vec<Cell>| cells_of(std::slice::from_ref(path)).len() == path.len();
    let is_plain = paths.iter().all(is_simple) && !has_branches(&paths);
    let plain = || is_plain.then(|| paths.clone());
    let is_ring = paths.len() == 1 && is_closed(&paths[0]) && all.len() + 1 == paths[0].len();
    let (lines, used) = match line {
        Line::Thermometer | Line::SlowThermometer => from_bulbs(strokes, &circles)?,
        Line::Between | Line::DoubleArrow | Line::Lockout(_) => {
            (between(&paths, &circles)?, Vec::from_iter(circles))
        }
        Line::Renban | Line::Nabner if all.len() > shape.side() => return None,
        Line::Renban | Line::Nabner => (vec![cells_of(&paths)], Vec::new()),
        Line::Whisper(_) => (paths, Vec::new()),
        // On a ring, the last cells and the first are in a row too.
        Line::Entropic | Line::Modular if is_ring => {
            (vec![[&paths[0], &paths[0][1..2]].concat()], Vec::new())
        }
        Line::Entropic | Line::Modular => {
            (paths.iter().all(is_simple).then_some(paths)?, Vec::new())
        }
        // Its segments are the parts that hang together within a region.
        Line::RegionSum if !is_plain => {
            let region_of = |cell| region_numbers[shape.index(cell)];
            let segments =
                |paths| Rule::EqualSums(connected(paths, |a, b| region_of(a) == region_of(b)));
            let lines = paths.chunks(if has_branches(&paths) { paths.len() } else { 1 });
            return Some((lines.map(segments).collect(), Vec::new()));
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
fn from_bulbs(
    strokes: &[Vec<Cell>],
    circles: &HashSet<Cell>,
) -> Option<(Vec<Vec<Cell>>, Vec<Cell>)> {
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
    // Breadth first, with `done` as the queue.
    let (mut on, mut is_reached, mut next) = (by_cell(&waiting), vec![false; waiting.len()], 0);
    while let Some(arm) = done.get(next).cloned() {
        for cell in arm {
            for index in on.remove(&cell).unwrap_or_default() {
                if !is_reached[index] && ends(&waiting[index]).contains(&cell) {
                    is_reached[index] = true;
                    let mut stroke = waiting[index].clone();
                    if stroke[0] != cell {
                        stroke.reverse();
                    }
                    done.push(stroke);
                }
            }
        }
        next += 1;
    }
    (!is_reached.contains(&false)).then_some((done, bulbs))
}

/// The stretches from one circle to the next.
fn between(paths: &[Vec<Cell>], circles: &HashSet<Cell>) -> Option<Vec<Vec<Cell>>> {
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
