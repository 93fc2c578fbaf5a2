//! Terrain is one surface to a body, whatever its chunks, seams and materials.

use crate::support::{Folder, assert_near, maps};
use shortfuse::{prelude::*, rapier2d::prelude as rapier};

const GRAVITY: Vec2 = vec2(0.0, 400.0);

/// Each kind of tile by its letter, with its collision shape in a cell of 16 pixels.
const SHAPES: [(char, &str); 7] = [
    ('#', ""),
    ('_', "0,8 16,8 16,16 0,16"),
    ('/', "16,0 0,16 16,16"),
    ('\\', "0,0 16,16 0,16"),
    ('^', "0,0 16,0 16,8 0,8"),
    ('v', "0,0 8,8 16,0 16,16 0,16"),
    // Drawn by hand, a little off.
    ('~', "0.1,8.1 15.9,7.95 16,16 0,16"),
];

struct Lab {
    harness: Harness<()>,
    terrain: Option<Terrain>,
    physics: Physics,
}

impl Lab {
    /// Terrain of the letters in [`SHAPES`], of which `#` is bedrock, `+` for full ground and `-` for a platform.
    fn new(size: IVec2, mut letter_at: impl FnMut(IVec2) -> char) -> Self {
        let folder = Folder::new();
        folder.image("tiles.png", 16 * SHAPES.len() as u32, 16, |_, _| {
            Color::WHITE
        });
        let mut body =
            r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="tiles.png"/>"#.to_owned();
        for (id, (_, points)) in SHAPES.iter().enumerate().skip(1) {
            body += &format!(
                r#"<tile id="{id}"><objectgroup><object><polygon points="{points}"/></object></objectgroup></tile>"#
            );
        }
        body += "</tileset>";
        let letters: Vec<_> = Area::at(IVec2::ZERO, size)
            .cells()
            .map(&mut letter_at)
            .collect();
        let kinds = [
            ("#", Material::Solid),
            ("-", Material::OneWay),
            ("+_/\\^v~", Material::Breakable),
        ];
        for (name, _) in kinds {
            let gid = |letter: &char| {
                let tile = SHAPES
                    .iter()
                    .position(|(known, _)| known == letter)
                    .unwrap_or(0);
                if name.contains(*letter) {
                    (tile + 1).to_string()
                } else {
                    "0".to_owned()
                }
            };
            body += &maps::csv_layer(
                name,
                "",
                &letters.iter().map(gid).collect::<Vec<_>>().join(","),
            );
        }
        let attributes = format!(
            r#"width="{}" height="{}" tilewidth="16" tileheight="16""#,
            size.x, size.y
        );
        folder.write("map.tmx", maps::tmx(&attributes, &body));
        let mut harness = folder.harness();
        let map = harness.context().assets.map("map.tmx").unwrap();
        let terrain = Terrain::new(map, &kinds).unwrap();
        Self {
            harness,
            terrain: Some(terrain),
            physics: Physics::new(16.0, GRAVITY),
        }
    }

    /// A floor whose tiles repeat these letters, in the row from y = 160 down.
    fn floor(letters: &str) -> Self {
        let letters: Vec<_> = letters.chars().collect();
        Self::new(ivec2(200, 11), |cell| {
            if cell.y == 10 {
                letters[cell.x as usize % letters.len()]
            } else {
                '.'
            }
        })
    }

    fn rows(rows: &[&str]) -> Self {
        let size = ivec2(rows[0].len() as i32, rows.len() as i32);
        Self::new(size, |cell| {
            char::from(rows[cell.y as usize].as_bytes()[cell.x as usize])
        })
    }

    /// One fixed box in place of terrain, with its top here.
    fn fixed_box(top: f32) -> Self {
        let mut physics = Physics::new(16.0, GRAVITY);
        physics.add(Body::new(
            Motion::Fixed,
            Shape::Box(vec2(3200.0, 64.0)),
            vec2(1600.0, top + 32.0),
        ));
        Self {
            harness: Folder::new().harness(),
            terrain: None,
            physics,
        }
    }

