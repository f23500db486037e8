//! The HTTP that every route shares: who may ask, how much they may send, and the two forms of answer.
//!
//! Any web page that the user visits can make the browser send requests here. `Origin` tells those from our own
//! page's, and `Host` exposes a foreign name that was made to resolve to the loopback address.

use std::fmt;
use std::io::{self, Read, Write};

use serde::Serialize;
use tiny_http::{Header, Request, Response};

const LOOPBACK_NAMES: [&str; 2] = ["127.0.0.1", "localhost"];
const CONTENT_POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// A request that was turned down, with a reason for a person.
#[derive(Debug)]
pub struct Failure {
    status: u16,
    reason: String,
}

impl Failure {
    pub fn new(status: u16, reason: impl Into<String>) -> Self {
        Self { status, reason: reason.into() }
    }

    pub fn answer(self, request: Request) {
        respond(request, self.status, "text/plain; charset=utf-8", self.reason.into_bytes());
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

/// The library's errors all describe something wrong with what was sent.
impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(400, error.to_string())
    }
}

/// Refuses a request that did not come from this server's own page, or from a program on this computer.
pub fn admit(request: &Request) -> Result<(), Failure> {
    let header = |name| request.headers().iter().find(|h| h.field.equiv(name)).map(|h| h.value.as_str());
    let host = header("Host").unwrap_or_default();
    // Any port will do, since a tunnel may have changed it.
    let name = host.rsplit_once(':').map_or(host, |(name, _)| name);
    if !LOOPBACK_NAMES.iter().any(|known| known.eq_ignore_ascii_case(name)) {
        return Err(Failure::new(403, "this server answers only to 127.0.0.1 and localhost"));
    }
    if header("Origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
        return Err(Failure::new(403, "this server answers only its own page"));
    }
    Ok(())
}

/// The body of a request, if it is within `limit` KiB.
pub fn read_body(request: &mut Request, limit: usize) -> Result<Vec<u8>, Failure> {
    let mut body = Vec::new();
    let declared = request.body_length().unwrap_or(0);
    if declared <= limit << 10 {
        request.as_reader().take((limit << 10) as u64 + 1).read_to_end(&mut body)?;
    }
    if declared.max(body.len()) > limit << 10 {
        let limit = if limit < 1024 { format!("{limit} KiB") } else { format!("{} MiB", limit >> 10) };
        return Err(Failure::new(413, format!("that is too large: the limit is {limit}")));
    }
    Ok(body)
}

/// Sends a whole answer. A client that has gone away is no concern of ours.
pub fn respond(request: Request, status: u16, content_type: &str, body: Vec<u8>) {
    let mut response = Response::from_data(body).with_status_code(status).with_chunked_threshold(usize::MAX);
    for (name, value) in [
        ("Content-Type", content_type),
        ("Content-Security-Policy", CONTENT_POLICY),
        ("X-Content-Type-Options", "nosniff"),
        ("Cache-Control", "no-store"),
    ] {
        response.add_header(Header::from_bytes(name, value).expect("our headers are ASCII"));
    }
    request.respond(response).ok();
}

/// An answer that arrives one JSON value a line, each sent at once. tiny_http's own chunking would hold them back.
pub struct Lines(Box<dyn Write + Send>);

impl Lines {
    pub fn begin(request: Request) -> io::Result<Self> {
        let mut writer = request.into_writer();
        writer.write_all(
            b"HTTP/1.1 200 OK\r\nContent-Type: application/x-ndjson\r\nX-Content-Type-Options: nosniff\r\n\
              Cache-Control: no-store\r\nTransfer-Encoding: chunked\r\n\r\n",
        )?;
        Ok(Self(writer))
    }

    pub fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        self.chunk(&(serde_json::to_string(message)? + "\n"))
    }

    /// Sends a blank line. Writing is the only way to learn that the reader has gone.
    pub fn probe(&mut self) -> io::Result<()> {
        self.chunk("\n")
    }

    fn chunk(&mut self, text: &str) -> io::Result<()> {
        self.0.write_all(format!("{:x}\r\n{text}\r\n", text.len()).as_bytes())?;
        self.0.flush()
    }
}

impl Drop for Lines {
    fn drop(&mut self) {
        self.chunk("").ok();
    }
}
