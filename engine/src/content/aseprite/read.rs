//! Reads an Aseprite file with the `aseprite-io` crate.
//!
//! That crate trusts every size in a file, and keeps one palette of 256 colours at most for all
//! frames. So it is given only the chunks that a picture needs, checked, and palettes are read here.

use crate::{
    base::error::{Error, Result},
    draw::picture::{MAX_BYTES, MAX_SIDE},
};
use aseprite::AsepriteFile;
use std::{
    io::{self, Read},
    rc::Rc,
};

const FILE_HEADER: usize = 128;
const FRAME_HEADER: usize = 16;

const OLD_PALETTE: u16 = 0x0004;
const OLD_PALETTE_OF_64_LEVELS: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const TILESET: u16 = 0x2023;

const MAX_LAYERS: usize = 4096;
const MAX_NESTING: u16 = 64;
const MAX_TILES: u32 = 1 << 20;

/// A pixel's index is one byte, so colours past these can't be used.
pub type Palette = [[u8; 4]; 256];

pub struct Document {
    pub file: AsepriteFile,
    /// By frame.
    pub palettes: Vec<Rc<Palette>>,
}

pub fn damaged() -> Error {
    Error::new("not an Aseprite file, or damaged or cut short")
}

/// Little-endian numbers from the front of some bytes.
struct Bytes<'b> {
    rest: &'b [u8],
}

impl<'b> Bytes<'b> {
    fn new(rest: &'b [u8]) -> Self {
        Self { rest }
    }

    fn take(&mut self, count: usize) -> Result<&'b [u8]> {
        self.rest.split_off(..count).ok_or_else(damaged)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N)?.try_into().map_err(|_| damaged())
    }

    fn word(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    fn dword(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    fn string(&mut self) -> Result<&'b [u8]> {
        let length = self.word()?;
        self.take(length.into())
    }
}

struct Checker {
    bytes_per_pixel: u64,
    /// How many more bytes of pixels the file may unpack to.
    budget: u64,
    layers: usize,
    palette: Rc<Palette>,
    has_new_palette: bool,
}

pub fn read(bytes: &[u8]) -> Result<Document> {
    let mut rest = Bytes::new(bytes);
    let mut kept = rest.take(FILE_HEADER)?.to_vec();
    let mut header = Bytes::new(&bytes[4..]);
    let magic = header.word()?;
    let frames = header.word()?;
    let width = header.word()?;
    let height = header.word()?;
    let depth = header.word()?;
    if magic != 0xa5e0 || frames == 0 || width == 0 || height == 0 {
        return Err(damaged());
    }
    let all_frames = u64::from(width) * u64::from(height) * 4 * u64::from(frames);
    if u32::from(width.max(height)) > MAX_SIDE || all_frames > MAX_BYTES {
        return Err(too_large());
    }
    let palette = Rc::new([[0, 0, 0, 255]; 256]);
    let mut checker = Checker {
        bytes_per_pixel: u64::from(depth / 8),
        budget: MAX_BYTES,
        layers: 0,
        palette,
        has_new_palette: false,
    };
    let mut palettes = Vec::new();
    for _ in 0..frames {
        let length = rest.dword()? as usize;
        let frame = rest.take(length.checked_sub(4).ok_or_else(damaged)?)?;
        checker.frame(Bytes::new(frame), &mut kept)?;
        palettes.push(checker.palette.clone());
    }
    let file = AsepriteFile::from_reader(kept.as_slice()).map_err(|_| damaged())?;
    Ok(Document { file, palettes })
}

fn too_large() -> Error {
    Error::new(format!(
        "its frames are larger than the limit of {MAX_SIDE} pixels a side and {} MB",
        MAX_BYTES >> 20
    ))
}

impl Checker {
    /// Adds a frame to `kept`, with the chunks that the crate is to read.
    fn frame(&mut self, mut frame: Bytes, kept: &mut Vec<u8>) -> Result<()> {
        let magic = frame.word()?;
        let old_count = frame.word()?;
        let duration = frame.word()?;
        let _reserved = frame.word()?;
        let count = match frame.dword()? {
            0 => u32::from(old_count),
            count => count,
        };
        let mut chunks = Vec::new();
        for _ in 0..count {
            let length = Bytes::new(frame.rest).dword()? as usize;
            let chunk = frame.take(length)?;
            if self.chunk(Bytes::new(chunk.get(4..).ok_or_else(damaged)?))? {
                chunks.push(chunk);
            }
        }
        let length = FRAME_HEADER + chunks.iter().map(|chunk| chunk.len()).sum::<usize>();
        kept.extend((length as u32).to_le_bytes());
        kept.extend(
            [magic, 0, duration, 0]
                .into_iter()
                .flat_map(u16::to_le_bytes),
        );
        kept.extend((chunks.len() as u32).to_le_bytes());
        for chunk in chunks {
            kept.extend_from_slice(chunk);
        }
        Ok(())
    }

    /// True if the crate is to read it.
    fn chunk(&mut self, mut chunk: Bytes) -> Result<bool> {
        let kind = chunk.word()?;
        match kind {
            LAYER => self.layer(chunk)?,
            CEL => self.cel(chunk)?,
            TILESET => self.tileset(chunk)?,
            TAGS => tags(chunk)?,
            PALETTE => self.palette(chunk)?,
            OLD_PALETTE if !self.has_new_palette => self.old_palette(chunk, 255)?,
            OLD_PALETTE_OF_64_LEVELS if !self.has_new_palette => self.old_palette(chunk, 63)?,
            _ => {}
        }
        Ok(matches!(kind, LAYER | CEL | TILESET | TAGS))
    }

