//! The parts of a line that branches or loops.

use crate::puzzle::Cell;

/// The cells that hang together through those steps of the lines that pass the test.
pub(super) fn connected(lines: &[Vec<Cell>], joins: impl Fn(Cell, Cell) -> bool) -> Vec<Vec<Cell>> {
    let mut parts: Vec<Vec<Cell>> = Vec::new();
    let part_of = |parts: &mut Vec<Vec<Cell>>, cell: Cell| {
        parts.iter().position(|part| part.contains(&cell)).unwrap_or_else(|| {
            parts.push(vec![cell]);
            parts.len() - 1
        })
    };
    for line in lines {
        for (&before, &cell) in line.iter().take(1).chain(line).zip(line) {
            let (a, b) = (part_of(&mut parts, before), part_of(&mut parts, cell));
            if a != b && joins(before, cell) {
                let later = parts.remove(a.max(b));
                parts[a.min(b)].extend(later);
            }
        }
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_that_share_a_cell_are_joined() {
        let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|column| Cell::new(0, column));
        let lines = [vec![a, b], vec![e], vec![d, c], vec![c, b]];
        assert_eq!(connected(&lines, |_, _| true), [vec![a, b, d, c], vec![e]]);
        assert_eq!(
            connected(&lines, |from, to| (from, to) != (c, b)),
            [vec![a, b], vec![e], vec![d, c]]
        );
    }
}
