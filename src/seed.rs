//! Seeds for everything that is random.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Decides every random choice. Within one release, the same seed gives the same puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed {
    number: u64,
    stream: u64,
}

impl Seed {
    /// The seed of the first puzzle in the series with this number.
    pub fn new(number: u64) -> Self {
        Self { number, stream: 1 }
    }

    /// The seed of another puzzle of the series, counting from 1.
    pub fn nth(self, index: u64) -> Self {
        Self { stream: index, ..self }
    }

    /// Another seed for each number, unrelated to this one.
    pub(crate) fn variant(self, number: u64) -> Self {
        Self::new(self.rng().random::<u64>() ^ number)
    }

    /// The same for each text, which names the options that a puzzle is made with. Sets that are made
    /// with one seed and different options must share no grid.
    pub(crate) fn for_options(self, options: &str) -> Self {
        // FNV-1a, which unlike the standard library's hash is the same in every build.
        let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        self.variant(options.bytes().fold(0xcbf2_9ce4_8422_2325, step))
    }

    pub(crate) fn rng(self) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(self.number);
        rng.set_stream(self.stream);
        rng
    }
}
