//! Tells the profiler what a plan's passes draw.

use super::{
    plan::{Call, Plan, Work},
    program,
};
use crate::{
    base::profiler::{Calls, Frame, GpuPass, Kind, Name, Names},
    draw::shader::Shaders,
};

fn what_is_drawn(call: &Call, shaders: &Shaders, names: &mut Names) -> Name {
    let Work::Draw(call) = &call.work else {
        return names.of(Kind::Label, "raw code");
    };
    match call.program.shader {
        Some(shader) => names.of(Kind::Shader, shaders.name_and_text(shader).0),
        None => names.of(Kind::Label, call.program.kind.label()),
    }
}

/// The shader of the effect that a pass starts with. One that has a clip comes after a plain copy.
fn effect_of<'s>(calls: &[Call], shaders: &'s Shaders) -> Option<&'s str> {
    let effects = calls.iter().map_while(|call| match &call.work {
        Work::Draw(call) if call.program.kind == program::Kind::Effect => call.program.shader,
        _ => None,
    });
    Some(shaders.name_and_text(effects.last()?).0)
}

pub(super) fn add_passes(plan: &Plan, shaders: &Shaders, frame: &mut Frame, names: &mut Names) {
    frame.passes.clear();
    frame.calls.clear();
    for (index, pass) in plan.passes.iter().enumerate() {
        let calls = plan.calls_of(index);
        frame.passes.push(GpuPass {
            name: names.of(Kind::Pass, effect_of(calls, shaders).unwrap_or(pass.role)),
            ms: f32::NAN,
            area: pass.area,
            pixels: calls.iter().fold(0.0, |sum, call| sum + call.pixels),
            draw_calls: calls.len() as u32,
        });
        let first_group = frame.calls.len();
        for call in calls {
            let what = what_is_drawn(call, shaders, names);
            let reason = names.of(Kind::Label, call.reason);
            let mut groups = frame.calls[first_group..].iter_mut();
            match groups.find(|group| group.what == what && group.reason == reason) {
                Some(group) => {
                    group.count += 1;
                    group.pixels += call.pixels;
                }
                None => frame.calls.push(Calls {
                    pass: index as u32,
                    what,
                    reason,
                    count: 1,
                    pixels: call.pixels,
                }),
            }
        }
    }
}
