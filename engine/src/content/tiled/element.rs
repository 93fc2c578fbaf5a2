//! A Tiled file as a tree, between reading it and handing it to the `tiled` crate.

use super::limits::{MAX_DEPTH, MAX_ELEMENTS};
use crate::base::error::{Error, Result};
use quick_xml::{
    Reader, XmlVersion,
    events::{BytesStart, Event},
};
use std::{fmt::Write, str::FromStr};

#[derive(Default)]
pub(super) struct Element {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    /// The cells of a `data` or `chunk` that were written as elements or as a JSON array.
    pub cells: Vec<u32>,
    /// What follows the file's name in a message: `:12`, or `: layers[0]`.
    pub place: String,
}

/// What is wrong, and at which element's `place`.
pub(super) struct Fault {
    pub place: String,
    pub cause: String,
}

impl Fault {
    pub fn in_file(self, file: &str) -> Error {
        Error::at(format_args!("{file}{}", self.place), self.cause)
    }
}

impl Element {
    pub fn new(tag: &str, place: &str) -> Self {
        Self {
            tag: tag.to_owned(),
            place: place.to_owned(),
            ..Self::default()
        }
    }

    pub fn fault(&self, cause: impl ToString) -> Fault {
        Fault {
            place: self.place.clone(),
            cause: cause.to_string(),
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(key, _)| key == name)
            .map(|(_, value)| value.as_str())
    }

    /// An attribute that the schema has checked, or else the default.
    pub fn number<T: FromStr + Default>(&self, name: &str) -> T {
        self.get(name)
            .and_then(|value| value.parse().ok())
            .unwrap_or_default()
    }

    pub fn remove(&mut self, name: &str) {
        self.attributes.retain(|(key, _)| key != name);
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.remove(name);
        self.attributes.push((name.to_owned(), value.to_string()));
    }

    pub fn set_default(&mut self, name: &str, value: impl ToString) {
        if self.get(name).is_none() {
            self.set(name, value);
        }
    }

    /// Writes it as XML, and frees it on the way.
    pub fn write(self, xml: &mut String) -> std::fmt::Result {
        write!(xml, "<{}", self.tag)?;
        for (name, value) in &self.attributes {
            let value = quick_xml::escape::escape(value)
                .replace('\n', "&#10;")
                .replace('\t', "&#9;");
            write!(xml, " {name}=\"{value}\"")?;
        }
        // The crate takes the end tag of a reference to a tileset for the end of the map.
        if self.text.is_empty() && self.children.is_empty() {
            return write!(xml, "/>");
        }
        write!(xml, ">{}", quick_xml::escape::escape(self.text))?;
        for child in self.children {
            child.write(xml)?;
        }
        write!(xml, "</{}>", self.tag)
    }
}

type AnyError = Box<dyn std::error::Error>;

fn opened(start: &BytesStart, line: usize) -> Result<Element, AnyError> {
    let mut element = Element::new(start.name().as_ref(), &format!(":{line}"));
    for attribute in start.attributes() {
        let attribute = attribute?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
        let name = attribute.key.as_ref().to_owned();
        element.attributes.push((name, value.into_owned()));
    }
    Ok(element)
}

#[derive(Default)]
struct Builder {
    open: Vec<Element>,
    count: usize,
}

impl Builder {
    fn text(&mut self, text: &str) {
        if let Some(element) = self.open.last_mut() {
            element.text.push_str(text);
        }
    }

    /// Puts the innermost open element in its parent. Gives the root, which has none.
    fn close(&mut self) -> Result<Option<Element>, AnyError> {
        let closed = self.open.pop().ok_or("an end tag with no start")?;
        let Some(parent) = self.open.last_mut() else {
            return Ok(Some(closed));
        };
        if closed.tag == "tile" && matches!(parent.tag.as_str(), "data" | "chunk") {
            let gid = closed.get("gid").unwrap_or("0");
            let cell = gid
                .parse()
                .map_err(|_| format!("`{gid}` is not a tile id"))?;
            parent.cells.push(cell);
        } else if self.count == MAX_ELEMENTS {
            return Err(format!("more than the limit of {MAX_ELEMENTS} elements").into());
        } else {
            self.count += 1;
            parent.children.push(closed);
        }
        Ok(None)
    }

    /// Gives the root once it closes.
    fn event(&mut self, event: Event, line: usize) -> Result<Option<Element>, AnyError> {
        match event {
            Event::Start(_) if self.open.len() == MAX_DEPTH => {
                return Err(format!("nested deeper than the limit of {MAX_DEPTH}").into());
            }
            Event::Start(start) => self.open.push(opened(&start, line)?),
            Event::End(_) => return self.close(),
            Event::Text(text) => self.text(&text.xml10_content()),
            Event::CData(text) => self.text(&text.xml10_content()),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", name.xml10_content());
                self.text(&quick_xml::escape::unescape(&reference)?);
            }
            Event::Eof => {
                return Err(match self.open.last() {
                    Some(element) => {
                        format!("the file is cut short inside <{}>", element.tag).into()
                    }
                    None => "the file holds neither XML nor JSON".into(),
                });
            }
            _ => {}
        }
        Ok(None)
    }
}

pub(super) fn from_xml(text: &str) -> Result<Element, Fault> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut builder = Builder::default();
    let mut line = 1;
    let mut counted = 0;
    loop {
        let position = reader.buffer_position() as usize;
        let passed = &text.as_bytes()[counted..position];
        line += passed.iter().filter(|&&byte| byte == b'\n').count();
        counted = position;
        let event = reader.read_event().map_err(AnyError::from);
        match event.and_then(|event| builder.event(event, line)) {
            Ok(Some(root)) => return Ok(root),
            Ok(None) => {}
            Err(cause) => {
                // The reader's own error names only a kind of fault, and its source the fault.
                let cause = cause.source().unwrap_or(&*cause);
                return Err(Fault {
                    place: format!(":{line}"),
                    cause: cause.to_string(),
                });
            }
        }
    }
}