    fn layer(&mut self, mut layer: Bytes) -> Result<()> {
        const TILEMAP: u16 = 2;
        const LAST_BLEND_MODE: u16 = 18;
        let _flags = layer.word()?;
        let kind = layer.word()?;
        let level = layer.word()?;
        let _width = layer.word()?;
        let _height = layer.word()?;
        let blend_mode = layer.word()?;
        layer.take(4)?;
        let name = String::from_utf8_lossy(layer.string()?);
        if kind == TILEMAP {
            layer.dword()?;
        }
        self.layers += 1;
        if self.layers > MAX_LAYERS || level > MAX_NESTING {
            Err(Error::new(format!(
                "past the limit of {MAX_LAYERS} layers, in groups {MAX_NESTING} deep"
            )))
        } else if kind > TILEMAP || blend_mode > LAST_BLEND_MODE {
            Err(Error::new(format!(
                "the layer `{name}` has an unknown kind or blend mode"
            )))
        } else {
            Ok(())
        }
    }

    fn cel(&mut self, mut cel: Bytes) -> Result<()> {
        const RAW: u16 = 0;
        const LINKED: u16 = 1;
        const PACKED: u16 = 2;
        const TILEMAP: u16 = 3;
        let layer = cel.word()?;
        cel.take(5)?;
        let kind = cel.word()?;
        cel.take(7)?;
        if usize::from(layer) >= self.layers {
            return Err(damaged());
        }
        if kind == LINKED {
            let _linked_frame = cel.word()?;
            return Ok(());
        }
        let area = u64::from(cel.word()?) * u64::from(cel.word()?);
        match kind {
            RAW if cel.rest.len() as u64 >= area * self.bytes_per_pixel => Ok(()),
            PACKED => self.packed(cel.rest, area * self.bytes_per_pixel),
            TILEMAP if cel.word()? == 32 => {
                cel.take(26)?;
                self.packed(cel.rest, area * 4)
            }
            _ => Err(damaged()),
        }
    }

    fn tileset(&mut self, mut tileset: Bytes) -> Result<()> {
        const IS_LINKED: u32 = 1;
        const HAS_TILES: u32 = 2;
        let _id = tileset.dword()?;
        let flags = tileset.dword()?;
        let tiles = tileset.dword()?;
        let tile_area = u64::from(tileset.word()?) * u64::from(tileset.word()?);
        tileset.take(16)?;
        tileset.string()?;
        if tiles > MAX_TILES {
            return Err(Error::new(format!(
                "a tileset is past the limit of {MAX_TILES} tiles"
            )));
        }
        // The crate keeps about this much for each tile, whether or not it has pixels.
        self.spend(u64::from(tiles) * 100)?;
        if flags & IS_LINKED != 0 {
            tileset.take(8)?;
        }
        if flags & HAS_TILES != 0 {
            let length = tileset.dword()? as usize;
            self.packed(
                tileset.take(length)?,
                u64::from(tiles) * tile_area * self.bytes_per_pixel,
            )?;
        }
        Ok(())
    }

    fn spend(&mut self, bytes: u64) -> Result<()> {
        self.budget = self.budget.checked_sub(bytes).ok_or_else(too_large)?;
        Ok(())
    }

    /// Checks that zlib data unpacks to just so many bytes.
    fn packed(&mut self, packed: &[u8], expected: u64) -> Result<()> {
        self.spend(expected)?;
        let unpacked = io::copy(
            &mut flate2::read::ZlibDecoder::new(packed).take(expected + 1),
            &mut io::sink(),
        );
        if unpacked.ok() == Some(expected) {
            Ok(())
        } else {
            Err(damaged())
        }
    }

    fn palette(&mut self, mut chunk: Bytes) -> Result<()> {
        const HAS_NAME: u16 = 1;
        let _size = chunk.dword()?;
        let first = chunk.dword()?;
        let last = chunk.dword()?;
        chunk.take(8)?;
        self.has_new_palette = true;
        for index in first..=last.min(255) {
            let flags = chunk.word()?;
            Rc::make_mut(&mut self.palette)[index as usize] = chunk.array()?;
            if flags & HAS_NAME != 0 {
                chunk.string()?;
            }
        }
        Ok(())
    }

    fn old_palette(&mut self, mut chunk: Bytes, brightest: u16) -> Result<()> {
        let mut index = 0;
        for _ in 0..chunk.word()? {
            let [skipped, count] = chunk.array::<2>()?.map(usize::from);
            index += skipped;
            let count = if count == 0 { 256 } else { count };
            for _ in 0..count {
                let [r, g, b] = chunk
                    .array::<3>()?
                    .map(|level| (u16::from(level) * 255 / brightest) as u8);
                if let Some(color) = Rc::make_mut(&mut self.palette).get_mut(index) {
                    *color = [r, g, b, 255];
                }
                index += 1;
            }
        }
        Ok(())
    }
}

/// Checks that the tags lie within their chunk.
fn tags(mut chunk: Bytes) -> Result<()> {
    let count = chunk.word()?;
    chunk.take(8)?;
    for _ in 0..count {
        chunk.take(17)?;
        chunk.string()?;
    }
    Ok(())
}
