//! What `outflank solve` prints: a row or a line of JSON as each position is solved, and the totals. Every row
//! is flushed at once, so an interrupted run keeps what it found.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::problem::{Check, Problem, Solution, outcome, score_text};
use crate::program::complain;
use crate::record::ReadError;
use crate::search::{Certainty, Line, Objective, Report, Request};

const HEADING: &str = "     #  move  score  empties          nodes       time  check  line";

/// The output of one run.
pub struct Sheet {
    objective: Objective,
    all_moves: bool,
    json: bool,
    solved: usize,
    checked: usize,
    wrong: usize,
    unread: usize,
    nodes: u64,
    time: Duration,
}

impl Sheet {
    pub fn new(request: &Request, json: bool) -> Self {
        let (objective, all_moves, time) = (request.objective, request.multi_pv > 1, Duration::ZERO);
        Self { objective, all_moves, json, solved: 0, checked: 0, wrong: 0, unread: 0, nodes: 0, time }
    }

    /// An observer that shows a search's progress on a terminal, until it is dropped.
    pub fn watch(&self, problem: &Problem) -> impl FnMut(&Report) + use<> {
        let style = ProgressStyle::with_template("{spinner} {prefix} {elapsed} {msg}").expect("a valid template");
        let title = format!("#{}, {} empties", problem.number, problem.position.empties());
        let spinner = ProgressBar::new_spinner().with_style(style).with_prefix(title);
        if !spinner.is_hidden() {
            spinner.enable_steady_tick(Duration::from_millis(200));
        }
        move |report| {
            let best = report.best();
            let stage = match best.certainty {
                Certainty::Probable(percent) => format!("{percent}% sure"),
                _ => format!("depth {}", best.depth),
            };
            spinner.set_message(format!("{} {:+} ({stage}), {} nodes", first_move(best), best.score, report.nodes));
        }
    }

    /// Adds time spent searching to the total.
    pub fn charge(&mut self, time: Duration) {
        self.time += time;
    }

    pub fn refuse(&mut self, error: &ReadError) {
        complain(error);
        self.unread += 1;
    }

    pub fn add(&mut self, problem: &Problem, solution: &Solution) -> io::Result<()> {
        let text =
            if self.json { format!("{}\n", self.object(problem, solution)) } else { self.rows(problem, solution) };
        if self.solved == 0 && !self.json {
            writeln!(io::stdout(), "{HEADING}")?;
        }
        io::stdout().write_all(text.as_bytes())?;
        self.solved += 1;
        self.nodes += solution.report.nodes;
        self.checked += usize::from(!matches!(solution.check, Check::Absent));
        if let Check::Wrong(how) = &solution.check {
            complain(&format_args!("{}: {how}", problem.origin));
            self.wrong += 1;
        }
        Ok(())
    }

    /// Prints the totals, which go to standard error beside JSON so that all its lines are alike.
    pub fn finish(self) -> io::Result<ExitCode> {
        let seconds = self.time.as_secs_f64();
        let speed = self.nodes as f64 / seconds.max(1e-6) / 1e6;
        let counts = [(self.checked, "checked"), (self.wrong, "wrong"), (self.unread, "unreadable")];
        let counts: String =
            counts.iter().filter(|(count, _)| *count > 0).map(|(n, what)| format!(", {n} {what}")).collect();
        let total =
            format!("total: {} solved, {} nodes, {seconds:.3} s, {speed:.1}M nodes/s{counts}", self.solved, self.nodes);
        match (self.solved, self.json) {
            (0, _) => {}
            (_, true) => writeln!(io::stderr(), "{total}")?,
            (_, false) => writeln!(io::stdout(), "{total}")?,
        }
        Ok(if self.wrong + self.unread == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn rows(&self, problem: &Problem, Solution { report, check }: &Solution) -> String {
        let check = match check {
            Check::Absent => "",
            Check::Right => "ok",
            Check::Wrong(_) => "WRONG",
        };
        let (empties, seconds) = (problem.position.empties(), report.elapsed.as_secs_f64());
        let (mut number, mut cost) =
            (problem.number.to_string(), format!("{empties:>7} {:>14} {seconds:>8.3} s  {check:<5}", report.nodes));
        let row = |line: &Line| {
            let (number, cost) = (std::mem::take(&mut number), std::mem::take(&mut cost));
            let (score, moves) = (score_text(line.score, self.objective), move_texts(line).join(" "));
            format!("{number:>6}  {:<4}  {score:>5}  {cost:40}  {moves}", first_move(line)).trim_end().to_owned() + "\n"
        };
        report.lines.iter().map(row).collect()
    }

    fn object(&self, problem: &Problem, Solution { report, check }: &Solution) -> Value {
        let scored = |line: &Line| {
            let score = (self.objective != Objective::Outcome).then(|| line.score.hundredths() / 100);
            json!({"move": first_move(line), "score": score, "outcome": outcome(line.score), "line": move_texts(line)})
        };
        let mut object = scored(report.best());
        object["number"] = json!(problem.number);
        object["board"] = json!(problem.position.to_string());
        object["empties"] = json!(problem.position.empties());
        object["nodes"] = json!(report.nodes);
        object["seconds"] = json!(report.elapsed.as_secs_f64());
        object["check"] = match check {
            Check::Absent => Value::Null,
            Check::Right => json!("ok"),
            Check::Wrong(_) => json!("wrong"),
        };
        if self.all_moves {
            object["moves"] = report.lines.iter().filter(|line| !line.moves.is_empty()).map(scored).collect();
        }
        object
    }
}

fn first_move(line: &Line) -> String {
    line.moves.first().map_or("none".to_owned(), ToString::to_string)
}

fn move_texts(line: &Line) -> Vec<String> {
    line.moves.iter().map(ToString::to_string).collect()
}
