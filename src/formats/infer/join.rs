//! The table that joins statements to marks.

use std::collections::HashSet;

use super::arrows::ArrowStarts;
use super::colour::Colour;
use super::colour_filter::ColourFilter;
use super::in_puzzle::{ban, has, is_banned};
use super::lines;
use super::mark::{Form, Mark};
use super::prose::Sentence;
use super::statement::{Claim, Statement};
use crate::puzzle::{Area, Cell, Direction, Indexer, Line, Outside, Puzzle, Relation, Rule};

/// The rules that were added, and what is left over.
pub(super) struct Joined<'a> {
    pub rules: Vec<Rule>,
    pub marks: Vec<Mark>,
    pub sentences: Vec<&'a str>,
}

pub(super) fn join<'a>(
    puzzle: &mut Puzzle,
    sentences: &'a [Sentence],
    marks: Vec<Mark>,
) -> Joined<'a> {
    let unknown = || sentences.iter().filter(|sentence| sentence.statements.is_none());
    let (is_changed, is_whole) =
        (unknown().any(|sentence| sentence.may_change_others), unknown().next().is_none());
    let stated = sentences.iter().flat_map(|sentence| sentence.statements.iter().flatten());
    let mut trusted: Vec<&Statement> =
        stated.filter(|statement| !is_changed && (is_whole || !statement.is_name)).collect();
    trusted.sort_by_key(|statement| {
        (priority(&statement.claim), statement.is_name, statement.colour.is_none())
    });
    trusted.dedup();
    let unknown_colours = unknown().flat_map(|sentence| sentence.colours.clone()).collect();
    let known = puzzle.rules().iter().cloned().collect();
    let mut joiner =
        Joiner { puzzle, marks, rules: Vec::new(), known, trusted: &trusted, unknown_colours };
    joiner.cages(!is_changed && !unknown().any(|sentence| sentence.mentions_cages));
    trusted.iter().for_each(|statement| joiner.apply(statement));
    let is_read = |sentence: &&Sentence| {
        sentence
            .statements
            .as_ref()
            .is_some_and(|all| all.iter().all(|statement| joiner.is_read(statement)))
    };
    let sentences = sentences
        .iter()
        .filter(|sentence| !is_read(sentence))
        .map(|sentence| &*sentence.text)
        .collect();
    Joined { sentences, rules: joiner.rules, marks: joiner.marks }
}

