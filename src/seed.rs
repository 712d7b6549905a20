//! Seeds for everything that is random.

use rand::SeedableRng;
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

    pub(crate) fn rng(self) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(self.number);
        rng.set_stream(self.stream);
        rng
    }
}
