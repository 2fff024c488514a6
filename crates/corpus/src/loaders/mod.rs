//! One module for each layout that a corpus comes in.

pub mod anthology;
mod files;
pub mod frus;
pub mod labelled;
mod markup;
pub mod nerel;
pub mod news;
pub mod publications;
pub mod saved_pages;
pub mod senseval;
pub mod tagged;
pub mod weps;
pub mod wikipedia;
pub mod wordfreq;
mod xml;

#[cfg(test)]
#[path = "../../tests/common/mod.rs"]
mod testing;

#[cfg(test)]
fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}
