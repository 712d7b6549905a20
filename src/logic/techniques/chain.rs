//! Cycles and forcing chains, whose links are by turns strong (one of two marks is true) and weak
//! (two marks cannot both be).

use crate::logic::board::Board;
use crate::logic::deduction::{Candidate, Deduction, keep_easiest};
use crate::logic::words::Words;
use crate::model::Var;

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Links {
    OneDigit,
    /// Strong links within cells, and weak ones between them.
    TwoMarks,
    Any,
}

/// A mark, by its position among all the marks.
type Node = usize;

struct Graph {
    marks: Vec<Candidate>,
    strong: Vec<Vec<Node>>,
    weak: Vec<Vec<Node>>,
}

impl Graph {
    fn new(board: &Board<'_>) -> Self {
        let marks = board.marks_among(board.open(), board.all_digits());
        let mut first = vec![0; board.marks.len()];
        marks.iter().enumerate().rev().for_each(|(node, &(var, _))| first[var] = node);
        let mut graph = Self {
            strong: vec![Vec::new(); marks.len()],
            weak: (0..marks.len()).map(|_| Vec::with_capacity(16)).collect(),
            marks,
        };
        for var in board.open() {
            graph.link(&Vec::from_iter(first[var]..first[var] + board.marks[var].len()), true);
        }
        let mut by_digit = vec![Vec::new(); board.groups.digits()];
        for group in board.all_groups() {
            for var in board.open_in(group) {
                board.marks[var]
                    .into_iter()
                    .zip(first[var]..)
                    .for_each(|(digit, node)| by_digit[digit.index()].push(node));
            }
            for nodes in &mut by_digit {
                graph.link(nodes, board.groups.is_full(group));
                nodes.clear();
            }
        }
        graph
    }

    fn link(&mut self, nodes: &[Node], has_one: bool) {
        for &node in nodes {
            let others = nodes.iter().filter(|&&other| other != node);
            self.weak[node].extend(others.clone());
            self.strong[node].extend(others.filter(|_| has_one && nodes.len() == 2));
        }
    }

    fn allows(&self, links: Links, a: Node, b: Node, is_strong: bool) -> bool {
        let is_in_cell = self.marks[a].0 == self.marks[b].0;
        links == Links::Any || is_in_cell == (links == Links::TwoMarks && is_strong)
    }

    /// The marks that cannot be true if either of these is.
    fn against_both(&self, a: Node, b: Node) -> impl Iterator<Item = Candidate> + '_ {
        self.weak[a]
            .iter()
            .filter(move |node| self.weak[b].contains(node))
            .map(|&node| self.marks[node])
    }
}

/// What a chain of this many steps adds to the rating, in tenths.
fn for_length(steps: usize) -> usize {
    [4, 6, 8, 12, 16, 24, 32, 48, 64].iter().take_while(|&&limit| steps > limit).count()
}

pub(super) fn find(board: &Board<'_>) -> Option<Deduction> {
    let (graph, mut best) = (Graph::new(board), None);
    let mut search = Search { graph: &graph, came_from: Vec::new(), is_against_start: Vec::new() };
    for links in [Links::OneDigit, Links::TwoMarks, Links::Any] {
        for start in (0..graph.marks.len()).filter(|&start| {
            graph.strong[start].iter().any(|&next| graph.allows(links, start, next, true))
        }) {
            search.from(start, links, &mut best);
        }
    }
    best
}

struct Search<'a> {
    graph: &'a Graph,
    /// For each mark, what showed it to be false, and what showed it to be true.
    came_from: Vec<[Option<Node>; 2]>,
    is_against_start: Vec<bool>,
}

