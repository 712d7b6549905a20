//! What the fields of a record are, going by their names.

use std::sync::Arc;

use crate::formats::statement::Key;
use crate::formats::{FieldRole, GateField, ReadOptions, split_path};

#[derive(Default)]
pub(super) struct Schema {
    pub names: Arc<[String]>,
    /// The fields that could be the puzzle.
    pub puzzles: Vec<usize>,
    pub solution: Option<usize>,
    /// Those that may state a rule.
    pub keys: Vec<(usize, Key)>,
    /// Those that may name the puzzle, the best first.
    pub labels: Vec<usize>,
    /// It is an object that this program wrote, so its other keys are results.
    pub is_own: bool,
}

impl Schema {
    pub fn new(names: Arc<[String]>, options: &ReadOptions) -> Self {
        use FieldRole::{Answer, LikePuzzle, Puzzle, Reply, Solution};
        let place = |name: &str| names.iter().position(|own| own.eq_ignore_ascii_case(name));
        let named = |path: &Option<String>| Some(split_path(&names, path.as_deref()?)?.0);
        let mut roles: Vec<_> = names.iter().map(|name| FieldRole::of(name)).collect();
        named(&options.answer_field).into_iter().for_each(|k| roles[k] = Reply);
        let with = |role| Vec::from_iter((0..names.len()).filter(|&k| roles[k] == role));
        let is_own = place("label").is_some() && place("box").or(place("cross_check")).is_some()
            || *names == ["index", "label", "solution"];
        // This program's tables end in its results.
        let is_own_table =
            names.windows(2).any(|pair| pair == ["index", "error"] || pair == ["status", "puzzle"])
                && place("index").is_some();
        let results = place("status").filter(|_| is_own_table).unwrap_or(names.len());

        let solution = [Solution, Answer].into_iter().flat_map(with).next();
        let if_answer = |places: Vec<usize>| if options.is_answer { places } else { Vec::new() };
        let choices = [
            if_answer([with(Reply), with(Answer)].concat()),
            if_answer(with(Solution)),
            Vec::from_iter(place("puzzle").filter(|&k| k > results)),
            with(Puzzle),
            with(LikePuzzle),
            Vec::from_iter(solution.filter(|_| is_own)),
        ];
        let puzzles = match &options.puzzle_field {
            Some(_) => Vec::from_iter(named(&options.puzzle_field)),
            None => choices.into_iter().find(|all| !all.is_empty()).unwrap_or_default(),
        };
        let is_other = |k: &usize| !puzzles.contains(k) && !roles[*k].is_answer();
        let others: Vec<usize> = (0..results).filter(is_other).collect();
        // A puzzle that is a result has taken in all that the input stated.
        let may_state = |&&k: &&usize| match is_own {
            true => GateField::named(&names[k]).is_some(),
            false => !options.is_answer && puzzles.iter().all(|&puzzle| puzzle < results),
        };
        let keys = others.iter().filter(may_state).map(|&k| (k, Key::new(&names[k]))).collect();
        let is_id = |&k: &usize| names[k].is_empty() || names[k].to_lowercase().ends_with("_id");
        let labels = (["label", "title", "name", "id"].into_iter().filter_map(place))
            .chain(others.iter().copied().filter(|k| is_id(k) || others.len() == 1));
        let labels = labels.filter(|k| !puzzles.contains(k)).collect();
        let solution = solution.filter(|k| !puzzles.contains(k));
        Self { names, puzzles, solution, keys, labels, is_own }
    }
}
