//! Sorts what the user gave into tables, files of one page, and pages that are already in memory.

use std::io::Read;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;

use crate::access::Access;
use crate::column::Column;
use crate::error::{At, Result, bail};
use crate::folder::{self, REPORT_MARK};
use crate::formats::kind::{BINARY, Format, extension};
use crate::formats::warc::{self, Capture};
use crate::formats::{OPENING_BYTES, parse_records, read_records, sniff};
use crate::given::Given;
use crate::options::Options;
use crate::table::Table;
use crate::text::{MAGIC_PREFIX_BYTES, decode_prefix};
use crate::unpack::{self, MAX_UNPACKED_BYTES};
use crate::warning::Omissions;

const A_REPORT: &str = "a namesakes report";
const REPORT: Format = Format::Other(A_REPORT);

pub struct Listing<'a> {
    pub options: &'a Options,
    pub access: Access,
    except: Vec<PathBuf>,
    pub tables: Vec<Table>,
    /// Each page's id and path.
    pub files: Vec<(String, PathBuf)>,
    /// Pages from web archives and pipes, each with its id.
    pub captures: Vec<(String, Capture)>,
    pub skipped: Omissions,
}

impl<'a> Listing<'a> {
    pub fn of(inputs: Vec<Given>, options: &'a Options) -> Result<Self> {
        let mut listing = Self {
            options,
            access: Access::to(&options.allowed_folders)?,
            except: options.except.iter().filter_map(|path| path.canonicalize().ok()).collect(),
            tables: Vec::new(),
            files: Vec::new(),
            captures: Vec::new(),
            skipped: Omissions::default(),
        };
        for input in inputs {
            match input {
                Given::Path(path) if path.is_dir() => listing.add_folder(&path)?,
                Given::Path(path) => listing.add_file(&path)?,
                Given::Frame(frame) => listing.tables.push(Table::new(frame.0, &options.columns)?),
            }
        }
        // Two folders may well both hold an index.html.
        if !listing.files.iter().map(|(id, _)| id).all_unique() {
            listing.files.iter_mut().for_each(|(id, path)| *id = path.display().to_string());
        }
        // A crawler may fetch one address twice.
        let mut seen = rustc_hash::FxHashMap::default();
        for (id, _) in &mut listing.captures {
            let count = seen.entry(id.clone()).and_modify(|count| *count += 1).or_insert(1);
            if *count > 1 {
                *id += &format!(" ({count})");
            }
        }
        Ok(listing)
    }

    /// Reads a table that is in memory. Messages call it `path`.
    pub fn add_table(&mut self, bytes: &[u8], path: &Path) -> Result<()> {
        let records =
            parse_records(bytes, path, &|header| self.knows(header), self.options.encoding)?;
        self.tables.push(Table::new(records, &self.options.columns)?);
        Ok(())
    }

    fn knows(&self, header: &str) -> bool {
        self.options.knows(header)
    }

    fn is_wanted(&self, path: &Path) -> bool {
        self.except.is_empty()
            || !path
                .canonicalize()
                .is_ok_and(|path| self.except.iter().any(|left| path.starts_with(left)))
    }

    fn format_of(&self, path: &Path) -> Result<Format> {
        let extension = extension(path);
        let named = Format::named(&extension);
        // Only a table needs a longer look, and HTML is never taken for one.
        let length = if named == Some(Format::Html) { MAGIC_PREFIX_BYTES } else { OPENING_BYTES };
        let read_prefix = || unpack::read_prefix(std::fs::File::open(path)?, length);
        let opening = read_prefix().at(|| format!("cannot read {}", path.display()))?;
        Ok(match sniff(&extension, &opening, &|header| self.knows(header)) {
            Format::Html if decode_prefix(&opening, MAGIC_PREFIX_BYTES).contains(REPORT_MARK) => {
                REPORT
            }
            // A page that turns out to be an image stays in the output, as an empty page.
            BINARY => named.filter(|named| named.is_page()).unwrap_or(BINARY),
            format => format,
        })
    }

