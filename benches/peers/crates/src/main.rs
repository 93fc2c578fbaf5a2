//! The scenes that draw nothing, by the plain use of a crate for each.
#[path = "../../common/bench.rs"]
mod bench;
mod bodies;
mod flow;
mod neighbors;

fn main() {
    let args = bench::Args::parse(&[
        "heap",
        "terrain",
        "flow-pathfinding",
        "flow-bracket",
        "neighbors-kiddo",
        "neighbors-rstar",
        "neighbors-flat-spatial",
    ]);
    match args.scene.as_str() {
        "flow-pathfinding" => flow::run(&args, flow::with_pathfinding),
        "flow-bracket" => flow::run(&args, flow::with_bracket),
        "neighbors-kiddo" => neighbors::run(&args, neighbors::with_kiddo),
        "neighbors-rstar" => neighbors::run(&args, neighbors::with_rstar),
        "neighbors-flat-spatial" => neighbors::run(&args, neighbors::with_flat_spatial),
        _ => bodies::run(&args),
    }
}
