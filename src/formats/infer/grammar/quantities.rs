//! What can be said of any number, such as "is odd" or "is 7, 8 or 9", and of any two digits.

use itertools::Itertools;

use super::captures::{Captures, Measure, Test};
use super::common::*;
use super::phrase::{Phrase, any, many, opt, phrases, seq};
use crate::puzzle::Relation;

macro_rules! noting {
    ($field:ident = $value:expr) => {
        Phrase::note(|found| found.$field = $value)
    };
}

phrases! {
    denied = noting!(is_denied = true);
    /// "must", or "must not"
    whether = any![must(), seq![must_not(), denied()]];
    is_or_not = any![be(), seq![not_be(), denied()]];
    listed = {
        let one = Phrase::listed_number();
        seq![opt!["either|exactly"], one, opt![many![",", one], opt![","], "or", one]]
    };
    kind_of_number = any![
        seq!["odd", noting!(test = Test::Odd)],
        seq!["even", noting!(test = Test::Even)],
        seq!["prime", noting!(test = Test::Prime)],
        seq!["square|perfect square", noting!(test = Test::Square)],
    ];
    /// "10", "an odd number", "a multiple of 5", "at least 4"
    quantity = {
        let number = Phrase::number();
        let bound = |before: Phrase, after: &'static str| any![seq![before, number], seq![number, "or", after]];
        any![
            listed(),
            seq![opt![a()], kind_of_number(), opt!["number|total|sum|value"]],
            seq![
                any![seq![opt![a()], "multiple of"], seq![opt!["a number|a total", opt!["that is"]], "divisible by"]],
                number,
                noting!(test = Test::MultipleOf)
            ],
            seq![bound(at_least(), "more|greater|higher"), noting!(test = Test::AtLeast)],
            seq![bound("at most|no more than|a maximum of".into(), "less|lower|fewer"), noting!(test = Test::AtMost)],
            seq!["more than|greater than", number, noting!(test = Test::Above)],
            seq!["less than|smaller than", number, noting!(test = Test::Below)],
        ]
    };
    /// "sum to 10", "have an odd total"
    has_total = seq![whether(), any![
        seq![any![seq!["sum|add|total", opt!["up"], "to"], seq!["have|has", "a", sum(), "of|that is"]], quantity()],
        seq!["have|has", a(), kind_of_number(), sum()],
    ]];
    /// What two digits do.
    relation = {
        let difference = noting!(measure = Measure::Difference);
        let by_one = seq![difference, Phrase::note(|found| found.numbers = 2)];
        let ratio = {
            let times = seq!["1", ":|to", Phrase::listed_number()];
            let times = any![times, seq![Phrase::listed_number(), ":|to", "1"]];
            let times = seq![times, opt![many![",", times], opt![","], "or", times]];
            seq![opt!["a|the"], any![seq![times, "ratio"], seq!["ratio of", times]], noting!(measure = Measure::Ratio)]
        };
        let parity = any![
            seq![the(), "same parity", noting!(test = Test::Even)],
            seq![opt!["a"], "different parity|opposite parity|different parities|opposite parities", noting!(test = Test::Odd)],
        ];
        let of_digits = opt![have(), opt!["2"], digit(), opt!["that|which"]];
        any![
            has_total(),
            seq![whether(), have(), opt!["2"], digit(), "summing to|that sum to|which sum to|adding to", quantity()],
            seq![whether(), of_digits, any!["differ by", seq!["have|has", "a difference of"]], quantity(), difference],
            seq![whether(), "multiply to|have a product of|have a product that is", quantity(), noting!(measure = Measure::Product)],
            seq![is_or_not(), "consecutive", by_one],
            seq![whether(), have(), "consecutive", digit(), by_one],
            seq![be(), "non consecutive", denied(), by_one],
            seq![is_or_not(), "in", ratio],
            seq![whether(), have(), opt![digit(), "in|with"], ratio],
            seq![any![seq![whether(), "have|has|share"], seq![is_or_not(), "of"]], parity],
            seq![must(), have(), "1|an", any![seq!["even", opt![digit()], "and 1 odd|and an odd"], seq!["odd", opt![digit()], "and 1 even|and an even"]], opt![digit()], noting!(test = Test::Odd)],
        ]
    };
}

impl Captures {
    fn listed(self) -> impl Iterator<Item = u32> {
        (0..u128::BITS).filter(move |number| self.numbers >> number & 1 == 1)
    }

    /// The captured test of this expression, in the rule language.
    pub fn said_of(self, value: &str) -> Option<String> {
        const LARGEST: u32 = 200;
        let among = |numbers: Vec<u32>| match numbers[..] {
            [] => None,
            [one] => Some(format!("{value} = {one}")),
            _ => Some(format!("{value} in [{}]", numbers.iter().join(", "))),
        };
        let compared = |sign: &str| Some(format!("{value} {sign} {}", self.number?));
        let remainder = |by: u32, rest: u32| match value.contains(" + ") || value.contains(" * ") {
            true => format!("({value}) % {by} = {rest}"),
            false => format!("{value} % {by} = {rest}"),
        };
        let condition = match self.test {
            Test::Among => among(self.listed().collect())?,
            Test::MultipleOf => remainder(self.number.filter(|&by| by > 0)?, 0),
            Test::AtLeast => compared(">=")?,
            Test::AtMost => compared("<=")?,
            Test::Above => compared(">")?,
            Test::Below => compared("<")?,
            Test::Odd => remainder(2, 1),
            Test::Even => remainder(2, 0),
            Test::Prime => among((2..LARGEST).filter(|&n| (2..n).all(|by| n % by != 0)).collect())?,
            Test::Square => among((1..LARGEST).filter(|n| n.isqrt().pow(2) == *n).collect())?,
        };
        Some(if self.is_denied { format!("not {condition}") } else { condition })
    }

    /// The captured relation, if a Kropki dot with a number says it.
    pub fn kropki(self) -> Option<Relation> {
        let number = self.listed().exactly_one().ok().filter(|&number| number > 0)?;
        match self.measure {
            _ if self.is_denied || self.test != Test::Among => None,
            Measure::Difference => Some(Relation::Difference(number)),
            Measure::Ratio => Some(Relation::Ratio(number)),
            _ => None,
        }
    }

    /// The captured relation between `a` and `b`.
    pub fn relation(self) -> Option<String> {
        match self.measure {
            Measure::Sum => self.said_of("a + b"),
            Measure::Difference => self.said_of("abs(a - b)"),
            Measure::Product => self.said_of("a * b"),
            Measure::Ratio => {
                let any = self
                    .listed()
                    .map(|times| format!("a = {times} * b or b = {times} * a"))
                    .join(" or ");
                Some(if self.is_denied { format!("not ({any})") } else { any })
            }
        }
    }
}
