//! Cuts prose into sentences, and the examples out of a sentence.

pub(super) fn split(prose: &str) -> Vec<String> {
    let mut sentences = Vec::new();
    for line in prose.replace("\\n", "\n").lines() {
        let mut start = 0;
        for (at, sign) in line.match_indices(['.', '!', '?']) {
            let end = at + sign.len() + usize::from(line[at + sign.len()..].starts_with(')'));
            let (before, after) = (line[start..at].to_lowercase(), &line[end..]);
            let last_word = before
                .rsplit(|c: char| !c.is_alphanumeric() && c != '.')
                .next()
                .unwrap_or_default();
            let is_short_form = ["i", "e", "g", "i.e", "e.g", "ie", "eg"].contains(&last_word);
            let is_in_brackets = before.matches('(').count() > before.matches(')').count()
                && after.contains(')')
                && end == at + 1;
            if !is_short_form
                && !is_in_brackets
                && after.starts_with(|c: char| c.is_whitespace() || c.is_uppercase())
            {
                sentences.push(line[start..end].trim().to_owned());
                start = end;
            }
        }
        sentences.push(line[start..].trim().to_owned());
    }
    // This drops the numbers of a list, too.
    sentences.retain(|sentence| {
        !sentence
            .trim_start_matches(char::is_numeric)
            .trim_matches(|c| " .)-*_•~#!?=".contains(c))
            .is_empty()
    });
    sentences
}

/// An example shows a rule that is stated elsewhere. It runs to the end of its brackets or of its clause.
pub(super) fn without_examples(sentence: &str) -> String {
    let mut text = sentence.to_ascii_lowercase();
    let starts_word = |text: &str, at: usize| !text[..at].ends_with(char::is_alphanumeric);
    for start in [
        "for example",
        "for instance",
        "such as",
        "example:",
        "e.g.",
        "e. g.",
        "eg ",
        "eg.",
        "eg:",
        "eg,",
    ] {
        if let Some((at, _)) = text.match_indices(start).find(|&(at, _)| starts_word(&text, at)) {
            let is_in_brackets = text[..at].trim_end().ends_with('(');
            let ends = if is_in_brackets { &[")"][..] } else { &[";", ", and ", ", but "] };
            let end = ends
                .iter()
                .filter_map(|end| text[at..].find(end))
                .min()
                .map_or(text.len(), |length| at + length);
            text.replace_range(at..end, "");
        }
    }
    text
}
