//! The table of known people, for `link`.

use itertools::Itertools;
use namesakes_core::{Field, FieldKind, Name};
use rustc_hash::FxHashMap;

use crate::access::Access;
use crate::cell::is_missing;
use crate::column::plain;
use crate::document::PageParser;
use crate::error::{At, Result, bail, ensure};
use crate::given::Given;
use crate::options::Options;
use crate::records::Records;
use crate::table::resolve_path;
use crate::text::plain_text;
use crate::values;
use crate::warning::Warning;

/// The headers of a column in [`plain`] form, in order of precedence.
type Headers = &'static [&'static str];

const ID: Headers = &["personid", "id"];
const NAME: Headers = &["name", "fullname", "personname"];
const ALIASES: Headers = &["aliases", "alias"];
const DESCRIPTION: Headers = &["description"];
const OCCUPATION: Headers = &["occupation", "profession", "jobtitle"];
const BIRTH_YEAR: Headers = &["birthyear", "yearofbirth", "birthdate", "dateofbirth", "born"];
const TEXT: Headers = &["text", "biography", "bio"];
const PATH: Headers = &["path"];
const FIELDS: [Field; 2] = [Field::AFFILIATION, Field::LOCATION];

/// One row of the people table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    /// Unique in the table.
    pub id: String,
    /// The name as the table spells it.
    pub name: String,
    /// Other names under which documents mention the person.
    pub aliases: Vec<String>,
    /// The occupation, the description and the biography, each from a new line.
    pub text: String,
    /// The affiliations, the locations and the birth year.
    pub fields: Vec<(Field, String)>,
}

/// The profiles, in row order.
pub struct PeopleTable {
    /// There is at least one.
    pub profiles: Vec<Profile>,
    /// What was skipped or guessed.
    pub warnings: Vec<Warning>,
    /// The biography files that `path` cells name.
    pub files: Vec<std::path::PathBuf>,
}

impl PeopleTable {
    /// Reads a table in any input format. Only the encoding and the allowed directories of
    /// `options` apply.
    pub fn read(given: &Given, options: &Options) -> Result<Self> {
        given.with_records(&is_known_header, options.encoding, |records| {
            let path = records.path.display();
            ensure!(!records.rows().is_empty(), Empty, "the people table {path} has no rows");
            let columns = Columns::new(records).at(|| &path)?;
            let mut table = Self {
                profiles: Vec::new(),
                warnings: records.warnings.iter().cloned().chain(columns.report_unread()).collect(),
                files: Vec::new(),
            };
            let mut rows_by_id = FxHashMap::default();
            for row in records.rows() {
                let profile = table.read_row(&columns, row, options).at(|| records.place(row))?;
                if let Some(first_row) = rows_by_id.insert(profile.id.clone(), row) {
                    let [location, first] = [row, first_row].map(|row| records.place(row));
                    bail!(Malformed, "{location}: duplicate person id {:?} ({first})", profile.id);
                }
                table.profiles.push(profile);
            }
            Ok(table)
        })
    }

    fn read_row(&mut self, columns: &Columns, row: usize, options: &Options) -> Result<Profile> {
        let get_cell = |headers| columns.get_cell(row, headers);
        let (id, name) = (get_cell(ID), get_cell(NAME));
        ensure!(!id.is_empty(), Malformed, "the person id is missing");
        ensure!(is_name(name), Malformed, "the name of person {id:?} is missing");

        let mut texts = [OCCUPATION, DESCRIPTION, TEXT].map(|it| plain_text(get_cell(it))).to_vec();
        if !get_cell(PATH).is_empty() {
            let table_path = &columns.records.path;
            let path = resolve_path(table_path, get_cell(PATH));
            let access = Access::to(&options.allowed_folders)?;
            access.and(&table_path.with_file_name(""))?.check(&path)?;
            let reading = PageParser { name, encoding: options.encoding }.read_file(&path)?;
            if let Some(problem) = reading.problem {
                bail!(Unsupported, "cannot read the biography {}: {problem}", path.display());
            }
            texts.push(reading.page.text);
            self.files.push(path);
        }

        let mut fields = Vec::new();
        for &(field, column) in &columns.fields {
            let values = values::split(columns.records.cell(row, column), field.kind);
            fields.extend(values.into_iter().map(|value| (field, value)));
        }
        fields.extend(parse_birth_year(get_cell(BIRTH_YEAR))?.map(|it| (Field::BIRTH_YEAR, it)));
        let mut aliases = values::split(get_cell(ALIASES), FieldKind::People);
        aliases.retain(|alias| is_name(alias));
        let text = texts.iter().filter(|text| !text.is_empty()).join("\n");
        Ok(Profile { id: id.into(), name: name.into(), aliases, text, fields })
    }
}

