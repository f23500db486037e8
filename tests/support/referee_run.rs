//! Runs the referee in a temporary folder, against the mock engine.

#![allow(dead_code, reason = "each test file uses a part of it")]

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use outflank::record::results::{GameLine, GameLines};
use tempfile::TempDir;

pub const REFEREE: &str = env!("CARGO_BIN_EXE_outflank-referee");

pub fn mock_file() -> PathBuf {
    let path =
        Path::new(REFEREE).with_file_name("examples").join(format!("mock-engine{}", std::env::consts::EXE_SUFFIX));
    assert!(path.exists(), "build the mock engine first: cargo build --example mock-engine");
    path
}

/// The mock engine, quoted for a `cmd=` word.
pub fn mock_path() -> String {
    shell_words::quote(mock_file().to_str().unwrap()).into()
}

/// The flags for a mock engine that speaks `proto` and is given `arguments`.
pub fn mock(name: &str, proto: &str, arguments: &str) -> String {
    let words = [format!("cmd={} --proto {proto} {arguments}", mock_path()), format!("name={name}")];
    format!("--engine {} proto={proto}", shell_words::join(words))
}

/// Two well-behaved native engines that play differently, named `a` and `b`.
pub fn two_mocks() -> String {
    format!("{} {}", mock("a", "native", "--seed 1"), mock("b", "native", "--seed 2"))
}

/// The words of the row of a printed table that has this name.
pub fn row<'a>(output: &'a str, name: &str) -> Vec<&'a str> {
    let mut rows = output.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    rows.find(|row| row.get(1) == Some(&name) && row[0].parse::<u32>().is_ok()).unwrap_or_else(|| panic!("{output}"))
}

/// Waits, however loaded the machine, for something that must happen.
pub fn eventually(what: &str, mut happened: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(40);
    while !happened() {
        assert!(Instant::now() < deadline, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// A working folder.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    /// Copies in a results folder that the first release made.
    pub fn with_released(name: &str) -> Self {
        let folder = Self::new();
        fs::create_dir(folder.path("results")).unwrap();
        for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name)).unwrap() {
            let file = file.unwrap();
            fs::copy(file.path(), folder.path("results").join(file.file_name())).unwrap();
        }
        folder
    }

    /// The referee with these arguments, split as a shell would split them. `cmd=mock-engine` finds the mock.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(REFEREE);
        command.args(shell_words::split(arguments).unwrap()).current_dir(self.0.path());
        let (examples, path) = (Path::new(REFEREE).with_file_name("examples"), std::env::var_os("PATH").unwrap());
        command.env("PATH", std::env::join_paths([examples].into_iter().chain(std::env::split_paths(&path))).unwrap());
        command
    }

    pub fn spawn(&self, arguments: &str) -> Child {
        self.command(arguments).stdout(Stdio::null()).spawn().unwrap()
    }

    /// The output of a run that must succeed.
    pub fn run(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success(), "{arguments}\n{text}{}", String::from_utf8_lossy(&output.stderr));
        text
    }

    /// Asserts that a run fails with a message that holds `cause`.
    pub fn refuses(&self, arguments: &str, cause: &str) {
        let output = self.command(arguments).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(1) && message.contains(cause),
            "{arguments}\nwanted {cause:?} in {message}"
        );
    }

    /// The games of a results folder, in the order of the schedule.
    pub fn games(&self, results: &str) -> Vec<GameLine> {
        let Ok(file) = File::open(self.path(results).join("games.jsonl")) else { return Vec::new() };
        let mut games: Vec<_> = GameLines::new(BufReader::new(file)).map(Result::unwrap).collect();
        games.sort_by_key(|line| line.game);
        games
    }

    /// The games without their times, which differ from run to run.
    pub fn untimed_games(&self, results: &str) -> Vec<GameLine> {
        self.games(results).into_iter().map(|line| GameLine { plies: Vec::new(), ..line }).collect()
    }
}
