//! A level in letters.

use crate::bomb::sim::{Enemy, World, grains};
use shortfuse::prelude::*;

/// The cells round the hero as text, to see why a route failed.
pub fn surroundings(world: &World) -> String {
    let hero = world.stage.terrain.cell_at(world.hero.center());
    let first = hero - ivec2(24, 12);
    let last = hero + ivec2(24, 12);
    let mut text = format!(
        "tick {}, hero in cell {hero}; the first column is {}\n",
        world.now, first.x
    );
    for y in first.y..=last.y {
        let row: String = (first.x..=last.x)
            .map(|x| letter(world, ivec2(x, y)))
            .collect();
        text += &format!("{y:4} {row}\n");
    }
    text
}

fn letter(world: &World, cell: IVec2) -> char {
    let terrain = &world.stage.terrain;
    if cell == terrain.cell_at(world.hero.center()) {
        return '@';
    }
    let is_here = |enemy: &Enemy| enemy.is_alive && terrain.cell_at(enemy.mover.center) == cell;
    if world.stage.actors.enemies.iter().any(is_here) {
        return 'e';
    }
    if !terrain.map().area.contains(cell) {
        return ' ';
    }
    let middle = cell.as_vec2() + 0.5;
    match terrain.material(cell) {
        Material::Empty if world.solids.iter().any(|solid| solid.contains(middle)) => 'B',
        Material::Empty if world.is_on_spikes(terrain.cell_rect(cell)) => '^',
        Material::Empty if world.is_in_lava(middle) => '~',
        Material::Empty if world.stage.actors.boss_in(terrain.cell_rect(cell)) => 'X',
        Material::Empty => '.',
        Material::OneWay => '-',
        Material::Breakable if grains(terrain).is_some_and(|sand| !sand.get(cell).is_empty()) => {
            ':'
        }
        Material::Breakable => '+',
        Material::Solid => '#',
    }
}
