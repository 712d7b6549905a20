//! Parses a statement.

use super::drawing::drawing;
use super::expression::expression;
use super::operand::{literal, operands, run_of_cells, word};
use super::scanner::{Parsed, Scanner, code_of, is_in_name};
use super::tree::{Action, Declaration, Definition, Expression, Name, Operand, Sort, Step};
use crate::puzzle::error::SyntaxError;
use crate::puzzle::house::HouseKind;
use crate::puzzle::pattern::Pattern;

const KEYWORDS: &str = "let for if require either define hidden unknown layer value no-rows no-columns \
                        no-boxes connected areas regions loop path draw";

/// Whether a statement that starts with this word is one of the language's own, and no named rule.
pub(crate) fn is_keyword(word: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == word)
}

/// One statement, or only comments.
pub(super) fn whole(scanner: &mut Scanner<'_>) -> Parsed<Step> {
    scanner.skip_line_breaks();
    match scanner.peek() {
        "" => Ok(Step { at: 0, action: Action::Block(Vec::new()) }),
        _ => statement(scanner),
    }
}

/// A name that may have hyphens.
fn rule_name(scanner: &mut Scanner<'_>) -> Parsed<Name> {
    let rest = scanner.rest();
    let name = &rest[..rest.find(|c| !is_in_name(c) && c != '-').unwrap_or(rest.len())];
    if !scanner.is_at_name() && !scanner.is_at("for") && !scanner.is_at("if") {
        return Err(scanner.expected("a rule's name; a condition needs `require` before it"));
    }
    scanner.move_to(scanner.at + name.len());
    Ok(name.to_lowercase().into())
}

fn statement(scanner: &mut Scanner<'_>) -> Parsed<Step> {
    let at = scanner.at;
    Ok(Step { at, action: scanner.nested(action)? })
}

/// What follows a colon.
fn body(scanner: &mut Scanner<'_>) -> Parsed<Step> {
    scanner.expect(":")?;
    if scanner.is_at_end_of_statement() {
        return Err(scanner.expected("a statement, or `{` before several lines"));
    }
    statement(scanner)
}

fn action(scanner: &mut Scanner<'_>) -> Parsed<Action> {
    if scanner.is_at("{") {
        return block(scanner);
    }
    let name = rule_name(scanner)?;
    Ok(match &*name {
        "let" => {
            let name = scanner.name()?;
            scanner.expect("=")?;
            Action::Let(name, named_value(scanner)?.into())
        }
        "for" => {
            let names = scanner.several(Scanner::name)?;
            scanner.expect("in")?;
            Action::For(names, items_of_loop(scanner)?, body(scanner)?.into())
        }
        "if" => {
            let (condition, then) = (expression(scanner)?, body(scanner)?);
            let otherwise = scanner.take("else").then(|| body(scanner)).transpose()?;
            Action::If(condition, then.into(), otherwise.map(Box::new))
        }
        "require" => {
            scanner.take(":");
            Action::Require(expression(scanner)?)
        }
        "either" => {
            let mut branches = Vec::new();
            while branches.is_empty() && scanner.is_at("{") || scanner.take("or") {
                branches.push(Step { at: scanner.at, action: block(scanner)? });
            }
            Action::Either(branches)
        }
        "define" => Action::Define(definition(scanner)?.into()),
        "hidden" => {
            let sort = ["unknown", "layer", "areas", "loop", "path"]
                .into_iter()
                .find(|it| scanner.take(it));
            let wanted = "`unknown`, `layer`, `areas`, `loop` or `path`";
            declaration(scanner, sort.ok_or_else(|| scanner.expected(wanted))?, true)?
        }
        "unknown" | "layer" | "areas" | "loop" | "path" => declaration(scanner, &name, false)?,
        "regions" => {
            scanner.expect("unknown")?;
            let names = vec!["region".to_owned()];
            Action::Declare(Declaration { names, is_hidden: false, sort: Sort::Regions })
        }
        "value" | "connected" => {
            let cell = scanner.name()?;
            scanner.expect(":")?;
            match (&*name, expression(scanner)?) {
                ("value", value) => Action::Value(cell, value.into()),
                (_, condition) => Action::Connected(cell, condition),
            }
        }
        "draw" => Action::Draw(drawing(scanner)?),
        "no-rows" => Action::Without(HouseKind::Row),
        "no-columns" => Action::Without(HouseKind::Column),
        "no-boxes" => Action::Without(HouseKind::Box),
        _ => {
            scanner.take(":");
            let pattern = pattern(scanner, &name)?;
            Action::Rule(name, pattern.into_iter().chain(operands(scanner)?).collect())
        }
    })
}

