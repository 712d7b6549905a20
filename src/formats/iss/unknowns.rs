//! What ISS says of cells outside the grid, of regions and of connected cells, as statements of the rule language.

use itertools::Itertools;

use super::arguments::{Arguments, Read, number};
use super::groups::{Group, Groups, REGIONS};
use crate::formats::text::rule_line;
use crate::puzzle::{Area, Cell, DigitSet, Direction, Rule, RuleKind, Shape, list_cells, quote};

pub(super) fn statement(text: &str) -> Read<Rule> {
    text.parse().map(Rule::Statement).map_err(|error| error.to_string().into())
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).join(", "))
}

fn numbers(digits: DigitSet, shape: Shape) -> String {
    match Vec::from_iter(digits.into_iter().map(|digit| shape.number(digit)))[..] {
        ref all @ [first, .., last] if last - first + 1 == all.len() as i64 => {
            format!("{first}..{last}")
        }
        ref all => list(all),
    }
}

/// The declarations for a group of `Var` cells. `domains` has the digits of each cell by its index.
pub(super) fn declarations(
    group: &Group,
    groups: &Groups,
    domains: &[DigitSet],
    shape: Shape,
) -> Vec<String> {
    let own = (group.first..group.first + group.count)
        .map(|index| (domains[index], groups.name(shape.cell_at(index))));
    let (mut alike, mut lines) = (Vec::<(DigitSet, Vec<String>)>::new(), Vec::new());
    for (digits, name) in own {
        match alike.iter_mut().rfind(|(own, _)| *own == digits) {
            Some((_, names)) => names.push(name),
            None => alike.push((digits, vec![name])),
        }
    }
    if !groups.is_layer(group) {
        let line = |(digits, names): (_, Vec<String>)| {
            format!("unknown {} in {}", names.join(", "), numbers(digits, shape))
        };
        return alike.into_iter().map(line).collect();
    }
    let all: DigitSet = alike.iter().flat_map(|&(digits, _)| digits).collect();
    lines.push(format!("layer {} in {}", group.prefix, numbers(all, shape)));
    for (digits, names) in alike.into_iter().filter(|&(digits, _)| digits != all) {
        lines.push(format!("for x in {}: require x in {}", list(names), numbers(digits, shape)));
    }
    lines
}

pub(super) fn connected_values(arguments: &mut Arguments<'_>) -> Read<Rule> {
    let (Arguments { shape, groups, .. }, prefix) = (*arguments, arguments.text()?);
    let unknown = || format!("{} is no group of cells", quote(prefix));
    let group = groups.named(prefix).filter(|_| prefix != REGIONS).ok_or_else(unknown)?;
    let digits = arguments.text().and_then(|text| arguments.digits(text))?;
    let cell = match prefix {
        "" => "c".to_owned(),
        _ if groups.is_layer(group) => format!("{prefix}[c]"),
        _ if group.columns > shape.columns()
            || group.count.div_ceil(group.columns) > shape.rows() =>
        {
            return Err("its cells are in more rows or columns than the grid has".into());
        }
        _ => format!(
            "column_number(c) <= {0} and {1}[(row_number(c) - 1) * {0} + column_number(c)]",
            group.columns,
            list((0..group.count).map(|place| groups.name(shape.cell_at(group.first + place))))
        ),
    };
    let condition = format!("{cell} in {}", numbers(digits.into_iter().collect(), shape));
    statement(&match arguments.text().ok().filter(|size| !["", "0"].contains(size)) {
        Some(size) => format!(
            "{{ connected c: {condition}; require count({condition} for c in grid) = {} }}",
            number::<u32>(size)?
        ),
        None => format!("connected c: {condition}"),
    })
}

/// A `ChaosArrow` or a `ChaosCount`.
pub(super) fn chaos_clue(is_arrow: bool, arguments: &mut Arguments<'_>) -> Read<Rule> {
    let (Arguments { shape, groups, .. }, control) = (*arguments, arguments.cell()?);
    groups.named(REGIONS).ok_or("it needs `ChaosConstruction`")?;
    let offset: i64 =
        arguments.text().ok().filter(|text| !text.is_empty()).map_or(Ok(0), number)?;
    let labelled = |part: Vec<Cell>| part.into_iter().map(|label| groups.labelled(label)).collect();
    let mut arms =
        arguments.parts()?.into_iter().map(labelled).collect::<Read<Vec<Vec<Cell>>>>()?;
    arms.retain(|arm| !arm.is_empty());
    if arms.is_empty() && control.is_extra() {
        return Err("it has no cells".into());
    } else if arms.is_empty() && is_arrow {
        arms.extend(Direction::ALL[..4].iter().map(|&way| shape.ray(control, way)));
    } else if arms.is_empty() {
        arms.push(
            [control]
                .into_iter()
                .chain(Direction::ALL.iter().filter_map(|way| shape.step(control, way.step())))
                .collect(),
        );
    }
    let run = |arm: &Vec<Cell>| format!(" + run(region(a, b) for a, b in adjacent({}))", list(arm));
    let count = match is_arrow {
        true => format!("1{}", arms.iter().filter(|arm| arm.len() > 1).map(run).join("")),
        false => format!("count(region({}, c) for c in {})", arms[0][0], list(arms.concat())),
    };
    let offset = if offset == 0 { String::new() } else { format!(" + {offset}") };
    statement(&format!("require {}{offset} = {count}", groups.name(control)))
}

