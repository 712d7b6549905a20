//! Which marks an assertion is about, by their colour.

use std::collections::{HashMap, HashSet};
use std::mem::{Discriminant, discriminant};

use super::colour::Colour;
use super::mark::{Form, Mark};
use super::meaning::Assertion;

pub(super) struct ColourFilter {
    /// The colour that it names, or else the usual one.
    own: Option<Colour>,
    /// Those of other rules for such marks, and of sentences that are not understood.
    others: HashSet<Colour>,
    /// Whether some other rule is stated for such marks.
    pub has_rivals: bool,
    /// It names no colour, and all its rivals do.
    is_alone: bool,
    /// The names of the colours in which each form is drawn.
    drawn: HashMap<Discriminant<Form>, HashSet<&'static str>>,
}

impl ColourFilter {
    pub fn new(
        assertion: &Assertion,
        all: &[&Assertion],
        unknown: &[Colour],
        marks: &[Mark],
    ) -> Self {
        let colour_of =
            |assertion: &Assertion| assertion.colour.or(assertion.meaning.usual_colour());
        let own = &assertion.meaning;
        let rivals = || all.iter().filter(|it| it.meaning.is_rival_of(own));
        let is_alone = assertion.colour.is_none() && rivals().all(|rival| rival.colour.is_some());
        let mut drawn = HashMap::<_, HashSet<_>>::new();
        for mark in marks.iter().filter(|_| is_alone) {
            drawn
                .entry(discriminant(&mark.form))
                .or_default()
                .extend(mark.colour.map(Colour::name));
        }
        Self {
            own: colour_of(assertion),
            others: rivals()
                .filter_map(|it| colour_of(it))
                .chain(unknown.iter().copied())
                .collect(),
            has_rivals: rivals().next().is_some(),
            is_alone,
            drawn,
        }
    }

    pub fn accepts(&self, mark: &Mark) -> bool {
        let Some(drawn) = mark.colour else { return true };
        // A circle with no colour of its own is called white or black, by its inside or its rim.
        let is_ring = drawn.is_white() && matches!(mark.form, Form::CornerText(..));
        let drawn = if is_ring && self.own.is_some_and(|own| own.name() == "black") {
            Colour::BLACK
        } else {
            drawn
        };
        let distance = |name: Colour| drawn.distance(name).unwrap_or(f32::MAX);
        let own = self.own.map_or(f32::MAX, distance);
        let is_only_colour = || {
            self.drawn.get(&discriminant(&mark.form)).is_some_and(|names| names.len() == 1)
                && !matches!(mark.form, Form::Dot(_) | Form::EdgeText(..))
        };
        (own < f32::MAX || self.is_alone && (self.own.is_none() || is_only_colour()))
            && self.others.iter().all(|&other| distance(other) >= own)
    }
}
