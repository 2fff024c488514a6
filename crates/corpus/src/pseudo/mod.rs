//! Pseudo-names: real people hidden behind one invented name, which gives labels for nothing.
//!
//! - [`biographies`] makes them of the people who have an article in the English Wikipedia.
//! - [`namesakes`] makes them of whole articles of any source. It draws on a [`roster`] of the
//!   source's people, and on what [`language`] knows of finding and hiding them.
//! - [`multilingual`] makes them of listed people whom sources in several languages mention.

mod alias;
pub mod biographies;
mod capitals;
mod chinese;
pub mod language;
mod mask;
pub mod multilingual;
pub mod namesakes;
pub mod roster;
mod russian;
mod topics;
mod vocabulary;
