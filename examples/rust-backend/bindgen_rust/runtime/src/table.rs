//! The generated table of ops and routines. bindgen's docs/table.md describes its entries.

use std::collections::HashMap;
use std::sync::OnceLock;

use crate::{Code, Error, Result, Value};

/// The items of an op's entry.
pub(crate) const INPUTS: usize = 0;
pub(crate) const OUTPUTS: usize = 1;
pub(crate) const ATTRS: usize = 2;
pub(crate) const VARIABLES: usize = 3;
pub(crate) const GUARD: usize = 4;
pub(crate) const COPIED_INPUTS: usize = 5;
pub(crate) const RESOURCE: usize = 6;
pub(crate) const COPIED_OUTPUTS: usize = 7;
pub(crate) const GRADIENT: usize = 8;

type Entries = HashMap<&'static str, (&'static str, OnceLock<Value>)>;

pub(crate) fn entry(name: &str) -> Result<&'static Value> {
    static ENTRIES: OnceLock<Entries> = OnceLock::new();
    let entries = ENTRIES.get_or_init(|| {
        let lines = include_str!("table.txt").lines().filter_map(|line| line.split_once(' '));
        lines.map(|(name, text)| (name, (text, OnceLock::new()))).collect()
    });
    let missing = || Error::new(Code::NotFound, format!("this SDK has no {name}"));
    let (text, parsed) = entries.get(name).ok_or_else(missing)?;
    Ok(parsed.get_or_init(|| parse(&mut &**text)))
}

/// Takes one value off the front of `text`.
fn parse(text: &mut &str) -> Value {
    if let Some(rest) = text.strip_prefix('(') {
        *text = rest;
        let mut items = Vec::new();
        while !text.starts_with(')') {
            items.push(parse(text));
            *text = text.trim_start();
        }
        *text = &text[1..];
        return Value::List(items.into());
    }
    let (word, rest) = text.split_at(text.find([' ', ')']).unwrap_or(text.len()));
    *text = rest;
    match word.split_at(1) {
        ("N", _) => Value::None,
        ("T" | "F", _) => Value::Bool(word == "T"),
        ("f", digits) => Value::Float(digits.parse().expect("a float")),
        ("'", escaped) => {
            let mut runs = escaped.split('%');
            let mut bytes = Vec::from(runs.next().unwrap_or_default());
            for run in runs {
                bytes.push(u8::from_str_radix(&run[..2], 16).expect("two hex digits"));
                bytes.extend(run[2..].bytes());
            }
            Value::string(bytes)
        }
        _ => Value::Int(word.parse().expect("an integer")),
    }
}
