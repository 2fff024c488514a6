//! What can go wrong with an input.

use std::fmt::Display;
use std::ops::Add;

use namesakes_core::Message;

/// The result of reading.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An input that cannot be used. The message names the file, the place in it and the fix.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: Message,
}

/// Why an input cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The system could not open or read a file.
    Io(std::io::ErrorKind),
    /// The content breaks the rules of its format, or could mean two things.
    Malformed,
    /// The format is not one that we read.
    Unsupported,
    /// It is past a stated limit.
    TooLarge,
    /// It leads to a file that it may not read.
    Forbidden,
    /// There is nothing in it to read.
    Empty,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string().into() }
    }

    /// Also wraps the error of a format's parser.
    pub(crate) fn malformed(message: impl Display) -> Self {
        Self::new(ErrorKind::Malformed, message)
    }

    /// Why the input cannot be used.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The text, with the parameters that it names.
    pub fn message(&self) -> &Message {
        &self.message
    }
}

/// Appends text or a [`Parameter`](namesakes_core::Parameter) to the message.
impl<T: Into<Message>> Add<T> for Error {
    type Output = Self;

    fn add(self, suffix: T) -> Self {
        Self { message: self.message + suffix, ..self }
    }
}

impl From<std::collections::TryReserveError> for Error {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self::new(ErrorKind::TooLarge, "out of memory; split the input")
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), error)
    }
}

impl From<walkdir::Error> for Error {
    fn from(error: walkdir::Error) -> Self {
        std::io::Error::from(error).into()
    }
}

/// Each layer puts the file or row that it was reading before the message.
pub(crate) trait At<T> {
    fn at<P: Display>(self, place: impl FnOnce() -> P) -> Result<T>;
}

impl<T, E: Into<Error>> At<T> for Result<T, E> {
    fn at<P: Display>(self, place: impl FnOnce() -> P) -> Result<T> {
        self.map_err(|error| {
            let Error { kind, message } = error.into();
            Error::new(kind, format_args!("{}: ", place())) + message
        })
    }
}

/// Returns an error of the given kind.
macro_rules! bail {
    ($kind:ident, $($message:tt)+) => {
        return Err($crate::error::Error::new($crate::error::ErrorKind::$kind, format_args!($($message)+)))
    };
}

/// Returns an error of the given kind unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $kind:ident, $($message:tt)+) => {
        if !$condition {
            $crate::error::bail!($kind, $($message)+);
        }
    };
}

pub(crate) use {bail, ensure};
