//! A browser, in the page that `shortfuse ship --web` writes.

use super::Run;
use crate::base::error::{Error, Result};
use std::{
    ffi::OsString,
    io,
    path::{Path, PathBuf},
};
use web_sys::{
    js_sys,
    wasm_bindgen::{JsCast, JsValue},
};

pub(crate) use wasm_bindgen_futures::spawn_local as spawn;

/// The page shows messages, and tests read the state, from `<body>`'s data attributes.
fn tell_page(name: &str, value: &str) {
    if let Some(body) = web_sys::window().and_then(|window| window.document()?.body()) {
        let _ = body.set_attribute(name, value);
    }
}

/// A field of the object that the page leaves in `globalThis.shortfuse`.
fn from_page(path: &[&str]) -> JsValue {
    let field = |object: &JsValue, key: &str| {
        js_sys::Reflect::get(object, &JsValue::from_str(key)).unwrap_or_default()
    };
    let global: JsValue = js_sys::global().into();
    let mut value = field(&global, "shortfuse");
    for key in path {
        value = field(&value, key);
    }
    value
}

type Offer = Box<dyn Fn() -> Option<String>>;

// A panic ends the program here, so only its hook can still reach the tape.
thread_local! {
    static OFFER: std::cell::Cell<Option<Offer>> = const { std::cell::Cell::new(None) };
}

/// Has the page offer this replay beside the message of a failure.
pub(crate) fn offer_at_failure(replay: impl Fn() -> Option<String> + 'static) {
    OFFER.set(Some(Box::new(replay)));
}

pub(crate) fn download(name: &str, bytes: &[u8]) -> bool {
    let bytes = js_sys::Uint8Array::from(bytes);
    let save_as = from_page(&["saveAs"]).dyn_into::<js_sys::Function>();
    save_as.is_ok_and(|save_as| save_as.call2(&JsValue::NULL, &name.into(), &bytes).is_ok())
}

/// Several files as one download.
pub(crate) fn download_zip(name: &str, files: &[(&str, Vec<u8>)]) -> io::Result<()> {
    let mut zip = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default())?;
        io::Write::write_all(&mut zip, bytes)?;
    }
    download(name, zip.finish()?.get_ref());
    Ok(())
}

pub(crate) fn start() {
    std::panic::set_hook(Box::new(|panic| show_failure(&Error::new(panic))));
}

pub(crate) fn args() -> Vec<OsString> {
    let args = from_page(&["args"])
        .dyn_into::<js_sys::Array>()
        .unwrap_or_default();
    args.iter()
        .filter_map(|arg| arg.as_string())
        .map(Into::into)
        .collect()
}

pub(crate) fn read(file: &Path) -> io::Result<Vec<u8>> {
    let text = from_page(&["files", &file.to_string_lossy()]).as_string();
    text.map(String::into_bytes)
        .ok_or_else(|| io::Error::other("a browser has only the files that `App::assets` embeds"))
}

pub(crate) fn data_folder(game: &str) -> Option<PathBuf> {
    Some(game.into())
}

fn storage() -> Option<web_sys::Storage> {
    web_sys::window()?.local_storage().ok()?
}

pub(crate) fn read_save(file: &Path) -> Result<Option<Vec<u8>>> {
    let Some(storage) = storage() else {
        return Ok(None);
    };
    match storage.get_item(&file.to_string_lossy()) {
        Ok(Some(text)) => Ok(Some(text.into_bytes())),
        Ok(None) | Err(_) => Ok(None),
    }
}

pub(crate) fn write_save(file: &Path, text: &str) -> io::Result<()> {
    if let Some(storage) = storage()
        && storage.set_item(&file.to_string_lossy(), text).is_ok()
    {
        return Ok(());
    }
    Err(io::Error::other(
        "the browser's storage is full or switched off",
    ))
}

pub(crate) fn rename_save(from: &Path, to: &Path) -> io::Result<()> {
    let (Some(storage), Ok(Some(bytes))) = (storage(), read_save(from)) else {
        return Ok(());
    };
    write_save(to, &String::from_utf8_lossy(&bytes))?;
    storage
        .remove_item(&from.to_string_lossy())
        .map_err(|_| io::Error::other("the browser's storage is switched off"))
}

