//! The parts of a line that branches or loops.

use std::collections::HashMap;
use std::iter::successors;

use crate::puzzle::Cell;

/// A cell in a union-find forest. Each tree is also a linked list, which starts at its root.
struct Member {
    cell: Cell,
    parent: usize,
    next: Option<usize>,
    /// The end of the list, if this is a root.
    last: usize,
}

fn root(members: &mut [Member], mut at: usize) -> usize {
    while members[at].parent != at {
        members[at].parent = members[members[at].parent].parent;
        at = members[at].parent;
    }
    at
}

/// The cells that hang together through those steps of the lines that pass the test.
pub(super) fn connected(lines: &[Vec<Cell>], joins: impl Fn(Cell, Cell) -> bool) -> Vec<Vec<Cell>> {
    let (mut members, mut index_of) = (Vec::new(), HashMap::new());
    for line in lines {
        for (&before, &cell) in line.iter().take(1).chain(line).zip(line) {
            let [a, b] = [before, cell].map(|cell| {
                let new = members.len();
                let index = *index_of.entry(cell).or_insert_with(|| {
                    members.push(Member { cell, parent: new, next: None, last: new });
                    new
                });
                root(&mut members, index)
            });
            if a != b && joins(before, cell) {
                let (earlier, later) = (a.min(b), a.max(b));
                let end = members[earlier].last;
                members[end].next = Some(later);
                members[earlier].last = members[later].last;
                members[later].parent = earlier;
            }
        }
    }
    let part = |root| successors(Some(root), |&at: &usize| members[at].next);
    let roots = (0..members.len()).filter(|&at| members[at].parent == at);
    roots.map(|root| part(root).map(|at| members[at].cell).collect()).collect()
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
