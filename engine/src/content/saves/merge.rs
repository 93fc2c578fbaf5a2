//! Puts one copy's changes to a save on top of another's.

use serde_json::{Map, Value};

/// `theirs` with the changes from `base` to `ours`. Where both changed one value, ours wins.
/// Below `depth` levels, a part counts as one value.
pub fn three_way(base: &Value, ours: &Value, theirs: &Value, depth: u32) -> Value {
    if ours == base {
        return theirs.clone();
    }
    if theirs == base || depth == 0 {
        return ours.clone();
    }
    match (base, ours, theirs) {
        (_, Value::Object(ours), Value::Object(theirs)) => {
            objects(base, ours, theirs, depth).into()
        }
        (Value::Array(base), Value::Array(ours), Value::Array(theirs)) => {
            lists(base, ours, theirs).into()
        }
        _ => ours.clone(),
    }
}

fn objects(
    base: &Value,
    ours: &Map<String, Value>,
    theirs: &Map<String, Value>,
    depth: u32,
) -> Map<String, Value> {
    let mut merged = Map::new();
    for key in ours.keys().chain(theirs.keys()) {
        let value = match (base.get(key), ours.get(key), theirs.get(key)) {
            (base, Some(ours), Some(theirs)) => {
                three_way(base.unwrap_or(&Value::Null), ours, theirs, depth - 1)
            }
            // One side removed it. It stays only if the other changed it.
            (base, Some(kept), None) | (base, None, Some(kept)) if base != Some(kept) => {
                kept.clone()
            }
            _ => continue,
        };
        merged.insert(key.clone(), value);
    }
    merged
}

fn lists(base: &[Value], ours: &[Value], theirs: &[Value]) -> Vec<Value> {
    let mut merged = theirs.to_vec();
    // A list that keeps its length has places that mean something, such as one for each level.
    if ours.len() == base.len() && theirs.len() >= base.len() {
        for place in (0..base.len()).filter(|&place| ours[place] != base[place]) {
            merged[place] = ours[place].clone();
        }
        return merged;
    }
    let removed = without(base, ours);
    let added = without(&without(ours, base), &without(theirs, base));
    merged = without(&merged, &removed);
    merged.extend(added);
    merged
}

/// A list with one item taken out for each equal one in another.
fn without(list: &[Value], others: &[Value]) -> Vec<Value> {
    let mut counts = std::collections::HashMap::<&Value, usize>::new();
    for other in others {
        *counts.entry(other).or_default() += 1;
    }
    let mut left = Vec::new();
    for item in list {
        match counts.get_mut(item) {
            Some(count @ 1..) => *count -= 1,
            _ => left.push(item.clone()),
        }
    }
    left
}

/// Gives `merged` the keys of `written` that the game doesn't know: those that are gone in
/// `understood`, which is `written` after a trip through the game's type.
pub fn keep_unknown_keys(merged: &mut Value, written: &Value, understood: &Value) {
    if written == understood {
        return;
    }
    match (merged, written, understood) {
        (Value::Object(merged), Value::Object(written), Value::Object(understood)) => {
            for (key, value) in written {
                match (merged.get_mut(key), understood.get(key)) {
                    (Some(merged), Some(understood)) => {
                        keep_unknown_keys(merged, value, understood);
                    }
                    (None, None) => {
                        merged.insert(key.clone(), value.clone());
                    }
                    _ => {}
                }
            }
        }
        (Value::Array(merged), Value::Array(written), Value::Array(understood))
            if written.len() == understood.len() =>
        {
            for place in 0..understood.len() {
                if let Some(now) = place_after_merge(merged, understood, place) {
                    keep_unknown_keys(&mut merged[now], &written[place], &understood[place]);
                }
            }
        }
        _ => {}
    }
}

/// Where the item at `place` in a list is now. It may have moved, or been changed where it is.
fn place_after_merge(merged: &[Value], list: &[Value], place: usize) -> Option<usize> {
    if let Some(moved_to) = merged.iter().position(|item| *item == list[place]) {
        return Some(moved_to);
    }
    let is_changed = merged.len() == list.len() && !list.contains(&merged[place]);
    is_changed.then_some(place)
}
