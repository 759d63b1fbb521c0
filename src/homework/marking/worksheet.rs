//! The grading worksheet that Moodle offers for download.
//!
//! Where students hand in as groups, Moodle's zip has the group's number where a participant's would be, and
//! nothing in it says so. Only the worksheet says who is in each group.

use serde::{Deserialize, Serialize};

use super::{Points, Uploader, uploader::letters};

const MAX_BYTES: usize = 10_000_000;
const SEPARATORS: [u8; 3] = *b",;\t";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Worksheet {
    pub people: Vec<Person>,
    /// It has none if the assignment is graded on a scale.
    pub maximum: Option<Points>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    id: String,
    name: String,
    group: Option<String>,
}

impl Worksheet {
    pub fn check_size(bytes: usize) -> Result<(), String> {
        if bytes > MAX_BYTES {
            return Err(format!("That worksheet is too large: the limit is {} MB.", MAX_BYTES / 1_000_000));
        }
        Ok(())
    }

    /// As Moodle wrote it, or as a spreadsheet saved it again.
    pub fn read(bytes: &[u8]) -> Result<Worksheet, String> {
        Worksheet::check_size(bytes.len())?;
        let text = str::from_utf8(bytes)
            .map_err(|_| "That is not UTF-8 text. Take the worksheet as Moodle gave it.")?;
        let found = SEPARATORS.iter().find_map(|&separator| people_and_maximum(text, separator));
        let (people, maximum) = found.ok_or(
            "That is not Moodle’s grading worksheet in English: it needs a column “Identifier”, with a row \
             such as “Participant 7”.",
        )?;
        let maximum = maximum.map(|text| Points::maximum(&text)).transpose();
        Ok(Worksheet {
            people,
            maximum: maximum.map_err(|why| format!("See its column “Maximum grade”. {why}"))?,
        })
    }

    /// The id and name of the uploader, or of each member if the uploader is a group.
    pub(super) fn people_behind(&self, uploader: &Uploader) -> Vec<(String, String)> {
        let is_meant = |person: &&Person| match &person.group {
            Some(group) => letters(group) == letters(&uploader.name),
            None => uploader.id.as_ref() == Some(&person.id),
        };
        let people: Vec<&Person> = self.people.iter().filter(is_meant).collect();
        // The zip drops some signs from a name, so two groups may look the same in it.
        if people.iter().any(|person| person.group != people[0].group) {
            return Vec::new();
        }
        people.iter().map(|person| (person.id.clone(), person.name.clone())).collect()
    }
}

fn people_and_maximum(text: &str, separator: u8) -> Option<(Vec<Person>, Option<String>)> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut lines = reader.into_records().flatten();
    let place =
        |line: &csv::StringRecord, name: &str| line.iter().position(|cell| letters(cell) == letters(name));
    let header = lines.find(|line| place(line, "Identifier").is_some())?;
    let [id, name, group, maximum] =
        ["Identifier", "Full name", "Group", "Maximum grade"].map(|name| place(&header, name));

    let mut people: Vec<Person> = Vec::new();
    let mut first_maximum = None;
    for line in lines {
        let cell = |column: Option<usize>| Some(line.get(column?).unwrap_or_default().trim().to_string());
        let identifier = letters(&cell(id)?);
        let Some(Ok(number)) = identifier.strip_prefix("participant").map(str::parse::<u64>) else {
            continue;
        };
        let id = format!("Participant {number}");
        if people.iter().all(|other| other.id != id) {
            people.push(Person { id, name: cell(name).unwrap_or_default(), group: cell(group) });
        }
        first_maximum = first_maximum.or(cell(maximum).filter(|text| !text.is_empty()));
    }
    (!people.is_empty()).then_some((people, first_maximum))
}
