//! The session: refusals change nothing, and every accepted search ends with exactly one final event.

use std::time::Duration;

use outflank::clock::Limits;
use outflank::kernel::KernelChoice;
use outflank::rules::{Game, Move, Position, Score, Size, parse_moves};
use outflank::search::{Certainty, Report};
use outflank::session::{Event, Go, OptionSpec, Options, Purpose, Refusal, SearchId, Session, Setting};
use outflank::strategy::StrategyName;

const ENDING: &str = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";
const PATIENCE: Duration = Duration::from_secs(60);
const MOMENT: Duration = Duration::from_millis(50);

fn session() -> Session {
    let mut session = Session::new(KernelChoice::best());
    session.set(Setting::OwnBook(false)).unwrap();
    session.set(Setting::Hash(4)).unwrap();
    session
}

fn infinite() -> Go {
    Go { infinite: true, ..Go::default() }
}

/// The next best move, unless the events dry up for this long.
fn best_within(session: &Session, time: Duration) -> Option<(SearchId, Report)> {
    std::iter::from_fn(|| session.events().recv_timeout(time).ok()).find_map(|event| match event {
        Event::Best { id, report } => Some((id, report)),
        _ => None,
    })
}

#[test]
fn edits_are_all_or_nothing() {
    let mut session = session();
    assert!(matches!(session.undo(), Err(Refusal::NothingToUndo)));
    assert!(matches!(session.play(&parse_moves("f5 d6 a1").unwrap()), Err(Refusal::Moves(_))));
    assert_eq!(session.game(), &Game::default());
    session.play(&parse_moves("d3c3b3b2f5a3a1c1 e3").unwrap()).unwrap();
    assert_eq!([session.undo().unwrap(), session.undo().unwrap()], ["e3".parse().unwrap(), Move::Pass]);
    session.new_game(Size::Six);
    assert_eq!(session.position(), &Position::start(Size::Six));
}

#[test]
fn every_option_is_set_by_name_in_any_case_and_reads_back() {
    let mut session = session();
    let values = ["3", "2", "4", "TRUE", "MCTS", "5", "18446744073709551615", "0"];
    for (spec, value) in OptionSpec::ALL.iter().zip(values) {
        assert_ne!(spec.value(session.options()), value.to_lowercase());
        session.set_option(&spec.name.to_uppercase(), value).unwrap();
        assert_eq!(spec.value(session.options()), value.to_lowercase());
    }
    for spec in OptionSpec::ALL {
        session.set_option(spec.name, &spec.value(&Options::default())).unwrap();
    }
    assert_eq!(session.options(), &Options::default());
}

