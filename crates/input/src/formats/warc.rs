//! Web archives. A record that cannot be read is skipped, and parsing resumes at the next one.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};
use std::path::Path;

use flate2::bufread::{DeflateDecoder, GzDecoder, ZlibDecoder};
use mailparse::{MailHeader, MailHeaderMap};
use memchr::memmem;

use super::kind::looks_like_html;
use crate::error::Result;
use crate::text::{MAGIC_PREFIX_BYTES, decode_prefix};
use crate::unpack::{
    GZIP_MAGIC, MAX_PAGE_BYTES, MAX_UNPACKED_BYTES, ZSTD_MAGIC, check_decompressed_size,
    open_decompressor,
};
use crate::warning::Omissions;

const RECORD_MAGIC: &[u8] = b"WARC/1.";
const CORRUPT: &str = "a corrupt or truncated WARC record";
const BROTLI_BUFFER_BYTES: usize = 4096;

/// A page as it was fetched.
#[derive(Default)]
pub struct Capture {
    pub url: String,
    pub content: Vec<u8>,
    /// The file extension for its media type.
    pub extension: &'static str,
    /// From the HTTP `Content-Type`.
    pub charset: Option<String>,
}

/// The pages of an archive, which may be compressed. Redirects, errors, images and corrupt records
/// go to `skipped`.
pub fn read(bytes: &[u8], path: &Path, skipped: &mut Omissions) -> Result<Vec<Capture>> {
    let archive = decompress_archive(bytes, path, skipped)?;
    let mut rest = archive.trim_ascii_start();
    let (mut captures, mut size) = (Vec::new(), 0);
    for record_number in 1.. {
        if rest.is_empty() {
            break;
        }
        let next_magic =
            memmem::find(&rest[1..], RECORD_MAGIC).map_or(rest.len(), |index| index + 1);
        let Some((head, block, after)) = split_record(rest, next_magic) else {
            skipped.add(CORRUPT, format_args!("{}, record {record_number}", path.display()));
            rest = &rest[next_magic..];
            continue;
        };
        rest = after;
        let url = head.get("WARC-Target-URI");
        let url = url.trim_matches(['<', '>']);
        let capture = match &*head.get("WARC-Type") {
            _ if !url.starts_with("http") => continue,
            "response" | "resource" if url.ends_with("/robots.txt") => Err("a robots.txt file"),
            "response" => parse_response(block),
            "resource" | "conversion" => create_capture(&head, || Ok(block.into())),
            "revisit" => Err("a revisit record, which repeats another page"),
            "continuation" => Err("a continuation of a segmented record"),
            _ => continue,
        };
        match capture {
            Ok(capture) => {
                size += capture.content.len() as u64;
                check_decompressed_size(size, MAX_UNPACKED_BYTES)?;
                captures.push(Capture { url: url.into(), ..capture });
            }
            Err(reason) => skipped.add(reason, url),
        }
    }
    Ok(captures)
}

/// Crawlers write a gzip member for each record, so decompression resumes after a corrupt one.
fn decompress_archive<'a>(
    bytes: &'a [u8],
    path: &Path,
    skipped: &mut Omissions,
) -> Result<Cow<'a, [u8]>> {
    let is_gzip = bytes.starts_with(GZIP_MAGIC);
    if !is_gzip && !bytes.starts_with(ZSTD_MAGIC) {
        return Ok(bytes.into());
    }
    let (mut archive, mut size) = (Vec::new(), 0);
    let mut rest = bytes;
    while !rest.trim_ascii_start().is_empty() {
        let (member, start) = (rest, archive.len());
        let decoder = if is_gzip {
            Box::new(GzDecoder::new(&mut rest))
        } else {
            open_decompressor(&mut rest)?
        };
        let result = decoder.take(MAX_UNPACKED_BYTES + 1 - size).read_to_end(&mut archive);
        size += (archive.len() - start) as u64;
        check_decompressed_size(size, MAX_UNPACKED_BYTES)?;
        let Err(error) = result else { continue };
        match error.kind() {
            ErrorKind::OutOfMemory => return Err(error.into()),
            ErrorKind::UnexpectedEof => {}
            // The last record may have its full length and still be garbled.
            _ => archive
                .truncate(start + memmem::rfind(&archive[start..], RECORD_MAGIC).unwrap_or(0)),
        }
        let offset = bytes.len() - member.len();
        skipped.add(
            "corrupt or truncated compressed data",
            format_args!("{}, after byte {offset}", path.display()),
        );
        let next_member = memmem::find(&member[1..], GZIP_MAGIC).filter(|_| is_gzip);
        rest = next_member.map_or(&[], |index| &member[1 + index..]);
    }
    archive.shrink_to_fit();
    Ok(archive.into())
}

/// The start line and header fields of a WARC record or an HTTP response.
struct Head<'a> {
    start_line: &'a [u8],
    headers: Vec<MailHeader<'a>>,
    byte_count: usize,
}

