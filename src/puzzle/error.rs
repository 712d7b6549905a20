//! Why a text is no rule, or something does not fit a puzzle.

/// Why a rule, a region, a candidate or an alphabet does not fit a [`Puzzle`](crate::Puzzle), which is left as
/// it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct PuzzleError {
    cause: String,
    offset: Option<usize>,
}

impl PuzzleError {
    pub(super) fn new(cause: String) -> Self {
        Self { cause, offset: None }
    }

    /// For a [`Statement`](crate::Statement) or a [`Condition`](crate::Condition), where the fault starts in
    /// its text, in bytes.
    pub fn offset(&self) -> Option<usize> {
        self.offset
    }
}

impl From<SyntaxError> for PuzzleError {
    fn from(SyntaxError { offset, cause }: SyntaxError) -> Self {
        Self { cause, offset: Some(offset) }
    }
}

/// Why a text is no [`Statement`](crate::Statement), [`Condition`](crate::Condition) or
/// [`Pattern`](crate::Pattern).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct SyntaxError {
    offset: usize,
    cause: String,
}

impl SyntaxError {
    pub(crate) fn new(offset: usize, cause: impl ToString) -> Self {
        Self { offset, cause: cause.to_string() }
    }

    /// Where the fault starts in the text, in bytes.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// For a text that stands this far into another.
    pub(crate) fn moved(self, by: usize) -> Self {
        Self { offset: self.offset + by, ..self }
    }
}

/// The user's text, quoted and cut to fit in a message.
pub(crate) fn quote(text: &str) -> String {
    let text = text.trim().replace(['\t', '\n'], " ");
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}
