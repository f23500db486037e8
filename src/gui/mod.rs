//! The board in a browser: a web server on the loopback interface, with its page embedded.
//!
//! Each tab has a [`Desk`](crate::desk::Desk) here, which is saved after every change. The page sends what the user
//! does and draws what comes back. The only files touched are the store's, the library's and those of the results
//! folders named at start-up: the page never names a path.

mod assets;
mod book;
mod drills;
mod engines;
mod explorer;
mod export;
mod files;
mod folders;
mod http;
mod listener;
mod live;
mod routes;
mod sheet;
mod store;
mod tabs;
mod thinking;
mod uptime;

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;
use thiserror::Error;

use crate::drill::Drills;
use crate::kernel::KernelChoice;
use crate::library::Library;
use crate::search::Searcher;
use crate::session::{Refusal, Setting};
use book::Bookkeeper;
use engines::Engines;
use routes::Site;
use store::Store;
use tabs::Tabs;

/// How to run the server.
pub struct Config {
    /// The port to listen on; 0 for any free one.
    pub port: u16,
    /// The referee's results folders that the page may watch.
    pub folders: Vec<PathBuf>,
    /// The user's book and database, and the folder where games and settings are kept.
    pub library: Library,
    /// The vector code to use.
    pub kernel: KernelChoice,
    /// The threads of each search.
    pub threads: usize,
    /// The other options that every engine starts with.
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
    /// Something else has the name of a folder to watch.
    #[error("cannot watch {}: it is not a folder", .0.display())]
    NoFolder(PathBuf),
    /// The folder for games and settings cannot be made.
    #[error("cannot keep games in {}: choose another folder with --data DIR", .0.display())]
    NoStore(PathBuf, #[source] io::Error),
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
    pub fn bind(Config { port, folders, library, kernel, threads, mut settings }: Config) -> Result<Self, StartError> {
        if let Some(file) = folders.iter().find(|folder| folder.exists() && !folder.is_dir()) {
            return Err(StartError::NoFolder(file.clone()));
        }
        let (listener, address) = listen(port).map_err(|cause| match cause.kind() {
            io::ErrorKind::AddrInUse => StartError::PortBusy(port),
            _ => StartError::Listen(port, cause),
        })?;
        let store = Store::open(&library.folder).map_err(|cause| StartError::NoStore(library.folder.clone(), cause))?;
        settings.push(Setting::Threads(threads));
        let mut solver = Searcher::new(kernel);
        solver.set_threads(threads);
        let site = Site {
            drills: Mutex::new(Drills::new(&library.folder, solver, None)),
            engines: Engines::new(kernel, settings)?,
            tabs: Arc::new(Tabs::new(store)),
            bookkeeper: Bookkeeper::new(kernel, threads),
            library,
            folders,
        };
        Ok(Self { listener, address, site: Arc::new(site) })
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
