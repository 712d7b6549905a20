//! The table that joins assertions to marks.

mod areas;
mod single;
mod statements;

use std::collections::{HashMap, HashSet};

use super::arrows::ArrowStarts;
use super::colour::Colour;
use super::colour_filter::ColourFilter;
use super::in_puzzle::{ban, has, is_banned, names_all_houses};
use super::lines;
use super::lists::{Items, List, lists, stray_drawings};
use super::mark::{Form, Mark};
use super::meaning::{Assertion, BLACK_DOT, Meaning, WHITE_DOT};
use super::prose::{Doubts, Prose, Sentence};
use crate::puzzle::{Cell, Indexer, Line, Puzzle, Relation, Rule, list_cells};

/// The rules that were added, and what is left over.
pub(super) struct Joined<'a> {
    pub rules: Vec<Rule>,
    pub marks: Vec<Mark>,
    /// Puzzle text that lists and draws those marks.
    pub drawings: Vec<String>,
    pub sentences: Vec<&'a str>,
}

pub(super) fn join<'a>(puzzle: &mut Puzzle, prose: &'a Prose, marks: Vec<Mark>) -> Joined<'a> {
    let Prose { sentences, doubts, .. } = prose;
    let stated = || sentences.iter().flat_map(|sentence| sentence.assertions.iter().flatten());
    let is_trusted = |it: &&Assertion| !(doubts.may_change_others || doubts.exist && it.is_name);
    let mut seen = HashSet::new();
    let mut trusted: Vec<_> = stated().filter(is_trusted).filter(|&it| seen.insert(it)).collect();
    trusted.sort_by_key(|it| (priority(&it.meaning), it.is_name, it.colour.is_none()));
    let in_data: HashSet<_> = stated().map(|it| &it.meaning).filter(|it| has(puzzle, it)).collect();

    let as_mark = |rule: &Rule| match rule {
        Rule::Cage { cells, total: None } => Some(Mark {
            form: Form::Cage { cells: cells.clone(), label: None, is_distinct: true },
            colour: None,
        }),
        _ => None,
    };
    let plain_cages = Vec::from_iter(puzzle.rules().iter().filter_map(as_mark));
    let (known, used) = (puzzle.rules().iter().cloned().collect(), plain_cages.clone());
    let (rules, taken, names, shared) = Default::default();
    let stated_rules = puzzle.rules().len();
    let mut joiner = Joiner {
        stated_rules,
        puzzle,
        marks,
        used,
        shared,
        plain_cages,
        rules,
        known,
        names,
        taken,
        trusted: &trusted,
        doubts,
    };
    let is_of_totals = |it: &&Assertion| matches!(&it.meaning, Meaning::Formula(own) if own.is_about(Items::CagesWithTotals));
    joiner.cages(
        !doubts.may_change_others && !doubts.mention_cages && !trusted.iter().any(is_of_totals),
    );
    trusted.iter().for_each(|assertion| joiner.apply(assertion));
    let has_all_houses = names_all_houses(joiner.puzzle, stated().map(|it| &it.meaning));

    let is_read = |assertion: &Assertion| match assertion.meaning {
        Meaning::Houses(_) => has_all_houses,
        ref meaning => {
            joiner.holds(meaning) && joiner.is_in_its_colour(assertion, in_data.contains(meaning))
        }
    };
    let is_unread =
        |it: &&Sentence| !it.assertions.as_ref().is_some_and(|all| all.iter().all(is_read));
    let sentences = sentences.iter().filter(is_unread).map(|sentence| &*sentence.text).collect();
    Joined { sentences, drawings: joiner.drawings(), rules: joiner.rules, marks: joiner.marks }
}

/// Marks with a shape of their own are taken first, and negative rules need all the dots.
fn priority(meaning: &Meaning) -> usize {
    match meaning {
        Meaning::Arrows | Meaning::CageSigns | Meaning::IndexLines => 0,
        Meaning::Line(line) if has_ends(*line) => 1,
        Meaning::OddCircles | Meaning::CountingCircles | Meaning::Formula(_) => 3,
        Meaning::AllGiven(_) | Meaning::Part { .. } => 4,
        _ => 2,
    }
}

/// Whether it is drawn with a bulb or with circles.
fn has_ends(line: Line) -> bool {
    matches!(
        line,
        Line::Thermometer
            | Line::SlowThermometer
            | Line::Between
            | Line::DoubleArrow
            | Line::Lockout(_)
    )
}

