//! Reads the top-level objects of a file with their byte ranges, through a bounded buffer.

use std::io::Read;
use std::ops::Range;

use serde_json::{Deserializer, Value};

const BUFFER_BYTES: usize = 256 << 10;
const MAX_ITEM_BYTES: usize = 16 << 20;

/// Its methods return `None` for anything but valid JSON that is one array of objects, or a
/// sequence of them, with each object below about [`MAX_ITEM_BYTES`].
pub struct ItemStream<R> {
    source: R,
    buffer: Vec<u8>,
    /// The index of the first unread byte of `buffer`.
    cursor: usize,
    /// The offset of `buffer` in the file.
    offset: u64,
    has_started: bool,
    pub is_array: bool,
}

impl<R: Read> ItemStream<R> {
    pub fn new(source: R) -> Option<Self> {
        let mut stream = Self {
            source,
            buffer: Vec::new(),
            cursor: 0,
            offset: 0,
            has_started: false,
            is_array: false,
        };
        stream.is_array = stream.peek_token()? == Some(b'[');
        Some(stream)
    }

    /// The inner `None` is the end of the file.
    pub fn read_item(&mut self) -> Option<Option<(Range<u64>, Value)>> {
        if self.is_array {
            let is_first = !std::mem::replace(&mut self.has_started, true);
            let token = self.peek_token()??;
            self.cursor += 1;
            match token {
                b'[' if is_first => {}
                b',' => {}
                b']' => return self.peek_token()?.is_none().then_some(None),
                _ => return None,
            }
        }
        match self.peek_token()? {
            Some(b'{') => self.read_object().map(Some),
            None if !self.is_array => Some(None),
            _ => None,
        }
    }

    fn read_object(&mut self) -> Option<(Range<u64>, Value)> {
        loop {
            let unread = &self.buffer[self.cursor..];
            let mut values = Deserializer::from_slice(unread).into_iter();
            match values.next()? {
                Ok(value) => {
                    let (start, length) = (self.offset + self.cursor as u64, values.byte_offset());
                    self.cursor += length;
                    return Some((start..start + length as u64, value));
                }
                Err(error) if error.is_eof() && unread.len() < MAX_ITEM_BYTES => {
                    self.fill_buffer()?.then_some(())?;
                }
                Err(_) => return None,
            }
        }
    }

    /// Skips whitespace. The inner `None` is the end of the file.
    fn peek_token(&mut self) -> Option<Option<u8>> {
        loop {
            match self.buffer.get(self.cursor).copied() {
                Some(b' ' | b'\t' | b'\r' | b'\n') => self.cursor += 1,
                Some(token) => return Some(Some(token)),
                None if self.fill_buffer()? => {}
                None => return Some(None),
            }
        }
    }

    /// At least doubles the unread part, so that a long item is parsed few times. Returns whether
    /// the file had more bytes.
    fn fill_buffer(&mut self) -> Option<bool> {
        self.buffer.drain(..self.cursor);
        self.offset += std::mem::take(&mut self.cursor) as u64;
        let limit = BUFFER_BYTES.max(self.buffer.len()) as u64;
        Some(self.source.by_ref().take(limit).read_to_end(&mut self.buffer).ok()? > 0)
    }
}
