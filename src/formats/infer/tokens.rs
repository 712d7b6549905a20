//! Cuts a sentence into words, numbers and signs. All that is lost is typography: case, typeface,
//! quotation marks in pairs, and the hyphens within a word.

use super::colour::Colour;

const NUMBERS: [&str; 17] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen",
];

/// Other ways to write the same words.
const SPELLINGS: [(&str, &[&str]); 24] = [
    ("can not", &["cannot", "can't", "cant"]),
    ("do not", &["don't", "dont"]),
    ("does not", &["doesn't", "doesnt"]),
    ("must not", &["mustn't"]),
    ("will not", &["won't"]),
    ("is not", &["isn't"]),
    ("are not", &["aren't"]),
    ("they are", &["they're"]),
    ("and", &["&"]),
    ("grey", &["gray"]),
    ("centre", &["center"]),
    ("centres", &["centers"]),
    ("coloured", &["colored"]),
    ("neighbour", &["neighbor"]),
    ("neighbours", &["neighbors"]),
    ("neighbouring", &["neighboring"]),
    ("separated", &["seperated"]),
    ("separate", &["seperate", "seperates", "saperate"]),
    ("colour", &["color"]),
    ("borders", &["boarders"]),
    ("consecutive", &["consectutive", "consectuive", "consecutve"]),
    ("adjacent", &["adjecent", "adjascent"]),
    ("labelled", &["labeled"]),
    ("totalling", &["totaling"]),
];
const SHORT_FORMS: [(&str, &str); 2] = [("i", "e"), ("e", "g")];
const QUOTATION_MARKS: [char; 4] = ['"', '\'', '*', '_'];

#[derive(Debug)]
pub(super) struct Token {
    /// In lower case.
    pub text: String,
    /// Without the `s` of a plural or a verb. For a number in letters, its figures.
    pub stem: String,
    pub number: Option<u32>,
    /// The one that it names, with any "light" or "dark" before it.
    pub colour: Option<Colour>,
}

impl Token {
    fn new(text: &str, before: &str) -> Self {
        let in_letters = NUMBERS.iter().position(|&name| name == text).map(|at| at as u32);
        let singular = match text.strip_suffix("es") {
            Some(rest) if ["x", "ss", "ch", "do", "go"].iter().any(|end| rest.ends_with(end)) => {
                rest
            }
            _ => text.strip_suffix('s').filter(|_| !["as", "its"].contains(&text)).unwrap_or(text),
        };
        Self {
            text: text.to_owned(),
            stem: in_letters.map_or_else(|| singular.to_owned(), |number| number.to_string()),
            number: in_letters.or_else(|| text.parse().ok()),
            colour: Colour::named(text).map(|colour| colour.shaded(before)),
        }
    }

    pub fn is(&self, word: &[u8]) -> bool {
        self.text.as_bytes() == word || self.stem.as_bytes() == word
    }
}

pub(super) fn tokens(sentence: &str) -> Vec<Token> {
    let text = plain(sentence);
    let mut tokens = Vec::<Token>::new();
    let mut push = |word: &str| {
        tokens.push(Token::new(word, tokens.last().map_or("", |before| &before.text)));
    };
    let pieces = pieces(&text);
    let mut rest = &pieces[..];
    loop {
        rest = match *rest {
            [] => return tokens,
            [a, ".", b, ref after @ ..] if SHORT_FORMS.contains(&(a, b)) => {
                push(&[a, b].concat());
                after.strip_prefix(&["."]).unwrap_or(after)
            }
            [piece, ref after @ ..] => {
                words(piece).into_iter().for_each(&mut push);
                after
            }
        };
    }
}

/// The words that a piece stands for: "can't" is two, and so are "antiking" and "king's".
fn words(piece: &str) -> Vec<&str> {
    let mut prefixes = ["anti", "non"].into_iter().filter(|_| piece != "none");
    let prefix = prefixes.find(|&prefix| piece.len() > prefix.len() && piece.starts_with(prefix));
    match (SPELLINGS.iter().find(|(_, others)| others.contains(&piece)), prefix) {
        (Some((usual, _)), _) => usual.split(' ').collect(),
        (_, Some(prefix)) => vec![prefix, &piece[prefix.len()..]],
        _ => piece.strip_suffix("'s").map_or_else(|| vec![piece], |owner| vec![owner, "'s"]),
    }
}

/// Runs of letters, runs of figures, and single signs.
fn pieces(text: &str) -> Vec<&str> {
    let (mut pieces, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let goes_on = |c: char| match first.is_alphabetic() {
            true => c.is_alphabetic() || c == '\'',
            false => first.is_ascii_digit() && c.is_ascii_digit(),
        };
        let length = rest.find(|c| !goes_on(c)).unwrap_or(rest.len()).max(first.len_utf8());
        pieces.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    pieces
}

/// The text without its typography.
fn plain(sentence: &str) -> String {
    let mut chars: Vec<char> = sentence.chars().filter_map(plain_form).collect();
    let at = |chars: &[char], index: usize| chars.get(index).copied().unwrap_or(' ');
    let mut opened = Vec::<usize>::new();
    for index in 0..chars.len() {
        let (before, c, after) =
            (at(&chars, index.wrapping_sub(1)), chars[index], at(&chars, index + 1));
        let is_in_word = before.is_alphanumeric() && after.is_alphanumeric();
        if c == '-' && is_in_word && !(before.is_numeric() && after.is_numeric()) {
            chars[index] = ' ';
        } else if QUOTATION_MARKS.contains(&c) && !is_in_word {
            match opened.last() {
                Some(&open) if chars[open] == c && open + 1 < index => {
                    opened.pop();
                    (chars[open], chars[index]) = (' ', ' ');
                }
                _ if !after.is_whitespace() && !before.is_alphanumeric() => opened.push(index),
                _ => {}
            }
        }
    }
    chars.into_iter().collect()
}

/// `None` if it has no width. A sign with no plain form stays as it is, so nothing will match it.
fn plain_form(c: char) -> Option<char> {
    let plain = match c {
        '\u{200b}' | '\u{fe0f}' | '\u{feff}' | '\u{ad}' => return None,
        '‘' | '’' | '`' | '´' => '\'',
        '“' | '”' => '"',
        '‐'..='—' | '−' => '-',
        '×' => 'x',
        // Bold and italic letters.
        '\u{1d400}'..='\u{1d6a3}' | '\u{1d7ce}'..='\u{1d7ff}' => {
            deunicode::deunicode_char(c).and_then(|plain| plain.chars().next()).unwrap_or(c)
        }
        _ => c,
    };
    Some(plain.to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_typography_is_lost() {
        let texts =
            |sentence| Vec::from_iter(tokens(sentence).into_iter().map(|it| it.text)).join(" ");
        assert_eq!(texts("**𝗧𝗼𝗽-left** “X”, i.e. 3×3"), "top left x , ie 3 x 3");
        assert_eq!(texts("A king’s gray 1–9 can't"), "a king 's grey 1 - 9 can not");
        assert_eq!(texts("a ≠ b² * 2 * -3 5' ¬é"), "a ≠ b ² * 2 * - 3 5 ' ¬ é");
    }
}
