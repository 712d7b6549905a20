//! Brings the many ways to say a thing to one word.

use std::sync::LazyLock;

/// Each word, with the phrases that it replaces. They are applied in this order, and the empty word drops its phrases.
/// A comma stands for any punctuation within a sentence.
#[rustfmt::skip]
const REWRITES: &[(&str, &str)] = &[
    // Known words that together say something else become a word that no statement has.
    ("other-rule", "to the bulb|to bulb|towards the bulb|toward the bulb|towards its bulb|to its bulb|from the tip|from tip|from its tip|from the tips"),
    ("other-rule", "unique set|different set|unique sequence|different sequence|same for each line|same for every line|on adjacent|left digit|digit in its top left cell|digit in the top left cell|same for all|left cell is|odd number of|even number of"),
    // Small words that matter here, before they are dropped.
    ("sum sum-to", "sum to|sums to|summing to|sum up to|sums up to|add to|adds to|add up to|adds up to|total to"),
    ("sum sum-of", "sum of|total of the|total of its|total of all"),
    ("equals", "equal to|equal the|the same as"),
    ("beside", "adjacent to|next to"),
    ("diagonals main both", "main diagonals|long diagonals"),
    // Spelling.
    ("3x3", "3 x 3|3 by 3|9x9"),
    ("grey", "gray"),
    ("and", "while|but|whereas"),
    ("", "light|dark|pale|bright|thin|thick|solid|opaque|sage"),
    ("green", "lime green"),
    ("1", "one|single"), ("2", "two"), ("3", "three"), ("4", "four"), ("5", "five"), ("6", "six"), ("9", "nine"), ("10", "ten"),
    ("digit", "digits|integers|number|numbers|value|values|cell|cells|entries"),
    ("not", "cannot|can not|cant|may not|dont|doesnt|mustnt|never|no|non|without|not allowed to|not permitted to"),
    ("may", "can|could|might|allowed to|permitted to"),
    ("repeat", "repeats|repeating|repeated|repetition|repetitions|duplicate|duplicates|duplicated"),
    ("sum", "sums|summing|add up|adds up|adding up|add|adds|adding|sum up"),
    ("total", "totals|totalling"),
    ("differ", "differs|difference|differences|differing"),
    ("increase", "increases|increasing|ascend|ascending|rise|get larger|get bigger"),
    ("decrease", "decreases|decreasing"),
    ("adjacent", "neighbouring|neighboring|neighbour|neighbours|neighbor|neighbors|successive|sequential|contiguous|side by side|touch|touches|touching|surrounding|surround|around"),
    ("joined", "separated|separates|separate|separating|connected|connects|connect|connecting|joins|join|joining|linked|links|attached|sits|either side"),
    ("show", "shows|shown|showing|indicate|indicates|indicated|indicating|give|gives|marked|marks|mark|denote|denotes|represent|represents|represented|means|meaning|mean|says|tell|tells|drawn|printed|written|displayed|provided|specified|highlighted"),
    ("middle", "center|centre|central|medium|mid|midpoint"),
    ("divide", "divides|divided|split|splits|cut|cuts|break|breaks|broken|partition|partitioned"),
    ("segment", "segments|section|sections|part|parts|portion|portions|piece|pieces"),
    ("set", "sets|sequence|run|group|groups|string|strings|series|range|sequences|runs"),
    ("border", "borders|boundary|boundaries"),
    ("visit", "visits|passes through|pass through|passes|enters|crosses|goes through|passing through"),
    ("same", "identical|equal|equally"),
    ("box", "boxes|block|blocks"), ("region", "regions"), ("row", "rows"), ("column", "columns"),
    ("cage", "cages|caged"), ("arrow", "arrows"), ("line", "lines"), ("dot", "dots"), ("circle", "circles|circled"),
    ("square", "squares"), ("clue", "clues"), ("diagonal", "diagonals|diagonally"), ("bulb", "bulbs"), ("end", "ends|tip|tips|endpoints"),
    ("thermo", "thermos|thermometer|thermometers"), ("whisper", "whispers"), ("renban", "renbans"), ("killer", "killers"),
    ("palindrome", "palindromes|palindromic"), ("zipper", "zippers"), ("entropic", "entropy"), ("modular", "mod|modulo"),
    ("quadruple", "quadruples|quad|quads"), ("pill", "pills|oval|ovals"), ("skyscraper", "skyscrapers"), ("sandwich", "sandwiches|sandwiched"),
    ("knight", "knights"), ("king", "kings"), ("move", "moves"), ("x", "xs"), ("v", "vs"), ("rule", "rules|constraint|constraints"),
    ("direction", "directions|way|ways"), ("pair", "pairs"), ("read", "reads|reading"), ("orthogonal", "orthogonally"),
    ("forward", "forwards"), ("backward", "backwards"), ("double", "twice|half"), ("alternate", "alternates|alternating"),
    ("remainder", "remainders|residue|residues"), ("point", "points|pointing"), ("smaller", "lower|lesser|smallest"),
    ("normal", "standard|classic|regular|usual|ordinary"), ("apply", "applies"), ("upper", "top|topmost|leftmost"),
    ("anti knight", "antiknight"), ("anti king", "antiking"), ("not consecutive", "nonconsecutive"), ("not repeat", "nonrepeating"),
    ("", "such that|in such a way that"),
    // Words that say nothing here.
    ("", "a|an|the|be|is|are|must|will|shall|should|always|has|have|having|been|being|do|does|that|which|this|these|those|its|it|their|they|them|there|themselves"),
    ("", "contain|contains|containing|hold|holds|form|forms|appear|appears|placed|located|arranged|consist|consists|copy|copies|then|of|in|on|along|within|inside|into|at|by|with|to|for|as|also|note|additionally|strictly|directly|chess|grid|puzzle|where|here|hand"),
    // Phrases, without those words.
    ("147", "1 4 7"), ("258", "2 5 8"), ("369", "3 6 9"), ("123", "1 2 3"), ("456", "4 5 6"), ("789", "7 8 9"),
    ("", "if allowed other rule|if permitted other rule|if allowed|if permitted|if other rule allow|if otherwise allowed|subject other rule"),
    ("", "if given|if show|if present|when given|if any|if 1 given"),
    ("other-rule", "not different|not distinct|not unique|2 knight|2 king"),
    ("disjoint", "not overlapping"),
    ("distinct", "not repeat|not any repeat|not digit repeat|not digit may repeat|unique|all different|each different"),
    ("other-rule", "total distinct|sum distinct|distinct total|sum-to distinct"),
    ("repeats", "may repeat|repeat allowed|repeat permitted"),
    ("anyorder", "may any order|any order|some order|not necessarily order|not particular order"),
    ("least", "or more|or greater|minimum|or higher"),
    ("everydigit", "digit , 1 9|digit from 1 9|digit 1 9|digit 1 through 9|digit from 1 through 9"),
];

