//! A test that the example games share with ours.

use shortfuse::prelude::*;

/// Seeks at random through a replay, with snapshots and without, and expects the straight run's hashes.
pub fn seeks_agree_with_the_straight_run<G: Game>(
    start: impl Fn() -> Result<Harness<G>>,
) -> Result<()> {
    let mut straight = start()?;
    let mut hashes = vec![straight.hash()];
    while !straight.is_done() {
        hashes.push(straight.step(1).hash());
    }
    let mut rng = Rng::new(hashes.len() as u64);
    for (has_snapshots, seeks) in [(false, 3), (true, 20)] {
        let mut game = start()?;
        if has_snapshots {
            game.keep_snapshots();
        }
        for _ in 0..seeks {
            let tick = rng.int(0..hashes.len() as i32 - 1) as usize;
            assert_eq!(
                game.seek(tick as u64).hash(),
                hashes[tick],
                "at {tick}, with snapshots: {has_snapshots}"
            );
            assert_eq!(game.step(1).hash(), hashes[tick + 1]);
        }
        assert_eq!(game.messages(), straight.messages());
    }
    Ok(())
}