fn block(scanner: &mut Scanner<'_>) -> Parsed<Action> {
    let (at, mut steps) = (scanner.at, Vec::new());
    scanner.expect("{")?;
    loop {
        while scanner.take("\n") || scanner.take(";") {}
        if scanner.take("}") {
            return Ok(Action::Block(steps));
        } else if scanner.peek().is_empty() {
            return Err(SyntaxError::new(at, "this `{` is never closed"));
        }
        steps.push(statement(scanner)?);
        if !scanner.is_at_end_of_statement() {
            return Err(scanner.expected("the end of the statement"));
        }
    }
}

/// An expression, or else things side by side.
fn named_value(scanner: &mut Scanner<'_>) -> Parsed<Expression> {
    let (at, mut attempt) = (scanner.at, scanner.clone());
    if run_of_cells(word(scanner), true).is_none() {
        let whole = expression(&mut attempt)?;
        if attempt.is_at_end_of_statement() {
            *scanner = attempt;
            return Ok(whole);
        }
    }
    match operands(scanner) {
        Err(error) if error.offset() < attempt.at => Err(attempt.expected("the end of the line")),
        found => Operand::joined(&found?, at),
    }
}

/// The same, up to a colon.
fn items_of_loop(scanner: &mut Scanner<'_>) -> Parsed<Expression> {
    let line = code_of(scanner.rest().lines().next().unwrap_or_default());
    let Some(length) = line.find(':') else { return expression(scanner) };
    let (whole, start) = (scanner.text, scanner.at);
    scanner.text = &whole[..start + length];
    scanner.move_to(start);
    let items = named_value(scanner);
    scanner.text = whole;
    scanner.move_to(scanner.at);
    items
}

fn definition(scanner: &mut Scanner<'_>) -> Parsed<Definition> {
    let (at, name, mut parameters) = (scanner.at, rule_name(scanner)?, Vec::new());
    if is_keyword(&name) {
        return Err(SyntaxError::new(at, format!("`{name}` is a word of the language itself")));
    } else if scanner.take("(") && !scanner.take(")") {
        parameters = scanner.several(Scanner::name)?;
        scanner.expect(")")?;
    }
    Ok(Definition { name, parameters, body: body(scanner)? })
}

fn declaration(scanner: &mut Scanner<'_>, keyword: &str, is_hidden: bool) -> Parsed<Action> {
    let names = scanner.several(Scanner::typed_name)?.into_iter().map(str::to_owned).collect();
    let mut after = |word| scanner.expect(word).and_then(|()| expression(scanner));
    let sort = match keyword {
        "unknown" => Sort::Number(after("in")?),
        "layer" => Sort::Layer(after("in")?),
        "areas" => Sort::Areas(scanner.take("of").then(|| expression(scanner)).transpose()?),
        "loop" => Sort::Route { ends: None, is_diagonal: scanner.take("diagonal") },
        _ => {
            let ends = Some([after("from")?, after("to")?].into());
            Sort::Route { ends, is_diagonal: scanner.take("diagonal") }
        }
    };
    Ok(Action::Declare(Declaration { names, is_hidden, sort }))
}

/// The regular expression or the automaton of a rule that has one, which has a syntax of its own.
fn pattern(scanner: &mut Scanner<'_>, rule: &str) -> Parsed<Option<Operand>> {
    let rest = scanner.rest().lines().next().unwrap_or_default();
    let is_listed =
        |word: &&str| word.contains(['=', '>']) && !word.contains(['[', '(']) || *word == " ";
    let mut words = rest.split_inclusive(' ');
    let length = match rule {
        "regex" => words.next().map_or(0, str::len),
        "automaton" => words.take_while(is_listed).map(str::len).sum(),
        _ => return Ok(None),
    };
    let text = rest[..length].trim_end();
    let bare = text.trim_matches(['"', '\'', '`']);
    let pattern = if rule == "regex" { Pattern::regex(bare) } else { Pattern::automaton(bare) };
    let pattern =
        pattern.map_err(|error| error.moved(scanner.at + (text.len() - bare.len()) / 2))?;
    Ok(Some(Operand { pattern: Some(pattern), ..literal(scanner, text.len()) }))
}
