// Works a particle's instance out from its number, as draw/particles does on the CPU.

// The parts of `Group::recipe`, which starts at `draw.first_record`.
const AGE_SPREAD_COUNT_FRAMES = 0u;
const MADE_FACES_WIDTHS_COLORS = 1u;
const WAY = 2u;
const DIRECTION_SPREAD_RADIUS_DRAG = 3u;
const AREA_AND_BASE_VELOCITY = 4u;
const SPEED_AND_LIFE = 5u;
const GRAVITY_AND_SHAPE = 6u;
const ANGLE_AND_SPIN = 7u;
const WIDTHS = 8u;
const COLORS = 10u;
const FRAMES = 12u;

const ROLLS = 8u;
const WHOLE_TURN = 6.28318530718;
// Where a particle lies that is dead, or not yet born.
const OUT_OF_SIGHT = vec4f(1e12, 1e12, 1.0, 1.0);

var<private> rolled: u32;

fn roll() -> f32 {
    rolled += 1u;
    var bits = rolled + 0x9e3779b9u;
    bits = (bits ^ (bits >> 16u)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
    return f32((bits ^ (bits >> 16u)) >> 8u) / 16777216.0;
}

fn recipe(part: u32) -> vec4f {
    return bitcast<vec4f>(data_at(draw.first_record + part));
}

fn heading_of(angle: f32) -> vec2f {
    return vec2f(cos(angle), sin(angle));
}

struct Keys {
    earlier: u32,
    later: u32,
    share: f32,
}

// The two values of a ramp that lie round this share of a life.
fn keys_around(ramp: u32, count: u32, spent: f32) -> Keys {
    let place = spent * f32(count - 1u);
    let index = min(u32(place), count - 1u);
    let next = min(index + 1u, count - 1u);
    let first = draw.first_record + ramp;
    return Keys(data_at(first + index / 4u)[index % 4u], data_at(first + next / 4u)[next % 4u], place - f32(index));
}

fn record_of(vertex_index: u32) -> Record {
    let index = vertex_index / 4u;
    let group = recipe(AGE_SPREAD_COUNT_FRAMES);
    let counts = data_at(draw.first_record + MADE_FACES_WIDTHS_COLORS);
    let way = recipe(WAY);
    let flight = recipe(DIRECTION_SPREAD_RADIUS_DRAG);
    let start = recipe(AREA_AND_BASE_VELOCITY);
    let ranges = recipe(SPEED_AND_LIFE);
    let number = counts.x + index;
    let along = (f32(index) + 0.5) / group.z;

    rolled = number * ROLLS;
    let heading = heading_of(mix(flight.x - flight.y, flight.x + flight.y, roll()));
    var origin = way.xy + (way.zw - way.xy) * along;
    if flight.z > 0.0 {
        let outward = heading_of(roll() * WHOLE_TURN);
        origin += outward * sqrt(roll()) * flight.z;
    }
    if any(start.xy != vec2f(0.0)) {
        let across = roll();
        origin += (vec2f(across, roll()) - 0.5) * start.xy;
    }
    let velocity = start.zw + heading * mix(ranges.x, ranges.y, roll());
    let age = group.x - group.y * along;
    let life = mix(ranges.z, ranges.w, roll());
    if !(age >= 0.0 && age < life) {
        return unpack_record(bitcast<vec4u>(OUT_OF_SIGHT), vec4u(0u));
    }

    let spent = age / life;
    let gravity_and_shape = recipe(GRAVITY_AND_SHAPE);
    let gravity = gravity_and_shape.xy;
    let slowing = 1.0 + flight.w * age;
    let center = origin + velocity * (age / slowing) + gravity * (0.5 * age * age);
    let widths = keys_around(WIDTHS, counts.z, spent);
    let width = mix(bitcast<f32>(widths.earlier), bitcast<f32>(widths.later), widths.share);
    let place = select(vec4f(center, gravity_and_shape.zw * width * 0.5), OUT_OF_SIGHT, width == 0.0);
    let frame = min(u32(spent * group.w), u32(group.w) - 1u);
    var record = unpack_record(bitcast<vec4u>(place), data_at(draw.first_record + FRAMES + frame));

    let colors = keys_around(COLORS, counts.w, spent);
    record.color = mix(color_of(colors.earlier), color_of(colors.later), colors.share);
    let turning = recipe(ANGLE_AND_SPIN);
    let shares = vec2f(number * vec2u(0xc13fa9a9u, 0x91e10da5u)) / 4294967296.0;
    var angle = mix(turning.x, turning.y, shares.x) + mix(turning.z, turning.w, shares.y) * age;
    let travel = velocity / (slowing * slowing) + gravity * age;
    if counts.y != 0u && any(travel != vec2f(0.0)) {
        angle += atan2(travel.y, travel.x);
    }
    record.angle_steps = u32(round(fract(angle / WHOLE_TURN) * 65536.0)) & ANGLE_MASK;
    return record;
}
