//! A kind of request or report, and its fields.

use serde_json::{Value, json};

use super::{Mistake, outline::Item};
use crate::text::listed;

/// Each type's word in a file, its name in a sentence, and its test.
type Type = (&'static str, &'static str, fn(&Value) -> bool);

const MAX_FIELDS: usize = 20;
const TYPES: [Type; 6] = [
    ("boolean", "true or false", Value::is_boolean),
    ("integer", "a whole number", |value| value.as_f64().is_some_and(|number| number.fract() == 0.0)),
    ("number", "a number", Value::is_number),
    ("string", "a string", Value::is_string),
    ("list", "a list", Value::is_array),
    ("object", "a dict or object", Value::is_object),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    pub kind: String,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub name: String,
    pub is_optional: bool,
    /// Its place among the types. Without one, any value will do.
    type_place: Option<usize>,
}

impl Shape {
    pub(super) fn of(item: &Item) -> Result<Shape, Mistake> {
        let mut fields = Vec::new();
        for term in item.terms.iter().flatten() {
            let (name, word) = term.split_once(':').unwrap_or((term, ""));
            let (name, word) = (name.trim().trim_matches('`'), word.trim());
            let type_place = TYPES.iter().position(|(known, ..)| *known == word);
            if type_place.is_none() && !word.is_empty() {
                let known = listed(&TYPES.map(|(known, ..)| known), "or");
                return Err(Mistake::at(item.line, format!("“{word}” is no type. Use {known}.")));
            }
            let is_optional = name.ends_with('?');
            let name = name.trim_end_matches('?');
            let is_word = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
            if !is_word || ["", "kind", "node"].contains(&name) {
                let message =
                    format!("A field’s name is one word, other than “kind” and “node”, not “{name}”.");
                return Err(Mistake::at(item.line, message));
            }
            fields.push(Field { name: name.into(), is_optional, type_place });
        }
        if fields.len() > MAX_FIELDS {
            return Err(Mistake::at(item.line, format!("“{}” may have {MAX_FIELDS} fields.", item.name)));
        }
        Ok(Shape { kind: item.name.into(), fields })
    }

    pub(super) fn to_json(&self) -> Value {
        let fields = self.fields.iter().map(|field| json!([field.name, field.is_optional, field.type_place]));
        json!([self.kind, fields.collect::<Vec<_>>()])
    }

    /// The value with only the fields of its shape, or a clause on why it has none of these shapes.
    pub fn fitted(shapes: &[Shape], value: &Value) -> Result<Value, String> {
        let Some(shape) = shapes.iter().find(|shape| value["kind"] == *shape.kind) else {
            let kinds: Vec<String> = shapes.iter().map(|shape| format!("“{}”", shape.kind)).collect();
            return Err(match kinds[..] {
                [] => "this exercise has none".into(),
                _ => format!("its “kind” must be {}", listed(&kinds, "or")),
            });
        };
        let mut fitted = json!({ "kind": shape.kind });
        for Field { name, is_optional, type_place } in &shape.fields {
            let given =
                value.get(name).filter(|given| !(*is_optional && given.is_null() && type_place.is_some()));
            match (given, type_place.map(|place| TYPES[place])) {
                (None, _) if *is_optional => {}
                (None, _) => return Err(format!("it lacks the field “{name}”")),
                (Some(given), Some((_, wanted, test))) if !test(given) => {
                    return Err(format!("its “{name}” must be {wanted}"));
                }
                (Some(given), _) => fitted[name] = given.clone(),
            }
        }
        Ok(fitted)
    }
}