struct Joiner<'a> {
    puzzle: &'a mut Puzzle,
    /// Those that stand for no rule yet.
    marks: Vec<Mark>,
    /// Those that do.
    used: Vec<Mark>,
    /// Whether the assertion at hand shares its marks with another.
    shared: bool,
    /// The cages with no total that the editor's data has.
    plain_cages: Vec<Mark>,
    /// How many rules the puzzle came with.
    stated_rules: usize,
    rules: Vec<Rule>,
    /// Those that lists have taken.
    names: HashSet<String>,
    /// All of the puzzle's rules.
    known: HashSet<Rule>,
    trusted: &'a [&'a Assertion],
    doubts: &'a Doubts,
    /// The colours of the marks that each meaning has taken.
    taken: HashMap<Meaning, HashSet<Colour>>,
}

impl Joiner<'_> {
    /// Adds all of the rules or, if one does not fit the grid, none.
    fn add(&mut self, mut rules: Vec<Rule>) -> bool {
        let fit = rules.iter().all(|rule| self.puzzle.fits(rule));
        rules.retain(|rule| fit && self.known.insert(rule.clone()));
        let added = rules.len();
        rules.retain(|rule| self.puzzle.add_rule(rule.clone()).is_ok());
        let fit = fit && rules.len() == added;
        self.rules.extend(rules);
        fit
    }

    /// Replaces each mark for which `read` has rules. It also names the circles that are part of
    /// the mark.
    fn take(
        &mut self,
        meaning: &Meaning,
        read: impl Fn(&Self, &Mark) -> Option<(Vec<Rule>, Vec<Cell>)>,
    ) {
        let shared = self.used.iter().filter(|_| self.shared);
        for (colour, (rules, _)) in
            Vec::from_iter(shared.filter_map(|it| Some((it.colour, read(self, it)?))))
        {
            if self.add(rules) {
                self.taken.entry(meaning.clone()).or_default().extend(colour);
            }
        }
        let found: Vec<_> = self.marks.iter().map(|mark| read(self, mark)).collect();
        let mut circles = HashSet::new();
        for (mark, found) in std::mem::take(&mut self.marks).into_iter().zip(found) {
            match found.and_then(|(rules, own)| self.add(rules).then_some(own)) {
                Some(own) => {
                    circles.extend(own);
                    self.taken.entry(meaning.clone()).or_default().extend(mark.colour);
                    self.used.push(mark);
                }
                None => self.marks.push(mark),
            }
        }
        let is_part = |mark: &mut Mark| {
            matches!(&mark.form, Form::Circle(_) | Form::Pill(_) | Form::Diamond(_))
                && mark.cells().iter().all(|cell| circles.contains(cell))
        };
        self.used.extend(self.marks.extract_if(.., is_part));
    }

    /// The rules that the puzzle came with.
    fn data(&self) -> &[Rule] {
        &self.puzzle.rules()[..self.stated_rules]
    }

    /// A list and a `draw` for each kind of mark that is left. Unread words may be about the cages too.
    fn drawings(&mut self) -> Vec<String> {
        let shape = self.puzzle.shape();
        let is_plain_cage = |it: &&Mark| {
            matches!(it.form, Form::Cage { label: None, .. }) && self.doubts.mention_cages
        };
        let cages = lists(
            &Vec::from_iter(self.used.iter().filter(is_plain_cage).cloned()),
            shape,
            &mut self.names,
        );
        let left = lists(&self.marks, shape, &mut self.names);
        let listed = left.iter().flat_map(|list| [list.declaration(), list.drawing()]);
        cages
            .iter()
            .map(List::declaration)
            .chain(listed)
            .chain(stray_drawings(&self.marks))
            .collect()
    }

    fn take_each(&mut self, meaning: &Meaning, read: impl Fn(&Self, &Mark) -> Option<Rule>) {
        self.take(meaning, |joiner, mark| Some((vec![read(joiner, mark)?], Vec::new())));
    }

    /// A cage that the data calls distinct is a killer cage by itself, unless `is_usual` is false.
    fn cages(&mut self, is_usual: bool) {
        let stated = self.trusted.iter().filter_map(|assertion| match assertion.meaning {
            Meaning::Cages { have_totals, repeats } => Some((have_totals, repeats)),
            _ => None,
        });
        let (have_totals, repeats) =
            stated.fold((false, None), |all, own| (all.0 || own.0, all.1.max(own.1)));
        let side = self.puzzle.shape().side();
        let is_long =
            |mark: &Mark| matches!(&mark.form, Form::Cage { cells, .. } if cells.len() > side);
        let repeats = repeats.or(self.marks.iter().any(is_long).then_some(true));
        self.take_each(&Meaning::Cages { have_totals, repeats }, |_, mark| {
            let Form::Cage { cells, label, is_distinct } = &mark.form else { return None };
            let total = label.as_deref().map(str::parse::<u32>).transpose().ok()?;
            (total.is_none() || have_totals || *is_distinct && is_usual).then_some(())?;
            match repeats {
                Some(true) if !is_distinct => Some(Rule::Sum {
                    terms: cells.iter().map(|&cell| (1, cell)).collect(),
                    total: total?.try_into().ok()?,
                }),
                None if !is_distinct && (total.is_none() || !is_usual) => None,
                // It cannot be a killer cage, so it stands for something else.
                _ if is_long(mark)
                    || total.is_some_and(|total| total as usize > cells.len() * side) =>
                {
                    None
                }
                _ => Some(Rule::Cage { cells: cells.clone(), total }),
            }
        });
        self.take(&Meaning::Cages { have_totals, repeats }, |_, mark| {
            let Form::Cage { cells, label: Some(label), is_distinct } = &mark.form else { return None };
            let bound = match &*label.to_lowercase() {
                "odd" => "% 2 = 1".to_owned(),
                "even" => "% 2 = 0".to_owned(),
                _ => label.replace('≤', "<=").replace('≥', ">="),
            };
            let number = bound.trim_start_matches(['<', '>', '=', ' ']);
            let is_bound = bound.starts_with('%') && !label.contains('%') || bound.starts_with(['<', '>']) && number.parse::<u32>().is_ok();
            let places = list_cells(cells);
            let distinct = if *is_distinct || repeats != Some(true) { "distinct(cells) and " } else { "" };
            let statement = format!("{{ let cells = {places}; require {distinct}sum(cells) {bound}; draw cage \"{label}\" cells }}");
            (have_totals && is_bound && cells.len() > 1).then_some(())?;
            Some((vec![Rule::Statement(statement.parse().ok()?)], Vec::new()))
        });
        // No repeat holds even where the label is not understood.
        for mark in self.marks.clone() {
            match mark.form {
                Form::Cage { cells, is_distinct: true, .. } => {
                    _ = self.puzzle.add_rule(Rule::Cage { cells, total: None })
                }
                Form::Cage { cells, .. } if repeats == Some(false) && cells.len() <= side => {
                    self.add(vec![Rule::Cage { cells, total: None }]);
                }
                _ => {}
            }
        }
    }

    fn apply(&mut self, assertion: &Assertion) {
        let shape = self.puzzle.shape();
        let colours = ColourFilter::new(assertion, self.trusted, &self.doubts.colours, &self.marks);
        let meaning = &assertion.meaning;
        let shares =
            |it: &&Assertion| it.colour == assertion.colour && it.meaning.is_rival_of(meaning);
        self.shared = assertion.colour.is_some() && self.trusted.iter().any(shares);
        match *meaning {
            // These are only checked, but for cages, which are read all at once.
            Meaning::Remark | Meaning::Sudoku | Meaning::Houses(_) | Meaning::Has(_) => {}
            Meaning::RepeatsOnLines | Meaning::RepeatsOnDiagonals | Meaning::Cages { .. } => {}
            Meaning::WholeGrid(_) | Meaning::Squares(_) if self.holds(meaning) => {}
            Meaning::WholeGrid(ref rule) => _ = self.add(vec![rule.clone()]),
            Meaning::Squares(groups) => {
                let digits = |group: &[i64; 3]| shape.digits_where(|own| group.contains(&own));
                self.add(vec![Rule::Squares(groups.iter().map(digits).collect())]);
            }
            Meaning::IndexColumns(columns) => {
                let cells = shape.cells().filter(|cell| columns.contains(&cell.column()));
                self.add(cells.map(|cell| Rule::Indexer(Indexer::Column, cell)).collect());
            }
            Meaning::Diagonals(named) => {
                self.take_each(meaning, |joiner, mark| joiner.rule_of(mark, meaning, &colours));
                self.add(named.to_vec());
            }
            Meaning::Arrows => {
                let starts = ArrowStarts::new(&self.marks);
                self.take(meaning, |_, mark| {
                    let Form::Arrow(cells) = &mark.form else { return None };
                    (assertion.colour.is_none() || colours.accepts(mark)).then_some(())?;
                    starts.rule(cells).map(|(rule, bulb)| (vec![rule], bulb))
                });
            }
            Meaning::Line(line) => self.lines(line, assertion, &colours),
            Meaning::ParityLine => self.take(meaning, |_, mark| {
                let Form::Line(strokes) = &mark.form else { return None };
                let groups = [1, 0].map(|parity| shape.digits_where(|number| number % 2 == parity));
                let rules = strokes.iter().map(|cells| Rule::Cycle(groups.to_vec(), cells.clone()));
                colours.accepts(mark).then(|| (rules.collect(), Vec::new()))
            }),
            Meaning::AllGiven(relation) => self.negative_rule(relation),
            Meaning::CountingCircles => self.counting_circles(&colours, assertion.colour.is_some()),
            Meaning::ExtraRegions => self.extra_regions(&colours),
            Meaning::Clones => self.clones(&colours),
            Meaning::IndexLines => self.index_lines(&colours),
            Meaning::CageSigns => self.cage_signs(),
            Meaning::Formula(ref formula) => self.formula(meaning, formula, &colours),
            Meaning::Statement(ref line) => {
                _ = self.add_statements(meaning, &Vec::from_iter(line.lines().map(str::to_owned)))
            }
            Meaning::Part { statement, of, .. } => self.part(meaning, statement, of),
            _ => self.take_each(meaning, |joiner, mark| joiner.rule_of(mark, meaning, &colours)),
        }
    }

    /// Where dots are an editor's data, so is the switch for their negative rule, and the setter's
    /// own solver went by that. And a mark that was not read may be one that lifts the rule.
    fn negative_rule(&mut self, named: Option<Relation>) {
        let is_data = self.data().iter().any(|rule| matches!(rule, Rule::Dot(..)));
        let is_on_edge = |mark: &Mark| {
            mark.cells().len() == 2 && !matches!(mark.form, Form::Line(_) | Form::Cage { .. })
        };
        if !is_data && !self.marks.iter().any(is_on_edge) {
            let missing = self.all_given(named).filter(|&own| !is_banned(self.puzzle, own));
            self.add(missing.map(ban).collect());
        }
    }

    fn lines(&mut self, line: Line, assertion: &Assertion, colours: &ColourFilter) {
        // Bulbs and circles tell a line from the others, whatever its colour.
        let is_told_by_shape = has_ends(line) && assertion.colour.is_none() && !colours.has_rivals;
        // A bulb has the colour of its thermometer.
        let is_thermometer = matches!(line, Line::Thermometer | Line::SlowThermometer);
        let colour_of = |mark: &Mark| mark.colour.filter(|_| is_thermometer).map(Colour::name);
        let has_diamonds = matches!(line, Line::Lockout(_));
        let circle = |mark: &Mark| match mark.form {
            Form::Circle(cell) if !has_diamonds => Some((cell, colour_of(mark))),
            Form::Diamond(cell) if has_diamonds => Some((cell, None)),
            _ => None,
        };
        let circles: HashSet<_> = self
            .marks
            .iter()
            .chain(self.used.iter().filter(|_| !is_thermometer))
            .filter_map(circle)
            .collect();
        let (shape, regions) = (self.puzzle.shape(), self.puzzle.region_numbers());
        self.take(&assertion.meaning, |_, mark| {
            let Form::Line(strokes) = &mark.form else { return None };
            (is_told_by_shape || colours.accepts(mark)).then_some(())?;
            let colour = colour_of(mark);
            lines::rules(line, strokes, |cell| circles.contains(&(cell, colour)), shape, &regions)
        });
    }

    fn states(&self, meaning: &Meaning) -> bool {
        self.trusted.iter().any(|assertion| assertion.meaning == *meaning)
    }

    /// The relations that "all are given" is about.
    fn all_given(&self, named: Option<Relation>) -> impl Iterator<Item = Relation> {
        let is_meant = move |&dot: &Relation| {
            named.is_none()
                && (self.states(&Meaning::Edges(dot)) || self.holds(&Meaning::Edges(dot)))
        };
        [WHITE_DOT, BLACK_DOT].into_iter().filter(is_meant).chain(named)
    }

    /// Whether its rule is on marks of the colour that it names. The colours of an editor's data
    /// are not known, but its dots are black and white.
    fn is_in_its_colour(&self, assertion: &Assertion, is_in_data: bool) -> bool {
        let Assertion { meaning, colour, .. } = assertion;
        let Some(named) = colour.filter(|_| meaning.shared_look().is_some()) else { return true };
        let is_other_dot =
            matches!(meaning, Meaning::Edges(_)) && *colour != meaning.usual_colour();
        let mut taken = self.taken.get(meaning).into_iter().flatten();
        is_in_data && !is_other_dot || taken.any(|drawn| drawn.distance(named).is_some())
    }

    fn holds(&self, meaning: &Meaning) -> bool {
        match *meaning {
            Meaning::AllGiven(None) => {
                self.all_given(None).next().is_some()
                    && self.all_given(None).all(|relation| is_banned(self.puzzle, relation))
            }
            Meaning::Formula(_)
            | Meaning::Statement(_)
            | Meaning::CageSigns
            | Meaning::IndexLines
            | Meaning::Part { .. } => self.taken.contains_key(meaning),
            _ => has(self.puzzle, meaning),
        }
    }
}
