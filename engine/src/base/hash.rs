//! FNV-1a over fixed-width values, so that a hash means the same on every platform.

use serde_json::Value;

const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const PRIME: u64 = 0x0100_0000_01b3;

struct Fnv {
    state: u64,
}

impl Fnv {
    fn new() -> Self {
        Self {
            state: OFFSET_BASIS,
        }
    }

    fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.state = (self.state ^ u64::from(byte)).wrapping_mul(PRIME);
        }
    }

    fn tagged(&mut self, tag: u8, word: u64) {
        self.bytes(&[tag]);
        self.bytes(&word.to_le_bytes());
    }

    fn text(&mut self, text: &str) {
        self.tagged(b's', text.len() as u64);
        self.bytes(text.as_bytes());
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Null => self.tagged(b'n', 0),
            Value::Bool(truth) => self.tagged(b'b', u64::from(*truth)),
            Value::Number(number) => match number.as_u64() {
                Some(whole) => self.tagged(b'u', whole),
                None => self.tagged(b'f', number.as_f64().map_or(0, f64::to_bits)),
            },
            Value::String(text) => self.text(text),
            Value::Array(items) => {
                self.tagged(b'a', items.len() as u64);
                for item in items {
                    self.value(item);
                }
            }
            Value::Object(fields) => {
                self.tagged(b'o', fields.len() as u64);
                // Another crate in the build can turn on serde_json's insertion order.
                let mut fields: Vec<_> = fields.iter().collect();
                fields.sort_by_key(|(key, _)| *key);
                for (key, field) in fields {
                    self.text(key);
                    self.value(field);
                }
            }
        }
    }
}

pub(crate) fn of_state(state: &Value) -> u64 {
    let mut hash = Fnv::new();
    hash.value(state);
    hash.state
}

pub(crate) fn of_bytes(bytes: &[u8]) -> u64 {
    let mut hash = Fnv::new();
    hash.bytes(bytes);
    hash.state
}

/// Line endings, indentation and blank lines don't count.
pub(crate) fn of_text(text: &str) -> u64 {
    let mut hash = Fnv::new();
    for line in text.lines().map(str::trim) {
        if !line.is_empty() {
            hash.text(line);
        }
    }
    hash.state
}
