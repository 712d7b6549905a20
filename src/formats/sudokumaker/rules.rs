//! From SudokuMaker's numbered types of constraint to rules.

use super::values::{Fields, Read};
use crate::formats::connected::connected;
use crate::puzzle::{
    Cell, DigitSet, Direction, Indexer, Line, Outside, Relation, Rule, Shape, Unless,
};

const DIFFERENCE: i64 = 200;
const RATIO: i64 = 201;
const SUM: i64 = 202;

type Rules = Read<Vec<Rule>>;

pub(super) struct Context<'a> {
    /// Each with its type.
    pub constraints: &'a [(i64, Fields<'a>)],
    /// The number of each cell's region, which is negative for none.
    pub region_of: Vec<i64>,
    /// Whether those are the puzzle's regions too.
    pub has_own_regions: bool,
}

impl Context<'_> {
    pub fn rules(&self, kind: i64, fields: Fields<'_>) -> Rules {
        let each_cell =
            |rule: fn(Cell) -> Rule| Ok(fields.cells("cells")?.into_iter().map(rule).collect());
        let lines = |key: &str, line: Line| {
            Ok(fields.lines(key)?.into_iter().map(|cells| Rule::Line(line, cells)).collect())
        };
        match kind {
            10 => Ok(vec![Rule::FallingDiagonal]),
            11 => Ok(vec![Rule::RisingDiagonal]),
            12 => Ok(vec![Rule::AntiKing]),
            13 => Ok(vec![Rule::AntiKnight]),
            14 => Ok(vec![Rule::DisjointGroups]),
            15 => Ok(vec![self.ban(DIFFERENCE, 1)?]),
            16 => Ok(Some(fields.groups()?)
                .filter(|groups| !groups.is_empty())
                .map(Rule::Squares)
                .into_iter()
                .collect()),
            100 => each_cell(Rule::Even),
            101 => each_cell(Rule::Odd),
            102 => each_cell(Rule::Maximum),
            103 => each_cell(Rule::Minimum),
            DIFFERENCE | RATIO | SUM => self.dots(kind, fields),
            300 => lines(
                "thermometers",
                if fields.json["slow"] == true { Line::SlowThermometer } else { Line::Thermometer },
            ),
            301 => each_of(fields, "cages", cage),
            302 => Ok(clones(&fields.lines("groups")?)),
            303 => each_of(fields, "clues", quadruple),
            304 => each_of(fields, "cages", look_and_say),
            305 => Ok(Some(fields.cells("cells")?)
                .filter(|cells| !cells.is_empty())
                .map(Rule::ExtraRegion)
                .into_iter()
                .collect()),
            400 => Ok(connected(&fields.lines("lines")?, |_, _| true)
                .into_iter()
                .map(|cells| Rule::Line(Line::Renban, cells))
                .collect()),
            401 if fields.json["minDifference"].is_null() => lines("lines", Line::Whisper(5)),
            401 => lines("lines", Line::Whisper(fields.number("minDifference")?)),
            402 => lines("lines", Line::Palindrome),
            403 => lines("lines", Line::Between),
            404 => self.region_sums(fields),
            405 => lines("lines", Line::Sequence),
            406 => {
                let groups = fields.groups()?;
                Ok(fields
                    .lines("lines")?
                    .into_iter()
                    .map(|cells| cycle(&groups, cells, fields.shape))
                    .collect())
            }
            407 => lines("lines", Line::Lockout(Line::usual_lockout(fields.shape))),
            408 => each_of(fields, "bulbsWithArrows", arrows),
            409 => lines("lines", Line::DoubleArrow),
            500 => each_of(fields, "clues", |clue| outside(Outside::LittleKiller, clue)),
            501 => each_of(fields, "clues", |clue| outside(Outside::Sandwich, clue)),
            502 => each_of(fields, "clues", |clue| outside(Outside::XSum, clue)),
            503 => each_of(fields, "clues", |clue| outside(Outside::Skyscraper, clue)),
            504 => each_of(fields, "clues", |clue| outside(Outside::NumberedRoom, clue)),
            600 => each_cell(|cell| Rule::Indexer(Indexer::Row, cell)),
            601 => each_cell(|cell| Rule::Indexer(Indexer::Column, cell)),
            _ => Err("this program does not know that type".into()),
        }
    }

    fn dots(&self, kind: i64, fields: Fields<'_>) -> Rules {
        let dot = |clue: Fields<'_>| {
            let relation = match (kind, clue.clue()?) {
                (DIFFERENCE, value) => Relation::Difference(value.unwrap_or(1)),
                (RATIO, value) => Relation::Ratio(value.unwrap_or(2)),
                (_, Some(5)) => Relation::V,
                (_, Some(10)) => Relation::X,
                (_, value) => Relation::Sum(value.ok_or("one of its sums has no value")?),
            };
            Ok(vec![Rule::Dot(clue.edge()?, relation)])
        };
        let (mut rules, banned) = (each_of(fields, "clues", dot)?, fields.numbers("negative")?);
        if kind == SUM && matches!(banned[..], [5, 10] | [10, 5]) && self.has_only_xv() {
            rules.push(Rule::NegativeXv);
            return Ok(rules);
        }
        for number in banned {
            rules.push(self.ban(
                kind,
                number.try_into().map_err(|_| "`negative` has a number that does not fit")?,
            )?);
        }
        Ok(rules)
    }

    fn with_clues(&self, kind: i64) -> impl Iterator<Item = Fields<'_>> {
        let alike = self
            .constraints
            .iter()
            .filter(move |&&(other, _)| other == kind)
            .map(|&(_, fields)| fields);
        alike.filter(|fields| fields.list("clues").is_ok_and(|clues| !clues.is_empty()))
    }

    fn has_only_xv(&self) -> bool {
        self.with_clues(SUM)
            .flat_map(|fields| fields.list("clues"))
            .flatten()
            .all(|clue| matches!(clue.clue(), Ok(Some(5 | 10))))
    }

    /// A dot lifts the ban of its own colour, and that of the other unless it says not to.
    fn ban(&self, kind: i64, number: u32) -> Read<Rule> {
        let (relation, other, key) = match kind {
            DIFFERENCE => (Relation::Difference(number), RATIO, "overrideNegativeDifferences"),
            RATIO => (Relation::Ratio(number), DIFFERENCE, "overrideNegativeRatios"),
            _ => return Ok(Rule::Ban(Relation::Sum(number), Unless::Marked)),
        };
        let lifts: Vec<bool> =
            self.with_clues(other).map(|fields| fields.json[key] != false).collect();
        match (lifts.contains(&true), lifts.contains(&false)) {
            (true, true) => Err("some dots of the other colour lift its ban and some do not, which this program cannot tell apart".into()),
            (_, true) => Ok(Rule::Ban(relation, Unless::Marked)),
            _ if relation == Relation::Difference(1) => Ok(Rule::NonConsecutive),
            _ => Ok(Rule::Ban(relation, Unless::Dotted)),
        }
    }

    fn region_sums(&self, fields: Fields<'_>) -> Rules {
        let region = |cell: Cell| {
            self.region_of.get(fields.shape.index(cell)).map_or(-1, |&number| number.max(-1))
        };
        let lines = fields.lines("lines")?;
        let stretches = connected(&lines, |a, b| region(a) == region(b));
        let rule = |whole: Vec<Cell>| {
            let mut parts: Vec<Vec<Cell>> =
                stretches.iter().filter(|part| whole.contains(&part[0])).cloned().collect();
            let count = parts.len();
            if fields.json["singleRegionTotals"] == true {
                parts.sort_by_key(|part| region(part[0]));
                parts = parts
                    .chunk_by(|a, b| region(a[0]) == region(b[0]))
                    .map(<[_]>::concat)
                    .collect();
            }
            let is_one_line = lines.contains(&whole)
                && lines.iter().filter(|line| whole.contains(&line[0])).count() == 1;
            match is_one_line
                && parts.len() == count
                && self.has_own_regions
                && whole.iter().all(|&cell| region(cell) >= 0)
            {
                true => Some(Rule::Line(Line::RegionSum, whole)),
                false => (parts.len() > 1).then_some(Rule::EqualSums(parts)),
            }
        };
        Ok(connected(&lines, |_, _| true).into_iter().filter_map(rule).collect())
    }
}

