//! Runs `outflank gui` on a free port and talks plain HTTP to it.
#![allow(dead_code, reason = "each file of tests uses a part of this")]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

/// A server that stops when it is dropped.
pub struct Gui {
    child: Child,
    /// Its address and port.
    pub host: String,
    /// Its data folder, unless the flags name another.
    pub data: TempDir,
}

/// An answer whose body has yet to be read.
pub struct Reply {
    pub status: u16,
    pub headers: String,
    body: BufReader<TcpStream>,
}

pub fn command(flags: &[&str], data: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.args(["gui", "--no-open", "--threads", "1", "--hash", "1"]).args(flags).env("OUTFLANK_DATA", data);
    command
}

impl Gui {
    pub fn start(flags: &[&str]) -> Self {
        let data = tempfile::tempdir().unwrap();
        let mut command = command(flags, data.path());
        let mut child = command.args(["--port", "0"]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, host: url.strip_prefix("http://").unwrap().trim_end_matches('/').to_owned(), data }
    }

    /// Sends a request exactly as given, but for the lines that end its head.
    pub fn send(&self, head: &str, body: &[u8]) -> Reply {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.write_all(&[head.as_bytes(), b"\r\nConnection: close\r\n\r\n", body].concat()).unwrap();
        let mut body = BufReader::new(stream);
        let lines = body.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
        let headers = lines.collect::<Vec<_>>().join("\n");
        Reply { status: headers[9..12].parse().unwrap(), headers, body }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: {}", self.host), b"")
    }

    pub fn post_bytes(&self, name: &str, body: &[u8]) -> Reply {
        let (host, length) = (&self.host, body.len());
        let head =
            format!("POST /api/{name} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\nContent-Length: {length}");
        self.send(&head, body)
    }

    pub fn post(&self, name: &str, body: &Value) -> Reply {
        self.post_bytes(name, body.to_string().as_bytes())
    }

    /// Posts for a tab, and gives the picture of its desk.
    #[track_caller]
    pub fn desk(&self, tab: &str, name: &str, mut body: Value) -> Value {
        body["tab"] = json!(tab);
        self.post(name, &body).json()
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl Reply {
    /// The body, which must have come with this status.
    #[track_caller]
    pub fn text(mut self, status: u16) -> String {
        let mut text = String::new();
        self.body.read_to_string(&mut text).unwrap();
        assert_eq!(self.status, status, "{text}");
        text
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.text(200)).unwrap()
    }

    /// The messages of a search, as they arrive. The lines between them frame the chunks.
    pub fn messages(self) -> impl Iterator<Item = Value> {
        assert_eq!(self.status, 200);
        let lines = self.body.lines().map(Result::unwrap).take_while(|line| line != "0");
        lines.filter(|line| line.starts_with('{')).map(|line| serde_json::from_str(&line).unwrap())
    }
}
