//! The table that joins assertions to marks.

use std::collections::{HashMap, HashSet};

use super::arrows::ArrowStarts;
use super::colour::Colour;
use super::colour_filter::ColourFilter;
use super::in_puzzle::{ban, has, is_banned, names_all_houses};
use super::lines;
use super::mark::{Form, Mark};
use super::meaning::{Assertion, BLACK_DOT, Meaning, WHITE_DOT};
use super::prose::{Doubts, Prose, Sentence};
use crate::puzzle::{Area, Cell, Direction, Indexer, Line, Outside, Puzzle, Relation, Rule};

/// The rules that were added, and what is left over.
pub(super) struct Joined<'a> {
    pub rules: Vec<Rule>,
    pub marks: Vec<Mark>,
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
    let has_all_houses = names_all_houses(puzzle, stated().map(|it| &it.meaning));

    let known = puzzle.rules().iter().cloned().collect();
    let (rules, taken) = (Vec::new(), HashMap::new());
    let mut joiner = Joiner { puzzle, marks, rules, known, taken, trusted: &trusted, doubts };
    joiner.cages(!doubts.may_change_others && !doubts.mention_cages);
    trusted.iter().for_each(|assertion| joiner.apply(assertion));

    let is_read = |assertion: &Assertion| match assertion.meaning {
        Meaning::Houses(_) => has_all_houses,
        ref meaning => {
            joiner.holds(meaning) && joiner.is_in_its_colour(assertion, in_data.contains(meaning))
        }
    };
    let is_unread =
        |it: &&Sentence| !it.assertions.as_ref().is_some_and(|all| all.iter().all(is_read));
    let sentences = sentences.iter().filter(is_unread).map(|sentence| &*sentence.text).collect();
    Joined { sentences, rules: joiner.rules, marks: joiner.marks }
}

/// Marks with a shape of their own are taken first, and negative rules need all the dots.
fn priority(meaning: &Meaning) -> usize {
    match meaning {
        Meaning::Arrows => 0,
        Meaning::Line(line) if has_ends(*line) => 1,
        Meaning::AllGiven(_) | Meaning::OddCircles | Meaning::CountingCircles => 3,
        _ => 2,
    }
}

/// Whether it is drawn with a bulb or with circles.
fn has_ends(line: Line) -> bool {
    matches!(line, Line::Thermometer | Line::SlowThermometer | Line::Between | Line::DoubleArrow)
}

