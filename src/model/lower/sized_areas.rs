//! What follows when a rule counts the cells of a connected area: no two of them are far apart.

use itertools::Itertools;

use crate::model::equation::Equation;
use crate::model::primitive::Primitive;
use crate::model::problem::Model;
use crate::model::var::Var;
use crate::puzzle::{Connected, DigitSet, distances};

/// On a larger grid the pairs would outweigh the rest of the formula.
const MOST_VERTICES: usize = 256;

pub(super) fn add(model: &mut Model) {
    let mut implied = Vec::new();
    for connected in model.constraints() {
        let Primitive::Connected(graph) = &connected.primitive else { continue };
        let flags = Vec::from_iter(graph.vertices.iter().map(|&(_, flag)| flag));
        let terms = Equation::plain(&flags, 0).terms;
        for count in model.constraints().iter().filter(|_| flags.len() <= MOST_VERTICES) {
            if let Some(size) = count.primitive.equation().filter(|it| it.terms == terms) {
                let rules =
                    Vec::from_iter(connected.rules.iter().chain(&count.rules).copied().unique());
                implied.extend(far_pairs(graph, size.total).map(|pair| (pair, rules.clone())));
            }
        }
    }
    for (pair, rules) in implied {
        let is_absent = |flag| vec![Primitive::Among(flag, DigitSet::up_to(1))];
        model.add_implied(Primitive::Any(pair.map(is_absent).into()), rules);
    }
}

/// The flags of each two vertices that an area of this size cannot join.
fn far_pairs(graph: &Connected<Var>, size: i64) -> impl Iterator<Item = [Var; 2]> {
    let distances = distances(graph.vertices.len(), graph.edges.iter().map(|&(ends, _)| ends));
    let pairs = (0..graph.vertices.len()).tuple_combinations();
    let far = pairs.filter(move |&(a, b)| distances[a][b] >= size.max(0) as usize);
    far.map(|(a, b)| [graph.vertices[a].1, graph.vertices[b].1])
}
