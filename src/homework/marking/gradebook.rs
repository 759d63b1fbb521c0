//! The marks as the files that Moodle and Canvas import.

use serde::{Deserialize, Serialize};

use super::{Points, Row, Sheet, System, Uploader, Worksheet};
use crate::text::{
    counted, escaped, listed,
    spreadsheet::{as_text, csv},
};

/// How many students a sentence names.
const NAMED: usize = 5;
/// Canvas passes over a column whose name has one of these in it, in silence.
const CANVAS_TOTALS: [&str; 8] = [
    "Current Score",
    "Current Points",
    "Current Grade",
    "Final Score",
    "Final Points",
    "Final Grade",
    "Override Score",
    "Override Grade",
];

/// What must be known of the assignment in the course system.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gradebook {
    pub maximum: Points,
    /// Only Moodle's groups need it.
    pub worksheet: Option<Worksheet>,
}

impl Default for Gradebook {
    fn default() -> Gradebook {
        Gradebook { maximum: Points::HUNDRED, worksheet: None }
    }
}

#[derive(Debug)]
pub struct Export {
    pub text: String,
    /// Sentences on what it holds, on whom it leaves out, and on marks that the teacher should look at first.
    pub notes: Vec<String>,
}

/// One line of an export.
struct Grade<'a> {
    id: String,
    name: String,
    points: Points,
    row: &'a Row,
}

impl Gradebook {
    /// A worksheet also says what the maximum is.
    pub fn take_worksheet(&mut self, worksheet: Option<Worksheet>) {
        self.maximum = worksheet.as_ref().and_then(|worksheet| worksheet.maximum).unwrap_or(self.maximum);
        self.worksheet = worksheet;
    }

    /// A grading worksheet. Moodle leaves alone a grade that was changed there after `now`, which is a time
    /// such as `2026-12-31T10:00:00Z`.
    pub fn for_moodle(&self, sheet: &Sheet, now: &str) -> Result<Export, String> {
        let (grades, notes) = self.grades(sheet, System::Moodle)?;
        let header = [
            "Identifier",
            "Full name",
            "Grade",
            "Maximum grade",
            "Last modified (grade)",
            "Feedback comments",
        ];
        let mut lines = vec![header.map(String::from).to_vec()];
        for Grade { id, name, points, row } in grades {
            let name = as_text(&name.replace('\\', " "));
            lines.push(vec![
                id,
                name,
                points.to_string(),
                self.maximum.to_string(),
                now.into(),
                feedback(row),
            ]);
        }
        Ok(Export { text: csv(lines), notes })
    }

    /// Canvas finds each student by `ID`, and the assignment by its title, or else asks which is meant.
    pub fn for_canvas(&self, sheet: &Sheet) -> Result<Export, String> {
        let (grades, notes) = self.grades(sheet, System::Canvas)?;
        let mut title = sheet.scheme.assignment.heading().to_string();
        if CANVAS_TOTALS.iter().any(|total| title.contains(total)) {
            title = title.to_lowercase();
        }
        let line = |student: &str, id: &str, points: &str| {
            [student, id, "", "", "", points].map(String::from).to_vec()
        };
        let header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", &as_text(&title)];
        let mut lines =
            vec![header.map(String::from).to_vec(), line("Points Possible", "", &self.maximum.to_string())];
        for Grade { id, name, points, .. } in grades {
            lines.push(line(&as_text(&name), &id, &points.to_string()));
        }
        Ok(Export { text: csv(lines), notes })
    }

    /// A student who has no mark yet is left out, since an empty cell would wipe their grade in Canvas.
    fn grades<'a>(&self, sheet: &'a Sheet, system: System) -> Result<(Vec<Grade<'a>>, Vec<String>), String> {
        let mut grades = Vec::new();
        let (mut unknown, mut unmarked, mut undecided, mut outdated) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for row in &sheet.rows {
            let student = row.submission.student.as_str();
            let uploader = row.submission.uploader.as_ref().filter(|uploader| uploader.system == system);
            let people = uploader.map(|uploader| self.people_behind(uploader)).unwrap_or_default();
            match row.percent() {
                _ if people.is_empty() => unknown.push(student),
                None => unmarked.push(student),
                Some(percent) => {
                    let points = percent.of(self.maximum);
                    grades.extend(people.into_iter().map(|(id, name)| Grade { id, name, points, row }));
                    undecided.extend(row.is_undecided().then_some(student));
                    outdated.extend(row.has_outdated_hand_mark().then_some(student));
                }
            }
        }
        if grades.is_empty() {
            return Err(self.why_nobody_has_a_grade(system, !unmarked.is_empty()));
        }
        let mut notes =
            vec![format!("The file has {}, out of {}.", counted(grades.len() as u64, "grade"), self.maximum)];
        let lists = [
            (format!("Left out, as {system:?}’s id for them is not known"), unknown),
            ("Left out, as they are not marked yet".into(), unmarked),
            ("An undecided stage has earned nothing for".into(), undecided),
            ("Marked by hand before their latest files came".into(), outdated),
        ];
        for (words, students) in lists.iter().filter(|(_, students)| !students.is_empty()) {
            notes.push(format!("{words}: {}.", some_of(students, NAMED)));
        }
        Ok((grades, notes))
    }

    /// The id and name of each person who gets an uploader's grade.
    fn people_behind(&self, uploader: &Uploader) -> Vec<(String, String)> {
        match &self.worksheet {
            Some(worksheet) if uploader.system == System::Moodle => worksheet.people_behind(uploader),
            _ => uploader.id.iter().map(|id| (id.clone(), uploader.name.clone())).collect(),
        }
    }

    fn why_nobody_has_a_grade(&self, system: System, is_unfinished: bool) -> String {
        if is_unfinished {
            "Nobody is marked yet.".into()
        } else if system == System::Moodle && self.worksheet.is_some() {
            "Nobody in that worksheet uploaded these files. Is it from another assignment?".into()
        } else {
            format!(
                "{system:?} finds students by the ids in its own zip of the submissions, and these files \
                 have none. Mark that zip as it was downloaded."
            )
        }
    }
}

/// `a, b and 3 more`.
pub(super) fn some_of(names: &[&str], most: usize) -> String {
    let mut named: Vec<String> = names.iter().take(most).map(|name| name.to_string()).collect();
    if names.len() > most {
        named.push(format!("{} more", names.len() - most));
    }
    listed(&named, "and")
}

/// What the student reads in Moodle, which takes it as HTML.
fn feedback(row: &Row) -> String {
    let mut lines: Vec<String> = row.by_hand.comment.trim().lines().map(String::from).collect();
    let files: Vec<&str> = row.counted_files().iter().map(|upload| upload.name()).collect();
    match &row.mark {
        Some(mark) if row.by_hand.percent.is_none() => {
            lines.push(format!("Marked: {}.", listed(&files, "and")));
            lines.extend(mark.reasons.clone());
        }
        _ => lines.push(format!("Marked by hand: {}.", listed(&files, "and"))),
    }
    // Moodle's reader takes a backslash as an escape. A spreadsheet takes the others for the start of a
    // formula, also after a semicolon, and the usual apostrophe against that would show in the comment.
    let mut html = String::new();
    for character in lines.iter().map(|line| escaped(line)).collect::<Vec<_>>().join("<br>").chars() {
        let begins_a_cell = html.trim_end().is_empty() || html.trim_end().ends_with(';');
        if character == '\\' || (begins_a_cell && "=+-@".contains(character)) {
            html += &format!("&#{};", u32::from(character));
        } else {
            html.push(if character.is_control() { ' ' } else { character });
        }
    }
    html
}
