//! Games as stored text. A first move needs none of this, so it is a part of its own.

use guess_four::{
    history::{Record, Summary},
    play::Save,
};

use crate::lazy::{Loaded, wasm_split};

#[wasm_split(records, fallible, preload(load))]
pub fn read_save(text: &str) -> Loaded<Option<Save>> {
    Ok(Save::parse(text))
}

#[wasm_split(records, fallible)]
pub fn write_save(save: &Save) -> Loaded<String> {
    Ok(save.text())
}

#[wasm_split(records, fallible)]
pub fn seal_and_write(record: Record) -> Loaded<String> {
    Ok(record.sealed().json())
}

/// `None` if the record is damaged.
#[wasm_split(records, fallible)]
pub fn row_from_json(json: &str) -> Loaded<Option<[String; 3]>> {
    Ok(Record::parse(json).ok().as_ref().map(row))
}

/// What the database keeps of a game.
pub fn row(record: &Record) -> [String; 3] {
    [record.id.clone(), record.json(), Summary::of(record).line()]
}