    /// Gives all the contacts of these steps.
    fn step(&mut self, ticks: u32) -> Vec<Contact> {
        let mut contacts = Vec::new();
        for _ in 0..ticks {
            self.physics
                .step(self.harness.context(), self.terrain.as_ref());
            contacts.extend(self.physics.contacts());
        }
        contacts
    }

    /// Steps while holding a body at a speed along x.
    fn drive(&mut self, body: BodyId, speed: f32, ticks: u32) -> Vec<Contact> {
        let mut contacts = Vec::new();
        for _ in 0..ticks {
            let driven = self.physics.velocity(body).with_x(speed);
            self.physics.set_velocity(body, driven);
            contacts.extend(self.step(1));
        }
        contacts
    }

    /// How far along x a body gets in this many ticks.
    fn distance(&mut self, body: Body, ticks: u32) -> f32 {
        let id = self.physics.add(body);
        self.step(ticks);
        self.physics.center(id).x - body.center.x
    }
}

/// Level floors of every material, each with the height of its top.
const FLOORS: [(&str, f32); 7] = [
    ("#", 160.0),
    ("+#", 160.0),
    ("-", 160.0),
    ("##--+-", 160.0),
    ("^#-^^", 160.0),
    ("_", 168.0),
    ("^", 160.0),
];

fn ball(radius: f32, at: Vec2) -> Body {
    Body::new(Motion::Dynamic, Shape::Circle(radius), at)
}

fn square(at: Vec2) -> Body {
    Body::new(Motion::Dynamic, Shape::Box(Vec2::splat(12.0)), at)
}

#[test]
fn a_ball_bounces_and_rolls_across_a_chunks_border() {
    let mut lab = Lab::floor("#");
    let dropped = lab.physics.add(Body {
        bounce: 0.5,
        ..ball(4.0, vec2(100.0, 56.0))
    });
    let rolled = lab.physics.add(Body {
        velocity: vec2(120.0, 0.0),
        ..ball(4.0, vec2(450.0, 156.0))
    });
    let mut rebound = 0.0_f32;
    for _ in 0..120 {
        lab.step(1);
        rebound = rebound.min(lab.physics.velocity(dropped).y);
    }
    assert_near(rebound, -0.5 * (2.0 * 400.0 * 100.0_f32).sqrt(), 5.0);
    // A disc that starts to roll keeps two thirds of its speed.
    assert_near(lab.physics.velocity(rolled).x, 80.0, 1.0);
    assert!(lab.physics.center(rolled).x > 600.0);
}

#[test]
fn a_driven_box_slides_over_every_seam_with_one_contact() {
    for (letters, top) in FLOORS.into_iter().chain([("_~~", 168.0)]) {
        for (speed, upright) in [(100.0, true), (100.0, false), (300.0, true), (900.0, true)] {
            let drive_on = |mut lab: Lab| {
                let body = lab.physics.add(Body {
                    upright,
                    friction: 0.3,
                    ..square(vec2(20.0, top - 6.0))
                });
                let contacts = lab.drive(body, speed, 160);
                let own = contacts.iter().filter(|contact| contact.body == body);
                assert_eq!(own.count(), 1, "{letters} at {speed}");
                lab.physics.center(body)
            };
            let tiled = drive_on(Lab::floor(letters));
            let whole = drive_on(Lab::fixed_box(top));
            assert!(
                tiled.abs_diff_eq(whole, 1.0),
                "{letters} at {speed}: {tiled} against {whole}"
            );
        }
    }
}

#[test]
fn a_body_slides_with_its_own_friction() {
    let slide = |friction, speed| {
        let body = Body {
            friction,
            upright: true,
            velocity: vec2(speed, 0.0),
            ..square(vec2(20.0, 154.0))
        };
        Lab::floor("#").distance(body, 120)
    };
    assert_near(slide(0.0, 60.0), 120.0, 0.1);
    for friction in [0.3, 0.6, 1.0] {
        assert_near(
            slide(friction, 200.0),
            200.0 * 200.0 / (2.0 * friction * GRAVITY.y),
            2.0,
        );
    }
}