fn each_of(fields: Fields<'_>, key: &str, read: impl Fn(Fields<'_>) -> Rules) -> Rules {
    Ok(fields.list(key)?.into_iter().map(read).collect::<Read<Vec<_>>>()?.concat())
}

fn cage(fields: Fields<'_>) -> Rules {
    Ok(vec![Rule::Cage {
        cells: fields.cells("cells")?,
        total: fields.clue()?.filter(|&total| total > 0),
    }])
}

/// The cells of each group are equal.
fn clones(groups: &[Vec<Cell>]) -> Vec<Rule> {
    groups
        .iter()
        .filter(|cells| cells.len() > 1)
        .map(|cells| Rule::Clone(cells[1..].iter().map(|&cell| [cells[0], cell]).collect()))
        .collect()
}

fn quadruple(fields: Fields<'_>) -> Rules {
    let digits: Vec<_> = fields
        .numbers("digits")?
        .into_iter()
        .map(|number| fields.digit(number))
        .collect::<Read<_>>()?;
    Ok(vec![match <[Cell; 4]>::try_from(fields.corner()?) {
        Ok(cells) => Rule::Quadruple { cells, digits },
        Err(cells) => Rule::Contains(digits, cells),
    }])
}

fn look_and_say(fields: Fields<'_>) -> Rules {
    let value = &fields.json["value"];
    let clue = if value.is_number() {
        value.to_string()
    } else {
        value.as_str().unwrap_or_default().to_owned()
    };
    let numbers: Option<Vec<u32>> = clue.chars().map(|c| c.to_digit(10)).collect();
    let numbers = numbers
        .filter(|numbers| numbers.len().is_multiple_of(2))
        .ok_or("a clue is not pairs of a count and a digit")?;
    let counts: Vec<_> = numbers
        .chunks(2)
        .map(|pair| Ok((pair[0], fields.digit(pair[1].into())?)))
        .collect::<Read<_>>()?;
    Ok(if counts.is_empty() {
        Vec::new()
    } else {
        vec![Rule::LookAndSay(counts, fields.cells("cells")?)]
    })
}

