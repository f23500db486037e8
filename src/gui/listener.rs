//! Accepts connections and speaks HTTP on them. One thread holds them all, so an idle one costs next to nothing;
//! whatever may take time runs on a thread of its own.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::spawn_blocking;

use super::http::{self, Answer, Failure};
use super::routes::Site;

/// The most bytes in a request's head. A browser sends the cookies of every other program on `localhost`.
const HEAD_LIMIT: usize = 256 << 10;
/// A connection that asks nothing for this long is closed.
const IDLE_LIMIT: Duration = Duration::from_secs(10);
/// How long to wait when the system has no room for another connection.
const BACK_OFF: Duration = Duration::from_millis(50);

/// Answers requests for as long as the program runs.
pub fn serve(listener: std::net::TcpListener, site: Arc<Site>) -> io::Result<Infallible> {
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = TcpListener::from_std(listener)?;
        loop {
            match listener.accept().await {
                Ok((stream, _)) => drop(tokio::spawn(converse(stream, Arc::clone(&site)))),
                Err(cause) => {
                    log::debug!("cannot accept a connection: {cause}");
                    tokio::time::sleep(BACK_OFF).await;
                }
            }
        }
    })
}

async fn converse(stream: TcpStream, site: Arc<Site>) {
    // Without this a line of scores can wait 40 ms for an acknowledgement.
    stream.set_nodelay(true).ok();
    let service = service_fn(|request| {
        let site = Arc::clone(&site);
        async { Ok::<_, Infallible>(http::response(answer(site, request).await)) }
    });
    let mut server = http1::Builder::new();
    server.timer(TokioTimer::new()).header_read_timeout(IDLE_LIMIT).max_buf_size(HEAD_LIMIT);
    if let Err(cause) = server.serve_connection(TokioIo::new(stream), service).await {
        log::debug!("a connection ended early: {cause}");
    }
}

async fn answer(site: Arc<Site>, request: Request<Incoming>) -> Result<Answer, Failure> {
    let (head, body) = request.into_parts();
    http::admit(&head.headers)?;
    let body = http::read_body(body).await?;
    let routed = spawn_blocking(move || site.route(&head.method, head.uri.path(), &body));
    routed.await.map_err(|panic| Failure::new(500, panic.to_string()))?
}
