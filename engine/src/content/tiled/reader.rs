//! The `tiled` crate's reader: whatever a file was, the crate gets checked, modern TMX.
//!
//! Each file and image is renamed to its number here. So the crate never joins a path, and asks
//! for each file once unless the files refer to each other in a circle.

use super::{
    cells, color,
    element::{self, Element, Fault},
    json,
    limits::LONGEST_CHAIN,
    schema,
};
use crate::{
    base::error::{At, Error, Result},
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
        let (path, kind, named_at) = (file.path.clone(), file.kind, file.named_at.clone());
        if std::mem::replace(&mut file.was_read, true) || file.depth > LONGEST_CHAIN {
            return Err(Error::at(
                path,
                format_args!(
                    "the {kind} refers to itself, or lies more than {LONGEST_CHAIN} files deep"
                ),
            ));
        }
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
        let (written, base) = (written.replace('\\', "/"), &self.files[file].path);
        match base.rsplit_once('/') {
            Some((folder, _)) if !Path::new(&written).has_root() => {
                normalise(&format!("{folder}/{written}"))
            }
            _ => normalise(&written),
        }
    }

    fn rename(&mut self, element: &mut Element, attribute: &str, kind: &'static str, file: usize) {
        let Some(path) = element
            .get(attribute)
            .map(|written| self.resolve(written, file))
        else {
            return;
        };
        let index = self
            .files
            .iter()
            .position(|known| known.path == path && known.kind == kind)
            .unwrap_or_else(|| {
                let File {
                    path: from, depth, ..
                } = &self.files[file];
                self.files.push(File {
                    named_at: Some(format!("{from}{}", element.place)),
                    depth: depth + 1,
                    path,
                    kind,
                    was_read: false,
                });
                self.files.len() - 1
            });
        element.set(attribute, index);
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
                element
                    .children
                    .sort_by(|a, b| a.number::<f32>("y").total_cmp(&b.number("y")));
            }
            // Before Tiled 0.14, an image layer's offset was its x and y.
            "imagelayer" => ["x", "y"].into_iter().for_each(|axis| {
                element.set_default(&format!("offset{axis}"), element.number::<f32>(axis))
            }),
            // Only mixed sets in today's format are used, to re-tile craters.
            "wangsets" => element
                .children
                .retain(|set| set.get("type") == Some("mixed")),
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
        element
            .children
            .iter_mut()
            .try_for_each(|child| self.normalise(child, file))?;
        if element.tag == "layer" {
            element.set_default("width", self.map_size[0]);
            element.set_default("height", self.map_size[1]);
            cells::rewrite(element, self.is_infinite)?;
        }
        Ok(())
    }

    fn map(&mut self, map: &mut Element) -> Result<(), Fault> {
        (self.map_size, self.is_infinite) = (
            [map.number("width"), map.number("height")],
            map.get("infinite") == Some("1"),
        );
        cells::check_totals(map)?;
        map.set("version", "1.10");
        // The crate looks a tile up among the tilesets that it has seen so far, from the last.
        map.children.sort_by_key(|child| {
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
        let source = image.get("source").filter(|_| image.children.is_empty());
        let source = source.ok_or_else(|| {
            image.fault("an image inside the file isn't supported: save it as a file of its own")
        })?;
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
            if child.tag == "properties" || schema::check_value(&mut child)? {
                if let (Some("file"), Some(path)) = (
                    child.get("type"),
                    child.get("value").filter(|path| !path.is_empty()),
                ) {
                    child.set("value", self.resolve(path, file));
                }
                parent.children.push(child);
            }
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
