//! From bytes to UTF-8, through gzip or xz if they are compressed.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;

/// Four times what `xz -9` needs.
const MOST_XZ_KILOBYTES: u32 = 256 << 10;
pub(crate) const BUFFER: usize = 1 << 16;

/// The input after a look at its first two bytes.
type Whole<R> = BufReader<Chain<Cursor<Vec<u8>>, R>>;

enum Decompressed<R: Read> {
    Plain(Chain<Cursor<Vec<u8>>, R>),
    Gzip(Box<Gunzip<Whole<R>>>),
    Xz(Box<XzReader<Whole<R>>>),
}

impl<R: Read> Read for Decompressed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(input) => input.read(buffer),
            Self::Gzip(input) => input.read(buffer),
            Self::Xz(input) => input.read(buffer),
        }
    }
}

/// The text in the input. A byte-order mark selects UTF-16; without one, the bytes stay as they are.
pub(crate) fn as_text<R: Read>(mut input: R) -> io::Result<impl Read> {
    let mut magic = Vec::new();
    input.by_ref().take(2).read_to_end(&mut magic)?;
    let whole = Cursor::new(magic.clone()).chain(input);
    let bytes = match magic[..] {
        [0x1f, 0x8b] => Decompressed::Gzip(Gunzip::new(BufReader::new(whole)).into()),
        [0xfd, b'7'] => Decompressed::Xz(
            XzReader::new_mem_limit(BufReader::new(whole), true, MOST_XZ_KILOBYTES).into(),
        ),
        _ => Decompressed::Plain(whole),
    };
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build_with_buffer(bytes, vec![0; BUFFER])
}

/// Unpacks as `gunzip` does: member after member, with any zeros that pad them.
struct Gunzip<R> {
    /// `None` after the last one.
    member: Option<GzDecoder<R>>,
}

impl<R: BufRead> Gunzip<R> {
    fn new(packed: R) -> Self {
        Self { member: Some(GzDecoder::new(packed)) }
    }
}

impl<R: BufRead> Read for Gunzip<R> {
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