#[test]
fn a_contact_begins_at_the_floor_and_again_at_the_wall() {
    for wall in [20, 40] {
        let mut lab = Lab::new(ivec2(50, 11), |cell| {
            if cell.y == 10 || cell.x == wall {
                '#'
            } else {
                '.'
            }
        });
        let body = lab.physics.add(Body {
            upright: true,
            ..square(vec2(20.0, 140.0))
        });
        let contacts = lab.drive(body, 200.0, 240);
        let normals: Vec<_> = contacts.iter().map(|contact| contact.normal).collect();
        assert_eq!(normals, [Vec2::NEG_Y, Vec2::NEG_X]);
        assert_near(contacts[1].point.x, wall as f32 * 16.0, 0.01);
    }
}

#[test]
fn a_box_goes_up_and_down_slopes_and_onto_a_platform() {
    let rows = [
        "................",
        "................",
        "...../#--#\\.....",
        "..../##..##\\....",
        "################",
    ];
    for shape in [Shape::Box(Vec2::splat(12.0)), Shape::Circle(6.0)] {
        let mut lab = Lab::rows(&rows);
        let body = lab.physics.add(Body {
            shape,
            upright: true,
            friction: 0.0,
            ..square(vec2(20.0, 58.0))
        });
        lab.drive(body, 60.0, 260);
        let center = lab.physics.center(body);
        assert!(center.x > 220.0, "{shape:?} is at {center}");
    }
}

#[test]
fn a_platform_lets_a_body_through_its_end_and_holds_a_heavy_stack() {
    let mut lab = Lab::rows(&["..........", "..........", "...----...", "##########"]);
    let tall = Body {
        shape: Shape::Box(vec2(12.0, 40.0)),
        upright: true,
        ..square(vec2(20.0, 28.0))
    };
    let walker = lab.physics.add(tall);
    lab.drive(walker, 60.0, 130);
    let center = lab.physics.center(walker);
    assert!(center.abs_diff_eq(vec2(145.0, 28.0), 5.0), "{center}");
    let light = lab.physics.add(square(vec2(80.0, 26.0)));
    lab.physics.add(Body {
        density: 20.0,
        velocity: vec2(0.0, 100.0),
        ..square(vec2(80.0, 0.0))
    });
    lab.step(200);
    assert_near(lab.physics.center(light).y, 26.0, 0.5);
}

#[test]
fn a_buried_body_comes_out_and_a_far_crater_wakes_nothing() {
    let mut lab = Lab::new(ivec2(30, 20), |cell| if cell.y >= 10 { '+' } else { '.' });
    let body = lab.physics.add(square(vec2(100.0, 190.0)));
    lab.step(400);
    let center = lab.physics.center(body);
    assert!(center.abs_diff_eq(vec2(100.0, 154.0), 0.5), "{center}");
    assert!(lab.physics.is_asleep(body));
    let terrain = lab.terrain.as_mut().unwrap();
    terrain.carve(vec2(200.0, 168.0), 20.0);
    lab.step(1);
    assert!(lab.physics.is_asleep(body));
    lab.terrain = None;
    lab.step(30);
    assert!(lab.physics.center(body).y > 190.0);
}