/// Marks with a shape of their own are taken first, and negative rules need all the dots.
fn priority(claim: &Claim) -> usize {
    match claim {
        Claim::Arrows => 0,
        Claim::Line(line) if has_ends(*line) => 1,
        Claim::AllGiven(_) | Claim::OddCircles | Claim::CountingCircles => 3,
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
    trusted: &'a [&'a Statement],
    /// Those named in sentences that are not understood.
    unknown_colours: HashSet<Colour>,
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

    /// Replaces each mark for which `read` has rules. It also names the circles that are part of the mark.
    fn take(&mut self, read: impl Fn(&Self, &Mark) -> Option<(Vec<Rule>, Vec<Cell>)>) {
        let found: Vec<_> = self.marks.iter().map(|mark| read(self, mark)).collect();
        let (mut kept, mut circles) = (Vec::new(), HashSet::new());
        for (mark, found) in std::mem::take(&mut self.marks).into_iter().zip(found) {
            match found.and_then(|(rules, own)| self.add(rules).then_some(own)) {
                Some(own) => circles.extend(own),
                None => kept.push(mark),
            }
        }
        kept.retain(|mark| {
            !matches!(&mark.form, Form::Circle(_) | Form::Pill(_))
                || !mark.cells().iter().all(|cell| circles.contains(cell))
        });
        self.marks = kept;
    }

    fn take_each(&mut self, read: impl Fn(&Self, &Mark) -> Option<Rule>) {
        self.take(|joiner, mark| Some((vec![read(joiner, mark)?], Vec::new())));
    }

    /// A cage that the data calls distinct is a killer cage by itself, unless `is_usual` is false.
    fn cages(&mut self, is_usual: bool) {
        let stated = self.trusted.iter().filter_map(|statement| match statement.claim {
            Claim::Cages { have_totals, repeats } => Some((have_totals, repeats)),
            _ => None,
        });
        let (have_totals, repeats) =
            stated.fold((false, None), |all, own| (all.0 || own.0, all.1.max(own.1)));
        let side = self.puzzle.shape().side();
        let is_long =
            |mark: &Mark| matches!(&mark.form, Form::Cage { cells, .. } if cells.len() > side);
        let repeats = repeats.or(self.marks.iter().any(is_long).then_some(true));
        self.take_each(|_, mark| {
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

    fn apply(&mut self, statement: &Statement) {
        let shape = self.puzzle.shape();
        let colours =
            ColourFilter::new(statement, self.trusted, &self.unknown_colours, &self.marks);
        match statement.claim {
            Claim::Remark | Claim::Repeats | Claim::Cages { .. } => {}
            Claim::WholeGrid(_) | Claim::Squares(_) if self.holds(&statement.claim) => {}
            Claim::WholeGrid(ref rule) => _ = self.add(vec![rule.clone()]),
            Claim::Squares(groups) => {
                let digits = |group: &[i64; 3]| shape.digits_where(|own| group.contains(&own));
                self.add(vec![Rule::Squares(groups.iter().map(digits).collect())]);
            }
            Claim::IndexColumns(columns) => {
                let cells = shape.cells().filter(|cell| columns.contains(&cell.column()));
                self.add(cells.map(|cell| Rule::Indexer(Indexer::Column, cell)).collect());
            }
            Claim::Diagonals(named) => {
                self.take_each(|joiner, mark| joiner.rule_of(mark, statement, &colours));
                self.add(named.to_vec());
            }
            Claim::Arrows => {
                let starts = ArrowStarts::new(&self.marks);
                self.take(|_, mark| {
                    let Form::Arrow(cells) = &mark.form else { return None };
                    (statement.colour.is_none() || colours.accepts(mark)).then_some(())?;
                    starts.rule(cells).map(|(rule, bulb)| (vec![rule], bulb))
                });
            }
            Claim::Line(line) => self.lines(line, statement, &colours),
            Claim::ParityLine => self.take(|_, mark| {
                let Form::Line(strokes) = &mark.form else { return None };
                let groups = [1, 0].map(|parity| shape.digits_where(|number| number % 2 == parity));
                let rules = strokes.iter().map(|cells| Rule::Cycle(groups.to_vec(), cells.clone()));
                colours.accepts(mark).then(|| (rules.collect(), Vec::new()))
            }),
            Claim::AllGiven(relation) => self.negative_rule(relation),
            Claim::CountingCircles => self.counting_circles(&colours),
            _ => self.take_each(|joiner, mark| joiner.rule_of(mark, statement, &colours)),
        }
    }

    /// The rule of a mark that stands for one by itself.
    fn rule_of(&self, mark: &Mark, statement: &Statement, colours: &ColourFilter) -> Option<Rule> {
        let shape = self.puzzle.shape();
        match (&statement.claim, &mark.form) {
            (Claim::Diagonals(_), Form::Diagonal { is_rising: true }) => Some(Rule::RisingDiagonal),
            (Claim::Diagonals(_), Form::Diagonal { .. }) => Some(Rule::FallingDiagonal),
            (&Claim::Edges(relation), Form::EdgeText(cells, text)) => {
                self.sign(relation, *cells, text)
            }
            (&Claim::Outside(clue), Form::Outside(first, direction, text)) => {
                let (first, direction, value) = (*first, *direction, text.parse().ok()?);
                self.is_only_clue(clue, direction).then_some(Rule::Outside {
                    clue,
                    first,
                    direction,
                    value,
                })
            }
            _ if !colours.accepts(mark) => None,
            (&Claim::Edges(relation), Form::Dot(cells)) => {
                matches!(relation, Relation::Difference(_) | Relation::Ratio(_))
                    .then_some(Rule::Dot(*cells, relation))
            }
            (Claim::Quadruples, Form::CornerText(cells, text)) if shape.highest() < 10 => {
                let symbols = text.chars().filter(|c| !c.is_whitespace() && *c != ',');
                let digits = symbols.map(|c| shape.digit(c.to_digit(10)?.into()));
                Some(Rule::Quadruple { cells: *cells, digits: digits.collect::<Option<_>>()? })
            }
            (Claim::OddCircles, &Form::Circle(cell)) => Some(Rule::Odd(cell)),
            (Claim::EvenSquares, &Form::Square(cell)) => Some(Rule::Even(cell)),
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
            (Relation::V, "v") if !self.states(&Claim::Edges(Relation::Greater)) => [a, b],
            _ => return None,
        };
        Some(Rule::Dot(cells, relation))
    }

    /// Whether no other kind of clue that is stated points this way.
    fn is_only_clue(&self, clue: Outside, direction: Direction) -> bool {
        let is_diagonal = direction.step().0 * direction.step().1 != 0;
        let fits = |clue| is_diagonal == (clue == Outside::LittleKiller);
        let competes = |other: &&Statement| matches!(other.claim, Claim::Outside(other) if other != clue && fits(other));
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
            self.marks.retain(|mark| !is_counted(mark));
        }
    }

    fn lines(&mut self, line: Line, statement: &Statement, colours: &ColourFilter) {
        // Bulbs and circles tell a line from the others, whatever its colour.
        let is_told_by_shape = has_ends(line) && statement.colour.is_none() && !colours.has_rivals;
        // A bulb has the colour of its thermometer.
        let is_thermometer = matches!(line, Line::Thermometer | Line::SlowThermometer);
        let colour_of = |mark: &Mark| mark.colour.filter(|_| is_thermometer).map(Colour::name);
        let circle = |mark: &Mark| match mark.form {
            Form::Circle(cell) => Some((cell, colour_of(mark))),
            _ => None,
        };
        let circles: HashSet<_> = self.marks.iter().filter_map(circle).collect();
        let (shape, regions) = (self.puzzle.shape(), self.puzzle.region_numbers());
        self.take(|_, mark| {
            let Form::Line(strokes) = &mark.form else { return None };
            (is_told_by_shape || colours.accepts(mark)).then_some(())?;
            let colour = colour_of(mark);
            lines::rules(line, strokes, |cell| circles.contains(&(cell, colour)), shape, &regions)
        });
    }

    fn states(&self, claim: &Claim) -> bool {
        self.trusted.iter().any(|statement| statement.claim == *claim)
    }

    /// The relations that "all are given" is about.
    fn all_given(&self, named: Option<Relation>) -> impl Iterator<Item = Relation> {
        let is_meant = move |&dot: &Relation| {
            named.is_none() && (self.states(&Claim::Edges(dot)) || self.holds(&Claim::Edges(dot)))
        };
        [Relation::Difference(1), Relation::Ratio(2)].into_iter().filter(is_meant).chain(named)
    }

    /// The dots of an editor's data are black and white, so prose with other colours is about something else.
    fn is_read(&self, Statement { claim, colour, .. }: &Statement) -> bool {
        let is_inferred = |own| {
            self.rules.iter().any(|rule| matches!(*rule, Rule::Dot(_, relation) if relation == own))
        };
        let is_other_dot = matches!(*claim, Claim::Edges(own) if colour.is_some() && *colour != claim.usual_colour() && !is_inferred(own));
        self.holds(claim) && !is_other_dot
    }

    fn holds(&self, claim: &Claim) -> bool {
        match *claim {
            Claim::AllGiven(None) => {
                self.all_given(None).next().is_some()
                    && self.all_given(None).all(|relation| is_banned(self.puzzle, relation))
            }
            _ => has(self.puzzle, claim),
        }
    }
}