    fn add_file(&mut self, path: &Path) -> Result<()> {
        if path != Path::new("-") && path.is_file() {
            let format = self.format_of(path)?;
            if format == REPORT {
                self.skipped.add(A_REPORT, path.display());
                return Ok(());
            }
            refuse_if_foreign(format, path)?;
            if format.is_page() {
                if self.is_wanted(path) {
                    self.files.push((folder::file_name(path), path.into()));
                }
                return Ok(());
            }
        }
        let at_file = || format!("cannot read {}", path.display());
        let packed = read_once(path).at(at_file)?;
        let prefix = unpack::read_prefix(&packed[..], OPENING_BYTES).at(at_file)?;
        let format = sniff(&extension(path), &prefix, &|header| self.knows(header));
        refuse_if_foreign(format, path)?;
        if format == Format::Warc {
            let captures = warc::read(&packed, path, &mut self.skipped).at(at_file)?;
            self.captures
                .extend(captures.into_iter().map(|capture| (capture.url.clone(), capture)));
            return Ok(());
        }
        let bytes = unpack::unpack(&packed, MAX_UNPACKED_BYTES).at(at_file)?;
        match format {
            Format::Delimited | Format::Json | Format::Workbook => self.add_table(&bytes, path)?,
            _ if bytes.trim_ascii().is_empty() => {}
            _ => {
                let capture = Capture { content: bytes.into_owned(), ..Capture::default() };
                self.captures.push((path.display().to_string(), capture));
            }
        }
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let mut files = folder::list_input(folder, &self.access, &mut self.skipped)?;
        files.retain(|(_, path)| self.is_wanted(path));
        let formats: Vec<_> = files.par_iter().map(|(_, path)| self.format_of(path)).collect();
        let formats: Vec<Format> = formats.into_iter().try_collect()?;
        // Among saved pages, a response is most likely the list that they were fetched from.
        let count = |is_counted: fn(Format) -> bool| {
            formats.iter().filter(|&&format| is_counted(format)).count()
        };
        let takes_responses = count(|format| format == Format::Json) >= count(Format::is_page);
        for ((id, path), format) in files.into_iter().zip(formats) {
            match format {
                _ if format.is_page() => self.files.push((id, path)),
                Format::Warc => self.add_file(&path)?,
                Format::Json if takes_responses => self.add_response(&path),
                Format::Other(what) => self.skipped.add(what, path.display()),
                Format::Unknown => self.skipped.add("not a supported format", path.display()),
                _ => self.skipped.add("a table; to read it, give it as an input", path.display()),
            }
        }
        Ok(())
    }

    /// Other JSON in a folder may be anything, our own output included.
    fn add_response(&mut self, path: &Path) {
        let records = read_records(path, &|header| self.knows(header), self.options.encoding);
        match records.and_then(|records| Table::new(records, &self.options.columns)) {
            Ok(table)
                if table.is_response()
                    || (table.has(Column::Url) && !table.has(Column::Person)) =>
            {
                self.tables.push(table)
            }
            Ok(_) => self
                .skipped
                .add("not a search response; to read it, give it as an input", path.display()),
            Err(_) => {
                self.skipped.add("unreadable JSON; give it as an input to see why", path.display())
            }
        }
    }
}

fn refuse_if_foreign(format: Format, path: &Path) -> Result<()> {
    match format {
        Format::Other(what) => bail!(Unsupported, "cannot read {}: it is {what}", path.display()),
        Format::Unknown => bail!(
            Unsupported,
            "cannot read {}: .{} is not a supported format; convert it to CSV or JSON, or if it is one page, name it .txt",
            path.display(),
            extension(path)
        ),
        _ => Ok(()),
    }
}

/// A pipe cannot be opened twice. `-` is standard input.
fn read_once(path: &Path) -> std::io::Result<Vec<u8>> {
    if path != Path::new("-") {
        return std::fs::read(path);
    }
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes)?;
    Ok(bytes)
}
