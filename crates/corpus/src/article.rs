//! Running text, from which pseudo-names and backgrounds are made.

/// One article of an encyclopaedia or a news source.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Article {
    /// Unique within the source: its own number for the article, or else the article's position.
    pub id: u32,
    /// Where it was published, if the source says.
    pub url: String,
    /// The title.
    pub title: String,
    /// The paragraphs, one a line.
    pub text: String,
    /// The whole web page, menus and all, if the source has it.
    pub html: Option<String>,
    /// The mentions of people, if the source marks them.
    pub people: Vec<Link>,
}

/// A mention of a person, as a source's annotators marked it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The person's id in Wikidata.
    pub id: String,
    /// The person's name in Wikidata, which may be empty.
    pub label: String,
    /// The mention as it is written.
    pub words: String,
}
