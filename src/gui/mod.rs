//! The board in a browser: a web server on the loopback interface, with its page embedded.
//!
//! The server keeps no game. Each tab holds its own and sends the position with every request, so tabs cannot
//! disturb each other and a game outlives the server. Rules, search and file formats are all here; the page draws.
//! The only files read are those of the results folders named at start-up.

mod assets;
mod engines;
mod files;
mod folders;
mod http;
mod listener;
mod review;
mod routes;
mod sheet;
mod thinking;

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use thiserror::Error;

use crate::kernel::KernelChoice;
use crate::session::{Refusal, Setting};
use engines::Engines;
use routes::Site;

/// How to run the server.
#[derive(Clone, Debug)]
pub struct Config {
    /// The port to listen on; 0 for any free one.
    pub port: u16,
    /// The referee's results folders that the page may watch.
    pub folders: Vec<PathBuf>,
    /// The vector code to use.
    pub kernel: KernelChoice,
    /// The options that every engine starts with.
    pub settings: Vec<Setting>,
}

/// Why the server cannot start.
#[derive(Debug, Error)]
pub enum StartError {
    /// Another program has the port.
    #[error("port {0} is in use, perhaps by another `outflank gui`: choose one with --port N, or any with --port 0")]
    PortBusy(u16),
    /// The system refused the port for another reason.
    #[error("cannot listen on port {0}")]
    Listen(u16, #[source] io::Error),
    /// A folder to watch does not exist.
    #[error("cannot watch {}: it is not a folder", .0.display())]
    NoFolder(PathBuf),
    /// An engine cannot have the options asked for.
    #[error(transparent)]
    Engine(#[from] Refusal),
}

/// A server that has its port and has yet to answer.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    site: Arc<Site>,
}

impl Server {
    /// Takes the port and gets one engine ready, so that the first search does not wait for it.
    pub fn bind(Config { port, folders, kernel, settings }: Config) -> Result<Self, StartError> {
        if let Some(missing) = folders.iter().find(|folder| !folder.is_dir()) {
            return Err(StartError::NoFolder(missing.clone()));
        }
        let (listener, address) = listen(port).map_err(|cause| match cause.kind() {
            io::ErrorKind::AddrInUse => StartError::PortBusy(port),
            _ => StartError::Listen(port, cause),
        })?;
        Ok(Self { listener, address, site: Arc::new(Site { engines: Engines::new(kernel, settings)?, folders }) })
    }

    /// The address of the page.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Answers requests for as long as the program runs.
    pub fn run(self) -> io::Result<Infallible> {
        listener::serve(self.listener, self.site)
    }
}

fn listen(port: u16) -> io::Result<(TcpListener, SocketAddr)> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    let address = listener.local_addr()?;
    Ok((listener, address))
}
