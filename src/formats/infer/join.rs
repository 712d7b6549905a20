//! The table that joins statements to marks.

use std::mem::discriminant;

use super::colour::Colour;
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
    let mut joiner =
        Joiner { puzzle, marks, rules: Vec::new(), trusted: &trusted, unknown_colours };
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
    trusted: &'a [&'a Statement],
    /// Those named in sentences that are not understood.
    unknown_colours: Vec<Colour>,
}

impl Joiner<'_> {
    /// Adds all of the rules or, if one does not fit the grid, none.
    fn add(&mut self, mut rules: Vec<Rule>) -> bool {
        rules.retain(|rule| !self.puzzle.rules().contains(rule));
        let fit = rules.iter().all(|rule| self.puzzle.fits(rule));
        self.rules.extend(
            rules.into_iter().filter(|rule| fit && self.puzzle.add_rule(rule.clone()).is_ok()),
        );
        fit
    }

    /// Replaces each mark for which `read` has rules. It also names the circles that are part of the mark.
    fn take(&mut self, read: impl Fn(&Self, &Mark) -> Option<(Vec<Rule>, Vec<Cell>)>) {
        let found: Vec<_> = self.marks.iter().map(|mark| read(self, mark)).collect();
        let (mut kept, mut circles) = (Vec::new(), Vec::new());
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

    /// Whether a statement is about marks of this colour.
    fn means(&self, statement: &Statement, mark: &Mark) -> bool {
        let Some(drawn) = mark.colour else { return true };
        let alike = || {
            self.marks
                .iter()
                .filter(|other| discriminant(&other.form) == discriminant(&mark.form))
                .filter_map(|other| other.colour)
        };
        let name_of = |statement: &Statement| statement.colour.or(statement.claim.usual_colour());
        let distance = |drawn: Colour, name: Option<Colour>| {
            name.and_then(|name| drawn.distance(name)).unwrap_or(f32::MAX)
        };
        let own = distance(drawn, name_of(statement));
        // A colour that another rule is nearer to is that rule's, even if its sentence is not understood.
        let is_taken = self
            .competing_claims(statement)
            .map(name_of)
            .chain(self.unknown_colours.iter().copied().map(Some))
            .any(|name| distance(drawn, name) < own);
        let is_alone = statement.colour.is_none()
            && self.competing_claims(statement).all(|other| other.colour.is_some());
        let is_only_colour =
            alike().all(|other| other.name() == drawn.name()) && !matches!(mark.form, Form::Dot(_));
        !is_taken
            && (own < f32::MAX || is_alone && (is_only_colour || name_of(statement).is_none()))
    }

    /// The other statements that could be about the same marks.
    fn competing_claims(
        &self,
        Statement { claim, .. }: &Statement,
    ) -> impl Iterator<Item = &Statement> {
        let all = self.trusted.iter().copied();
        all.filter(move |other| other.claim != *claim && other.claim.is_about_same_marks(claim))
    }

    fn circles(&self, is_wanted: impl Fn(&Mark) -> bool) -> Vec<Cell> {
        self.marks
            .iter()
            .filter(|mark| matches!(mark.form, Form::Circle(_)) && is_wanted(mark))
            .flat_map(Mark::cells)
            .collect()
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
                self.take_each(|joiner, mark| joiner.rule_of(mark, statement));
                self.add(named.to_vec());
            }
            Claim::Arrows => self.take(|joiner, mark| {
                joiner
                    .arrow(mark)
                    .filter(|_| statement.colour.is_none() || joiner.means(statement, mark))
            }),
            Claim::Line(line) => self.take(|joiner, mark| joiner.line(line, statement, mark)),
            Claim::ParityLine => self.take(|joiner, mark| {
                let Form::Line(strokes) = &mark.form else { return None };
                let groups = [1, 0].map(|parity| shape.digits_where(|number| number % 2 == parity));
                let rules = strokes.iter().map(|cells| Rule::Cycle(groups.to_vec(), cells.clone()));
                joiner.means(statement, mark).then(|| (rules.collect(), Vec::new()))
            }),
            Claim::AllGiven(relation) => self.negative_rule(relation),
            Claim::CountingCircles => self.counting_circles(statement),
            _ => self.take_each(|joiner, mark| joiner.rule_of(mark, statement)),
        }
    }

    /// The rule of a mark that stands for one by itself.
    fn rule_of(&self, mark: &Mark, statement: &Statement) -> Option<Rule> {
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
            _ if !self.means(statement, mark) => None,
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

    /// A small v is a V, unless it can be an inequality.
    fn sign(&self, relation: Relation, [a, b]: [Cell; 2], text: &str) -> Option<Rule> {
        let cells = match (relation, text) {
            (Relation::X, "X" | "x") | (Relation::V, "V") | (Relation::Greater, ">" | "∨") => {
                [a, b]
            }
            (Relation::Greater, "<" | "^" | "∧") => [b, a],
            (Relation::Greater, "v") if a.column() == b.column() => [a, b],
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
        let is_data = |rule: &Rule| matches!(rule, Rule::Dot(..)) && !self.rules.contains(rule);
        let is_on_edge = |mark: &Mark| {
            mark.cells().len() == 2 && !matches!(mark.form, Form::Line(_) | Form::Cage { .. })
        };
        if !self.puzzle.rules().iter().any(is_data) && !self.marks.iter().any(is_on_edge) {
            let missing = self.all_given(named).filter(|&own| !is_banned(self.puzzle, own));
            self.add(missing.map(ban).collect());
        }
    }

    /// Not if other rules have circles, which may count too, or may not.
    fn counting_circles(&mut self, statement: &Statement) {
        let circles = self.circles(|mark| self.means(statement, mark));
        let has_circles = |rule: &Rule| match rule {
            Rule::Line(line, _) => matches!(line, Line::Between | Line::DoubleArrow),
            _ => matches!(rule, Rule::Arrow { .. } | Rule::Odd(_)),
        };
        let is_clear = !circles.is_empty() && !self.puzzle.rules().iter().any(has_circles);
        if is_clear && self.add(vec![Rule::Area(Area::CountingCircles, circles.clone())]) {
            self.marks
                .retain(|mark| !matches!(mark.form, Form::Circle(cell) if circles.contains(&cell)));
        }
    }

    fn line(
        &self,
        line: Line,
        statement: &Statement,
        mark: &Mark,
    ) -> Option<(Vec<Rule>, Vec<Cell>)> {
        let Form::Line(strokes) = &mark.form else { return None };
        let is_thermometer = matches!(line, Line::Thermometer | Line::SlowThermometer);
        // Bulbs and circles tell a line from the others, whatever its colour.
        let is_told_by_shape = has_ends(line)
            && statement.colour.is_none()
            && self.competing_claims(statement).next().is_none();
        let circles = self.circles(|circle| {
            !is_thermometer || circle.colour.map(Colour::name) == mark.colour.map(Colour::name)
        });
        (is_told_by_shape || self.means(statement, mark))
            .then(|| lines::rules(line, strokes, &circles, self.puzzle))?
    }

    /// An arrow starts in a circle or a pill, or branches off one that does.
    fn arrow(&self, mark: &Mark) -> Option<(Vec<Rule>, Vec<Cell>)> {
        let Form::Arrow(cells) = &mark.form else { return None };
        let bulb_at = |cell: Cell| {
            self.marks
                .iter()
                .filter(|bulb| matches!(bulb.form, Form::Circle(_) | Form::Pill(_)))
                .map(Mark::cells)
                .find(|bulb| bulb.contains(&cell))
        };
        let stem = |other: &Mark| match &other.form {
            Form::Arrow(stem) => Some((
                bulb_at(stem[0])?,
                stem[..stem.iter().position(|&cell| cell == cells[0])?].to_vec(),
            )),
            _ => None,
        };
        let (bulb, stem) = bulb_at(cells[0])
            .map(|bulb| (bulb, Vec::new()))
            .or_else(|| self.marks.iter().find_map(stem))?;
        let shaft = stem.iter().chain(cells).copied().filter(|cell| !bulb.contains(cell)).collect();
        Some((vec![Rule::Arrow { bulb: bulb.clone(), shaft }], bulb))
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
