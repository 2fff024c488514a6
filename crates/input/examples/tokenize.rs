//! Tokenizes every HTML file in a directory, so that `bench/bench.py` can time each tokenizer.
//!
//! Usage: `tokenize none|ours|html5gum DIRECTORY`. `none` only reads and decodes the files.

#[expect(dead_code, reason = "the benchmark uses part of the module")]
#[path = "../src/formats/html/tokens.rs"]
mod tokens;

use std::convert::Infallible;
use std::hint::black_box;
use std::path::Path;

use html5gum::{Emitter, State, Tokenizer};
use namesakes_input::{folder, read_text};
use tokens::{Token, Tokens};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (tokenize, directory): (fn(&str), _) = match &arguments[..] {
        [name, directory] if name == "none" => (|_| (), directory),
        [name, directory] if name == "ours" => (tokenize_with_ours, directory),
        [name, directory] if name == "html5gum" => (tokenize_with_html5gum, directory),
        _ => return Err("usage: tokenize none|ours|html5gum DIRECTORY".into()),
    };
    for (name, path) in folder::list_files(Path::new(directory))? {
        if name.ends_with(".html") {
            tokenize(black_box(&read_text(&path)?));
        }
    }
    Ok(())
}

/// The page reader asks for the attributes of links and blocks, and not of these frequent tags.
fn needs_attributes(tag_name: &[u8]) -> bool {
    !matches!(tag_name, b"td" | b"font" | b"img" | b"br" | b"b" | b"i" | b"input" | b"script")
}

/// Both tokenizers deliver the same: unescaped text, tag names, and the attributes that are needed.
fn tokenize_with_ours(html: &str) {
    for token in Tokens(html) {
        match token {
            Token::Text(text) => _ = black_box(htmlize::unescape(text)),
            Token::Start(tag) if needs_attributes(tag.name()) => {
                tag.attributes().for_each(|attribute| _ = black_box(attribute));
            }
            token => _ = black_box(token),
        }
    }
}

fn tokenize_with_html5gum(html: &str) {
    let Ok(()) = Tokenizer::new_with_emitter(html, MinimalEmitter::default()).finish();
}

/// Reuses its buffers and reports no errors, which is the fastest way to use html5gum.
#[derive(Default)]
struct MinimalEmitter {
    tag_name: Vec<u8>,
    last_start_tag: Vec<u8>,
    is_start_tag: bool,
    /// The current tag's attribute names and values, end to end, and the offset of each.
    attributes: Vec<u8>,
    attribute_offsets: Vec<usize>,
}

/// Implements each listed method by discarding its argument.
macro_rules! discard {
    ($($method:ident($($argument:ident: $type:ty)?))*) => {
        $(fn $method(&mut self $(, $argument: $type)?) { $(black_box($argument);)? })*
    };
}

impl Emitter for MinimalEmitter {
    type Token = Infallible;

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn pop_token(&mut self) -> Option<Infallible> {
        None
    }

    fn init_start_tag(&mut self) {
        self.tag_name.clear();
        self.is_start_tag = true;
    }

    fn init_end_tag(&mut self) {
        self.tag_name.clear();
        self.is_start_tag = false;
    }

    fn push_tag_name(&mut self, name: &[u8]) {
        self.tag_name.extend_from_slice(name);
    }

    fn init_attribute(&mut self) {
        self.attribute_offsets.push(self.attributes.len());
    }

    fn init_attribute_value(&mut self) {
        self.attribute_offsets.push(self.attributes.len());
    }

    fn push_attribute_name(&mut self, name: &[u8]) {
        if needs_attributes(&self.tag_name) {
            self.attributes.extend_from_slice(name);
        }
    }

    fn push_attribute_value(&mut self, value: &[u8]) {
        self.push_attribute_name(value);
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        black_box(&mut self.attributes).clear();
        black_box(&mut self.attribute_offsets).clear();
        let state = html5gum::naive_next_state(&self.tag_name).filter(|_| self.is_start_tag)?;
        self.last_start_tag.clone_from(&self.tag_name);
        Some(state)
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.tag_name == self.last_start_tag
    }

    discard! {
        set_last_start_tag(name: Option<&[u8]>) emit_eof() emit_error(error: html5gum::Error)
        emit_string(text: &[u8]) set_self_closing() init_comment() push_comment(text: &[u8])
        emit_current_comment() init_doctype() push_doctype_name(name: &[u8]) set_force_quirks()
        set_doctype_public_identifier(text: &[u8]) set_doctype_system_identifier(text: &[u8])
        push_doctype_public_identifier(text: &[u8]) push_doctype_system_identifier(text: &[u8])
        emit_current_doctype() init_processing_instruction() emit_current_processing_instruction()
        push_processing_instruction_target(text: &[u8]) push_processing_instruction_data(text: &[u8])
    }
}
