//! The session's options and events as native replies.

use crate::dialect::{NAME, VERSION};
use crate::program::printable;
use crate::protocol::native::{Info, Reply};
use crate::search::Report;
use crate::session::{BOOK_FILE_OPTION, Event, NO_FILE, OptionKind, OptionSpec, Options, Session};

/// The engine's name, kernel and options. An option's `default` is its present value, which a flag may have set.
pub fn to_hello(session: &Session) -> Vec<Reply> {
    let id = |key: &str, value: String| Reply::Id { key: key.to_owned(), value };
    let mut replies = vec![id("name", format!("{NAME} {VERSION}")), id("kernel", session.kernel().name().to_owned())];
    replies.extend(OptionSpec::ALL.iter().map(|spec| option(spec, session.options())));
    let book = session.book_file().map_or(NO_FILE.to_owned(), |file| printable(&file.name().to_string_lossy()));
    replies.push(Reply::Option { name: BOOK_FILE_OPTION.to_owned(), domain: format!("string default {book}") });
    #[cfg(feature = "tune")]
    replies.extend(crate::session::tunable_options().map(|(name, domain)| Reply::Option { name: name.into(), domain }));
    replies.push(Reply::HelloOk);
    replies
}

fn option(spec: &OptionSpec, options: &Options) -> Reply {
    let value = spec.value(options);
    let domain = match spec.kind {
        OptionKind::Spin { min, max } => format!("spin default {value} min {min} max {max}"),
        OptionKind::Check => format!("check default {value}"),
        OptionKind::Combo(words) => format!("combo default {value} var {}", words.join(" var ")),
        OptionKind::Text(_) => format!("string default {value}"),
    };
    Reply::Option { name: spec.name.to_owned(), domain }
}

pub fn to_event(event: &Event, options: &Options) -> Vec<Reply> {
    match *event {
        Event::Progress { ref report, .. } => progress(report, options.multi_pv > 1 || report.lines.len() > 1),
        Event::Failed { ref cause, .. } => vec![Reply::Error(cause.to_string())],
        Event::Best { ref report, .. } => {
            vec![Reply::BestMove { best: report.best_move(), ponder: report.best().moves.get(1).copied() }]
        }
        Event::Perft { depth, nodes: Some(nodes), elapsed, .. } => vec![Reply::Perft { depth, nodes, time: elapsed }],
        Event::Perft { depth, nodes: None, .. } => vec![Reply::Error(format!("perft {depth} was stopped"))],
    }
}

fn progress(report: &Report, ranked: bool) -> Vec<Reply> {
    let infos = (1..).zip(&report.lines).map(|(rank, line)| Info {
        depth: Some(line.depth),
        multi_pv: ranked.then_some(rank),
        score: Some(line.score),
        certainty: line.certainty,
        nodes: Some(report.nodes),
        nps: Some(report.nodes_per_second()),
        time: Some(report.elapsed),
        pv: line.moves.clone(),
    });
    infos.map(Reply::Info).collect()
}
