//! The HTTP that every route shares: who may ask, how much they may send, and the two forms of answer.
//!
//! Any web page that the user visits can make the browser send requests here. `Origin` tells those from our own
//! page's, and `Host` exposes a foreign name that was made to resolve to the loopback address.

use std::convert::Infallible;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::{fmt, io};

use http_body_util::{BodyExt, Either, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Frame, Incoming};
use hyper::{HeaderMap, Response};
use serde::Serialize;
use tokio::sync::mpsc;

/// The most bytes that a request may carry.
pub const BODY_LIMIT: usize = 16 << 20;
/// How many lines may wait for a slow reader before their writer waits too.
const BACKLOG: usize = 64;

const LOOPBACK_NAMES: [&str; 2] = ["127.0.0.1", "localhost"];
const CONTENT_POLICY: &str =
    "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// What a route gives.
pub enum Answer {
    Whole { content_type: &'static str, body: Vec<u8> },
    Stream(Box<dyn FnOnce(Lines) -> io::Result<()> + Send>),
}

impl Answer {
    /// An answer that `work` writes, on a thread of its own, for as long as it likes.
    pub fn stream(work: impl FnOnce(Lines) -> io::Result<()> + Send + 'static) -> Self {
        Self::Stream(Box::new(work))
    }
}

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

    /// Something went wrong here, through no fault of the request.
    pub fn of_server(cause: anyhow::Error) -> Self {
        Self::new(500, format!("{cause:#}"))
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
pub fn admit(headers: &HeaderMap) -> Result<(), Failure> {
    let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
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

/// The body of a request. One that declares too great a length is refused unread.
pub async fn read_body(body: Incoming) -> Result<Bytes, Failure> {
    let too_large = || Failure::new(413, format!("that is too large: the limit is {} MiB", BODY_LIMIT >> 20));
    if body.size_hint().lower() > BODY_LIMIT as u64 {
        return Err(too_large());
    }
    match Limited::new(body, BODY_LIMIT).collect().await {
        Ok(whole) => Ok(whole.to_bytes()),
        Err(cause) if cause.is::<LengthLimitError>() => Err(too_large()),
        Err(cause) => Err(Failure::new(400, cause.to_string())),
    }
}

/// Puts an answer in HTTP, and starts the work of a stream.
pub fn response(answer: Result<Answer, Failure>) -> Response<Either<Full<Bytes>, LineReader>> {
    let (status, content_type, body) = match answer {
        Ok(Answer::Whole { content_type, body }) => (200, content_type, Either::Left(body.into())),
        Ok(Answer::Stream(work)) => {
            let (writer, reader) = mpsc::channel(BACKLOG);
            tokio::task::spawn_blocking(|| {
                work(Lines(writer)).unwrap_or_else(|cause| log::debug!("a stream ended early: {cause}"));
            });
            (200, "application/x-ndjson", Either::Right(LineReader(reader)))
        }
        Err(Failure { status, reason }) => (status, "text/plain; charset=utf-8", Either::Left(reason.into())),
    };
    Response::builder()
        .status(status)
        .header("Content-Type", content_type)
        .header("Content-Security-Policy", CONTENT_POLICY)
        .header("X-Content-Type-Options", "nosniff")
        .header("Cache-Control", "no-store")
        .body(body)
        .expect("our statuses and headers are valid")
}

/// An answer that arrives one JSON value a line, each sent at once.
pub struct Lines(mpsc::Sender<Bytes>);

impl Lines {
    /// Fails once the reader has gone.
    pub fn send(&self, message: &impl Serialize) -> io::Result<()> {
        let line = serde_json::to_string(message)? + "\n";
        self.0.blocking_send(line.into()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    /// Fails once the reader has gone, and sends nothing.
    pub fn check_open(&self) -> io::Result<()> {
        if self.0.is_closed() { Err(io::ErrorKind::BrokenPipe.into()) } else { Ok(()) }
    }
}

/// The connection's end of [`Lines`].
pub struct LineReader(mpsc::Receiver<Bytes>);

impl Body for LineReader {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(mut self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.0.poll_recv(task).map(|line| line.map(|line| Ok(Frame::data(line))))
    }
}
