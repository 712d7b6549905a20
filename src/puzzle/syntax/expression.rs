//! Parses an expression by recursive descent. The signs bind as in Python.

use super::scanner::{Parsed, Scanner};
use super::tree::{Clause, Comparison, Expression, Node, Operator};
use crate::puzzle::error::SyntaxError;

const LARGEST_NUMBER: i64 = 1_000_000_000_000_000;

type Parser = fn(&mut Scanner<'_>) -> Parsed<Expression>;

pub(super) fn expression(scanner: &mut Scanner<'_>) -> Parsed<Expression> {
    scanner.nested(|scanner| {
        let (at, first) = (scanner.at, any(scanner)?);
        if !scanner.take("if") {
            return Ok(first);
        }
        let condition = any(scanner)?;
        scanner.expect("else")?;
        Ok(Expression { at, node: Node::If([condition, first, expression(scanner)?].into()) })
    })
}

fn joined_by(
    scanner: &mut Scanner<'_>,
    word: &str,
    part: Parser,
    join: fn(Vec<Expression>) -> Node,
) -> Parsed<Expression> {
    let (at, mut parts) = (scanner.at, vec![part(scanner)?]);
    while scanner.take(word) {
        parts.push(part(scanner)?);
    }
    Ok(if parts.len() == 1 { parts.remove(0) } else { Expression { at, node: join(parts) } })
}

fn any(scanner: &mut Scanner<'_>) -> Parsed<Expression> {
    joined_by(scanner, "or", |scanner| joined_by(scanner, "and", negation, Node::And), Node::Or)
}

fn negation(scanner: &mut Scanner<'_>) -> Parsed<Expression> {
    let at = scanner.at;
    match scanner.take("not") {
        true => Ok(Expression { at, node: Node::Not(scanner.nested(negation)?.into()) }),
        false => chain(scanner, range, comparison, Node::Compare),
    }
}

/// Operands with a sign between each two.
fn chain<Sign>(
    scanner: &mut Scanner<'_>,
    operand: Parser,
    sign: fn(&mut Scanner<'_>) -> Parsed<Option<Sign>>,
    join: fn(Box<Expression>, Vec<(Sign, Expression)>) -> Node,
) -> Parsed<Expression> {
    let (at, first, mut rest) = (scanner.at, operand(scanner)?, Vec::new());
    while let Some(sign) = sign(scanner)? {
        rest.push((sign, operand(scanner)?));
    }
    Ok(if rest.is_empty() { first } else { Expression { at, node: join(first.into(), rest) } })
}

fn comparison(scanner: &mut Scanner<'_>) -> Parsed<Option<Comparison>> {
    if scanner.take("is") {
        let holds = !scanner.take("not");
        let kind = if scanner.take("in") { Comparison::IsIn } else { Comparison::Is };
        return Ok(Some(kind(holds)));
    } else if scanner.take("not") {
        return scanner.expect("in").map(|()| Some(Comparison::In(false)));
    }
    let found = match scanner.peek() {
        "=" | "==" => Comparison::Equal,
        "!=" | "<>" | "≠" => Comparison::Unequal,
        "<" => Comparison::Less,
        "<=" | "≤" => Comparison::AtMost,
        ">" => Comparison::Greater,
        ">=" | "≥" => Comparison::AtLeast,
        _ if scanner.is_at("in") => Comparison::In(true),
        _ => return Ok(None),
    };
    scanner.advance();
    Ok(Some(found))
}

fn range(scanner: &mut Scanner<'_>) -> Parsed<Expression> {
    let (at, first) = (scanner.at, sum(scanner)?);
    match scanner.take("..") {
        true => Ok(Expression { at, node: Node::Range([first, sum(scanner)?].into()) }),
        false => Ok(first),
    }
}

fn operator(scanner: &mut Scanner<'_>, known: &[(&str, Operator)]) -> Parsed<Option<Operator>> {
    Ok(known.iter().find(|(sign, _)| scanner.take(sign)).map(|&(_, operator)| operator))
}

fn sum(scanner: &mut Scanner<'_>) -> Parsed<Expression> {
    use Operator::{Add, Subtract};
    const SIGNS: [(&str, Operator); 3] = [("+", Add), ("-", Subtract), ("−", Subtract)];
    chain(scanner, product, |scanner| operator(scanner, &SIGNS), Node::Arithmetic)
}

fn product(scanner: &mut Scanner<'_>) -> Parsed<Expression> {
    use Operator::{Divide, Multiply, Remainder};
    const SIGNS: [(&str, Operator); 4] =
        [("*", Multiply), ("×", Multiply), ("//", Divide), ("%", Remainder)];
    chain(scanner, factor, |scanner| operator(scanner, &SIGNS), Node::Arithmetic)
}

/// A bracket belongs to what stands before it only if no space is between them.
pub(super) fn factor(scanner: &mut Scanner<'_>) -> Parsed<Expression> {
    let at = scanner.at;
    if scanner.take("-") || scanner.take("−") {
        let zero = Expression { at, node: Node::Number(0) }.into();
        let node = Node::Arithmetic(zero, vec![(Operator::Subtract, scanner.nested(factor)?)]);
        return Ok(Expression { at, node });
    }
    let mut whole = Expression { at, node: atom(scanner)? };
    while scanner.at == scanner.end && scanner.take("[") {
        scanner.deepen()?;
        whole = Expression { at, node: Node::Index([whole, expression(scanner)?].into()) };
        scanner.expect("]")?;
    }
    Ok(whole)
}

fn atom(scanner: &mut Scanner<'_>) -> Parsed<Node> {
    let (at, token) = (scanner.at, scanner.peek());
    if scanner.take("(") {
        let (mut items, _) = items(scanner, ")")?;
        return Ok(if items.len() == 1 { items.remove(0).node } else { Node::List(items) });
    } else if scanner.take("[") {
        let (mut items, is_each) = items(scanner, "]")?;
        return Ok(if is_each { items.remove(0).node } else { Node::List(items) });
    } else if scanner.is_at_name() {
        let name = scanner.name()?;
        // `abs (a - b)` has always been allowed.
        let is_call = (scanner.at == scanner.end || &*name == "abs") && scanner.take("(");
        return Ok(if is_call {
            Node::Call(name, items(scanner, ")")?.0)
        } else {
            Node::Name(name)
        });
    }
    let node = if !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_digit()) {
        let number = token.parse().ok().filter(|&number| number <= LARGEST_NUMBER);
        let too_large = || SyntaxError::new(at, "this number is past the limit of 10^15");
        Node::Number(number.ok_or_else(too_large)?)
    } else {
        let wanted = "a number, a cell such as r1c2, a name or a bracket";
        let cell = token.parse().map_err(|_| scanner.expected(wanted))?;
        scanner.cells.push(cell);
        Node::Cell(cell)
    };
    scanner.advance();
    Ok(node)
}

/// What stands in brackets: items with commas between them, or one `E for x in L if C`. Also returns
/// whether it is that.
fn items(scanner: &mut Scanner<'_>, closer: &str) -> Parsed<(Vec<Expression>, bool)> {
    let mut items = Vec::new();
    while !scanner.is_at(closer) {
        let item @ Expression { at, .. } = expression(scanner)?;
        if items.is_empty() && scanner.is_at("for") {
            let node = Node::Each(item.into(), scanner.nested(clauses)?);
            return scanner.expect(closer).map(|()| (vec![Expression { at, node }], true));
        }
        items.push(item);
        if !scanner.take(",") {
            break;
        }
    }
    scanner.expect(closer).map(|()| (items, false))
}

fn clauses(scanner: &mut Scanner<'_>) -> Parsed<Vec<Clause>> {
    let mut clauses = Vec::new();
    loop {
        clauses.push(if scanner.take("for") {
            let names = scanner.several(Scanner::name)?;
            scanner.expect("in")?;
            Clause::For(names, any(scanner)?)
        } else if scanner.take("if") {
            Clause::If(any(scanner)?)
        } else {
            return Ok(clauses);
        });
        scanner.deepen()?;
    }
}
