//! Turns Tiled's JSON formats into the tree of their XML twins.

use super::{
    element::{Element, Fault},
    limits::{MAX_DEPTH, MAX_ELEMENTS, MAX_JSON_BYTES},
};
use serde_json::Value;

pub(super) fn from_json(text: &str) -> Result<Element, Fault> {
    if text.len() > MAX_JSON_BYTES {
        return Err(Fault {
            place: String::new(),
            cause: format!(
                "larger than the limit of {} MB for JSON",
                MAX_JSON_BYTES >> 20
            ),
        });
    }
    let root: Value = serde_json::from_str(text).map_err(|error| Fault {
        place: format!(":{}", error.line()),
        cause: error.to_string(),
    })?;
    let is_ldtk = root["__header__"]["app"] == "LDtk"
        || root.get("jsonVersion").is_some()
        || root.get("layerInstances").is_some();
    if is_ldtk {
        let cause = "this is an LDtk file. In LDtk's project settings, turn on \"Save Tiled files\", and load a level's .tmx file";
        return Err(Fault {
            place: String::new(),
            cause: cause.to_owned(),
        });
    }
    let tag = match root["type"].as_str() {
        Some(kind @ ("map" | "tileset" | "template")) => kind,
        _ if root.get("layers").is_some() => "map",
        _ if root.get("object").is_some() => "template",
        _ => "tileset",
    };
    Converter { count: 0 }.element(tag, &root, "", 0)
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        // Scripts write 16.0 for 16, and Rust prints that without its point.
        Value::Number(number) => number.as_f64().map(|number| number.to_string()),
        Value::Bool(truth) => Some(u8::from(*truth).to_string()),
        _ => None,
    }
}

/// An array's items, or an old-style object's, each with its index or key.
fn entries(list: &Value) -> Vec<(String, &Value)> {
    match list {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .map(|(index, item)| (index.to_string(), item))
            .collect(),
        Value::Object(fields) => fields
            .iter()
            .map(|(key, field)| (key.clone(), field))
            .collect(),
        _ => Vec::new(),
    }
}

fn joined(list: &Value, separator: &str, each: impl Fn(&Value) -> String) -> String {
    entries(list)
        .into_iter()
        .map(|(_, item)| each(item))
        .collect::<Vec<_>>()
        .join(separator)
}

/// `types` is how files from before Tiled 1.2 gave each property's type.
fn properties(list: &Value, types: &Value, place: &str) -> Element {
    let mut element = Element::new("properties", place);
    for (key, item) in entries(list) {
        let mut property;
        if list.is_array() {
            property = typed("property", &item["type"], &item["value"], place);
            property.set("name", item["name"].as_str().unwrap_or_default());
        } else {
            property = typed("property", &types[&key], item, place);
            property.set("name", key);
        }
        element.children.push(property);
    }
    element
}

/// The members of a class have no stated type, so theirs is that of their value.
fn typed(tag: &str, kind: &Value, value: &Value, place: &str) -> Element {
    let mut element = Element::new(tag, place);
    let guessed = match value {
        Value::Bool(_) => "bool",
        Value::Number(number) if number.is_f64() => "float",
        Value::Number(_) => "int",
        Value::Object(_) => {
            element
                .children
                .push(properties(value, &Value::Null, place));
            "class"
        }
        Value::Array(items) => {
            element.children.extend(
                items
                    .iter()
                    .map(|item| typed("item", &item["type"], &item["value"], place)),
            );
            "list"
        }
        _ => "string",
    };
    element.set("type", kind.as_str().unwrap_or(guessed));
    let text = match value {
        Value::Bool(truth) => truth.to_string(),
        _ => scalar(value).unwrap_or_default(),
    };
    element.set("value", text);
    element
}

fn cells(element: &mut Element, data: &Value) -> Result<(), Fault> {
    element.text = data.as_str().unwrap_or_default().to_owned();
    for cell in data.as_array().into_iter().flatten() {
        match cell.as_f64() {
            Some(gid) if f64::from(gid as u32) == gid => element.cells.push(gid as u32),
            _ => return Err(element.fault(format!("`{cell}` is not a tile id"))),
        }
    }
    Ok(())
}

/// A JSON list whose items are child elements in XML.
struct List {
    key: &'static str,
    /// The tag of each item.
    tag: &'static str,
    /// The element that XML puts round the items, if any.
    wrapper: Option<&'static str>,
}

const LISTS: [List; 8] = [
    List {
        key: "tilesets",
        tag: "tileset",
        wrapper: None,
    },
    List {
        key: "layers",
        tag: "layer",
        wrapper: None,
    },
    List {
        key: "objects",
        tag: "object",
        wrapper: None,
    },
    List {
        key: "tiles",
        tag: "tile",
        wrapper: None,
    },
    List {
        key: "wangtiles",
        tag: "wangtile",
        wrapper: None,
    },
    List {
        key: "wangsets",
        tag: "wangset",
        wrapper: Some("wangsets"),
    },
    List {
        key: "animation",
        tag: "frame",
        wrapper: Some("animation"),
    },
    List {
        key: "chunks",
        tag: "chunk",
        wrapper: Some("data"),
    },
];

