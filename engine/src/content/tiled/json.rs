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
    if root["__header__"]["app"] == "LDtk"
        || root
            .get("jsonVersion")
            .or(root.get("layerInstances"))
            .is_some()
    {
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
    let one = |(key, item): (String, &Value)| {
        let (name, kind, value) = match list {
            Value::Array(_) => (
                item["name"].as_str().unwrap_or_default(),
                &item["type"],
                &item["value"],
            ),
            _ => (key.as_str(), &types[&key], item),
        };
        let mut property = typed("property", kind, value, place);
        property.set("name", name);
        property
    };
    Element {
        children: entries(list).into_iter().map(one).collect(),
        ..Element::new("properties", place)
    }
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
    element.set(
        "value",
        value
            .as_bool()
            .map(|truth| truth.to_string())
            .or(scalar(value))
            .unwrap_or_default(),
    );
    element
}

fn cells(element: &mut Element, data: &Value) -> Result<(), Fault> {
    element.text = data.as_str().unwrap_or_default().to_owned();
    for cell in data.as_array().into_iter().flatten() {
        let gid = cell
            .as_f64()
            .filter(|gid| f64::from(*gid as u32) == *gid)
            .map(|gid| gid as u32);
        element
            .cells
            .push(gid.ok_or_else(|| element.fault(format!("`{cell}` is not a tile id")))?);
    }
    Ok(())
}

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

        let mut one = |tag: &str, key: &str, json: &Value| {
            self.element(tag, json, &format!("{path}.{key}"), depth + 1)
        };
        for key in ["tileoffset", "tileset", "object", "objectgroup", "text"] {
            if json[key].is_object() {
                element.children.push(one(key, key, &json[key])?);
            }
        }
        let lists = [
            ("tilesets", "", "tileset"),
            ("layers", "", "layer"),
            ("objects", "", "object"),
            ("tiles", "", "tile"),
            ("wangtiles", "", "wangtile"),
            ("wangsets", "wangsets", "wangset"),
            ("animation", "animation", "frame"),
            ("chunks", "data", "chunk"),
        ];
        for (key, wrapper, tag) in lists
            .into_iter()
            .filter(|(key, ..)| fields.contains_key(*key))
        {
            let mut children = Vec::new();
            for (index, item) in entries(&json[key]) {
                let tag = match item["type"].as_str() {
                    Some(kind @ ("objectgroup" | "imagelayer" | "group")) if key == "layers" => {
                        kind
                    }
                    _ => tag,
                };
                let mut child = one(tag, &format!("{key}[{index}]"), item)?;
                if tag == "tile" {
                    child.set_default("id", index);
                }
                children.push(child);
            }
            match wrapper {
                "" => element.children.extend(children),
                _ => element.children.push(Element {
                    children,
                    ..Element::new(wrapper, &place)
                }),
            }
        }
        finish(&mut element, json)?;
        Ok(element)
    }
}

/// Moves what JSON keeps in an element's own fields to where XML has it.
fn finish(element: &mut Element, json: &Value) -> Result<(), Fault> {
    let new = |tag, place: &str, fields: &[(&str, &str)]| {
        let attributes = fields
            .iter()
            .filter_map(|(name, field)| Some(((*name).to_owned(), scalar(&json[field])?)));
        Element {
            attributes: attributes.collect(),
            ..Element::new(tag, place)
        }
    };
    if json["image"].is_string() {
        element.children.push(new(
            "image",
            &element.place,
            &[("source", "image"), ("trans", "transparentcolor")],
        ));
    }
    match element.tag.as_str() {
        "layer" => {
            let mut data = new(
                "data",
                &element.place,
                &[("encoding", "encoding"), ("compression", "compression")],
            );
            data.children = element
                .children
                .pop_if(|last| last.tag == "data")
                .map(|chunks| chunks.children)
                .unwrap_or_default();
            cells(&mut data, &json["data"])?;
            element.children.push(data);
        }
        "chunk" => cells(element, &json["data"])?,
        "text" => element.text = json["text"].as_str().unwrap_or_default().to_owned(),
        "wangtile" => element.set("wangid", joined(&json["wangid"], ",", Value::to_string)),
        "tileset" => {
            for (id, list) in entries(&json["tileproperties"]) {
                let list = properties(list, &json["tilepropertytypes"][&id], &element.place);
                match element
                    .children
                    .iter_mut()
                    .find(|tile| tile.tag == "tile" && tile.get("id") == Some(&id))
                {
                    Some(tile) => tile.children.push(list),
                    None => {
                        let tile = Element {
                            attributes: vec![("id".into(), id)],
                            children: vec![list],
                            ..Element::new("tile", &element.place)
                        };
                        element.children.push(tile);
                    }
                }
            }
        }
        "object" => {
            for shape in ["ellipse", "capsule", "point", "polygon", "polyline"] {
                if json[shape] == true || json[shape].is_array() {
                    let mut child = Element::new(shape, &element.place);
                    child.set(
                        "points",
                        joined(&json[shape], " ", |point| {
                            format!("{},{}", point["x"], point["y"])
                        }),
                    );
                    element.children.push(child);
                }
            }
        }
        _ => {}
    }
    Ok(())
}
