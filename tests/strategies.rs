//! The strategies, through the session: legal, obedient, repeatable, and as the textbooks define them.

#[path = "support/positions.rs"]
mod positions;

use std::collections::HashMap;
use std::time::Duration;

use outflank::clock::{Clock, Limits};
use outflank::kernel::KernelChoice;
use outflank::rules::{Color, Game, Move, Position, Size};
use outflank::search::Report;
use outflank::session::{Go, Session, Setting};
use outflank::strategy::StrategyName;
use positions::random_game;

const QUICK: Limits = Limits { clock: None, move_time: None, depth: Some(2), nodes: Some(200) };

/// A seeded session for a strategy's name, or for `custom` at a level's number.
fn player(name: &str, seed: u64) -> Session {
    let mut session = Session::new(KernelChoice::best());
    session.set_option(if name.parse::<u8>().is_ok() { "Level" } else { "Strategy" }, name).unwrap();
    for setting in [Setting::Seed(Some(seed)), Setting::OwnBook(false), Setting::Hash(1)] {
        session.set(setting).unwrap();
    }
    session
}

fn names() -> impl Iterator<Item = &'static str> {
    StrategyName::NAMES.into_iter().chain(["1", "9"])
}

fn ask(session: &mut Session, position: &Position, limits: Limits) -> Report {
    session.think(Go { position: Some(*position), ..Go::play(limits) }).unwrap()
}

fn play_game(players: &mut [Session; 2], black: usize, limits: Limits) -> Game {
    let mut game = Game::default();
    loop {
        let mover = &mut players[black ^ game.position().turn() as usize];
        let Some(played) = ask(mover, game.position(), limits).best_move() else { return game };
        game.play(played).unwrap();
    }
}

/// The first player's wins in games with alternating colours.
fn wins(names: [&str; 2], games: usize, limits: Limits) -> usize {
    let mut players = [player(names[0], 1), player(names[1], 2)];
    let won = |side: &usize| play_game(&mut players, *side, limits).position().final_margin(Color::ALL[*side]) > 0;
    (0..games).map(|game| game % 2).filter(won).count()
}

#[test]
fn every_line_is_legal_on_every_size_through_passes_and_the_end() {
    let passing = *Game::from_transcript(Size::Eight, "d3c3b3b2f5a3a1c1").unwrap().position();
    let games = Size::ALL.into_iter().flat_map(|size| random_game(size, 3));
    let positions: Vec<Position> = games.chain([passing]).collect();
    for name in names() {
        let mut session = player(name, 1);
        for position in &positions {
            let report = ask(&mut session, position, QUICK);
            assert_eq!(report.best_move().is_none(), position.is_over(), "{name} in {position}");
            let end = report.best().moves.iter().try_fold(*position, |position, &played| position.play(played));
            assert!(end.is_ok(), "{name} in {position}");
        }
    }
}

#[test]
fn every_limit_ends_every_strategy_with_a_move() {
    let position = random_game(Size::Ten, 1)[30];
    let limits = [
        Limits::move_time(Duration::from_millis(20)),
        Limits { clock: Some(Clock::default()), ..Limits::default() },
        Limits { nodes: Some(1), ..Limits::default() },
        Limits::depth(1),
    ];
    for name in names() {
        for limits in limits {
            assert!(position.play(ask(&mut player(name, 1), &position, limits).best_move().unwrap()).is_ok());
        }
    }
}

#[test]
fn with_no_limit_the_textbook_strategies_use_their_defaults() {
    let report = |name| ask(&mut player(name, 1), &Position::default(), Limits::default());
    // The sums of perft 1 to 4, one for each round of deepening.
    assert_eq!((report("minimax").best().depth, report("minimax").nodes), (4, 4 + 16 + 72 + 316));
    assert_eq!(report("expectimax").best().depth, 4);
    assert_eq!(report("mcts").nodes, 10_000);
}