static PHRASES: LazyLock<Vec<(Vec<&str>, Vec<&str>)>> = LazyLock::new(|| {
    let words = |text: &'static str| text.split_whitespace().collect::<Vec<_>>();
    let rows = REWRITES.iter().flat_map(|&(word, phrases)| {
        phrases.split('|').map(move |phrase| (words(phrase), words(word)))
    });
    rows.collect()
});

/// The words of a sentence in lower case, with `,` for punctuation that separates clauses.
pub(super) fn plain(sentence: &str) -> String {
    let text = deunicode::deunicode(sentence).to_lowercase().replace('`', "'");
    let text = [
        ("i. e.", ","),
        ("i.e.", ","),
        ("i.e", ","),
        ("e. g.", "eg"),
        ("e.g.", "eg"),
        ("e.g", "eg"),
        ("'s ", " "),
        (" - ", ","),
        (" -- ", ","),
        ("n't", "nt"),
    ]
    .iter()
    .fold(text, |text, (from, to)| text.replace(from, to));
    let mut plain = String::new();
    for (at, c) in text.char_indices() {
        let is_between_digits = || {
            plain.ends_with(char::is_numeric)
                && text[at + 1..].trim_start().starts_with(char::is_numeric)
        };
        match c {
            // These are within numbers: 1:2, and (1,4,7).
            ':' | ',' if is_between_digits() => plain.push(' '),
            ',' | ';' | ':' | '(' | ')' | '[' | ']' | '=' => plain.push_str(" , "),
            '&' => plain.push_str(" and "),
            '+' | '<' | '>' | '%' => plain.extend([' ', c, ' ']),
            c => plain.push(if c.is_ascii_alphanumeric() { c } else { ' ' }),
        }
    }
    plain
}

/// The same, with each phrase replaced by its word.
pub(super) fn words(plain: &str) -> Vec<&str> {
    let mut words: Vec<&str> =
        plain.split_whitespace().map(|word| if word == "ie" { "," } else { word }).collect();
    for (phrase, word) in PHRASES.iter() {
        let mut at = 0;
        while at < words.len() {
            let is_here = words[at..].starts_with(phrase);
            if is_here {
                words.splice(at..at + phrase.len(), word.iter().copied());
            }
            at += if is_here { word.len() } else { 1 };
        }
    }
    words
}