struct Joiner<'a> {
    puzzle: &'a mut Puzzle,
    /// Those that stand for no rule yet.
    marks: Vec<Mark>,
    rules: Vec<Rule>,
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
        let found: Vec<_> = self.marks.iter().map(|mark| read(self, mark)).collect();
        let (mut kept, mut circles) = (Vec::new(), HashSet::new());
        for (mark, found) in std::mem::take(&mut self.marks).into_iter().zip(found) {
            match found.and_then(|(rules, own)| self.add(rules).then_some(own)) {
                Some(own) => {
                    circles.extend(own);
                    self.taken.entry(meaning.clone()).or_default().extend(mark.colour);
                }
                None => kept.push(mark),
            }
        }
        kept.retain(|mark| {
            !matches!(&mark.form, Form::Circle(_) | Form::Pill(_))
                || !mark.cells().iter().all(|cell| circles.contains(cell))
        });
        self.marks = kept;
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
        // What the data says holds even where the label is not understood.
        for mark in &self.marks {
            if let Form::Cage { cells, is_distinct: true, .. } = &mark.form {
                _ = self.puzzle.add_rule(Rule::Cage { cells: cells.clone(), total: None });
            }
        }
    }

    fn apply(&mut self, assertion: &Assertion) {
        let shape = self.puzzle.shape();
        let colours = ColourFilter::new(assertion, self.trusted, &self.doubts.colours, &self.marks);
        let meaning = &assertion.meaning;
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
            Meaning::CountingCircles => self.counting_circles(&colours),
            _ => self.take_each(meaning, |joiner, mark| joiner.rule_of(mark, meaning, &colours)),
        }
    }

    /// The rule of a mark that stands for one by itself.
    fn rule_of(&self, mark: &Mark, meaning: &Meaning, colours: &ColourFilter) -> Option<Rule> {
        let shape = self.puzzle.shape();
        match (meaning, &mark.form) {
            (Meaning::Diagonals(named), &Form::Diagonal { is_rising }) => {
                Some(if is_rising { Rule::RisingDiagonal } else { Rule::FallingDiagonal })
                    .filter(|rule| named.is_empty() || named.contains(rule))
            }
            (&Meaning::Edges(relation), Form::EdgeText(cells, text)) => {
                self.sign(relation, *cells, text)
            }
            (&Meaning::Outside(clue), Form::Outside(first, direction, text)) => {
                let (first, direction, value) = (*first, *direction, text.parse().ok()?);
                self.is_only_clue(clue, direction).then_some(Rule::Outside {
                    clue,
                    first,
                    direction,
                    value,
                })
            }
            _ if !colours.accepts(mark) => None,
            (&Meaning::Edges(relation), Form::Dot(cells)) => {
                matches!(relation, Relation::Difference(_) | Relation::Ratio(_))
                    .then_some(Rule::Dot(*cells, relation))
            }
            (Meaning::Quadruples, Form::CornerText(cells, text)) if shape.highest() < 10 => {
                let symbols = text.chars().filter(|c| !c.is_whitespace() && *c != ',');
                let digits = symbols.map(|c| shape.digit(c.to_digit(10)?.into()));
                Some(Rule::Quadruple { cells: *cells, digits: digits.collect::<Option<_>>()? })
            }
            (Meaning::OddCircles, &Form::Circle(cell)) => Some(Rule::Odd(cell)),
            (Meaning::EvenSquares, &Form::Square(cell)) => Some(Rule::Even(cell)),
            _ => None,
        }
    }

    /// A small v is a V, unless it can be an inequality. That must point to one of its cells.
    fn sign(&self, relation: Relation, [a, b]: [Cell; 2], text: &str) -> Option<Rule> {
        let is_side_by_side = a.row() == b.row();
        let cells = match (relation, text) {
            (Relation::X, "X" | "x") | (Relation::V, "V") => [a, b],
            (Relation::Greater, ">") if is_side_by_side => [a, b],
            (Relation::Greater, "<") if is_side_by_side => [b, a],
            (Relation::Greater, "v" | "∨") if !is_side_by_side => [a, b],
            (Relation::Greater, "^" | "∧") if !is_side_by_side => [b, a],
            (Relation::V, "v") if !self.states(&Meaning::Edges(Relation::Greater)) => [a, b],
            _ => return None,
        };
        Some(Rule::Dot(cells, relation))
    }

    /// Whether no other kind of clue that is stated points this way.
    fn is_only_clue(&self, clue: Outside, direction: Direction) -> bool {
        let is_diagonal = direction.step().0 * direction.step().1 != 0;
        let fits = |clue| is_diagonal == (clue == Outside::LittleKiller);
        let competes = |other: &&Assertion| match other.meaning {
            Meaning::Outside(other) => other != clue && fits(other),
            _ => false,
        };
        fits(clue) && !self.trusted.iter().any(competes)
    }

    /// Where dots are an editor's data, so is the switch for their negative rule, and the setter's
    /// own solver went by that. And a mark that was not read may be one that lifts the rule.
    fn negative_rule(&mut self, named: Option<Relation>) {
        let data = &self.puzzle.rules()[..self.puzzle.rules().len() - self.rules.len()];
        let is_data = data.iter().any(|rule| matches!(rule, Rule::Dot(..)));
        let is_on_edge = |mark: &Mark| {
            mark.cells().len() == 2 && !matches!(mark.form, Form::Line(_) | Form::Cage { .. })
        };
        if !is_data && !self.marks.iter().any(is_on_edge) {
            let missing = self.all_given(named).filter(|&own| !is_banned(self.puzzle, own));
            self.add(missing.map(ban).collect());
        }
    }

    /// Not if other rules have circles, which may count too, or may not.
    fn counting_circles(&mut self, colours: &ColourFilter) {
        let is_counted =
            |mark: &Mark| matches!(mark.form, Form::Circle(_)) && colours.accepts(mark);
        let circles: Vec<Cell> =
            self.marks.iter().filter(|mark| is_counted(mark)).flat_map(Mark::cells).collect();
        let has_circles = |rule: &Rule| match rule {
            Rule::Line(line, _) => matches!(line, Line::Between | Line::DoubleArrow),
            _ => matches!(rule, Rule::Arrow { .. } | Rule::Odd(_)),
        };
        let is_clear = !circles.is_empty() && !self.puzzle.rules().iter().any(has_circles);
        if is_clear && self.add(vec![Rule::Area(Area::CountingCircles, circles)]) {
            self.take(&Meaning::CountingCircles, |_, mark| is_counted(mark).then(Default::default));
        }
    }

    fn lines(&mut self, line: Line, assertion: &Assertion, colours: &ColourFilter) {
        // Bulbs and circles tell a line from the others, whatever its colour.
        let is_told_by_shape = has_ends(line) && assertion.colour.is_none() && !colours.has_rivals;
        // A bulb has the colour of its thermometer.
        let is_thermometer = matches!(line, Line::Thermometer | Line::SlowThermometer);
        let colour_of = |mark: &Mark| mark.colour.filter(|_| is_thermometer).map(Colour::name);
        let circle = |mark: &Mark| match mark.form {
            Form::Circle(cell) => Some((cell, colour_of(mark))),
            _ => None,
        };
        let circles: HashSet<_> = self.marks.iter().filter_map(circle).collect();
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
            _ => has(self.puzzle, meaning),
        }
    }
}