#[test]
fn rays_overlaps_and_sensors_see_every_kind_of_tile() {
    let mut lab = Lab::rows(&["........", "#_/-....", "........"]);
    let sensor = lab.physics.add(Body {
        sensor: true,
        ..ball(2.0, vec2(8.0, 0.0))
    });
    let contacts = lab.step(25);
    let pairs: Vec<_> = contacts
        .iter()
        .map(|contact| (contact.body, contact.other))
        .collect();
    assert_eq!(pairs, [(sensor, BodyId::TERRAIN)]);
    let ray = |from, to| {
        lab.physics
            .raycast(from, to, Physics::TERRAIN_LAYER)
            .map(|hit| (hit.point.round(), hit.normal.round()))
    };
    let down = |x| ray(vec2(x, -900.0), vec2(x, 900.0));
    assert_eq!(down(16.0), Some((vec2(16.0, 16.0), Vec2::NEG_Y)));
    assert_eq!(down(24.0), Some((vec2(24.0, 24.0), Vec2::NEG_Y)));
    assert_eq!(down(44.0), Some((vec2(44.0, 20.0), Vec2::NEG_ONE)));
    assert_eq!(down(56.0), Some((vec2(56.0, 16.0), Vec2::NEG_Y)));
    assert_eq!(down(72.0), None);
    assert_eq!(
        ray(vec2(56.0, 40.0), vec2(56.0, 0.0)),
        Some((vec2(56.0, 21.0), Vec2::Y))
    );
    assert_eq!(
        ray(vec2(8.0, 24.0), vec2(99.0, 0.0)),
        Some((vec2(8.0, 24.0), Vec2::ZERO))
    );
    assert_eq!(ray(vec2(8.0, 0.0), vec2(8.0, 15.0)), None);
    let overlaps = |x, y| {
        !lab.physics
            .overlapping(Shape::Circle(2.0), vec2(x, y), Physics::TERRAIN_LAYER)
            .is_empty()
    };
    assert!(overlaps(8.0, 24.0));
    assert!(overlaps(24.0, 23.0));
    assert!(!overlaps(24.0, 20.0));
    assert!(!overlaps(36.0, 20.0));
}

#[test]
fn shapes_and_casts_of_raw_rapier_meet_the_terrain_too() {
    let mut lab = Lab::floor("#-+");
    let wheel = |x| {
        (
            rapier::Pose::from_translation(vec2(x, 0.0)),
            rapier::SharedShape::ball(0.5),
        )
    };
    let shapes = [
        rapier::ColliderBuilder::capsule_x(1.0, 0.5),
        rapier::ColliderBuilder::compound(vec![wheel(-1.0), wheel(1.0)]),
    ];
    let mut bodies = Vec::new();
    for (x, shape) in [5.0, 15.0].into_iter().zip(shapes) {
        let falling = rapier::RigidBodyBuilder::dynamic()
            .translation(vec2(x, 0.0))
            .linvel(vec2(0.0, 200.0));
        let (handle, _) = lab.physics.rapier().insert(falling, shape);
        bodies.push(BodyId::from(handle));
    }
    lab.step(120);
    for body in bodies {
        assert_near(lab.physics.center(body).y, 152.0, 0.2);
    }
    let from = rapier::Pose::from_translation(vec2(30.0, 0.0));
    let hit = lab.physics.rapier().cast_shape(
        &from,
        Vec2::Y,
        &rapier::Ball::new(0.5),
        Default::default(),
        Default::default(),
    );
    let (_, hit) = hit.unwrap();
    assert_near(hit.time_of_impact, 9.5, 0.01);
}

fn random_body(rng: &mut Rng, center: Vec2) -> Body {
    let shape = if rng.chance(0.5) {
        Shape::Circle(rng.range(1.5..14.0))
    } else {
        Shape::Box(vec2(rng.range(3.0..28.0), rng.range(3.0..28.0)))
    };
    Body {
        bounce: if rng.chance(0.3) {
            0.0
        } else {
            rng.range(0.0..0.9)
        },
        friction: if rng.chance(0.2) {
            0.0
        } else {
            rng.range(0.0..1.2)
        },
        upright: rng.chance(0.3),
        ..Body::new(Motion::Dynamic, shape, center)
    }
}

#[test]
fn on_level_floors_any_body_goes_as_far_as_on_one_fixed_box() {
    for seed in 0..700 {
        let mut rng = Rng::new(seed);
        let (letters, top) = FLOORS[seed as usize % FLOORS.len()];
        let center = vec2(rng.range(1400.0..1800.0), top - rng.range(15.0..60.0));
        let velocity = vec2(rng.range(-600.0..600.0), rng.range(-100.0..400.0));
        let body = Body {
            velocity,
            ..random_body(&mut rng, center)
        };
        let tiled = Lab::floor(letters).distance(body, 120);
        let whole = Lab::fixed_box(top).distance(body, 120);
        assert!(
            (tiled - whole).abs() <= 0.02 * whole.abs(),
            "seed {seed}: {tiled} against {whole} for {body:?}"
        );
    }
}

