//! The gallery, the stranger and the example games as one program, so that `scripts/check-web` links once. The
//! page's address names which to run, as in `index.html#horde`.

mod cards;
mod couch;
mod gallery;
mod horde;
mod stranger;
mod vector;

fn main() -> shortfuse::Result<()> {
    let name = js_sys::eval("location.hash").ok().and_then(|hash| hash.as_string());
    match name.as_deref() {
        Some("#cards") => cards::main(),
        Some("#couch") => couch::main(),
        Some("#horde") => horde::main(),
        Some("#stranger") => stranger::main(),
        Some("#vector") => vector::main(),
        _ => gallery::main(),
    }
}
