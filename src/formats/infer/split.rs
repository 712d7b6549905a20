//! Cuts prose into sentences, and a heading, an example or a remark off a sentence.

use crate::puzzle::has_cell_name;

const SHORT_FORMS: [&str; 7] = ["i", "e", "g", "i.e", "e.g", "ie", "eg"];
const EXAMPLES: [&str; 9] =
    ["for example", "for instance", "example:", "e.g.", "e. g.", "eg ", "eg.", "eg:", "eg,"];

pub(super) fn split(prose: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    for line in prose.lines().flat_map(|line| line.split("\\n")) {
        let (mut start, mut depth, last_bracket) = (0, 0_usize, line.rfind(')'));
        for (at, sign) in line.match_indices(['.', '!', '?', '(', ')']) {
            match sign {
                "(" => depth += 1,
                ")" => depth = depth.saturating_sub(1),
                _ => {
                    let end = at + 1 + usize::from(line[at + 1..].starts_with(')'));
                    let is_in_brackets = depth > 0 && last_bracket > Some(end - 1) && end == at + 1;
                    if line[end..].starts_with(|c: char| c.is_whitespace() || c.is_uppercase())
                        && !is_in_brackets
                        && !goes_on(&line[start..at], start == 0)
                    {
                        sentences.push(line[start..end].trim());
                        start = end;
                    }
                }
            }
        }
        sentences.push(line[start..].trim());
    }
    let is_ornament = |sentence: &str| sentence.chars().all(|c| " .)-*_•~#!=".contains(c));
    sentences.retain(|sentence| !is_ornament(sentence));
    sentences
}

/// Whether a full stop after this text only ends a short form, or the number of an item in a list.
fn goes_on(text: &str, starts_line: bool) -> bool {
    let word = text.rsplit(char::is_whitespace).next().unwrap_or_default();
    let letters = word.trim_start_matches(|c: char| !c.is_alphanumeric());
    SHORT_FORMS.iter().any(|short| short.eq_ignore_ascii_case(letters))
        || starts_line && text.trim().trim_end_matches(')').parse::<u8>().is_ok()
}

/// The heading, with its colon or dash, and what follows it.
pub(super) fn cut_heading(sentence: &str) -> Option<(&str, &str)> {
    let ends =
        [":", " - ", " – ", " — ", " = "].map(|sign| Some(sentence.find(sign)? + sign.len()));
    let (heading, rest) = sentence.split_at(ends.into_iter().flatten().min()?);
    Some((heading.trim(), rest))
}

/// The rest of the sentence, and an example that is in brackets or is its last clause.
pub(super) fn cut_example(sentence: &str) -> Option<(String, &str)> {
    let text = sentence.to_ascii_lowercase();
    let found = EXAMPLES.iter().flat_map(|words| text.match_indices(words)).map(|(at, _)| at);
    let start = found.filter(|&at| !text[..at].ends_with(char::is_alphanumeric)).min()?;
    let (start, end) = match text[..start].trim_end().strip_suffix('(') {
        Some(before) => {
            (before.len(), text[start..].find(')').map_or(text.len(), |at| start + at + 1))
        }
        None if [";", ", and ", ", but "].iter().any(|end| text[start..].contains(end)) => {
            return None;
        }
        None => (start, text.len()),
    };
    Some(([&sentence[..start], &sentence[end..]].concat(), &sentence[start..end]))
}

/// Words by which a remark in brackets may deny or limit its sentence.
const LIMITS: &str = "not no never only if unless except but excluding including or when where";

/// The sentence without its first remark in brackets, and that remark.
pub(super) fn cut_remark(sentence: &str) -> Option<(String, &str)> {
    let start = sentence.find(" (")?;
    let end = start + sentence[start..].find(')')? + 1;
    let remark = sentence[start..end].trim();
    let words =
        Vec::from_iter(remark.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()));
    // A word or two may say which marks are meant, and so may a cell.
    let is_aside = words.len() > 2 && !has_cell_name(remark);
    let limits = words.iter().any(|word| LIMITS.split(' ').any(|it| it.eq_ignore_ascii_case(word)));
    (is_aside && !limits).then(|| ([&sentence[..start], &sentence[end..]].concat(), remark))
}

/// What stands before and after the first semicolon or "that is", which are as good as two sentences.
pub(super) fn cut_in_two(sentence: &str) -> Option<(&str, &str)> {
    let text = sentence.to_ascii_lowercase();
    let signs = ["; ", " ie ", " i.e. ", " i.e., ", " ie, ", " ie. ", ", that is, ", ", meaning "];
    let is_outside_brackets =
        |&at: &usize| text[..at].matches('(').count() == text[..at].matches(')').count();
    let at = signs.iter().filter_map(|sign| text.find(sign)).filter(is_outside_brackets).min()?;
    Some((sentence[..at].trim_end_matches(','), sentence[at..].trim_start_matches([';', ',', ' '])))
}
