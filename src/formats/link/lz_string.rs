//! Unpacks Pieroxy's lz-string in its Base64 flavour, a variant of LZW.
//!
//! The `lz-str` crate does this too, and the tests use it as the reference. It cannot cap its
//! output, which grows with the square of the input: a link of 100 kB can ask for gigabytes.

use std::ops::Range;

use crate::formats::FormatError;
/// In UTF-16 code units.
const MAX_UNPACKED: usize = 4 << 20;
const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

struct Bits<'a> {
    text: &'a [u8],
    taken: usize,
}

impl Bits<'_> {
    /// Each character gives six bits from the top, and a number takes them from the bottom.
    fn number(&mut self, width: u32) -> Result<usize, FormatError> {
        let mut number = 0;
        for bit in 0..width {
            let at = self.taken / 6;
            let sextet = match self.text.get(at) {
                None | Some(b'=') => return Err("it is cut short".into()),
                Some(byte) => ALPHABET.iter().position(|known| known == byte),
            };
            let sextet = sextet
                .ok_or_else(|| format!("character {} of its packed text is not Base64", at + 1))?;
            number |= (sextet >> (5 - self.taken % 6) & 1) << bit;
            self.taken += 1;
        }
        Ok(number)
    }
}

pub(super) fn unpack(text: &str) -> Result<Vec<u16>, FormatError> {
    let mut bits = Bits { text: text.as_bytes(), taken: 0 };
    let mut out = Vec::new();
    // Every phrase has been written before, so it is kept as a stretch of the output. Codes 0 to
    // 2 are no phrases.
    let mut phrases: Vec<Range<usize>> = vec![0..0; 3];
    let mut previous: Option<Range<usize>> = None;
    loop {
        // Wide enough for the phrase that this very code will complete.
        let highest = phrases.len() - usize::from(previous.is_none());
        let (code, start) = (bits.number(highest.ilog2() + 1)?, out.len());
        let completed = previous.map(|previous| previous.start..previous.end + 1);
        match code {
            0 | 1 => {
                out.push(bits.number(8 << code)? as u16);
                phrases.push(start..start + 1);
            }
            2 => return Ok(out),
            _ => {
                let phrase =
                    phrases.get(code).or(completed.as_ref().filter(|_| code == phrases.len()));
                // One by one, since the phrase being completed ends with its own first unit.
                phrase
                    .ok_or("its packed text is garbled")?
                    .clone()
                    .for_each(|at| out.push(out[at]));
            }
        }
        if out.len() > MAX_UNPACKED {
            return Err("it unpacks to more than the limit of 4 million characters".into());
        }
        phrases.extend(completed);
        previous = Some(start..out.len());
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::testing::rng;

    #[test]
    fn it_unpacks_what_the_reference_packs() {
        let mut rng = rng(1);
        for length in (0..400).chain([20_000]) {
            let symbols = ['a', 'b', '{', 'é', '数', '🧩'];
            let variety = rng.random_range(1..=symbols.len());
            let text: String = (0..length).map(|_| symbols[rng.random_range(0..variety)]).collect();
            let unpacked = unpack(&lz_str::compress_to_base64(&text)).unwrap();
            assert_eq!(String::from_utf16(&unpacked).unwrap(), text);
        }
    }

    #[test]
    fn a_bomb_stops_at_the_cap() {
        // Each code names the phrase that it completes, so each is one longer than the last.
        let mut bits = vec![0; 10];
        (4usize..4000).for_each(|code| bits.extend((0..=code.ilog2()).map(|bit| code >> bit & 1)));
        let text: String = bits
            .chunks_exact(6)
            .map(|six| ALPHABET[six.iter().fold(0, |n, bit| n * 2 + bit)] as char)
            .collect();
        assert!(unpack(&text).unwrap_err().to_string().contains("limit"));
    }
}
