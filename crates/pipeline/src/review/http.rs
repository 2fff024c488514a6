//! HTTP/1.1 with one request a connection.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

/// Bounds the headers and the body together. A browser adds the cookies of every local server.
const MAX_REQUEST_BYTES: u64 = 1 << 20;
const MAX_HEADERS: usize = 100;
const TIMEOUT: Duration = Duration::from_secs(60);

pub struct Request {
    pub method: String,
    /// Without the query.
    pub path: String,
    headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

pub struct Response {
    pub status: &'static str,
    pub content_type: &'static str,
    pub body: String,
}

impl Request {
    pub fn read(stream: &TcpStream) -> io::Result<Self> {
        stream.set_read_timeout(Some(TIMEOUT))?;
        let mut reader = BufReader::new(stream.take(MAX_REQUEST_BYTES));
        let mut head = Vec::new();
        while !head.ends_with(b"\r\n\r\n") {
            if reader.read_until(b'\n', &mut head)? == 0 {
                return Err(ErrorKind::UnexpectedEof.into());
            }
        }
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut parsed = httparse::Request::new(&mut headers);
        parsed.parse(&head).map_err(io::Error::other)?;
        let decode_header = |header: &httparse::Header| {
            (header.name.to_lowercase(), String::from_utf8_lossy(header.value).into())
        };
        let mut request = Self {
            method: parsed.method.unwrap_or_default().into(),
            path: parsed.path.unwrap_or_default().split('?').take(1).collect(),
            headers: parsed.headers.iter().map(decode_header).collect(),
            body: Vec::new(),
        };
        let length = request.get_header("content-length").map_or(Ok(0), str::parse);
        reader.take(length.map_err(io::Error::other)?).read_to_end(&mut request.body)?;
        Ok(request)
    }

    /// `name` is lowercase.
    pub fn get_header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|header| header.0 == name).map(|(_, value)| value.as_str())
    }
}

impl Response {
    pub fn write(&self, mut stream: &TcpStream) -> io::Result<()> {
        let Self { status, content_type, body } = self;
        let response = format!(
            "HTTP/1.1 {status}\r\n\
             Content-Type: {content_type}; charset=utf-8\r\n\
             Content-Length: {}\r\n\
             Content-Security-Policy: frame-ancestors 'none'\r\n\
             Cross-Origin-Resource-Policy: same-origin\r\n\
             X-Content-Type-Options: nosniff\r\n\
             Cache-Control: no-store\r\n\
             Connection: close\r\n\r\n{body}",
            body.len()
        );
        stream.set_write_timeout(Some(TIMEOUT))?;
        stream.write_all(response.as_bytes())
    }
}
