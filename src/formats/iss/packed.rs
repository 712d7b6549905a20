//! The arguments that ISS packs in Base64: sets of bits, regular expressions and automata.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::arguments::Read;
use crate::puzzle::{BREAK, Nfa, Pattern, Shape};

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

fn sextets(text: &str) -> Read<Vec<usize>> {
    text.chars()
        .map(|c| {
            ALPHABET
                .find(c)
                .ok_or_else(|| format!("its code has {c:?}, which is not Base64").into())
        })
        .collect()
}

/// The positions of the bits that are set, counting from the low end of each character.
pub(super) fn set_bits(text: &str) -> Read<Vec<usize>> {
    let sextets = sextets(text)?;
    Ok((0..6 * sextets.len()).filter(|bit| sextets[bit / 6] >> (bit % 6) & 1 == 1).collect())
}

pub(super) fn regex(text: &str) -> Read<Pattern> {
    let bytes = match text.contains('%') {
        true => percent_encoding::percent_decode_str(text).collect(),
        false => URL_SAFE_NO_PAD
            .decode(text.trim_end_matches('='))
            .map_err(|_| "its pattern is not Base64")?,
    };
    // To ISS `1+?` is `(1+)?`, and not a lazy `+`.
    let stacked = |pattern: String, quantifier: char| {
        pattern.replace(&format!("{quantifier}?"), &format!("{quantifier}{{0,1}}"))
    };
    let pattern = String::from_utf8_lossy(&bytes).replace(char::is_whitespace, "");
    let pattern = ['}', '+'].into_iter().fold(pattern, stacked);
    Pattern::regex(&pattern).map_err(|error| error.to_string().into())
}

/// Bits from the top of each character.
struct Bits {
    sextets: Vec<usize>,
    taken: usize,
}

impl Bits {
    fn bit(&mut self) -> Option<bool> {
        let at = self.taken;
        // The code is whole bytes.
        (at < 6 * self.sextets.len() / 8 * 8).then(|| {
            self.taken += 1;
            self.sextets[at / 6] >> (5 - at % 6) & 1 == 1
        })
    }

    fn number(&mut self, width: usize) -> Option<usize> {
        (0..width).try_fold(0, |number, _| Some(2 * number + usize::from(self.bit()?)))
    }

    /// The members of a set that is written as a number of this width.
    fn set(&mut self, width: usize) -> Option<Vec<usize>> {
        let bits: Vec<bool> = (0..width).map(|_| self.bit()).collect::<Option<_>>()?;
        Some((0..width).filter(|member| bits[width - 1 - member]).collect())
    }
}

pub(super) fn automaton(text: &str, shape: Shape) -> Read<Pattern> {
    let mut bits = Bits { sextets: sextets(text)?, taken: 0 };
    let nfa = if text.is_empty() {
        Nfa::default()
    } else {
        nfa(&mut bits, shape).ok_or("its code is damaged")?
    };
    Pattern::automaton(&nfa.listing()).map_err(|error| error.to_string().into())
}

fn nfa(bits: &mut Bits, shape: Shape) -> Option<Nfa> {
    let is_packed = [false, true].get(bits.number(2)?).copied()?;
    let (state_width, symbols) = (bits.number(4)? + 1, bits.number(4)? + 1);
    let (starts, others) = (bits.number(state_width)?, bits.number(state_width)?);
    let accepting = bits.set(starts)?.into_iter().chain(starts..starts + others).collect();
    let count_width = if is_packed { 0 } else { bits.number(4)? };
    let symbol_width = (usize::BITS - (symbols - 1).leading_zeros()) as usize;
    let read = |symbol: usize| match symbol == shape.side() {
        true => BREAK..=BREAK,
        false => symbol as i64 + shape.lowest()..=symbol as i64 + shape.lowest(),
    };
    let mut moves = Vec::new();
    loop {
        let state = if is_packed {
            let Some(symbols) = bits.set(symbols) else { break };
            symbols
                .into_iter()
                .map(|symbol| Some((read(symbol), bits.number(state_width)?)))
                .collect::<Option<_>>()?
        } else {
            let Some(count) = bits.number(count_width).filter(|_| count_width > 0) else { break };
            (0..count)
                .map(|_| Some((read(bits.number(symbol_width)?), bits.number(state_width)?)))
                .collect::<Option<_>>()?
        };
        moves.push(state);
    }
    Some(Nfa { starts: (0..starts).collect(), accepting, moves })
}