#[test]
fn a_forced_move_on_the_clock_is_played_at_once() {
    let forced = random_game(Size::Ten, 1).into_iter().chain(random_game(Size::Eight, 1));
    let forced = forced.into_iter().find(|position| position.legal_moves().len() == 1).unwrap();
    assert_eq!(ask(&mut player("mcts", 1), &forced, Limits::move_time(Duration::from_secs(60))).nodes, 1);
}

#[test]
fn a_seed_repeats_a_game_and_another_seed_does_not() {
    for name in ["random", "mcts", "3"] {
        let game = |seed| play_game(&mut [player(name, seed), player(name, seed)], 0, QUICK);
        assert_eq!(game(7), game(7), "{name}");
        assert_ne!(game(7), game(8), "{name}");
    }
}

#[test]
fn random_is_uniform() {
    let (mut session, mut counts) = (player("random", 1), HashMap::<_, u32>::new());
    for _ in 0..4_000 {
        session.new_game(Size::Eight);
        *counts.entry(session.think(Go::default()).unwrap().best_move()).or_default() += 1;
    }
    assert!(counts.len() == 4 && counts.values().all(|count| count.abs_diff(1_000) < 100), "{counts:?}");
}

#[test]
fn at_depth_two_minimax_takes_the_worst_reply_and_expectimax_the_mean() {
    let every_move = |name, position: &Position, depth| {
        let go = Go { position: Some(*position), multi_pv: Some(usize::MAX), ..Go::play(Limits::depth(depth)) };
        player(name, 1).think(go).unwrap().lines
    };
    for position in random_game(Size::Eight, 5).iter().skip(10).step_by(5).take(6) {
        for name in ["minimax", "expectimax"] {
            let lines = every_move(name, position, 2);
            assert!(lines.is_sorted_by_key(|line| -line.score));
            for line in lines {
                let replies = every_move("minimax", &position.play(line.moves[0]).unwrap(), 1);
                let outcomes: Vec<f64> = replies.iter().map(|reply| -reply.score.discs()).collect();
                let mean = outcomes.iter().sum::<f64>() / outcomes.len() as f64;
                let expected = if name == "minimax" { outcomes[0] } else { mean };
                assert!((line.score.discs() - expected).abs() < 0.011, "{name} in {position}");
            }
        }
    }
}

#[test]
fn minimax_to_the_end_and_mcts_agree_with_the_solver() {
    for seed in 0..20 {
        let position = random_game(Size::Six, seed).into_iter().find(|position| position.empties() == 5).unwrap();
        let solved = player("custom", 1).think(Go { position: Some(position), ..Go::analyse(Limits::default(), 9) });
        let lines = solved.unwrap().lines;
        let margin =
            |played: Option<Move>| lines.iter().find(|line| line.moves.first().copied() == played).unwrap().score;
        let minimax = ask(&mut player("minimax", 1), &position, Limits::depth(5));
        assert_eq!([minimax.best().score, margin(minimax.best_move())], [lines[0].score; 2], "{position}");
        let mcts = margin(ask(&mut player("mcts", 1), &position, Limits::default()).best_move());
        assert_eq!(mcts.hundredths().signum(), lines[0].score.hundredths().signum(), "{position}");
        assert_eq!(margin(ask(&mut player("4", 1), &position, Limits::default()).best_move()), lines[0].score);
    }
}

#[test]
fn thinking_beats_chance() {
    for name in ["minimax", "expectimax", "mcts"] {
        assert!(wins([name, "random"], 20, QUICK) >= 14, "{name}");
    }
}

#[test]
fn higher_levels_beat_lower_ones_and_the_lowest_can_lose_to_chance() {
    for pair in [["3", "1"], ["6", "3"]] {
        assert!(wins(pair, 20, Limits::default()) >= 14, "{pair:?}");
    }
    assert!((50..85).contains(&wins(["1", "random"], 100, Limits::default())));
}
