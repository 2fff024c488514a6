use crate::Field;

/// One search result or document. Any part may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    /// Identifies the page in output. No method reads it.
    pub id: String,
    /// Position in the search results; lower is better.
    pub rank: Option<u32>,
    /// Where the page was found.
    pub url: String,
    /// The page's title.
    pub title: String,
    /// The search engine's summary.
    pub snippet: String,
    /// Plain text, with a line break between blocks.
    pub text: String,
    /// Absolute targets of the page's links, `mailto:` included.
    pub links: Vec<String>,
    /// What a table's further columns say, with an entry for each value. The default method reads
    /// the first 60, so a long list of authors should come last.
    pub fields: Vec<(Field, String)>,
}

impl Page {
    /// A page of plain text.
    pub fn new(id: impl Into<String>, text: impl Into<String>) -> Self {
        Self { id: id.into(), text: text.into(), ..Self::default() }
    }

    /// The title, the snippet and the text, in that order.
    pub fn texts(&self) -> [&str; 3] {
        [&self.title, &self.snippet, &self.text]
    }

    /// Whether there is not one word to read.
    pub fn is_empty(&self) -> bool {
        let values = self.fields.iter().map(|(_, value)| value.as_str());
        !self.texts().into_iter().chain(values).any(|text| text.contains(char::is_alphanumeric))
    }

    /// Everything but the id, as a sort key: by rank first, with unranked pages last.
    pub fn content(&self) -> impl Ord + '_ {
        (self.rank.is_none(), self.rank, &self.url, self.texts(), &self.links, &self.fields)
    }
}

/// Pages known to be about one person. They steer a clustering and are not part of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seed {
    /// What to call the person in output.
    pub label: String,
    /// At least one page.
    pub pages: Vec<Page>,
}

/// The pages found for one name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Collection {
    /// The name as the user gave it.
    pub name: String,
    /// The pages to sort.
    pub pages: Vec<Page>,
    /// Known people, most prominent first.
    pub seeds: Vec<Seed>,
}

impl Collection {
    /// A collection without seeds.
    pub fn new(name: impl Into<String>, pages: Vec<Page>) -> Self {
        Self { name: name.into(), pages, seeds: Vec::new() }
    }
}