/// Whether a point is in the ground, worked out from the map and not by physics.
fn is_in_ground(terrain: &Terrain, point: Vec2) -> bool {
    let cell = terrain.cell_at(point);
    if !terrain.material(cell).blocks() {
        return false;
    }
    let tile = terrain.map().layers[2].tiles().unwrap().get(cell);
    let Some(shape) = terrain
        .map()
        .tile_info(tile)
        .and_then(|info| info.shapes.first())
    else {
        return true;
    };
    shortfuse::rapier2d::parry::utils::point_in_poly2d(point / 16.0 - cell.as_vec2(), shape)
}

#[test]
fn nothing_thrown_over_random_terrain_ends_up_inside_it_while_it_is_carved() {
    let size = ivec2(70, 40);
    for seed in 0..100 {
        let mut rng = Rng::new(seed);
        let density = rng.range(0.05..0.5);
        let letters = ['#', '+', '+', '-', '_', '/', '\\', '^', 'v', '~'];
        let mut lab = Lab::new(size, |cell| {
            let is_border = cell.min_element() == 0 || cell.x == size.x - 1 || cell.y == size.y - 1;
            if is_border {
                '#'
            } else if cell.y > 8 && rng.chance(density) {
                *rng.pick(&letters).unwrap()
            } else {
                '.'
            }
        });
        let mut bodies = Vec::new();
        for index in 0..26 {
            let velocity = rng.direction() * rng.range(0.0..1500.0);
            let body = Body {
                velocity,
                ..random_body(&mut rng, vec2(48.0 + index as f32 * 40.0, 70.0))
            };
            bodies.push((lab.physics.add(body), body.shape));
        }
        let room = Area::at(IVec2::ZERO, size).rect(Vec2::splat(16.0));
        for tick in 0..900 {
            if tick < 600 && tick % 10 == 0 {
                let (body, _) = *rng.pick(&bodies).unwrap();
                let terrain = lab.terrain.as_mut().unwrap();
                terrain.carve(
                    lab.physics.center(body) + rng.direction() * 16.0,
                    rng.range(8.0..48.0),
                );
                lab.physics.add_velocity(body, rng.direction() * 400.0);
            }
            lab.step(1);
            for &(body, shape) in &bodies {
                let center = lab.physics.center(body);
                let is_free =
                    room.contains(center) && !is_in_ground(lab.terrain.as_ref().unwrap(), center);
                assert!(
                    is_free,
                    "seed {seed}, tick {tick}: {shape:?} is at {center}"
                );
            }
        }
        // At rest, not even a rim is a pixel deep, unless the body was rammed into a gap too narrow for it.
        for (body, shape) in bodies {
            let is_at_rest = lab.physics.velocity(body).length() < 5.0;
            if !is_at_rest {
                continue;
            }
            let (center, angle) = lab.physics.pose(body, 1.0);
            let buried = |inset: f32| -> Vec<Vec2> {
                let ways =
                    (0..64).map(|step| direction(step as f32 * std::f32::consts::TAU / 64.0));
                let rim = ways.map(|way| match shape {
                    Shape::Circle(radius) => way * (radius - inset),
                    Shape::Box(size) => direction(angle)
                        .rotate(way / way.abs().max_element() * (size / 2.0 - inset)),
                });
                rim.filter(|point| is_in_ground(lab.terrain.as_ref().unwrap(), center + point))
                    .collect()
            };
            let touching = buried(-0.5);
            for deep in buried(1.0) {
                let is_wedged = touching.iter().any(|other| other.dot(deep) < 0.0);
                assert!(
                    is_wedged,
                    "seed {seed}: {shape:?} at {center} is in the ground towards {deep}"
                );
            }
        }
    }
}
