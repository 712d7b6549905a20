//! The three groups of digits that entropic and modular rules speak of.

use super::common::*;
use super::phrase::{Phrase, any, opt, seq};

/// "(1, 4, 7)". `short` is the same without a list, as "147" is.
fn group([a, b, c]: [&'static str; 3], short: &'static str) -> Phrase {
    let then = opt![",|/|-|or|, or"];
    let digits = any![short, seq![a, then, b, then, c]];
    any![digits, seq!["(", digits, ")"], seq!["[", digits, "]"], seq!["{", digits, "}"]]
}

/// "one digit from each of the sets …"
fn one_from_each([a, b, c]: [Phrase; 3]) -> Phrase {
    let one = seq![opt!["exactly|at least"], "a|1", opt![digit()], opt!["each"], "from|of"];
    let (then, set) = (seq![opt![","], opt!["and"]], opt![opt!["the"], "set|group"]);
    let sets = seq![
        opt!["of"],
        the(),
        opt!["following"],
        opt!["3|modulo 3|mod 3"],
        opt!["set|group"],
        opt![":"]
    ];
    any![
        seq![one, opt!["each", sets], a, then, b, then, c],
        seq![one, set, a, then, one, set, b, then, one, set, c]
    ]
}

pub(super) fn low_middle_high() -> Phrase {
    let groups @ [low, middle, high] = thirds();
    let a = opt![opt!["exactly|at least"], "a|1"];
    let one = |name, group| seq![a, name, opt![digit()], opt![group], opt![digit()]];
    let then = seq![opt![","], opt!["and"]];
    let named =
        seq![one("low", low), then, one("middle|medium|mid", middle), then, one("high", high)];
    seq![any![named, one_from_each(groups)], with_1_to_9()]
}

pub(super) fn each_remainder() -> Phrase {
    let listed = one_from_each(remainders());
    let all = "3 different|different|all 3|a complete set of";
    let by_3 = "when divided by 3|modulo 3|mod 3|on division by 3";
    let remainders = seq![opt![digit(), "with"], all, "remainder|residue", by_3];
    seq![any![seq![remainders, opt![aside(seq![opt!["ie"], listed])]], listed], with_1_to_9()]
}

pub(super) fn thirds() -> [Phrase; 3] {
    [
        group(["1", "2", "3"], "123|1 - 3"),
        group(["4", "5", "6"], "456|4 - 6"),
        group(["7", "8", "9"], "789|7 - 9"),
    ]
}

pub(super) fn remainders() -> [Phrase; 3] {
    [group(["1", "4", "7"], "147"), group(["2", "5", "8"], "258"), group(["3", "6", "9"], "369")]
}

/// "(123), (456) and (789)"
pub(super) fn listed([a, b, c]: [Phrase; 3]) -> Phrase {
    let then = seq![opt![","], opt!["and"]];
    seq![a, then, b, then, c, with_1_to_9()]
}
