//! Unpacks gzip as `gunzip` does: member after member, with any zeros that pad them.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

pub(crate) const MAGIC: &[u8] = b"\x1f\x8b";

/// The input, unpacked if it is gzip.
pub(crate) fn unpacked<'a>(mut input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut head = Vec::new();
    input.by_ref().take(MAGIC.len() as u64).read_to_end(&mut head)?;
    let is_gzip = head == MAGIC;
    let whole = io::Cursor::new(head).chain(input);
    Ok(if is_gzip { Box::new(Gunzip::new(whole)) } else { Box::new(whole) })
}

pub(crate) struct Gunzip<R> {
    /// `None` after the last one.
    member: Option<GzDecoder<BufReader<R>>>,
}

impl<R: Read> Gunzip<R> {
    pub fn new(packed: R) -> Self {
        Self { member: Some(GzDecoder::new(BufReader::new(packed))) }
    }
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let has_more = skip_zeros(member.get_mut())?;
            let rest = self.member.take().filter(|_| has_more).map(GzDecoder::into_inner);
            self.member = rest.map(GzDecoder::new);
        }
        Ok(0)
    }
}

/// Returns whether anything follows them.
fn skip_zeros(input: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = input.fill_buf()?;
        match bytes.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!bytes.is_empty()),
            zeros => input.consume(zeros),
        }
    }
}
