//! Runs `draw`.

use super::{Expander, Expanding, fault};
use crate::puzzle::cosmetic::{Cosmetic, CosmeticKind, Position, parse_position, position_of};
use crate::puzzle::language::value::Value;
use crate::puzzle::rule::{Relation, Rule};
use crate::puzzle::syntax::Drawing;

/// What stands between two strokes, or in one inner list.
#[derive(Default)]
struct Operands {
    /// The numbers before the places. `?` stands for one that is unknown.
    label: Vec<String>,
    places: Vec<Position>,
    /// The numbers after them.
    steps: Vec<i64>,
}

impl Expander<'_> {
    pub(super) fn draw(&mut self, drawing: &Drawing, at: usize) -> Expanding<()> {
        // A built-in rule may be given unknowns for its cells.
        match self.add_cosmetics(drawing, at) {
            Err(_) if self.is_built_in => self.spend(0, at),
            result => result,
        }
    }

    fn add_cosmetics(&mut self, drawing: &Drawing, at: usize) -> Expanding<()> {
        if self.is_conditional {
            // A rule that draws itself may still be one of several choices.
            let is_in_definition = self.frame.visible != (0..self.rule);
            let cause = "a drawing cannot depend on the solution";
            return if is_in_definition { Ok(()) } else { fault(at, cause) };
        }
        let mut parts = vec![Operands::default()];
        for operand in &drawing.operands {
            let place = operand.literal.as_deref().and_then(parse_position);
            match (place, parts.last_mut()) {
                (Some(place), Some(part)) => part.places.push(place),
                _ if operand.is_stroke() => parts.push(Operands::default()),
                _ => {
                    let value = self.value(&operand.expression()?)?;
                    self.add_operand(&value, &mut parts, operand.at)?;
                }
            }
        }
        for Operands { label, mut places, steps } in parts {
            match (drawing.kind, &places[..], &steps[..]) {
                (CosmeticKind::Background, ..) => {}
                (_, [], _) if label.is_empty() => continue,
                (_, [], _) => return fault(at, "these are numbers: expected a cell, as in r1c2"),
                (CosmeticKind::Pointer, &[[row, column]], &[down, right]) => {
                    places.push([row + down.signum() as f64, column + right.signum() as f64])
                }
                (.., []) => {}
                _ => {
                    return fault(
                        at,
                        "a number stands before the cells, as in `draw cage 12 r1c1`",
                    );
                }
            }
            let text = [&*drawing.text, &label.join(" ")].concat();
            let cosmetic = Cosmetic { kind: drawing.kind, colour: drawing.colour, text, places };
            if let Some(cause) = cosmetic.misfit(self.puzzle.shape()) {
                return fault(at, format!("this cannot be drawn: {cause}"));
            }
            self.spend(10 * cosmetic.places.len(), at)?;
            self.done.shown.cosmetics.push((self.rule, cosmetic));
        }
        Ok(())
    }

    fn add_operand(
        &mut self,
        value: &Value,
        parts: &mut Vec<Operands>,
        at: usize,
    ) -> Expanding<()> {
        let part = parts.last_mut().expect("there is a first part");
        match value {
            Value::Cell(cell) => part.places.push(position_of(*cell)),
            Value::Number(number) => match number.constant() {
                Some(step) if !part.places.is_empty() => part.steps.push(step),
                number => part.label.push(number.map_or("?".to_owned(), |it| it.to_string())),
            },
            Value::List(items) if items.iter().all(|(when, _)| when.constant() == Some(1)) => {
                for (k, (_, item)) in items.iter().enumerate() {
                    parts.extend((k > 0 && items[k - 1].1.is_list()).then(Operands::default));
                    self.spend(1, at)?;
                    self.add_operand(item, parts, at)?;
                }
            }
            _ => return fault(at, "a drawing cannot depend on the solution"),
        }
        Ok(())
    }

    /// The mark of a named rule whose number is unknown.
    pub(super) fn draw_without_number(&mut self, rule: &Rule) {
        let (shape, mut cells) = (self.puzzle.shape(), rule.cells());
        let (kind, colour, text) = match *rule {
            Rule::Dot(_, Relation::Ratio(_)) => (CosmeticKind::Dot, Some(0), "?"),
            Rule::Dot(..) => (CosmeticKind::Dot, None, "?"),
            Rule::Line(..) => (CosmeticKind::Line, None, ""),
            Rule::Outside { first, direction, .. } => {
                cells = shape.ray(first, direction);
                (CosmeticKind::Clue, None, "?")
            }
            _ => (CosmeticKind::Cage, None, "?"),
        };
        if !cells.is_empty() && !self.is_built_in {
            let places = cells.into_iter().map(position_of).collect();
            let cosmetic = Cosmetic { kind, colour, text: text.to_owned(), places };
            self.done.shown.cosmetics.push((self.rule, cosmetic));
        }
    }
}
