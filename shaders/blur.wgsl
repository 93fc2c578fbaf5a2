// A Gaussian blur in one direction. The numbers are that direction and the deviation, in pixels.

fn weight(distance: f32) -> f32 {
    let deviations = distance / param(2u);
    return exp(-0.5 * deviations * deviations);
}

fn effect(at: vec2f) -> vec4f {
    let direction = vec2f(param(0u), param(1u));
    var sum = scene_smooth(at);
    var total = 1.0;
    // One blended sample stands for two pixels.
    for (var near = 1.0; near <= 3.0 * param(2u); near += 2.0) {
        let pair = weight(near) + weight(near + 1.0);
        let offset = direction * (near + weight(near + 1.0) / pair);
        sum += (scene_smooth(at + offset) + scene_smooth(at - offset)) * pair;
        total += 2.0 * pair;
    }
    return sum / total;
}