impl Search<'_> {
    /// Supposes that `start` is false, and follows that one strong link further in each round.
    fn from(&mut self, start: Node, links: Links, best: &mut Option<Deduction>) {
        let graph = self.graph;
        self.came_from.clear();
        self.came_from.resize(graph.marks.len(), [None; 2]);
        self.is_against_start.clear();
        self.is_against_start.resize(graph.marks.len(), false);
        graph.weak[start].iter().for_each(|&node| self.is_against_start[node] = true);
        self.came_from[start][0] = Some(start);
        let (base, mut off) = (if links == Links::Any { 70 } else { 65 }, vec![start]);
        for count in 1.. {
            let is_of_use = |steps| {
                best.as_ref()
                    .is_none_or(|best: &Deduction| base + for_length(steps) < best.rating.0)
            };
            if off.is_empty() || !is_of_use(2 * count - 2) {
                return;
            }
            let wants_removal = is_of_use(2 * count) && links != Links::TwoMarks;
            let on = self.follow(&off, links, true);
            for &end in on.iter().filter(|_| count > 1) {
                let closes = end == start || self.is_against_start[end];
                if closes
                    || wants_removal
                        && graph.weak[end].iter().any(|&node| self.is_against_start[node])
                {
                    keep_easiest(best, deduce(graph, &self.path(start, end), links));
                }
            }
            off = self.follow(&on, links, false);
        }
    }

    fn follow(&mut self, nodes: &[Node], links: Links, is_strong: bool) -> Vec<Node> {
        let (graph, mut reached) = (self.graph, Vec::new());
        for &node in nodes {
            for &next in if is_strong { &graph.strong[node] } else { &graph.weak[node] } {
                let cause = &mut self.came_from[next][usize::from(is_strong)];
                if cause.is_none() && graph.allows(links, node, next, is_strong) {
                    *cause = Some(node);
                    reached.push(next);
                }
            }
        }
        reached
    }

    /// Marks that are by turns false and true.
    fn path(&self, start: Node, end: Node) -> Vec<Node> {
        let mut path = vec![end];
        while let Some(cause) = self.came_from[path[path.len() - 1]][path.len() % 2] {
            path.push(cause);
            if cause == start && path.len() % 2 == 0 {
                break;
            }
        }
        path.reverse();
        path
    }
}

fn deduce(graph: &Graph, path: &[Node], links: Links) -> Option<Deduction> {
    let (start, end, is_mixed) = (path[0], path[path.len() - 1], links == Links::Any);
    let marks: Vec<Candidate> = path.iter().map(|&node| graph.marks[node]).collect();
    let cells: Vec<Var> = marks.iter().map(|&(var, _)| var).collect();
    let story = move |words: &Words<'_>, ending: &str| {
        let claim = |(k, &(var, digit)): (usize, &Candidate)| {
            format!("{} is {}{}", words.cell(var), ["not ", ""][k % 2], words.digit(digit))
        };
        let claims: Vec<_> = marks.iter().enumerate().map(claim).collect();
        format!("If {}, then {}. {ending}", claims[0], claims[1..].join(", so "))
    };
    let forcing = |steps| ("forcing chain", if is_mixed { 70 } else { 66 } + for_length(steps));
    if start == end && links == Links::TwoMarks {
        // The scale counts this as a chain of any links.
        return None;
    } else if start == end {
        let because = move |words: &Words<'_>| story(words, "That contradicts itself");
        return Some(Deduction::placing(
            forcing(path.len() - 2),
            graph.marks[start],
            cells,
            because,
        ));
    }
    if graph.weak[start].contains(&end) && graph.allows(links, start, end, false) {
        let weak_links = (1..path.len()).step_by(2).map(|k| (path[k], path[(k + 1) % path.len()]));
        let remove = weak_links.flat_map(|(a, b)| graph.against_both(a, b)).collect();
        let name = ("cycle", if is_mixed { 70 } else { 65 } + for_length(path.len() - 2));
        return Deduction::removing(name, remove, &cells, move |words| {
            story(words, "That closes a ring, so either all of this is true or all of it is false")
        });
    }
    let remove = graph.against_both(start, end).filter(|_| links != Links::TwoMarks).collect();
    let ends = [start, end].map(|node| graph.marks[node]);
    Deduction::removing(forcing(path.len()), remove, &cells, move |words| {
        let [first, last] =
            ends.map(|(var, digit)| format!("{} is {}", words.cell(var), words.digit(digit)));
        story(words, &format!("In any case, {first} or {last}"))
    })
}
