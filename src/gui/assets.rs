//! The files of the page, embedded in the program. No other file is ever served.

macro_rules! embed {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("assets/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed! {
    "controls.css" "study.css" "book.js" "explorer.js" "filter.js" "import.js" "player.js" "reports.js" "results.js" "save.js"
    "index.html" "icon.svg" "board.css" "page.css" "table.css" "panels.css" "moves.css" "list.css" "chart.css"
    "analyse.js" "api.js" "board.js" "chart.js" "clock.js" "dom.js" "editor.js" "files.js" "games.js" "graph.js" "keys.js"
    "list.js" "main.js" "moves.js" "new-game.js" "play.js" "review.js" "state.js" "table.js" "watch.js" "words.js"
    "watch.css" "watch-boards.js" "watch-standings.js" "drills.css" "drills.js"
};

/// The content type and text of the file with this name; the page itself for an empty name.
pub fn find(name: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if name.is_empty() { "index.html" } else { name };
    let (name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((content_type, text))
}
