//! The crate's one error type.

use std::fmt;

/// Why PTX could not be read or run. Displays the line, where there is one, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    line: Option<u32>,
    cause: String,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(mut cause: String) -> Self {
        // A cause quotes the input, where one word can be megabytes long.
        cause.truncate(cause.floor_char_boundary(400));
        Self { line: None, cause }
    }

    /// Adds a line, unless a more exact one is already known.
    pub(crate) fn at(mut self, line: u32) -> Self {
        self.line.get_or_insert(line);
        self
    }

    /// The line of PTX at fault, counted from 1.
    pub fn line(&self) -> Option<u32> {
        self.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(formatter, "PTX line {line}: ")?;
        }
        formatter.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}

macro_rules! error {
    ($($cause:tt)*) => { $crate::error::Error::new(format!($($cause)*)) };
}

macro_rules! bail {
    ($($cause:tt)*) => { return Err($crate::error::error!($($cause)*)) };
}

pub(crate) use {bail, error};
