//! Messages that name user-facing parameters, which each front end spells its own way.

use std::fmt;
use std::ops::Add;

/// A parameter that an error or a warning names. `Display` gives the command-line spelling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Parameter {
    /// The personal name that the pages share.
    Name,
    /// The names to score.
    ScoredNames,
    /// The seed pages.
    Seed,
    /// The clustering method.
    Method,
    /// The threshold at which the dendrogram is cut.
    Threshold,
    /// The file with the method's settings.
    Config,
    /// The model file.
    Model,
    /// The labels.
    Labels,
    /// The character encoding of the input.
    Encoding,
    /// A directory that the input may refer to.
    AllowDirectory,
    /// The column mappings as a whole.
    Columns,
    /// A mapping of a header to this field, or to any field for `None`.
    ColumnMapping(Option<String>),
    /// A mapping that reads no column as this field.
    IgnoredColumn(String),
}

impl fmt::Display for Parameter {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Name | Self::ScoredNames => write!(formatter, "--name"),
            Self::Seed => write!(formatter, "--seed"),
            Self::Method => write!(formatter, "--method"),
            Self::Threshold => write!(formatter, "--threshold"),
            Self::Config => write!(formatter, "--config"),
            Self::Model => write!(formatter, "--model"),
            Self::Labels => write!(formatter, "--labels"),
            Self::Encoding => write!(formatter, "--encoding"),
            Self::AllowDirectory => write!(formatter, "--allow-dir DIR"),
            Self::Columns => write!(formatter, "--column"),
            Self::ColumnMapping(field) => {
                write!(formatter, "--column {}=HEADER", field.as_deref().unwrap_or("FIELD"))
            }
            Self::IgnoredColumn(field) => write!(formatter, "--column {field}="),
        }
    }
}

/// Text with embedded [`Parameter`]s, concatenated with `+`. The text is never rewritten, so it may
/// quote user input. `Display` gives the command-line spelling.
///
/// ```
/// use namesakes_core::{Message, Parameter};
///
/// let message = Message::from("--name.csv: the name is empty; give ") + Parameter::Name;
/// assert_eq!(message.to_string(), "--name.csv: the name is empty; give --name");
/// assert_eq!(message.render(|_| "`name`".into()), "--name.csv: the name is empty; give `name`");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Message(Vec<Segment>);

#[derive(Clone, Debug)]
enum Segment {
    Text(String),
    Parameter(Parameter),
}

impl Message {
    /// Renders the message, with `spell_parameter` giving the text of each parameter.
    pub fn render(&self, spell_parameter: impl Fn(&Parameter) -> String) -> String {
        let render_segment = |segment: &Segment| match segment {
            Segment::Text(text) => text.clone(),
            Segment::Parameter(parameter) => spell_parameter(parameter),
        };
        self.0.iter().map(render_segment).collect()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.render(Parameter::to_string))
    }
}

impl std::error::Error for Message {}

impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        self.render(Parameter::to_string) == other.render(Parameter::to_string)
    }
}

impl Eq for Message {}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Segment::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Parameter> for Message {
    fn from(parameter: Parameter) -> Self {
        Self(vec![Segment::Parameter(parameter)])
    }
}

impl<T: Into<Message>> Add<T> for Message {
    type Output = Self;

    fn add(mut self, suffix: T) -> Self {
        self.0.extend(suffix.into().0);
        self
    }
}