struct Converter {
    count: usize,
}

impl Converter {
    fn element(
        &mut self,
        tag: &str,
        json: &Value,
        path: &str,
        depth: usize,
    ) -> Result<Element, Fault> {
        let place = if path.is_empty() {
            String::new()
        } else {
            format!(": {}", &path[1..])
        };
        let mut element = Element::new(tag, &place);
        self.count += 1;
        if depth == MAX_DEPTH || self.count > MAX_ELEMENTS {
            return Err(element.fault(format!(
                "past the limit of {MAX_DEPTH} levels of nesting or {MAX_ELEMENTS} elements"
            )));
        }
        let fields = json
            .as_object()
            .ok_or_else(|| element.fault("expected a JSON object"))?;
        // Here `type` is a class. Elsewhere it says which kind of element this is.
        let keeps_type = matches!(tag, "object" | "tile" | "wangset");
        let attributes = fields
            .iter()
            .filter(|(name, _)| *name != "data" && (keeps_type || *name != "type"));
        element.attributes = attributes
            .filter_map(|(name, value)| Some((name.clone(), scalar(value)?)))
            .collect();
        element.children.push(properties(
            &json["properties"],
            &json["propertytypes"],
            &place,
        ));

        for key in ["tileoffset", "tileset", "object", "objectgroup", "text"] {
            if json[key].is_object() {
                let child = self.element(key, &json[key], &format!("{path}.{key}"), depth + 1)?;
                element.children.push(child);
            }
        }
        for list in &LISTS {
            let Some(items) = fields.get(list.key) else {
                continue;
            };
            let children = self.items(list, items, path, depth + 1)?;
            match list.wrapper {
                Some(wrapper) => element.children.push(Element {
                    children,
                    ..Element::new(wrapper, &place)
                }),
                None => element.children.extend(children),
            }
        }
        finish(&mut element, json)?;
        Ok(element)
    }

    fn items(
        &mut self,
        list: &List,
        items: &Value,
        path: &str,
        depth: usize,
    ) -> Result<Vec<Element>, Fault> {
        let key = list.key;
        let mut children = Vec::new();
        for (index, item) in entries(items) {
            let tag = match item["type"].as_str() {
                Some(kind @ ("objectgroup" | "imagelayer" | "group")) if key == "layers" => kind,
                _ => list.tag,
            };
            let mut child = self.element(tag, item, &format!("{path}.{key}[{index}]"), depth)?;
            if tag == "tile" {
                child.set_default("id", index);
            }
            children.push(child);
        }
        Ok(children)
    }
}

/// Moves what JSON keeps in an element's own fields to where XML has it.
fn finish(element: &mut Element, json: &Value) -> Result<(), Fault> {
    if json["image"].is_string() {
        let mut image = Element::new("image", &element.place);
        copy_field(&mut image, "source", &json["image"]);
        copy_field(&mut image, "trans", &json["transparentcolor"]);
        element.children.push(image);
    }
    match element.tag.as_str() {
        "layer" => add_data(element, json)?,
        "chunk" => cells(element, &json["data"])?,
        "text" => element.text = json["text"].as_str().unwrap_or_default().to_owned(),
        "wangtile" => element.set("wangid", joined(&json["wangid"], ",", Value::to_string)),
        "tileset" => add_old_tile_properties(element, json),
        "object" => add_shape(element, json),
        _ => {}
    }
    Ok(())
}

fn copy_field(element: &mut Element, attribute: &str, field: &Value) {
    if let Some(value) = scalar(field) {
        element.set(attribute, value);
    }
}

fn add_data(layer: &mut Element, json: &Value) -> Result<(), Fault> {
    let mut data = Element::new("data", &layer.place);
    copy_field(&mut data, "encoding", &json["encoding"]);
    copy_field(&mut data, "compression", &json["compression"]);
    if let Some(chunks) = layer.children.pop_if(|last| last.tag == "data") {
        data.children = chunks.children;
    }
    cells(&mut data, &json["data"])?;
    layer.children.push(data);
    Ok(())
}

/// Before Tiled 1.2, the properties of a tileset's tiles were listed apart from the tiles.
fn add_old_tile_properties(tileset: &mut Element, json: &Value) {
    for (id, list) in entries(&json["tileproperties"]) {
        let list = properties(list, &json["tilepropertytypes"][&id], &tileset.place);
        let is_its_tile = |child: &Element| child.tag == "tile" && child.get("id") == Some(&id);
        if let Some(index) = tileset.children.iter().position(is_its_tile) {
            tileset.children[index].children.push(list);
        } else {
            let mut tile = Element::new("tile", &tileset.place);
            tile.set("id", id);
            tile.children.push(list);
            tileset.children.push(tile);
        }
    }
}

fn add_shape(object: &mut Element, json: &Value) {
    let point_as_text = |point: &Value| format!("{},{}", point["x"], point["y"]);
    for shape in ["ellipse", "capsule", "point", "polygon", "polyline"] {
        if json[shape] == true || json[shape].is_array() {
            let mut child = Element::new(shape, &object.place);
            child.set("points", joined(&json[shape], " ", point_as_text));
            object.children.push(child);
        }
    }
}
