//! Small maps from the name of a lesson or an exercise, for a page that must be light.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{MapAccess, Visitor},
};

/// A sorted list, whose code is a fraction of a `BTreeMap`'s. Store it with `#[serde(with = "by_name")]`.
pub type ByName<T> = litemap::LiteMap<String, T>;

/// Far more lessons and exercises than a link can set.
const MOST_NAMES: usize = 1000;

/// The library's own writer makes a list of an empty map.
pub(super) fn serialize<S: Serializer, T: Serialize>(map: &ByName<T>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(map.iter())
}

/// The library's own reader would bring a sort for each kind of map.
pub(super) fn deserialize<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<ByName<T>, D::Error> {
    from.deserialize_map(Entries(PhantomData))
}

struct Entries<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
    type Value = ByName<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a map of up to {MOST_NAMES} names")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<ByName<T>, A::Error> {
        let mut map = ByName::new();
        while let Some((name, value)) = entries.next_entry()? {
            map.insert(name, value);
            if map.len() > MOST_NAMES {
                return Err(serde::de::Error::invalid_length(map.len(), &self));
            }
        }
        Ok(map)
    }
}
