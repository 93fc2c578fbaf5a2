//! Checks the numbers of a tuning table as they are read, so that a typo can't break a rule.

use serde::{Deserialize, Deserializer, de::Error};
use shortfuse::prelude::*;

const MAX_AMOUNT: f32 = 1000.0;

/// A length, time, speed or share.
pub fn amount<'de, D: Deserializer<'de>>(source: D) -> Result<f32, D::Error> {
    let value = f32::deserialize(source)?;
    if (0.0..=MAX_AMOUNT).contains(&value) {
        Ok(value)
    } else {
        Err(D::Error::custom(format!(
            "{value} must be from 0 to {MAX_AMOUNT}"
        )))
    }
}

/// A width and a height.
pub fn size<'de, D: Deserializer<'de>>(source: D) -> Result<Vec2, D::Error> {
    let size = Vec2::deserialize(source)?;
    let is_sane = size.cmpge(Vec2::splat(0.05)).all() && size.cmple(Vec2::splat(8.0)).all();
    if is_sane {
        Ok(size)
    } else {
        Err(D::Error::custom("each side must be from 0.05 to 8"))
    }
}

/// Declares a struct that is read from a tuning table. Its first fields are all [`amount`]s, and
/// those after the `;` have types of their own.
macro_rules! table {
    ($name:ident {
        $($amount:ident),*
        $(; $($(#[$attribute:meta])* $field:ident: $kind:ty),+)?
    }) => {
        #[derive(Clone, Copy, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $(#[serde(deserialize_with = "crate::common::tuning::amount")] pub $amount: f32,)*
            $($($(#[$attribute])* pub $field: $kind,)+)?
        }
    };
}
pub(crate) use table;