/// Local storage has no lock. A tab reads, merges and writes without a pause.
pub(crate) struct SaveLock;

pub(crate) fn lock_saves(_: &Path) -> io::Result<SaveLock> {
    Ok(SaveLock)
}

pub(crate) fn clear_draft(_: &Path) {}

/// Why saves won't last, if they won't.
pub(crate) fn storage_warning() -> Option<&'static str> {
    if storage().is_none() {
        Some("This browser blocks storage here, so nothing can be saved.")
    } else if from_page(&["storageIsTemporary"]).is_truthy() {
        Some(
            "Safari forgets this game's saves when it quits. To keep them, use the link at the bottom right.",
        )
    } else {
        None
    }
}

/// Work that is done at once, as a page has no threads.
pub(crate) struct Task<T> {
    outcome: T,
}

impl<T> Task<T> {
    pub fn start(_in_background: bool, work: impl FnOnce() -> T) -> Self {
        Self { outcome: work() }
    }

    pub fn is_done(&self) -> bool {
        true
    }

    pub fn wait(self) -> T {
        self.outcome
    }
}

pub(crate) fn write_state(_: &Path, json: &str) -> io::Result<()> {
    tell_page("data-state", json);
    Ok(())
}

pub(crate) fn wait_for<T>(_: impl Future<Output = Result<T>>) -> Result<T> {
    Err(Error::new("a browser can't draw with no window"))
}

pub(crate) fn may_have_gpu() -> bool {
    true
}

/// Whether the browser has taken the graphics away for now.
pub(crate) fn is_context_lost() -> bool {
    from_page(&["isContextLost"]).is_truthy()
}

/// How often it has done so.
pub(crate) fn context_losses() -> u32 {
    from_page(&["contextLosses"]).as_f64().unwrap_or_default() as u32
}

/// Whether the player has pressed something that the browser counts. Shift and Escape don't.
pub(crate) fn has_been_pressed() -> bool {
    from_page(&["hasBeenPressed"]).is_truthy()
}

pub(crate) fn can_fill_screen() -> bool {
    from_page(&["canFillScreen"]).is_truthy()
}

/// Tells the page whether the game has a use for Tab and Ctrl, which are otherwise the browser's.
pub(crate) fn claim_keys(tab: bool, control: bool) {
    tell_page("data-claims-tab", &tab.to_string());
    tell_page("data-claims-control", &control.to_string());
}

/// Has the page put a field of its own over the game's, given in the window's pixels. That brings
/// up a phone's keyboard, and takes pasted and composed text.
pub(crate) fn show_text_field(field: Option<crate::base::geometry::Rect>, selection: &str) {
    let place = field.map(|field| format!("{} {}", field.min.x, field.min.y));
    tell_page("data-field", &place.unwrap_or_default());
    tell_page("data-selection", selection);
}

/// A text that the page gives only once.
pub(crate) fn take_from_page(name: &str) -> Option<String> {
    from_page(&[name]).as_string()
}

/// A page can't sleep. The frames that come too early are skipped.
pub(crate) fn sleep_until(_: web_time::Instant) {}

/// A page has no signals.
#[derive(Clone, Default)]
pub(crate) struct StopSignal(());

impl StopSignal {
    pub fn is_asked(&self) -> bool {
        false
    }

    pub fn heed(&self) {}
}

pub(crate) fn supervise(_: &Run, play: impl FnOnce(StopSignal) -> Result<()>) -> Result<()> {
    play(StopSignal::default()).inspect_err(show_failure)
}

fn show_failure(error: &Error) {
    if let Some(replay) = OFFER.take().and_then(|offer| offer()) {
        tell_page("data-crash-replay", &replay);
    }
    tell_page("data-failure", &error.to_string());
}

pub(crate) fn stopped(outcome: &Result<()>) {
    match outcome {
        Ok(()) => tell_page("data-ended", ""),
        Err(error) => show_failure(error),
    }
}

pub(crate) fn name_screen(name: &str) {
    tell_page("data-screen", name);
}

pub(crate) fn name_page(title: &str) {
    if let Some(document) = web_sys::window().and_then(|window| window.document()) {
        document.set_title(title);
    }
}
