//! Checks a layer's cells, and rewrites them in the one encoding that the crate is given.

use super::{
    element::{Element, Fault},
    limits::*,
};
use base64::{Engine, prelude::BASE64_STANDARD};
use std::io::Read;

/// Refuses a map with too many cells, before any of them is decoded.
pub(super) fn check_totals(map: &Element) -> Result<(), Fault> {
    Totals::default().add(map, map)
}

#[derive(Default)]
struct Totals {
    cells: u64,
    /// Layers, or an infinite map's chunks.
    blocks: u64,
}

impl Totals {
    /// Counts an element and all that is in it.
    fn add(&mut self, element: &Element, map: &Element) -> Result<(), Fault> {
        let is_infinite = map.get("infinite") == Some("1");
        let block_tag = if is_infinite { "chunk" } else { "layer" };
        if element.tag == block_tag {
            self.add_block(element, map)?;
        }
        for child in &element.children {
            self.add(child, map)?;
        }
        Ok(())
    }

    fn add_block(&mut self, block: &Element, map: &Element) -> Result<(), Fault> {
        let side = |name| {
            let text = block.get(name).or(map.get(name)).unwrap_or_default();
            u64::from(text.trim().parse::<u32>().unwrap_or(0))
        };
        let width = side("width");
        let height = side("height");
        if width.max(height) > MAX_SIDE.into() || width * height > MAX_LAYER_CELLS {
            return Err(block.fault(format!(
                "{width}x{height} cells is past the limit of 4096x4096 in all, and {MAX_SIDE} a side"
            )));
        }
        // Memory goes by squares of 16x16, and a thin layer fills few cells of each.
        self.cells += width.next_multiple_of(16) * height.next_multiple_of(16);
        self.blocks += 1;
        if self.cells > MAX_CELLS || self.blocks > MAX_CHUNKS {
            return Err(block.fault(format!(
                "the layers are past the limit of {MAX_CELLS} cells or {MAX_CHUNKS} chunks together"
            )));
        }
        Ok(())
    }
}

fn csv(text: &str) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::with_capacity(text.len() * 2);
    let words = text.trim().trim_end_matches(',').split(',');
    for (index, word) in words.map(str::trim).enumerate() {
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

/// How a layer's cells are written.
struct Coding {
    encoding: String,
    compression: String,
}

/// The cells of a `data` or `chunk`, four bytes each.
fn decode(block: &mut Element, coding: &Coding, needed: usize) -> Result<Vec<u8>, String> {
    if block.text.trim().is_empty() {
        let cells = std::mem::take(&mut block.cells);
        return Ok(cells.into_iter().flat_map(u32::to_le_bytes).collect());
    }
    match coding.encoding.as_str() {
        "csv" => csv(&block.text),
        "base64" => base64(&block.text, &coding.compression, needed)
            .map_err(|cause| format!("its data is damaged: {cause}")),
        encoding => Err(format!("the encoding `{encoding}` is unknown")),
    }
}

fn rewrite_block(
    block: &mut Element,
    coding: &Coding,
    [width, height]: [usize; 2],
    layer: &str,
) -> Result<(), Fault> {
    let needed = width * height * 4;
    let bytes = decode(block, coding, needed)
        .map_err(|cause| block.fault(format!("layer \"{layer}\": {cause}")))?;
    if bytes.len() != needed {
        let has = if bytes.len() < needed {
            format!("only {}", bytes.len() / 4)
        } else {
            format!("more than {}", needed / 4)
        };
        return Err(block.fault(format!(
            "layer \"{layer}\" has {has} cells for its {width}x{height}"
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
    let coding = Coding {
        encoding: data.get("encoding").unwrap_or_default().to_owned(),
        compression: data.get("compression").unwrap_or_default().to_owned(),
    };
    if is_infinite {
        let has_cells = !data.cells.is_empty() || !data.text.trim().is_empty();
        if has_cells && data.children.is_empty() {
            return Err(data.fault(format!(
                "layer \"{name}\" of an infinite map must be in chunks"
            )));
        }
        data.text.clear();
        data.children.retain(|chunk| !size_of(chunk).contains(&0));
        for chunk in &mut data.children {
            let allowed = -MAX_CHUNK_DISTANCE..MAX_CHUNK_DISTANCE;
            if !allowed.contains(&chunk.number("x")) || !allowed.contains(&chunk.number("y")) {
                return Err(chunk.fault(format!(
                    "a chunk is past the limit of {MAX_CHUNK_DISTANCE} cells from the origin"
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
