//! Replaces parts of a text, from its start to its end.

use std::ops::Range;

pub struct Rewrite<'a> {
    old: &'a str,
    new: String,
    /// How many bytes of the old text the new one stands for.
    done: usize,
}

impl<'a> Rewrite<'a> {
    pub fn of(old: &'a str) -> Self {
        Self { old, new: String::new(), done: 0 }
    }

    /// Whether this byte is before the end of the last replacement.
    pub fn has_passed(&self, byte: usize) -> bool {
        byte < self.done
    }

    /// `bytes` must not have been passed.
    pub fn replace(&mut self, bytes: Range<usize>, with: &str) {
        self.new.extend([&self.old[self.done..bytes.start], with]);
        self.done = bytes.end;
    }

    pub fn finish(self) -> String {
        self.new + &self.old[self.done..]
    }
}
