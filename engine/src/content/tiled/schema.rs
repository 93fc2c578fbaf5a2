//! Which elements and attributes reach the `tiled` crate, and what their values must be.
//!
//! The crate's own errors don't say where they are, so values are checked here first. Whatever
//! the engine doesn't use is dropped, and so can't stop a map from loading.

use super::element::{Element, Fault};
use std::str::FromStr;

/// An element's own attributes as `name:kind`, with `!` before those that it needs.
fn own_attributes(tag: &str) -> &'static str {
    match tag {
        "map" => {
            "!orientation:orientation renderorder:order !width:count !height:count \
             !tilewidth:size !tileheight:size infinite:flag hexsidelength:int staggeraxis:axis \
             staggerindex:parity parallaxoriginx:float parallaxoriginy:float backgroundcolor:color"
        }
        "tileset" => {
            "firstgid:gid source name tilewidth:count tileheight:count spacing:count margin:count \
             objectalignment:alignment tilerendersize:fit fillmode:fill"
        }
        "tileoffset" => "!x:int !y:int",
        "image" => "source trans:color",
        "tile" => "!id:gid type class probability:float x:int y:int width:int height:int",
        "frame" => "!tileid:gid !duration:count",
        "wangset" => "name type",
        "wangtile" => "!tileid:gid !wangid",
        "layer" => "width:count height:count",
        "data" => "encoding compression",
        "chunk" => "!x:int !y:int !width:count !height:count",
        "objectgroup" => "draworder",
        "imagelayer" => "x:float y:float repeatx:flag repeaty:flag",
        "object" => {
            "id:gid gid:gid name type class x:float y:float width:float height:float \
             rotation:float opacity:float visible:flag template"
        }
        "polygon" | "polyline" => "!points:points",
        "property" | "item" => "name type value",
        _ => "",
    }
}

/// The attributes that every kind of layer has, written in the same way.
fn layer_attributes(tag: &str) -> &'static str {
    match tag {
        "layer" | "objectgroup" | "imagelayer" | "group" => {
            "name visible:flag opacity:float offsetx:float offsety:float parallaxx:float \
             parallaxy:float tintcolor:color"
        }
        _ => "",
    }
}

/// The tags that an element can hold.
fn children(tag: &str) -> &'static str {
    match tag {
        "map" => "tileset properties layer objectgroup imagelayer group",
        "group" => "properties layer objectgroup imagelayer group",
        "tileset" => "tileoffset image tile wangsets",
        "template" => "tileset object",
        "image" => "data",
        "tile" => "properties image objectgroup animation",
        "animation" => "frame",
        "wangsets" => "wangset",
        "wangset" => "properties wangtile",
        "layer" => "properties data",
        "data" => "chunk",
        "objectgroup" => "properties object",
        "imagelayer" => "properties image",
        "object" => "properties ellipse capsule point polygon polyline text",
        "properties" => "property",
        "property" | "item" => "properties item",
        _ => "",
    }
}

fn parses<T: FromStr>(value: &str) -> bool {
    value.parse::<T>().is_ok()
}

fn is_finite(value: &str) -> bool {
    value.parse().is_ok_and(f32::is_finite)
}

