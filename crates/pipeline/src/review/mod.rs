//! The review app. An edit becomes labels, the labels go to the file, and the file is applied again.

mod authors;
mod draft;
mod edit;
mod http;
mod links;
mod queue;
mod server;
mod session;

pub use authors::AuthorSession;
pub use links::LinkSession;
pub(crate) use queue::Answer;
pub use queue::Queue;
pub use server::Server;
