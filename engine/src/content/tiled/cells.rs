//! Checks a layer's cells, and rewrites them in the one encoding that the crate is given.

use super::{
    element::{Element, Fault},
    limits::*,
};
use base64::{Engine, prelude::BASE64_STANDARD};
use std::io::Read;

/// Refuses a map with too many cells, before any of them is decoded.
pub(super) fn check_totals(map: &Element) -> Result<(), Fault> {
    fn add(element: &Element, map: &Element, totals: &mut (u64, u64)) -> Result<(), Fault> {
        let is_infinite = map.get("infinite") == Some("1");
        if element.tag == if is_infinite { "chunk" } else { "layer" } {
            let side = |name| {
                element
                    .get(name)
                    .or(map.get(name))
                    .and_then(|side| side.trim().parse::<u32>().ok())
                    .unwrap_or(0)
            };
            let [width, height] = [side("width"), side("height")].map(u64::from);
            if width.max(height) > MAX_SIDE.into() || width * height > MAX_LAYER_CELLS {
                return Err(element.fault(format!(
                    "{width}x{height} cells is past the limit of 4096x4096 in all, and {MAX_SIDE} a side"
                )));
            }
            // Memory goes by blocks of 16x16, and a thin layer fills few cells of each.
            totals.0 += width.next_multiple_of(16) * height.next_multiple_of(16);
            totals.1 += 1;
            if totals.0 > MAX_CELLS || totals.1 > MAX_CHUNKS {
                return Err(element.fault(format!(
                    "the layers are past the limit of {MAX_CELLS} cells or {MAX_CHUNKS} chunks together"
                )));
            }
        }
        element
            .children
            .iter()
            .try_for_each(|child| add(child, map, totals))
    }
    add(map, map, &mut (0, 0))
}

fn csv(text: &str) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::with_capacity(text.len() * 2);
    for (index, word) in text
        .trim()
        .trim_end_matches(',')
        .split(',')
        .map(str::trim)
        .enumerate()
    {
        let gid: u32 = word
            .parse()
            .map_err(|_| format!("cell {} is `{word:.20}`, not a tile id", index + 1))?;
        bytes.extend(gid.to_le_bytes());
    }
    Ok(bytes)
}

/// Inflates no further than one cell past what is needed.
fn base64(
    text: &str,
    compression: &str,
    needed: usize,
) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let packed = BASE64_STANDARD.decode(text.split_ascii_whitespace().collect::<String>())?;
    let reader: Box<dyn Read> = match compression {
        "" => return Ok(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed.as_slice())),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed.as_slice())),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed.as_slice())?),
        _ => return Err(format!("the compression `{compression}` is unknown").into()),
    };
    let mut bytes = Vec::with_capacity(needed + 4);
    reader.take(needed as u64 + 4).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn rewrite_block(
    block: &mut Element,
    [encoding, compression]: &[String; 2],
    size: [usize; 2],
    layer: &str,
) -> Result<(), Fault> {
    let needed = size[0] * size[1] * 4;
    let bytes = match encoding.as_str() {
        _ if block.text.trim().is_empty() => Ok(std::mem::take(&mut block.cells)
            .into_iter()
            .flat_map(u32::to_le_bytes)
            .collect()),
        "csv" => csv(&block.text),
        "base64" => base64(&block.text, compression, needed)
            .map_err(|cause| format!("its data is damaged: {cause}")),
        _ => Err(format!("the encoding `{encoding}` is unknown")),
    };
    let bytes = bytes.map_err(|cause| block.fault(format!("layer \"{layer}\": {cause}")))?;
    if bytes.len() != needed {
        let has = if bytes.len() < needed {
            format!("only {}", bytes.len() / 4)
        } else {
            format!("more than {}", needed / 4)
        };
        return Err(block.fault(format!(
            "layer \"{layer}\" has {has} cells for its {}x{}",
            size[0], size[1]
        )));
    }
    block.text = BASE64_STANDARD.encode(bytes);
    Ok(())
}

/// Leaves a layer with one `data` element that is complete, and in plain base64.
pub(super) fn rewrite(layer: &mut Element, is_infinite: bool) -> Result<(), Fault> {
    let size_of = |element: &Element| [element.number("width"), element.number("height")];
    let name = layer.get("name").unwrap_or_default().to_owned();
    let data = layer
        .children
        .extract_if(.., |child| child.tag == "data")
        .last();
    let mut data = data.ok_or_else(|| layer.fault(format!("layer \"{name}\" has no data")))?;
    let coding =
        ["encoding", "compression"].map(|name| data.get(name).unwrap_or_default().to_owned());
    if is_infinite {
        if data.children.is_empty() && !(data.cells.is_empty() && data.text.trim().is_empty()) {
            return Err(data.fault(format!(
                "layer \"{name}\" of an infinite map must be in chunks"
            )));
        }
        data.text.clear();
        data.children.retain(|chunk| !size_of(chunk).contains(&0));
        for chunk in &mut data.children {
            if ["x", "y"]
                .iter()
                .any(|axis| !(-FARTHEST_CHUNK..FARTHEST_CHUNK).contains(&chunk.number(axis)))
            {
                return Err(chunk.fault(format!(
                    "a chunk is past the limit of {FARTHEST_CHUNK} cells from the origin"
                )));
            }
            rewrite_block(chunk, &coding, size_of(chunk), &name)?;
        }
    } else {
        data.children.clear();
        rewrite_block(&mut data, &coding, size_of(layer), &name)?;
    }
    data.set("encoding", "base64");
    data.remove("compression");
    layer.children.push(data);
    Ok(())
}