/// The line under its usual name, if it has one.
fn cycle(groups: &[DigitSet], cells: Vec<Cell>, shape: Shape) -> Rule {
    let are = |group: fn(i64) -> i64| {
        groups.len() == 3
            && (0..3).all(|k| groups.contains(&shape.digits_where(|number| group(number) == k)))
    };
    match () {
        () if are(|number| number % 3) => Rule::Line(Line::Modular, cells),
        () if (shape.lowest(), shape.highest()) == (1, 9) && are(|number| (number - 1) / 3) => {
            Rule::Line(Line::Entropic, cells)
        }
        () => Rule::Cycle(groups.to_vec(), cells),
    }
}

fn arrows(fields: Fields<'_>) -> Rules {
    let bulb = fields.cells("bulbCells")?;
    let lines = fields.lines("arrows")?.into_iter().filter(|line| line.len() > 1);
    Ok(lines.map(|line| Rule::Arrow { bulb: bulb.clone(), shaft: line[1..].to_vec() }).collect())
}

fn outside(clue: Outside, fields: Fields<'_>) -> Rules {
    let Some(value) = fields.clue()? else { return Ok(Vec::new()) };
    let ways: &[Direction] = match clue {
        Outside::LittleKiller if fields.number::<i64>("diagonal")? < 0 => {
            &[Direction::DownRight, Direction::UpLeft]
        }
        Outside::LittleKiller => &[Direction::DownLeft, Direction::UpRight],
        _ => &[Direction::Down, Direction::Up, Direction::Left, Direction::Right],
    };
    let (first, direction) = fields.outside(ways)?;
    Ok(vec![Rule::Outside { clue, first, direction, value }])
}
