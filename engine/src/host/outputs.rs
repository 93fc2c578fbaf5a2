//! The files that a run's flags ask for.

use crate::app::{Context, flags::Flags};
use crate::{
    base::error::{At, Error, Result},
    debug::capture,
    os::output,
};
use image::{RgbaImage, codecs::png::PngEncoder};
use std::{
    io::Cursor,
    path::{Path, PathBuf},
};

/// Each file that the run writes, with the flag that asks for it.
fn outputs(flags: &Flags) -> Vec<(&'static str, PathBuf)> {
    let mut outputs = Vec::new();
    for (flag, file) in [
        ("--record", &flags.record),
        ("--gif", &flags.gif),
        ("--state", &flags.state),
        ("--screenshot", &flags.screenshot),
    ] {
        outputs.extend(file.clone().map(|file| (flag, file)));
    }
    if let Some(folder) = &flags.profile {
        outputs.extend(capture::FILES.map(|name| ("--profile", folder.join(name))));
    }
    // Standard output and devices replace nothing.
    outputs.retain(|(_, file)| file != Path::new("-") && (file.is_file() || !file.exists()));
    outputs
}

/// Refuses to write over a file that the run has read.
pub(crate) fn check_not_read(flag: &str, file: &Path, flags: &Flags, ctx: &Context) -> Result<()> {
    if !file.is_file() {
        return Ok(());
    }
    let identity = output::identity(file);
    let mut read = flags
        .replay
        .iter()
        .chain(&flags.resume)
        .chain(ctx.assets.loader.files_on_disk())
        .cloned()
        .chain(ctx.saves.files());
    if read.any(|read| output::identity(&read) == identity) {
        return Err(Error::at(
            file.display(),
            format_args!("this run reads it, so {flag} can't replace it"),
        ));
    }
    Ok(())
}

/// Checks every output, and that no two are one file.
pub(crate) fn check_all(flags: &Flags, ctx: &Context) -> Result<()> {
    let outputs = outputs(flags);
    for (index, (flag, file)) in outputs.iter().enumerate() {
        check_not_read(flag, file, flags, ctx)?;
        if let Some((other, _)) = outputs[..index]
            .iter()
            .find(|(_, other)| output::identity(other) == output::identity(file))
        {
            return Err(Error::at(
                file.display(),
                format_args!("{other} and {flag} can't both write it"),
            ));
        }
    }
    Ok(())
}

/// Writes a PNG file, which replaces an earlier one only once it is whole.
pub(crate) fn write_png(file: &Path, picture: &RgbaImage) -> Result<()> {
    let mut png = Cursor::new(Vec::new());
    picture
        .write_with_encoder(PngEncoder::new(&mut png))
        .at(file.display())?;
    output::replace(file, png.get_ref()).at(file.display())
}
