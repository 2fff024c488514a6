//! Reads files and streams that may be compressed, within limits that hold after unpacking.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};

use flate2::bufread::MultiGzDecoder;

use crate::error::{Result, ensure};

pub const MAX_PAGE_BYTES: u64 = 64 << 20;
/// For a table, workbook or web archive. One that is not compressed has no limit.
pub const MAX_UNPACKED_BYTES: u64 = 1 << 30;
pub const EXTENSIONS: [&str; 3] = ["gz", "zst", "zstd"];
pub const GZIP_MAGIC: &[u8] = b"\x1f\x8b\x08";
pub const ZSTD_MAGIC: &[u8] = b"\x28\xb5\x2f\xfd";

pub fn check_page_size(bytes: u64) -> Result<()> {
    ensure!(
        bytes <= MAX_PAGE_BYTES,
        TooLarge,
        "the page is larger than the limit of {} MiB; shorten it or leave it out",
        MAX_PAGE_BYTES >> 20
    );
    Ok(())
}

pub fn check_decompressed_size(size: u64, limit: u64) -> Result<()> {
    ensure!(
        size <= limit,
        TooLarge,
        "it decompresses to more than the limit of {} MiB; split it or leave it out",
        limit >> 20
    );
    Ok(())
}

/// How many bytes a stream unpacks to. Nothing is kept, so a refusal takes no memory.
pub fn measure(stream: impl Read, limit: u64) -> Result<u64> {
    Ok(std::io::copy(&mut stream.take(limit + 1), &mut std::io::sink())?)
}

/// The bytes themselves, unless they are gzip or zstd.
pub fn unpack(bytes: &[u8], limit: u64) -> Result<Cow<'_, [u8]>> {
    if !bytes.starts_with(GZIP_MAGIC) && !bytes.starts_with(ZSTD_MAGIC) {
        return Ok(bytes.into());
    }
    let size = measure(open_decompressor(bytes)?, limit)?;
    check_decompressed_size(size, limit)?;
    let mut unpacked = Vec::new();
    unpacked.try_reserve_exact(size as usize)?;
    open_decompressor(bytes)?.read_to_end(&mut unpacked)?;
    Ok(unpacked.into())
}

/// Up to `length` bytes of decompressed content.
pub fn read_prefix(source: impl Read, length: usize) -> Result<Vec<u8>> {
    let stream = open_decompressor(BufReader::with_capacity(length, source))?;
    let mut bytes = Vec::with_capacity(length);
    // Damage is reported when the whole file is read.
    stream.take(length as u64).read_to_end(&mut bytes).ok();
    Ok(bytes)
}

/// Passes a stream through unless it is gzip or zstd.
pub fn open_decompressor<'a>(mut stream: impl BufRead + 'a) -> Result<Box<dyn Read + 'a>> {
    let start = stream.fill_buf()?;
    Ok(if start.starts_with(GZIP_MAGIC) {
        Box::new(MultiGzDecoder::new(stream))
    } else if start.starts_with(ZSTD_MAGIC) {
        Box::new(zstd::Decoder::with_buffer(stream)?)
    } else {
        Box::new(stream)
    })
}
