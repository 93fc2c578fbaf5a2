//! The `tiled` crate's reader: whatever a file was, the crate gets checked, modern TMX.
//!
//! Each file and image is renamed to its number here. So the crate never joins a path, and asks
//! for each file once unless the files refer to each other in a circle.

use super::{
    cells, color,
    element::{self, Element, Fault},
    json,
    limits::MAX_FILE_DEPTH,
    schema,
};
use crate::{
    base::error::{At, Error, Result},
    base::sorting,
    content::{AssetFile, AssetKind, Assets, images::ImageFile},
    draw::Sprite,
    os::files::normalise,
};
use std::{io::Cursor, path::Path};

pub(super) struct File {
    pub path: String,
    /// `map`, `tileset` or `template`.
    kind: &'static str,
    /// Where it was first referred to, and through how many files.
    named_at: Option<String>,
    depth: usize,
    was_read: bool,
}

pub(super) struct Reader<'a> {
    pub assets: &'a mut Assets,
    pub files: Vec<File>,
    pub images: Vec<Sprite>,
    /// Of the map's tilesets, in order. The crate keeps these to itself.
    pub first_gids: Vec<u32>,
    map_size: [u32; 2],
    is_infinite: bool,
}

/// The number that a file or image was renamed to.
pub(super) fn number(path: &Path) -> usize {
    path.to_str()
        .and_then(|name| name.parse().ok())
        .unwrap_or(0)
}

impl tiled::ResourceReader for Reader<'_> {
    type Resource = Cursor<String>;
    type Error = Error;

    fn read_from(&mut self, path: &Path) -> Result<Cursor<String>> {
        let index = number(path);
        let file = &mut self.files[index];
        let path = file.path.clone();
        let kind = file.kind;
        let named_at = file.named_at.clone();
        if file.was_read || file.depth > MAX_FILE_DEPTH {
            return Err(Error::at(
                path,
                format_args!(
                    "the {kind} refers to itself, or lies more than {MAX_FILE_DEPTH} files deep"
                ),
            ));
        }
        file.was_read = true;
        let file = self
            .assets
            .load(&path, TiledFile)
            .map_err(|error| match named_at {
                Some(place) => Error::at(place, error),
                None => error,
            })?;
        let text = file.text()?;
        let root = if text.trim_start().starts_with('{') {
            json::from_json(text)
        } else {
            element::from_xml(text)
        };
        // A huge file is freed before its tree is rewritten.
        drop(file);
        let root = root
            .and_then(|root| self.normalise_file(root, index))
            .map_err(|fault| fault.in_file(&path))?;
        let mut xml = String::with_capacity(text_length(&root));
        root.write(&mut xml).at(&path)?;
        Ok(Cursor::new(xml))
    }
}

/// About how long an element is as XML, so that a huge one isn't copied as it grows.
fn text_length(element: &Element) -> usize {
    element.text.len() + 400 + element.children.iter().map(text_length).sum::<usize>()
}

impl<'a> Reader<'a> {
    pub fn new(assets: &'a mut Assets, path: &str) -> Self {
        let files = vec![File {
            path: path.to_owned(),
            kind: "map",
            named_at: None,
            depth: 0,
            was_read: false,
        }];
        Self {
            assets,
            files,
            images: Vec::new(),
            first_gids: Vec::new(),
            map_size: [0; 2],
            is_infinite: false,
        }
    }

    fn normalise_file(&mut self, mut root: Element, file: usize) -> Result<Element, Fault> {
        let kind = self.files[file].kind;
        if root.tag != kind {
            return Err(root.fault(format!(
                "expected a Tiled {kind}, but this is a `{}`",
                root.tag
            )));
        }
        if kind == "tileset" {
            root.remove("source");
        }
        self.normalise(&mut root, file)?;
        Ok(root)
    }

    /// A path written in a file, as one that `Assets` can load.
    fn resolve(&self, written: &str, file: usize) -> String {
        let written = written.replace('\\', "/");
        let base = &self.files[file].path;
        match base.rsplit_once('/') {
            Some((folder, _)) if !Path::new(&written).has_root() => {
                normalise(&format!("{folder}/{written}"))
            }
            _ => normalise(&written),
        }
    }

    /// Replaces the path in an attribute with the number of its file.
    fn rename(&mut self, element: &mut Element, attribute: &str, kind: &'static str, file: usize) {
        let Some(written) = element.get(attribute) else {
            return;
        };
        let path = self.resolve(written, file);
        let is_same = |known: &File| known.path == path && known.kind == kind;
        if let Some(index) = self.files.iter().position(is_same) {
            element.set(attribute, index);
            return;
        }
        let referrer = &self.files[file];
        let new = File {
            path,
            kind,
            named_at: Some(format!("{}{}", referrer.path, element.place)),
            depth: referrer.depth + 1,
            was_read: false,
        };
        element.set(attribute, self.files.len());
        self.files.push(new);
    }

