//! The errors of a job.

use std::path::PathBuf;
use std::{fmt, io};

use itertools::Itertools;
use namesakes_core::{Message, Parameter};

/// A result whose error defaults to [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An error of a caller's own type.
pub type BoxedError = Box<dyn std::error::Error + Send + Sync>;

/// Why a job failed. Its text includes the cause.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The pages, seeds or labels are invalid.
    Input(namesakes_input::Error),
    /// The method failed on the block with this name.
    Block(String, namesakes_algorithm::Error),
    /// The model file cannot be loaded.
    Model(PathBuf, namesakes_algorithm::Error),
    /// The [`SnippetProvider`](crate::SnippetProvider) failed.
    Snippets(BoxedError),
    /// The file cannot be read.
    Read(PathBuf, io::Error),
    /// The file cannot be written.
    Write(PathBuf, io::Error),
    /// The review server cannot listen on this port.
    Listen(u16, io::Error),
    /// The method does not support this parameter.
    UnsupportedParameter(Parameter),
    /// The threshold is outside [0, 1].
    ThresholdOutOfRange(f64),
    /// Seeds were given for an input with several blocks.
    SeedsForSeveralBlocks,
    /// The labels file to be written is also an input.
    LabelsOverwriteInput(PathBuf),
    /// The labels file to be written is not CSV or TSV.
    LabelsNotDelimited(PathBuf),
    /// An output path is a directory or a device.
    NotAFile(PathBuf),
    /// An output path holds something other than an earlier output.
    NotReplaceable(PathBuf),
    /// Two names map to one output file.
    FileNameCollision([String; 2], String),
    /// The [`CancellationToken`](crate::CancellationToken) was cancelled.
    Cancelled,
}

impl Error {
    /// The text, for a front end to render.
    pub fn to_message(&self) -> Message {
        let text = |text: String| Message::from(text);
        match self {
            Self::Input(error) => error.message().clone(),
            Self::Block(name, error) => {
                text(format!("cannot cluster {name:?}: ")) + error.to_message()
            }
            Self::Model(path, error) => text(format!("cannot use {}: {error}", path.display())),
            Self::Snippets(error) => {
                let first: &dyn std::error::Error = &**error;
                text(std::iter::successors(Some(first), |&cause| cause.source()).join(": "))
            }
            Self::Read(path, error) => text(format!("cannot read {}: {error}", path.display())),
            Self::Write(path, error) => text(format!("cannot write {}: {error}", path.display())),
            Self::Listen(port, error) => text(format!("cannot listen on port {port}: {error}")),
            Self::UnsupportedParameter(parameter) => {
                let restriction = match parameter {
                    Parameter::Model => " works only with the method learned",
                    Parameter::Labels => {
                        " and questions work only with the methods learned and tfidf"
                    }
                    Parameter::Seed => {
                        " works only with the methods learned, tfidf and seeded (with its default seed_type)"
                    }
                    _ => " does not apply to this method",
                };
                Message::from(parameter.clone()) + restriction
            }
            Self::ThresholdOutOfRange(threshold) => {
                Message::from(Parameter::Threshold) + format!(" must be in [0, 1], got {threshold}")
            }
            Self::SeedsForSeveralBlocks => {
                Message::from("seeds belong to one name; select it with ") + Parameter::Name
            }
            Self::LabelsOverwriteInput(path) => {
                Message::from(Parameter::Labels)
                    + format!(" would overwrite the input {}; choose another file", path.display())
            }
            Self::LabelsNotDelimited(path) => text(format!(
                "labels are written as CSV; save {} as a .csv or .tsv file",
                path.display()
            )),
            Self::NotAFile(path) => text(format!("{} is not a file; name one", path.display())),
            Self::NotReplaceable(path) => text(format!(
                "will not overwrite {}, which is not an earlier output of this kind; choose another file, or delete that one",
                path.display()
            )),
            Self::FileNameCollision([first, second], file_name) => {
                text(format!(
                    "both {first:?} and {second:?} would go to {file_name}; pick one with "
                )) + Parameter::Name
            }
            Self::Cancelled => "the job was cancelled".into(),
        }
    }

    /// The kind of the operating system's error, if that is the cause.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        let get_input_kind = |error: &namesakes_input::Error| match error.kind() {
            namesakes_input::ErrorKind::Io(kind) => Some(kind),
            _ => None,
        };
        match self {
            Self::Input(error) => get_input_kind(error),
            Self::Snippets(error) => error.downcast_ref().and_then(get_input_kind),
            Self::Model(_, namesakes_algorithm::Error::Io(error))
            | Self::Read(_, error)
            | Self::Write(_, error)
            | Self::Listen(_, error) => Some(error.kind()),
            _ => None,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.to_message().fmt(formatter)
    }
}

impl std::error::Error for Error {}

impl From<namesakes_input::Error> for Error {
    fn from(error: namesakes_input::Error) -> Self {
        Self::Input(error)
    }
}
