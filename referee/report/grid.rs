//! A table of text, and its three forms. Each form escapes the cells in its own way, so that names stay text.

use std::fmt;
use std::io::Write;

use anyhow::Result;
use comfy_table::{CellAlignment, Table, presets};
use html_escape::encode_text;
use outflank::program::printable;

/// Text that a spreadsheet will not take for a formula.
pub fn inert(text: &str) -> String {
    let formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if formula { format!("'{text}") } else { text.into() }
}

/// Each row is a rank, a name and then figures.
pub struct Grid {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// The column of the names.
const NAME: usize = 1;

impl Grid {
    pub fn html(&self) -> String {
        let row = |tag: &str, cells: &[String]| {
            let cells: String = cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", encode_text(cell))).collect();
            format!("<tr>{cells}</tr>\n")
        };
        let rows: String = self.rows.iter().map(|cells| row("td", cells)).collect();
        format!(
            "<div class=\"grid\"><table><thead>{}</thead><tbody>{rows}</tbody></table></div>",
            row("th", &self.header)
        )
    }

    pub fn write_csv(&self, output: &mut dyn Write) -> Result<()> {
        let mut writer = csv::Writer::from_writer(output);
        writer.write_record(&self.header)?;
        for row in &self.rows {
            let cell = |(column, cell): (usize, &String)| match column {
                NAME => inert(cell),
                _ => cell.trim_start_matches('+').into(),
            };
            writer.write_record(row.iter().enumerate().map(cell))?;
        }
        Ok(writer.flush()?)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = Table::new();
        table.load_style(presets::NOTHING).set_header(&self.header);
        table.add_rows(self.rows.iter().map(|row| row.iter().map(|cell| printable(cell))));
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            column.set_cell_alignment(if index == NAME { CellAlignment::Left } else { CellAlignment::Right });
        }
        f.write_str(&table.trim_fmt())
    }
}