#[test]
fn a_bad_option_is_explained_and_changes_nothing() {
    let mut session = session();
    let before = *session.options();
    let cases = [
        ("Threads", "0", "Threads must be a whole number from 1 to 256, not \"0\""),
        ("Level", "11", "from 1 to 10"),
        ("MultiPV", "-1", "from 1 to 100"),
        ("OwnBook", "maybe", "true or false"),
        ("Strategy", "greedy", "one of random, minimax, expectimax, mcts, custom"),
        ("Seed", "1.5", "a whole number"),
        ("Hash", "1048576", "Hash is too large"),
        ("Colour", "red", "unknown option \"Colour\": the options are Threads, Hash"),
    ];
    for (name, value, cause) in cases {
        let message = session.set_option(name, value).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(matches!(session.set(Setting::MultiPv(0)), Err(Refusal::BadValue { name: "MultiPV", .. })));
    assert_eq!(session.options(), &before);
}

#[test]
fn searches_started_and_stopped_in_a_rush_each_answer_once_and_in_order() {
    let mut session = session();
    let mut started = Vec::new();
    for (round, strategy) in (0..100).zip(StrategyName::ALL.into_iter().cycle()) {
        session.set(Setting::Strategy(strategy)).unwrap();
        started.push(session.go(Go { infinite: round % 2 == 0, ponder: round % 3 == 0, ..Go::default() }).unwrap());
        session.stop();
    }
    session.ready();
    let (mut expected, mut progress) = (started.into_iter().peekable(), None);
    for event in session.events().try_iter() {
        match event {
            Event::Progress { id, report } => {
                assert_eq!(Some(&id), expected.peek());
                progress = Some(report.lines);
            }
            Event::Best { id, report } => {
                assert_eq!(Some(id), expected.next());
                assert!(session.position().play(report.best_move().unwrap()).is_ok());
                assert!(progress.take().is_none_or(|lines| lines == report.lines));
            }
            other => panic!("{other:?}"),
        }
    }
    assert_eq!(expected.next(), None);
}

#[test]
fn a_running_search_refuses_only_what_needs_its_thread() {
    let mut session = session();
    let id = session.go(infinite()).unwrap();
    assert!(matches!(session.go(Go::default()), Err(Refusal::Busy)));
    assert!(matches!(session.perft(1), Err(Refusal::Busy)));
    assert!(matches!(session.set(Setting::Hash(8)), Err(Refusal::Busy)));
    assert!(matches!(session.ponder_hit(), Err(Refusal::NotPondering)));
    session.ready();
    session.set(Setting::Threads(2)).unwrap();
    session.new_game(Size::Ten);
    assert!(session.is_searching() && session.is_open_ended());
    session.finish();
    let (answered, report) = best_within(&session, Duration::ZERO).unwrap();
    assert!(answered == id && Position::default().play(report.best_move().unwrap()).is_ok());
    assert!(!session.is_searching());
}

#[test]
fn infinite_and_ponder_hold_a_finished_search_back() {
    for strategy in [StrategyName::Random, StrategyName::Custom] {
        let mut session = session();
        session.set(Setting::Strategy(strategy)).unwrap();
        let ponder = Go { ponder: true, ..Go::play(Limits::depth(1)) };
        session.go(ponder.clone()).unwrap();
        assert_eq!(best_within(&session, MOMENT), None);
        session.ponder_hit().unwrap();
        assert!(best_within(&session, PATIENCE).is_some());

        session.go(Go { infinite: true, ..ponder }).unwrap();
        session.ponder_hit().unwrap();
        assert_eq!(best_within(&session, MOMENT), None);
        session.stop();
        assert!(best_within(&session, PATIENCE).is_some());
    }
}

#[test]
fn the_clock_of_a_pondering_search_starts_at_the_hit() {
    let mut session = session();
    session.set(Setting::Strategy(StrategyName::Mcts)).unwrap();
    session.go(Go { ponder: true, ..Go::play(Limits::move_time(Duration::from_millis(1))) }).unwrap();
    let Ok(Event::Progress { report, .. }) = session.events().recv_timeout(PATIENCE) else { panic!("no progress") };
    assert!(report.nodes > 50_000, "it ended after {} iterations", report.nodes);
    session.ponder_hit().unwrap();
    assert!(!session.is_open_ended() && best_within(&session, PATIENCE).is_some());
}

#[test]
fn a_solve_uses_the_full_engine_and_is_left_to_finish() {
    let mut session = session();
    session.set_option("Strategy", "random").unwrap();
    session.set_option("Level", "1").unwrap();
    session.set_game(Game::new(ENDING.parse().unwrap()));
    session.go(Go { purpose: Purpose::Solve, ..Go::default() }).unwrap();
    session.finish();
    let (_, report) = best_within(&session, Duration::ZERO).unwrap();
    assert_eq!(report.best_move(), "g7".parse().ok());
    assert_eq!((report.best().score, report.best().certainty), (Score::from_discs(32), Certainty::Exact));
}

#[test]
fn a_search_may_choose_its_lines_moves_and_position() {
    let mut session = session();
    session.set(Setting::MultiPv(2)).unwrap();
    let limits = Limits::depth(2);
    assert_eq!(session.think(Go::play(limits)).unwrap().lines.len(), 2);
    assert_eq!(session.think(Go::analyse(limits, usize::MAX)).unwrap().lines.len(), 4);
    let only = |moves| Go { only: parse_moves(moves).unwrap(), ..Go::play(limits) };
    assert_eq!(session.think(only("e6")).unwrap().best_move(), "e6".parse().ok());
    assert!(matches!(session.think(only("a1")), Err(Refusal::Candidate(_))));
    let passing = *Game::from_transcript(Size::Eight, "d3c3b3b2f5a3a1c1").unwrap().position();
    assert_eq!(
        session.think(Go { position: Some(passing), ..Go::play(limits) }).unwrap().best_move(),
        Some(Move::Pass)
    );
    assert_eq!(session.game(), &Game::default());
}

#[test]
fn a_new_game_forgets_earlier_searches() {
    let mut session = session();
    let mut nodes = || {
        session.new_game(Size::Eight);
        session.think(Go::play(Limits::depth(7))).unwrap().nodes
    };
    assert_eq!(nodes(), nodes());
}

#[test]
fn perft_counts_and_can_be_stopped() {
    let mut session = session();
    session.perft(6).unwrap();
    session.finish();
    assert!(matches!(session.events().try_recv(), Ok(Event::Perft { depth: 6, nodes: Some(8_200), .. })));
    session.perft(30).unwrap();
    session.stop();
    assert!(matches!(session.events().recv_timeout(PATIENCE), Ok(Event::Perft { nodes: None, .. })));
}

#[test]
fn dropping_a_session_ends_its_search() {
    let mut session = session();
    session.go(infinite()).unwrap();
    let events = session.events().clone();
    drop(session);
    assert!(matches!(events.iter().last(), Some(Event::Best { .. })));
}

#[test]
fn the_book_answers_only_full_strength_play() {
    let from_book = |option: (&str, &str), go: Go| {
        let mut session = session();
        session.set(Setting::OwnBook(true)).unwrap();
        session.set_option(option.0, option.1).unwrap();
        session.go(go).unwrap();
        session.finish();
        best_within(&session, Duration::ZERO).unwrap().1.best().certainty == Certainty::Book
    };
    let (neutral, play) = (("Seed", "1"), Go::play(Limits::depth(1)));
    assert!(from_book(neutral, play.clone()));
    for option in [("OwnBook", "false"), ("Level", "9"), ("Strategy", "minimax"), ("MultiPV", "2")] {
        assert!(!from_book(option, play.clone()), "{option:?}");
    }
    let small = Go { position: Some(Position::start(Size::Six)), ..play.clone() };
    for go in [Go::analyse(play.limits, 1), Go { purpose: Purpose::Solve, ..play }, infinite(), small] {
        assert!(!from_book(neutral, go.clone()), "{go:?}");
    }
}

#[test]
fn the_book_varies_among_equal_moves_under_a_clock_or_a_seed() {
    let mut session = Session::new(KernelChoice::best());
    let mut openings = |seeds: &dyn Fn(u64) -> Option<u64>, limits| {
        let first_move = |round| {
            session.set(Setting::Seed(seeds(round))).unwrap();
            session.think(Go::play(limits)).unwrap().best_move()
        };
        (0..100).map(first_move).collect::<std::collections::HashSet<_>>().len()
    };
    let (fixed, timed) = (Limits::depth(1), Limits::move_time(PATIENCE));
    assert_eq!([openings(&|_| None, fixed), openings(&|_| Some(7), timed)], [1, 1]);
    assert_eq!([openings(&Some, fixed), openings(&|_| None, timed)], [4, 4]);
}

#[test]
fn book_lines_are_legal_and_best_first() {
    let position = *Game::from_transcript(Size::Eight, "f5").unwrap().position();
    let lines = Session::new(KernelChoice::best()).book_lines(&position);
    assert!(lines.len() > 1 && lines.is_sorted_by_key(|line| -line.score) && lines[0].moves.len() > 1);
    assert!(lines.iter().all(|line| Game::new(position).play_all(&line.moves).is_ok()));
    assert!(session().book_lines(&position).is_empty());
}

#[test]
fn a_weak_level_gains_nothing_from_a_hint_and_costs_it_nothing() {
    let mut session = session();
    session.set_game(Game::new(ENDING.parse().unwrap()));
    let weak_move = |session: &mut Session| {
        for (name, value) in [("Level", "5"), ("Seed", "1")] {
            session.set_option(name, value).unwrap();
        }
        let report = session.think(Go::play(Limits::default())).unwrap();
        (report.lines, report.nodes)
    };
    let hint = |session: &mut Session| session.think(Go::analyse(Limits::default(), usize::MAX)).unwrap().nodes;
    let (unaided, first_hint) = (weak_move(&mut session), hint(&mut session));
    assert_eq!(weak_move(&mut session), unaided);
    assert!(hint(&mut session) < first_hint / 2);
}
