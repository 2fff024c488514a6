//! Serves a review session on the loopback interface, to the holder of its token.

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::Context;
use constant_time_eq::constant_time_eq;
use itertools::Itertools;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::TempPath;

use super::http::{Request, Response};
use super::queue::{Queue, TextRequest};
use super::session::Session;
use crate::block::ClusteredBlock;
use crate::error::{Error, Result};
use crate::label_file::LabelFile;

const TOKEN_BYTES: usize = 16;

/// The server of the review app.
pub struct Server {
    listener: TcpListener,
    port: u16,
    /// The first segment of every path. A cookie would also go to other users' local servers.
    token: String,
    redirect_file: Mutex<Option<TempPath>>,
}

impl Server {
    /// Binds `port` at 127.0.0.1, or any free port for 0, and draws a random token.
    pub fn bind(port: u16) -> Result<Self> {
        let bind_port = || -> io::Result<Self> {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            let mut token = [0; TOKEN_BYTES];
            getrandom::fill(&mut token).map_err(|error| io::Error::other(error.to_string()))?;
            let token = format!("{:02x}", token.iter().format(""));
            let port = listener.local_addr()?.port();
            Ok(Self { listener, port, token, redirect_file: Mutex::default() })
        };
        bind_port().map_err(|error| Error::Listen(port, error))
    }

    /// The app's URL, which holds the token.
    pub fn url(&self) -> String {
        format!("http://{}:{}/{}/", Ipv4Addr::LOCALHOST, self.port, self.token)
    }

    /// Writes a private file that redirects to [`url`](Self::url), to start a browser with: other
    /// users can read a command line. The first request that has the token deletes it.
    pub fn write_redirect_file(&mut self) -> io::Result<PathBuf> {
        let mut file = tempfile::Builder::new().prefix("namesakes-").suffix(".html").tempfile()?;
        write!(
            file,
            r#"<!doctype html><meta http-equiv="refresh" content="0; url={}">"#,
            self.url()
        )?;
        let path = file.path().to_owned();
        self.redirect_file = Some(file.into_temp_path()).into();
        Ok(path)
    }

    /// Serves `blocks`, and saves each edit to `file`, until the listener fails.
    pub fn serve(&self, blocks: Vec<ClusteredBlock>, file: LabelFile) -> Result<()> {
        let mut session = Session::new(blocks, file);
        self.accept_connections(|route, request| route_request(&mut session, route, request))
    }

    /// Serves a queue, until the listener fails.
    pub fn serve_queue(&self, mut queue: impl Queue) -> Result<()> {
        self.accept_connections(|route, request| route_queue_request(&mut queue, route, request))
    }

    /// `router` gets one authorised request at a time, with the path after the token.
    fn accept_connections(
        &self,
        router: impl FnMut(&str, &Request) -> Response + Send,
    ) -> Result<()> {
        let router = &Mutex::new(router);
        std::thread::scope(|scope| {
            loop {
                let accepted = self.listener.accept();
                let (stream, _) = accepted.map_err(|error| Error::Listen(self.port, error))?;
                // An I/O error ends only this connection: a tab may close at any time.
                scope.spawn(move || self.handle_connection(&stream, router));
            }
        })
    }

    fn handle_connection(
        &self,
        stream: &TcpStream,
        router: &Mutex<impl FnMut(&str, &Request) -> Response>,
    ) -> io::Result<()> {
        let request = Request::read(stream)?;
        let Some(route) = self.authorize_request(&request) else {
            let text = "This URL has no valid token. Open the one that `namesakes review` printed when it last started.";
            return create_error("403 Forbidden", text).write(stream);
        };
        self.redirect_file.lock().expect("no panic while holding the lock").take();
        let response = router.lock().expect("no panic while holding the lock")(route, &request);
        response.write(stream)
    }

    /// Returns the path after the token. It also rejects other host names and other origins.
    fn authorize_request<'a>(&self, request: &'a Request) -> Option<&'a str> {
        let (token, route) = request.path.strip_prefix('/')?.split_once('/')?;
        let host = request.get_header("host")?;
        let (host_name, port) = host.split_once(':').unwrap_or((host, "80"));
        let is_authorized = constant_time_eq(token.as_bytes(), self.token.as_bytes())
            && ["127.0.0.1", "localhost"].contains(&host_name)
            && port.parse() == Ok(self.port)
            && request.get_header("origin").is_none_or(|origin| origin == format!("http://{host}"));
        is_authorized.then_some(route)
    }
}

fn route_request(session: &mut Session, route: &str, request: &Request) -> Response {
    match (request.method.as_str(), route) {
        ("GET", "") => create_page(session.render_app()),
        ("POST", "sync") => handle_json(request, |body| session.sync(body)),
        ("POST", "text") => handle_json(request, |body| session.get_text(body)),
        ("POST", "search") => handle_json(request, |body| Ok(session.search_text(body))),
        _ => create_error("404 Not Found", "There is no such page."),
    }
}

fn route_queue_request(queue: &mut impl Queue, route: &str, request: &Request) -> Response {
    match (request.method.as_str(), route) {
        ("GET", "") => create_page(queue.render_app()),
        ("POST", "answer") => handle_rendered_json(request, |body| queue.save_answer(body)),
        ("POST", "text") => handle_json(request, |TextRequest { document }| {
            queue.get_text(document).with_context(|| format!("document {document} is out of range"))
        }),
        _ => create_error("404 Not Found", "There is no such page."),
    }
}

fn create_page(html: anyhow::Result<String>) -> Response {
    match html {
        Ok(body) => Response { status: "200 OK", content_type: "text/html", body },
        Err(error) => create_error(
            "500 Internal Server Error",
            format!("{error:#}\n\nCorrect the labels, and reload."),
        ),
    }
}

fn handle_json<Body: DeserializeOwned, Output: Serialize>(
    request: &Request,
    handle: impl FnOnce(Body) -> anyhow::Result<Output>,
) -> Response {
    handle_rendered_json(request, |body| Ok(serde_json::to_string(&handle(body)?)?))
}

fn handle_rendered_json<Body: DeserializeOwned>(
    request: &Request,
    handle: impl FnOnce(Body) -> anyhow::Result<String>,
) -> Response {
    match serde_json::from_slice(&request.body).map_err(Into::into).and_then(handle) {
        Ok(body) => Response { status: "200 OK", content_type: "application/json", body },
        Err(error) => create_error("400 Bad Request", format!("{error:#}")),
    }
}

fn create_error(status: &'static str, text: impl Into<String>) -> Response {
    Response { status, content_type: "text/plain", body: text.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_a_private_redirect_file_with_a_fresh_token() {
        let mut server = Server::bind(0).unwrap();
        assert_eq!(server.token.len(), 2 * TOKEN_BYTES);
        assert_ne!(server.token, Server::bind(0).unwrap().token);
        let path = server.write_redirect_file().unwrap();
        assert!(std::fs::read_to_string(&path).unwrap().contains(&server.url()));
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o077, 0);
    }
}
