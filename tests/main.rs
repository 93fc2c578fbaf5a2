//! Every test, in one binary so that wgpu is linked once.

mod layers;
#[path = "../engine/examples/support/seeking.rs"]
mod seeking;
mod support;

mod engine {
    pub mod bad_files;
    mod basics;
    mod batch_pictures;
    mod figure_pictures;
    mod fill_pictures;
    mod first_day;
    mod formats;
    mod grids;
    mod input;
    mod light_pictures;
    mod made_map_pictures;
    mod map_formats;
    mod map_pictures;
    mod menus;
    mod monkey;
    mod movers;
    mod outputs;
    mod own_kinds;
    mod particle_pictures;
    mod physics;
    mod physics_parts;
    mod physics_terrain;
    mod pictures;
    mod players;
    mod profile_causes;
    mod profile_parts;
    mod profiler;
    mod recordings;
    mod reload;
    mod renderer;
    mod saves;
    mod shader_pictures;
    #[cfg(target_os = "linux")]
    mod ship;
    mod slots;
    mod small_helps;
    mod smooth_pictures;
    mod songs;
    mod sound;
    mod state;
    mod terrain;
    mod text_pictures;
    mod texture_pictures;
    mod timeline;
    mod tool;
    mod touch;
    mod view_pictures;
    mod widgets;
    #[cfg(target_os = "linux")]
    mod window;
    mod world_traps;
}

mod game {
    mod again;
    mod attackers;
    mod bomb_devices;
    mod bombs;
    mod boss;
    mod campaign;
    mod checkpoints;
    mod drill;
    mod drill_bot;
    mod drill_devices;
    mod drill_hazards;
    mod drill_routes;
    mod drill_scores;
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    mod driver_faults;
    mod flow;
    mod heat;
    mod hero;
    mod levels;
    mod looks;
    mod menus;
    mod moving_ground;
    mod music;
    mod replays;
    mod saves;
    #[cfg(target_os = "linux")]
    mod sound;
    mod versus;
    #[cfg(target_os = "linux")]
    mod window;
    mod world;
}