/// What a value of this kind should be, if it isn't.
fn expected(kind: &str, value: &str) -> Option<&'static str> {
    let is_point = |point: &str| {
        point
            .split_once(',')
            .is_some_and(|(x, y)| is_finite(x) && is_finite(y))
    };
    let (fits, wanted) = match kind {
        "flag" => (matches!(value, "0" | "1"), "0 or 1"),
        "bool" => (parses::<bool>(value), "true or false"),
        "int" => (parses::<i32>(value), "a whole number"),
        "count" => (
            value.parse().is_ok_and(|count: u32| count < 1 << 30),
            "a whole number from 0 to a billion",
        ),
        "size" => (
            value.parse().is_ok_and(|size: u16| size > 0),
            "a whole number from 1 to 65535",
        ),
        "gid" | "object" => (parses::<u32>(value), "an id"),
        "float" => (is_finite(value), "a number"),
        "color" => (parses::<tiled::Color>(value), "a colour such as #ff8800"),
        "points" => (value.split(' ').all(is_point), "points such as `0,0 16,8`"),
        "orientation" => (
            matches!(
                value,
                "orthogonal" | "isometric" | "staggered" | "hexagonal"
            ),
            "orthogonal, isometric, staggered or hexagonal",
        ),
        "order" => (
            parses::<tiled::RenderOrder>(value),
            "an order such as right-down",
        ),
        "axis" => (parses::<tiled::StaggerAxis>(value), "x or y"),
        "parity" => (parses::<tiled::StaggerIndex>(value), "odd or even"),
        "alignment" => (
            parses::<tiled::ObjectAlignment>(value),
            "an alignment such as bottomleft",
        ),
        "fit" => (parses::<tiled::TileRenderSize>(value), "tile or grid"),
        "fill" => (
            parses::<tiled::FillMode>(value),
            "stretch or preserve-aspect-fit",
        ),
        _ => (true, ""),
    };
    (!fits).then_some(wanted)
}

/// An attribute's value. One that has a kind loses its spare spaces, and counts as absent if blank.
fn tidy_value(element: &Element, name: &str, kind: &str) -> Option<String> {
    let value = element.get(name)?;
    if kind.is_empty() {
        return Some(value.to_owned());
    }
    let words: Vec<_> = value.split_whitespace().collect();
    if words.is_empty() {
        return None;
    }
    Some(words.join(" "))
}

/// Checks one element, and drops the attributes and children that the engine has no use for.
pub(super) fn check(element: &mut Element) -> Result<(), Fault> {
    let own_rules = own_attributes(&element.tag).split_whitespace();
    let layer_rules = layer_attributes(&element.tag).split_whitespace();
    let mut kept = Vec::new();
    for rule in own_rules.chain(layer_rules) {
        let is_needed = rule.starts_with('!');
        let rule = rule.trim_start_matches('!');
        let (name, kind) = rule.split_once(':').unwrap_or((rule, ""));
        let Some(value) = tidy_value(element, name, kind) else {
            if is_needed {
                return Err(element.fault(format!("the {} has no `{name}`", element.tag)));
            }
            continue;
        };
        if let Some(wanted) = expected(kind, &value) {
            return Err(element.fault(format!(
                "the {}'s `{name}` is `{value:.40}`, but must be {wanted}",
                element.tag
            )));
        }
        kept.push((name.to_owned(), value));
    }
    element.attributes = kept;
    let allowed = children(&element.tag);
    element
        .children
        .retain(|child| allowed.split_whitespace().any(|tag| tag == child.tag));
    if !matches!(
        element.tag.as_str(),
        "data" | "chunk" | "text" | "property" | "item"
    ) {
        element.text.clear();
    }
    Ok(())
}

/// Gives a property a value that suits its type. False for a colour that was never chosen.
pub(super) fn check_value(property: &mut Element) -> Result<bool, Fault> {
    let text = std::mem::take(&mut property.text);
    property.set_default("value", text);
    property.set_default("name", "");
    let kind = property.get("type").unwrap_or("string");
    let value = property.get("value").unwrap_or_default().trim();
    let (kind, value) = match (kind, value) {
        ("string" | "file" | "class" | "list", _) => return Ok(true),
        ("color", "") => return Ok(false),
        ("bool", "") => (kind, "false"),
        ("int" | "float" | "object", "") => (kind, "0"),
        ("int", _) if !parses::<i32>(value) => ("float", value),
        ("bool" | "int" | "float" | "object" | "color", _) => (kind, value),
        _ => ("string", value),
    };
    if let Some(wanted) = expected(kind, value) {
        let name = property.get("name").unwrap_or_default();
        return Err(property.fault(format!(
            "the property `{name}` is `{value:.40}`, but must be {wanted}"
        )));
    }
    let kind = kind.to_owned();
    let value = value.to_owned();
    property.set("type", kind);
    property.set("value", value);
    Ok(true)
}