    fn normalise(&mut self, element: &mut Element, file: usize) -> Result<(), Fault> {
        schema::check(element)?;
        match element.tag.as_str() {
            "map" => self.map(element)?,
            "tileset" => self.tileset(element, file)?,
            "image" => self.image(element, file)?,
            "object" => self.rename(element, "template", "template", file),
            "template" if !element.children.iter().any(|child| child.tag == "object") => {
                return Err(element.fault("the template has no object"));
            }
            "objectgroup" if element.get("draworder") != Some("index") => {
                // The crate doesn't report the draw order, so it gets the objects in that order.
                sorting::sort_by(&mut element.children, |a, b| {
                    a.number::<f32>("y").total_cmp(&b.number("y"))
                });
            }
            // Before Tiled 0.14, an image layer's offset was its x and y.
            "imagelayer" => {
                element.set_default("offsetx", element.number::<f32>("x"));
                element.set_default("offsety", element.number::<f32>("y"));
            }
            // Only sets in today's format are used.
            "wangsets" => element
                .children
                .retain(|set| matches!(set.get("type"), Some("mixed" | "edge" | "corner"))),
            "wangset" => {
                element.set_default("name", "");
                element.set("tile", -1);
                element.children.retain(|child| {
                    child.tag != "wangtile"
                        || child
                            .get("wangid")
                            .is_some_and(|id| id.split(',').count() == 8)
                });
            }
            "properties" | "property" | "item" => self.values(element, file)?,
            _ => {}
        }
        // An image layer that was never given a picture.
        element.children.retain(|child| {
            child.tag != "image"
                || !child.children.is_empty()
                || child.get("source").is_some_and(|path| !path.is_empty())
        });
        for child in &mut element.children {
            self.normalise(child, file)?;
        }
        if element.tag == "layer" {
            element.set_default("width", self.map_size[0]);
            element.set_default("height", self.map_size[1]);
            cells::rewrite(element, self.is_infinite)?;
        }
        Ok(())
    }

    fn map(&mut self, map: &mut Element) -> Result<(), Fault> {
        self.map_size = [map.number("width"), map.number("height")];
        self.is_infinite = map.get("infinite") == Some("1");
        cells::check_totals(map)?;
        map.set("version", "1.10");
        // The crate looks a tile up among the tilesets that it has seen so far, from the last.
        sorting::sort_by_key(&mut map.children, |child| {
            if child.tag == "tileset" {
                child.number("firstgid")
            } else {
                u32::MAX
            }
        });
        self.first_gids = map
            .children
            .iter()
            .filter(|child| child.tag == "tileset")
            .map(|set| set.number::<u32>("firstgid").max(1))
            .collect();
        Ok(())
    }

    fn tileset(&mut self, tileset: &mut Element, file: usize) -> Result<(), Fault> {
        tileset.set("firstgid", tileset.number::<u32>("firstgid").max(1));
        if tileset.get("source").is_some() {
            tileset.children.clear();
            self.rename(tileset, "source", "tileset", file);
            return Ok(());
        }
        let is_sheet = tileset.children.iter().any(|child| child.tag == "image");
        for side in ["tilewidth", "tileheight"] {
            match tileset.number(side) {
                1..=u16::MAX => {}
                _ if is_sheet => {
                    return Err(
                        tileset.fault(format!("the tileset needs a `{side}` from 1 to 65535"))
                    );
                }
                _ => tileset.set(side, 1),
            }
        }
        // The real image decides how many tiles there are, so the crate allocates for none.
        tileset.set("tilecount", 0);
        tileset.set("columns", 1);
        tileset.set_default("name", "");
        Ok(())
    }

    fn image(&mut self, image: &mut Element, file: usize) -> Result<(), Fault> {
        let source = match image.get("source") {
            Some(source) if image.children.is_empty() => source,
            _ => {
                let cause =
                    "an image inside the file isn't supported: save it as a file of its own";
                return Err(image.fault(cause));
            }
        };
        let key = image
            .get("trans")
            .and_then(|key| key.parse().ok())
            .map(color);
        let sprite = self
            .assets
            .load(&self.resolve(source, file), ImageFile { key })
            .map_err(|error| image.fault(error))?;
        image.set("source", self.images.len());
        image.set("width", sprite.size[0]);
        image.set("height", sprite.size[1]);
        self.images.push(sprite);
        Ok(())
    }

    fn values(&mut self, parent: &mut Element, file: usize) -> Result<(), Fault> {
        for mut child in std::mem::take(&mut parent.children) {
            let is_kept = child.tag == "properties" || schema::check_value(&mut child)?;
            if !is_kept {
                continue;
            }
            if child.get("type") == Some("file")
                && let Some(path) = child.get("value")
                && !path.is_empty()
            {
                child.set("value", self.resolve(path, file));
            }
            parent.children.push(child);
        }
        Ok(())
    }
}

/// A map, a tileset or a template. The game keeps the map, and so must load it again itself.
#[derive(PartialEq)]
struct TiledFile;

impl AssetKind for TiledFile {
    type Asset = AssetFile;
    const AFFECTS_PLAY: bool = true;
    const IS_KEPT: bool = false;

    fn load(&self, file: AssetFile, _: &mut Assets) -> Result<AssetFile> {
        Ok(file)
    }
}
