/// A column of a record that says something about its person, beside the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Field {
    /// What tables and `--column` call it.
    pub name: &'static str,
    /// Other headers that mean the same.
    pub aliases: &'static [&'static str],
    /// How two values are compared.
    pub kind: FieldKind,
    /// The word before a value in a keyword, as in "with Ada Lovelace".
    pub preposition: &'static str,
}

/// What a field holds, which decides how its values are compared and how much they say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FieldKind {
    /// Other people. They match as names, in any order and by initials.
    People,
    /// An organisation or a place that the person belongs to. It matches in part.
    Place,
    /// Where the record appeared. It matches whole, but for common words.
    Outlet,
    /// A year or a date. Near ones match.
    Time,
    /// A value that only one person has. It matches whole.
    Identifier,
    /// An ORCID. It is no evidence to be scored, but a constraint.
    Orcid,
}

impl Field {
    /// The people who wrote a paper. The name's own form may be among them.
    pub const COAUTHORS: Self = Self::new("coauthors", &["authors"], FieldKind::People, "with");
    /// Where the person works.
    pub const AFFILIATION: Self = Self::new(
        "affiliation",
        &["organization", "organisation", "institution", "employer"],
        FieldKind::Place,
        "at",
    );
    /// The journal or conference.
    pub const VENUE: Self = Self::new("venue", &["journal"], FieldKind::Outlet, "in");
    /// When the record appeared.
    pub const YEAR: Self = Self::new("year", &["date"], FieldKind::Time, "in");
    /// Where the person is.
    pub const LOCATION: Self = Self::new("location", &[], FieldKind::Place, "in");
    /// The person's e-mail address.
    pub const EMAIL: Self = Self::new("email", &[], FieldKind::Identifier, "as");

    /// The person's ORCID.
    pub const ORCID: Self = Self::new("orcid", &[], FieldKind::Orcid, "as");

    /// A known person's year of birth. Only a profile has it, so it is not in [`Self::ALL`].
    pub const BIRTH_YEAR: Self = Self::new("birth_year", &[], FieldKind::Time, "in");

    /// Every field. Readers, the default method and keywords all go by this list.
    pub const ALL: &[Self] = &[
        Self::COAUTHORS,
        Self::AFFILIATION,
        Self::VENUE,
        Self::YEAR,
        Self::LOCATION,
        Self::EMAIL,
        Self::ORCID,
    ];
    /// The fields that the networks see: all but [`Self::ORCID`].
    pub const SCORED: &[Self] = Self::ALL.split_at(Self::ALL.len() - 1).0;

    const fn new(
        name: &'static str,
        aliases: &'static [&'static str],
        kind: FieldKind,
        preposition: &'static str,
    ) -> Self {
        Self { name, aliases, kind, preposition }
    }
}