/// Whether the puzzle can take the rule only as a statement.
pub(super) fn needs_statement(rule: &Rule) -> bool {
    !rule.statements().is_empty() || rule.cells().iter().any(|cell| cell.is_extra())
}

/// One statement for some rules, which have one pattern if they are several.
pub(super) fn text_of(rules: &[&Rule], groups: &Groups, shape: Shape) -> Read<String> {
    let (rule, cells) = (rules[0], rules[0].cells());
    let labelled = |labels: &[Cell]| {
        labels.iter().map(|&label| groups.labelled(label)).collect::<Read<Vec<Cell>>>()
    };
    let shares_with_earlier = |cells: &[Cell]| {
        list(
            (1..cells.len())
                .map(|k| format!("any(region(c, {}) for c in {})", cells[k], list(&cells[..k]))),
        )
    };
    Ok(match (rule, labelled(&cells), labelled(cells.get(1..).unwrap_or_default())) {
        (Rule::Statement(own), ..) => own.to_string(),
        (Rule::Either(branches), ..) => {
            let branch = |rules: &Vec<Rule>| {
                let texts = rules.iter().map(|rule| text_of(&[rule], groups, shape));
                Ok(format!("{{ {} }}", texts.collect::<Read<Vec<_>>>()?.join("; ")))
            };
            format!(
                "either {}",
                branches.iter().map(branch).collect::<Read<Vec<_>>>()?.join(" or ")
            )
        }
        (Rule::SameValues(parts), Ok(cells), _) if parts[0].len() == 1 => {
            format!("require all(region(a, b) for a, b in adjacent({}))", list(cells))
        }
        (Rule::ExtraRegion(_) | Rule::Cage { total: None, .. }, Ok(cells), _) => {
            format!("require not any({})", shares_with_earlier(&cells))
        }
        (Rule::Area(Area::CountDistinct, _), Err(_), Ok(rest)) => {
            format!(
                "require {} = {} - count({})",
                groups.name(cells[0]),
                rest.len(),
                shares_with_earlier(&rest)
            )
        }
        (Rule::Cage { total: None, .. }, ..) => {
            return text_of(&[&Rule::ExtraRegion(cells)], groups, shape);
        }
        (&Rule::Among(cell, digits), Err(_), _) => {
            format!("require {} in {}", groups.name(cell), numbers(digits, shape))
        }
        (Rule::Match(pattern, _), ..) => {
            let line = |rule: &&Rule| {
                let Rule::Match(_, parts) = rule else { unreachable!("they have one pattern") };
                let mut names = names(rule, groups, shape)?.into_iter();
                let mut parts =
                    Vec::from_iter(parts.iter().map(|part| list(names.by_ref().take(part.len()))));
                Ok(if parts.len() == 1 { parts.remove(0) } else { list(parts) })
            };
            let start = rule_line(&Rule::Match(pattern.clone(), Vec::new()), shape);
            format!(
                "for line in {}: {} line",
                list(rules.iter().map(line).collect::<Read<Vec<_>>>()?),
                start.trim_end()
            )
        }
        _ => {
            let (line, mut names) =
                (rule_line(rule, shape), names(rule, groups, shape)?.into_iter());
            // Otherwise an unknown after some digits would be taken for one more of them.
            match line
                .strip_suffix(&list_cells(&cells))
                .filter(|_| RuleKind::of(rule).form.takes_digits())
            {
                Some(start) => format!("{start}{}", list(names)),
                None => {
                    let named: Vec<(Cell, String)> = cells.into_iter().zip(&mut names).collect();
                    let renamed = |word: &str| {
                        let (weight, cell) = word.split_at(word.find('$').unwrap_or(0));
                        let name =
                            named.iter().find(|(own, _)| Some(*own) == Cell::extra_named(cell));
                        format!("{weight}{}", name.map_or(cell, |(_, name)| name))
                    };
                    line.split(' ').map(renamed).join(" ")
                }
            }
        }
    })
}

/// For each of the rule's cells. Labels only tell regions apart, so each becomes the place of the first of this
/// rule's labels that is in its region.
fn names(rule: &Rule, groups: &Groups, shape: Shape) -> Read<Vec<String>> {
    let cells = rule.cells();
    let labelled =
        Vec::from_iter(cells.iter().filter_map(|&cell| groups.labelled(cell).ok()).unique());
    let only_compares =
        matches!(rule, Rule::Match(..) | Rule::Steps(..) | Rule::Pairs(..) | Rule::SameValues(_));
    if !labelled.is_empty() && !only_compares {
        return Err(
            "the labels of regions are arbitrary, and can only be compared with each other".into(),
        );
    } else if labelled.len() > shape.side() {
        return Err(
            format!("it reads more than the limit of {} labels of regions", shape.side()).into()
        );
    }
    let name = |&cell: &Cell| match groups.labelled(cell) {
        Ok(own) => {
            let earlier = labelled.iter().take_while(|&&other| other != own);
            format!("({} + run(not region(c, {own}) for c in {}))", shape.lowest(), list(earlier))
        }
        Err(_) => groups.name(cell),
    };
    Ok(cells.iter().map(name).collect())
}
