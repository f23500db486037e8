//! A table of text, and its three forms. Each form escapes the cells in its own way, so that names stay text.

use std::fmt;
use std::io::Write;

use anyhow::Result;
use comfy_table::{CellAlignment, Table, presets};
use html_escape::encode_text;
use outflank::program::printable;
use serde::Serialize;

/// Text that can neither steer a terminal nor be taken for a formula by a spreadsheet.
pub fn inert(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

/// A number with its sign, which is never that of a negative zero.
pub fn signed(value: f64, decimals: usize) -> String {
    let scale = 10_f64.powi(decimals as i32);
    format!("{:+.decimals$}", (value * scale).round() / scale + 0.0)
}

/// Each row is a rank, a name and then figures, or words of the referee's own.
#[derive(Serialize)]
pub struct Grid {
    header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// The column of the names.
const NAME: usize = 1;
/// The most columns that suit a terminal.
const MAX_COLUMNS: usize = 18;

impl Grid {
    pub fn new(header: impl IntoIterator<Item = impl Into<String>>, rows: impl Iterator<Item = Vec<String>>) -> Self {
        Self { header: header.into_iter().map(Into::into).collect(), rows: rows.collect() }
    }

    /// From rows in which each cell comes with the title of its column.
    pub fn from_titled_cells(rows: Vec<Vec<(&str, String)>>) -> Self {
        let header: Vec<_> = rows.first().into_iter().flatten().map(|&(title, _)| title).collect();
        Self::new(header, rows.into_iter().map(|cells| cells.into_iter().map(|(_, cell)| cell).collect()))
    }

    /// With the columns of these titles straight after the names.
    pub fn leading_with(self, titles: &[&str]) -> Self {
        let mut columns: Vec<_> = (0..self.header.len()).collect();
        let place = |&column: &usize| titles.iter().position(|&title| title == self.header[column]);
        columns[NAME + 1..].sort_by_key(|column| place(column).unwrap_or(usize::MAX));
        self.select(&columns)
    }

    /// With the names, and then only the columns of these titles.
    pub fn with_only(self, titles: &[&str]) -> Self {
        let named = titles.iter().filter_map(|&title| self.header.iter().position(|own| own == title));
        self.select(&Vec::from_iter((0..=NAME).chain(named)))
    }

    pub const fn is_wide(&self) -> bool {
        self.header.len() > MAX_COLUMNS
    }

    pub fn without_empty_columns(self) -> Self {
        let is_used = |&column: &usize| self.rows.iter().any(|row| !row[column].is_empty());
        self.select(&Vec::from_iter((0..self.header.len()).filter(is_used)))
    }

    fn select(&self, columns: &[usize]) -> Self {
        let pick = |cells: &Vec<String>| columns.iter().map(|&column| cells[column].clone()).collect::<Vec<_>>();
        Self::new(pick(&self.header), self.rows.iter().map(pick))
    }

    pub fn html(&self) -> String {
        let row = |tag: &str, cells: &[String]| {
            let cells: String =
                cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", encode_text(&printable(cell)))).collect();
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
            let is_wordy = self.rows.iter().any(|row| row[index].starts_with(char::is_alphabetic));
            column.set_cell_alignment(if index == NAME || is_wordy {
                CellAlignment::Left
            } else {
                CellAlignment::Right
            });
        }
        f.write_str(&table.trim_fmt())
    }
}