impl<'a> Head<'a> {
    fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (start_line, rest) = bytes.split_at(memchr::memchr(b'\n', bytes)? + 1);
        let (headers, length) = mailparse::parse_headers(rest).ok()?;
        Some(Self { start_line, headers, byte_count: start_line.len() + length })
    }

    /// Empty if there is no such header.
    fn get(&self, name: &str) -> String {
        let value = self.headers.get_first_header(name).map(MailHeader::get_value_raw);
        String::from_utf8_lossy(value.unwrap_or_default()).trim().into()
    }
}

/// The first record's head and block, and the records after it. The head ends before `head_limit`.
fn split_record(bytes: &[u8], head_limit: usize) -> Option<(Head<'_>, &[u8], &[u8])> {
    let head = Head::parse(&bytes[..head_limit]).filter(|_| bytes.starts_with(RECORD_MAGIC))?;
    let length = head.get("Content-Length").parse().ok()?;
    let (block, after) = bytes.get(head.byte_count..)?.split_at_checked(length)?;
    let rest = after.trim_ascii_start();
    // Anything else means that the length is wrong, or that the block was truncated.
    let is_delimited =
        after.starts_with(b"\r\n\r\n") || rest.is_empty() || rest.starts_with(RECORD_MAGIC);
    is_delimited.then_some((head, block, rest))
}

/// The error is the reason for skipping the record.
type RecordResult<T> = Result<T, &'static str>;

fn parse_response(block: &[u8]) -> RecordResult<Capture> {
    let head = Head::parse(block).filter(|head| head.start_line.starts_with(b"HTTP/"));
    let head = head.ok_or("a response that is not valid HTTP")?;
    let status = head.start_line.split(|&byte| byte == b' ').nth(1).unwrap_or_default();
    if !status.starts_with(b"2") {
        return Err("a redirect or an error");
    }
    create_capture(&head, || {
        let body = block.get(head.byte_count..).unwrap_or_default();
        // Some crawlers decode the body and keep its headers.
        let is_chunked = head.get("Transfer-Encoding").eq_ignore_ascii_case("chunked");
        let joined = is_chunked.then(|| join_chunks(body)).flatten();
        decompress_body(joined.as_deref().unwrap_or(body), &head.get("Content-Encoding"))
    })
}

/// `None` if the body is not chunked. A truncated body gives what it has.
fn join_chunks(mut rest: &[u8]) -> Option<Vec<u8>> {
    let mut body = None;
    while let Some((line, after)) =
        memmem::find(rest, b"\r\n").map(|end| (&rest[..end], &rest[end + 2..]))
    {
        let digits = line.split(|&byte| byte == b';').next()?.trim_ascii();
        let size = usize::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?;
        let (chunk, after) = after.split_at(size.min(after.len()));
        body.get_or_insert_with(Vec::new).extend_from_slice(chunk);
        rest = if size == 0 { &[] } else { after.strip_prefix(b"\r\n").unwrap_or(after) };
    }
    body
}

fn decompress_body(body: &[u8], content_encoding: &str) -> RecordResult<Vec<u8>> {
    const UNDECODABLE: &str = "a response whose compressed body is corrupt or truncated";
    let decoder: Box<dyn Read> = match &*content_encoding.to_ascii_lowercase() {
        // It stops at the end of the member, and so ignores trailing bytes, as browsers do.
        _ if body.starts_with(GZIP_MAGIC) => Box::new(GzDecoder::new(body)),
        "br" | "deflate" if looks_like_html(&decode_prefix(body, MAGIC_PREFIX_BYTES)) => {
            Box::new(body)
        }
        "br" => Box::new(brotli_decompressor::Decompressor::new(body, BROTLI_BUFFER_BYTES)),
        // Servers send it with or without zlib's header, whose low four bits are 8.
        "deflate" if body.first().is_some_and(|byte| byte & 0xf == 8) => {
            Box::new(ZlibDecoder::new(body))
        }
        "deflate" => Box::new(DeflateDecoder::new(body)),
        _ => open_decompressor(body).map_err(|_| UNDECODABLE)?,
    };
    let mut content = Vec::with_capacity(body.len());
    decoder.take(MAX_PAGE_BYTES + 1).read_to_end(&mut content).map_err(|_| UNDECODABLE)?;
    content.shrink_to_fit();
    Ok(content)
}

/// Calls `read_content` only if the `Content-Type` is that of a page.
fn create_capture(
    head: &Head,
    read_content: impl FnOnce() -> RecordResult<Vec<u8>>,
) -> RecordResult<Capture> {
    let mut content_type = mailparse::parse_content_type(&head.get("Content-Type"));
    let extension = match content_type.mimetype.as_str() {
        "text/html" | "application/xhtml+xml" => "html",
        "application/pdf" => "pdf",
        "text/plain" | "" => "txt",
        _ => return Err("an image, script or other part of a page"),
    };
    let content = read_content()?;
    if content.len() as u64 > MAX_PAGE_BYTES {
        return Err("larger than the limit for a page");
    }
    Ok(Capture {
        url: String::new(),
        content,
        extension,
        charset: content_type.params.remove("charset"),
    })
}
