//! The game's state as rows that open and close.

use serde_json::Value;
use std::collections::BTreeSet;

/// A list of at most this many plain values, such as a position, is one row.
const SHORT_LIST: usize = 4;
const MAX_ROWS: usize = 10_000;

pub(super) struct Row {
    /// As a JSON pointer.
    path: String,
    pub depth: usize,
    pub key: String,
    pub value: String,
    /// Whether it is open, if it can be.
    pub is_open: Option<bool>,
    /// Since the tick that was shown before.
    pub has_changed: bool,
}

pub(super) struct Tree {
    pub is_stale: bool,
    state: Value,
    previous: Value,
    open: BTreeSet<String>,
    rows: Vec<Row>,
    first_row: usize,
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            is_stale: true,
            state: Value::Null,
            previous: Value::Null,
            open: BTreeSet::new(),
            rows: Vec::new(),
            first_row: 0,
        }
    }
}

fn is_plain(value: &Value) -> bool {
    !value.is_object() && !value.is_array()
}

/// How it reads, if it fits on one row.
fn in_short(value: &Value) -> Option<String> {
    match value {
        Value::Number(number) if number.is_f64() => Some(format!("{:.2}", number.as_f64()?)),
        Value::Array(items) if items.len() <= SHORT_LIST && items.iter().all(is_plain) => {
            Some(format!(
                "[{}]",
                items
                    .iter()
                    .filter_map(in_short)
                    .collect::<Vec<_>>()
                    .join(", ")
            ))
        }
        _ => is_plain(value).then(|| value.to_string()),
    }
}

fn children(value: &Value) -> Vec<(String, &Value)> {
    match value {
        Value::Object(fields) => fields
            .iter()
            .map(|(key, field)| (key.clone(), field))
            .collect(),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .map(|(index, item)| (index.to_string(), item))
            .collect(),
        _ => Vec::new(),
    }
}

impl Tree {
    pub fn show(&mut self, state: Value) {
        let state = if state.is_object() || state.is_null() {
            state
        } else {
            serde_json::json!({ "state": state })
        };
        self.previous = std::mem::replace(&mut self.state, state);
        self.is_stale = false;
        self.lay_out();
    }

    fn lay_out(&mut self) {
        let mut rows = Vec::new();
        self.add_rows(&mut rows, &self.state, "", 0);
        self.rows = rows;
        self.scroll(0.0);
    }

    fn add_rows(&self, rows: &mut Vec<Row>, parent: &Value, parent_path: &str, depth: usize) {
        for (key, value) in children(parent) {
            if rows.len() >= MAX_ROWS {
                return;
            }
            let path = format!(
                "{parent_path}/{}",
                key.replace('~', "~0").replace('/', "~1")
            );
            let short = in_short(value);
            let is_open = short.is_none().then(|| self.open.contains(&path));
            rows.push(Row {
                depth,
                key,
                value: short.unwrap_or_else(|| format!("({})", children(value).len())),
                is_open,
                has_changed: !self.previous.is_null()
                    && self.previous.pointer(&path) != Some(value),
                path: path.clone(),
            });
            if is_open == Some(true) {
                self.add_rows(rows, value, &path, depth + 1);
            }
        }
    }

    /// From the topmost that shows.
    pub fn rows(&self) -> &[Row] {
        &self.rows[self.first_row..]
    }

    pub fn toggle(&mut self, row: usize) {
        let Some(path) = self.rows().get(row).map(|row| row.path.clone()) else {
            return;
        };
        if !self.open.remove(&path) {
            self.open.insert(path);
        }
        self.lay_out();
    }

    pub fn scroll(&mut self, lines: f32) {
        let rows_down = (-3.0 * lines).round() as isize;
        self.first_row = self
            .first_row
            .saturating_add_signed(rows_down)
            .min(self.rows.len().saturating_sub(1));
    }
}