/// Whether `given` is a table whose rows have several person ids or several surnames.
pub(crate) fn has_several_people(given: &Given, options: &Options) -> bool {
    let check_records = |records: &Records| {
        let list_cells = |header| {
            let column = records.find_column(header);
            let cells = records.rows().filter_map(move |row| records.get(row, column?));
            cells.filter(|cell| !is_missing(cell))
        };
        let get_surname = |name| Name::parse(name).surname().map(str::to_owned);
        Ok(!list_cells("person_id").all_equal() || !list_cells("name").map(get_surname).all_equal())
    };
    // A pipe can be read only once.
    given.path().is_none_or(std::path::Path::is_file)
        && given.with_records(&is_known_header, options.encoding, check_records).unwrap_or(false)
}

struct Columns<'a> {
    records: &'a Records,
    indices: Vec<(Headers, usize)>,
    /// A field may have several columns.
    fields: Vec<(Field, usize)>,
}

impl<'a> Columns<'a> {
    const ALL: [Headers; 8] = [ID, NAME, ALIASES, DESCRIPTION, OCCUPATION, BIRTH_YEAR, TEXT, PATH];

    fn new(records: &'a Records) -> Result<Self> {
        let find_index = |headers: Headers| headers.iter().find_map(|it| records.find_column(it));
        ensure!(
            find_index(ID).is_some() && find_index(NAME).is_some(),
            Malformed,
            "a people table needs the columns `person_id` (or `id`) and `name`, got {:?}",
            records.headers
        );
        let indices = Self::ALL.into_iter().filter_map(|it| Some((it, find_index(it)?))).collect();
        let headers = records.headers.iter().zip(0..);
        let fields = headers.filter_map(|(header, index)| Some((find_field(header)?, index)));
        Ok(Self { records, indices, fields: fields.sorted().collect() })
    }

    /// Empty for `NA` and the like, except in the column of ids.
    fn get_cell(&self, row: usize, headers: Headers) -> &'a str {
        let index = self.indices.iter().find(|(column, _)| *column == headers);
        let cell = index.map_or("", |&(_, index)| self.records.cell(row, index));
        if headers != ID && is_missing(cell) { "" } else { cell }
    }

    fn report_unread(&self) -> Option<Warning> {
        let read = self.indices.iter().map(|it| it.1).chain(self.fields.iter().map(|it| it.1));
        let read = read.collect_vec();
        let headers = self.records.headers.iter().zip(0..);
        let unread = headers.filter(|(header, index)| !header.is_empty() && !read.contains(index));
        let items = unread.map(|(header, _)| header).chain(&self.records.passed_over);
        let items = items.cloned().collect_vec();
        let reason = "not a column of a people table".into();
        (!items.is_empty()).then_some(Warning::Skipped { reason, items })
    }
}

fn is_known_header(header: &str) -> bool {
    find_field(header).is_some() || Columns::ALL.concat().contains(&plain(header).as_str())
}

fn find_field(header: &str) -> Option<Field> {
    let header = plain(header);
    FIELDS.into_iter().find(|field| field.name == header || field.aliases.contains(&&*header))
}

fn is_name(text: &str) -> bool {
    Name::parse(text).surname().is_some_and(|surname| surname.contains(char::is_alphabetic))
}

/// Accepts a year, also as a data frame's `1980.0`, or a date that has a four-digit year.
fn parse_birth_year(cell: &str) -> Result<Option<String>> {
    let year = cell.split(|c: char| !c.is_ascii_digit()).find(|digits| digits.len() == 4);
    ensure!(
        year.is_some() || cell.is_empty(),
        Malformed,
        "`birth_year` is {cell:?}, expected a four-digit year or a date that has one"
    );
    Ok(year.map(Into::into))
}
