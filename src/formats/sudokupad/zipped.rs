//! SudokuPad's shortened JSON: short keys with no quotes, single quotes around strings, and nothing
//! at all for an empty object in a list.

use serde_json::{Map, Value};

/// A puzzle needs five.
const DEEPEST: usize = 32;

/// The short keys of what is read.
const KEYS: [(&str, &str); 20] = [
    ("cs", "cellSize"),
    ("vd", "videos"),
    ("ca", "cages"),
    ("ce", "cells"),
    ("re", "regions"),
    ("v", "value"),
    ("t", "title"),
    ("a", "arrows"),
    ("l", "lines"),
    ("o", "overlays"),
    ("u", "underlays"),
    ("c", "color"),
    ("ct", "center"),
    ("c1", "borderColor"),
    ("c2", "backgroundColor"),
    ("w", "width"),
    ("h", "height"),
    ("r", "rounded"),
    ("wp", "wayPoints"),
    ("te", "text"),
];

/// Any word that is no small number stays text, so a long number keeps its digits.
pub(crate) fn unzip(text: &str) -> Option<Value> {
    let mut rest = text;
    value(&mut rest, 0).filter(|_| rest.trim().is_empty())
}

fn take(rest: &mut &str, sign: char) -> bool {
    *rest = rest.trim_start();
    rest.strip_prefix(sign).inspect(|after| *rest = after).is_some()
}

fn value(rest: &mut &str, depth: usize) -> Option<Value> {
    if depth > DEEPEST {
        None
    } else if take(rest, '{') {
        let mut object = Map::new();
        while !take(rest, '}') {
            let key =
                string(rest).or_else(|| Some(word(rest).to_owned())).filter(|_| take(rest, ':'))?;
            let long =
                KEYS.iter().find(|(short, _)| *short == key).map(|&(_, long)| long.to_owned());
            object.insert(long.unwrap_or(key), value(rest, depth + 1)?);
            take(rest, ',');
        }
        Some(object.into())
    } else if take(rest, '[') {
        let mut list = vec![value(rest, depth + 1)?];
        while take(rest, ',') {
            list.push(value(rest, depth + 1)?);
        }
        take(rest, ']').then(|| list.into())
    } else if rest.starts_with(['"', '\'']) {
        string(rest).map(Value::from)
    } else {
        Some(match word(rest) {
            "" => Map::new().into(),
            "t" | "true" => true.into(),
            "f" | "false" => false.into(),
            "null" => Value::Null,
            "#0" => "#000000".into(),
            "#F" => "#FFFFFF".into(),
            // A colour has lost its `#`.
            word if word.len() == 6 && word.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
                word.into()
            }
            word => word.parse::<i32>().map_or_else(|_| word.into(), Value::from),
        })
    }
}

fn word<'a>(rest: &mut &'a str) -> &'a str {
    let word;
    (word, *rest) = rest.split_at(rest.find([',', ':', '}', ']']).unwrap_or(rest.len()));
    word.trim()
}

fn string(rest: &mut &str) -> Option<String> {
    let quote = rest.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let mut is_escaped = false;
    let end = rest[1..].find(|c| {
        let is_end = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_end
    })?;
    let inside = &rest[1..=end];
    *rest = &rest[end + 2..];
    Some(
        serde_json::from_str(&format!("\"{}\"", inside.replace("\\'", "'")))
            .unwrap_or_else(|_| inside.to_owned()),
    )
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn short_forms_come_back_whole() {
        let text = r"{id:'it\'s',ce:[[,{v:3}],[,]],ca:[{unique:t,c:#F}],metadata:{solution:123456789012345678901}}";
        let whole = json!({
            "id": "it's",
            "cells": [[{}, {"value": 3}], [{}, {}]],
            "cages": [{"unique": true, "color": "#FFFFFF"}],
            "metadata": {"solution": "123456789012345678901"},
        });
        assert_eq!(unzip(text), Some(whole));
        assert_eq!(unzip(&text[..text.len() - 1]), None);
        assert_eq!(unzip(&"[".repeat(100_000)), None);
    }
}
