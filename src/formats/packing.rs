//! What may be wrapped around any text: gzip or xz, and UTF-16.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read, Take};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;

/// As much as a reader asks for at once, so that looking at the start does not split its input.
const HEAD: usize = 1 << 16;
/// Four times what `xz -9` needs.
const MOST_XZ_KILOBYTES: u32 = 256 << 10;

type Peeked<R> = Chain<Cursor<Vec<u8>>, Take<R>>;

/// Reads far enough to tell the kind of input, but never waits for a second line.
fn peek<R: Read>(mut input: R) -> io::Result<Peeked<R>> {
    let (mut head, mut length, mut rest) = (vec![0; HEAD], 0, u64::MAX);
    // A terminal would wait for a second end-of-file.
    while rest > 0 && length < 4 && !head[..length].contains(&b'\n') {
        match input.read(&mut head[length..]) {
            Ok(0) => rest = 0,
            Ok(more) => length += more,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    head.truncate(length);
    Ok(Cursor::new(head).chain(input.take(rest)))
}

enum Unpacked<R: Read> {
    Plain(R),
    Gzip(Box<Gunzip<R>>),
    Xz(Box<XzReader<BufReader<R>>>),
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(input) => input.read(buffer),
            Self::Gzip(input) => input.read(buffer),
            Self::Xz(input) => input.read(buffer),
        }
    }
}

enum Decoded<R> {
    Bytes(R),
    Utf16(Box<DecodeReaderBytes<R, Vec<u8>>>),
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Bytes(input) => input.read(buffer),
            Self::Utf16(input) => input.read(buffer),
        }
    }
}

/// The text inside, with UTF-16 turned into UTF-8.
pub(crate) fn unwrapped<R: Read>(input: R) -> io::Result<impl Read> {
    let input = peek(input)?;
    let input = peek(match input.get_ref().0.get_ref()[..] {
        [0x1f, 0x8b, ..] => Unpacked::Gzip(Gunzip::new(input).into()),
        [0xfd, b'7', b'z', b'X', ..] => Unpacked::Xz(
            XzReader::new_mem_limit(BufReader::new(input), true, MOST_XZ_KILOBYTES).into(),
        ),
        _ => Unpacked::Plain(input),
    })?;
    let is_text = |byte: u8| matches!(byte, b'\t' | b'\n' | b'\r' | b' '..=b'~');
    let utf16 = match input.get_ref().0.get_ref()[..] {
        [0xff, 0xfe, ..] => UTF_16LE,
        [0xfe, 0xff, ..] => UTF_16BE,
        [a, 0, b, 0, ..] if is_text(a) && is_text(b) => UTF_16LE,
        [0, a, 0, b, ..] if is_text(a) && is_text(b) => UTF_16BE,
        _ => return Ok(Decoded::Bytes(input)),
    };
    Ok(Decoded::Utf16(DecodeReaderBytesBuilder::new().encoding(Some(utf16)).build(input).into()))
}

/// Unpacks as `gunzip` does: member after member, with any zeros that pad them.
struct Gunzip<R> {
    /// `None` after the last one.
    member: Option<GzDecoder<BufReader<R>>>,
}

impl<R: Read> Gunzip<R> {
    fn new(packed: R) -> Self {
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
