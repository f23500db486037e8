//! Whom the browser board's server answers, what it refuses, and what it says when it cannot start.
#![cfg(feature = "gui")]

#[path = "support/gui_client.rs"]
mod client;

use std::fs;
use std::io::Write;
use std::net::TcpStream;
use std::path::Path;

use client::Gui;
use serde_json::json;

#[test]
fn every_file_of_the_page_is_served_and_no_other() {
    let gui = Gui::start(&[]);
    assert!(gui.host.starts_with("127.0.0.1:"));
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/gui/assets")).unwrap() {
        let file = file.unwrap();
        let reply = gui.get(&format!("/{}?v=1", file.file_name().display()));
        assert!(reply.headers.contains("content-security-policy: default-src 'self'"));
        assert_eq!(reply.text(200), fs::read_to_string(file.path()).unwrap());
    }
    assert!(gui.get("/").headers.contains("text/html"));
    for path in ["/Cargo.toml", "/../Cargo.toml", "/assets/../mod.rs"] {
        gui.get(path).text(404);
    }
    gui.get("/api/setup").text(405);
    gui.post("nothing", &json!({})).text(404);
}

#[test]
fn only_its_own_page_on_a_loopback_name_is_answered() {
    let gui = Gui::start(&[]);
    let status = |headers: &str| gui.send(&format!("POST /api/setup HTTP/1.1\r\n{headers}"), b"").status;
    let own = format!("Host: {}", gui.host);
    assert_eq!(status(&own), 200);
    assert_eq!(status("Host: localhost:9\r\nOrigin: http://localhost:9"), 200);
    for host in ["Host: other.example", "Host: localhost.other.example:80", "Accept: */*"] {
        assert_eq!(status(host), 403, "{host}");
    }
    for origin in ["http://other.example", "null", "http://127.0.0.1:1"] {
        assert_eq!(status(&format!("{own}\r\nOrigin: {origin}")), 403, "{origin}");
    }
    assert_eq!(gui.send("GET / HTTP/1.1\r\nHost: other.example", b"").status, 403);
}

#[test]
fn a_request_past_the_limit_is_refused_unread() {
    let gui = Gui::start(&[]);
    let head = |name, framing| format!("POST /api/{name} HTTP/1.1\r\nHost: {}\r\n{framing}", gui.host);
    assert_eq!(gui.send(&head("read", "Content-Length: 16777217"), b"").status, 413);
    let full = vec![b' '; 16 << 20];
    gui.post_bytes("setup", &full).text(200);
    let chunked = [b"1000001\r\n", &full[..], b" "].concat();
    let reply = gui.send(&head("setup", "Transfer-Encoding: chunked"), &chunked);
    assert!(reply.text(413).ends_with("the limit is 16 MiB"));
}

#[test]
fn a_huge_header_is_cut_off() {
    let gui = Gui::start(&[]);
    let mut stream = TcpStream::connect(&gui.host).unwrap();
    stream.write_all(b"GET / HTTP/1.1\r\nCookie: ").unwrap();
    let megabyte = vec![b'a'; 1 << 20];
    assert!((0..100).any(|_| stream.write_all(&megabyte).is_err()), "it took 100 MiB");
    gui.get("/").text(200);
}

#[test]
fn other_programs_cookies_do_no_harm() {
    let gui = Gui::start(&[]);
    for cookie in ["name=Zoë".to_owned(), "a=b; ".repeat(10_000)] {
        gui.send(&format!("GET / HTTP/1.1\r\nHost: {}\r\nCookie: {cookie}", gui.host), b"").text(200);
    }
}

#[test]
fn idle_connections_keep_nobody_out() {
    let gui = Gui::start(&[]);
    // Where this program itself may not have so many, as many as it may.
    let mut idle: Vec<_> = (0..700).map_while(|_| TcpStream::connect(&gui.host).ok()).collect();
    idle.truncate(idle.len() - 50);
    gui.post("setup", &json!({})).text(200);
}

#[test]
fn a_bad_request_is_told_its_fault() {
    let gui = Gui::start(&[]);
    gui.post_bytes("act", b"{").text(400);
    assert_eq!(gui.post("hint", &json!({"board": "XO X"})).text(400), "a board has 36, 64 or 100 squares, not 2");
    assert!(gui.post("act", &json!({"tab": "a", "do": "fly"})).text(400).contains("unknown variant `fly`"));
}

#[test]
fn a_failure_to_start_names_its_cause() {
    let gui = Gui::start(&[]);
    let port = gui.host.rsplit(':').next().unwrap();
    for (flags, cause) in [
        (&["--port", port][..], format!("port {port} is in use")),
        (&["--port", "0", "--watch", "Cargo.toml"], "cannot watch Cargo.toml".to_owned()),
        (&["--port", "0", "--data", "Cargo.toml"], "cannot keep games in Cargo.toml".to_owned()),
        (&["--port", "0", "--book", "Cargo.toml"], "Cargo.toml".to_owned()),
        (&["--port", "0", "--db", "Cargo.toml"], "not an Outflank database".to_owned()),
    ] {
        let output = client::command(flags, gui.data.path()).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && output.stdout.is_empty() && message.contains(&cause), "{message}");
    }
    assert!(!gui.data.path().join("library").exists(), "a name that was refused is not remembered");
}
