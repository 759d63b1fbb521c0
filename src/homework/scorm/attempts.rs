//! Finds the work of the attempt that a course has launched, and keeps every other attempt's out of it.
//!
//! This computer stores work under a name that the course keeps in its suspend data. A course that has no
//! name, because the attempt is new, deleted or in another activity, therefore finds no work.

use serde::{Deserialize, Serialize};

use super::{Course, Draft, Resumed, SuspendData, resuming::resume};
use crate::{
    homework::{Assignment, Work, Workbook},
    seed::Seed,
    text::checksum,
    versions::Storage,
};

const VERSION: u32 = 1;

/// How a visit begins.
pub struct Opening {
    pub workbook: Workbook,
    /// What this computer stores it under. Guests have no key: they all have the same, empty id.
    pub key: Option<String>,
    pub resumed: Resumed,
    /// What this computer has of an earlier attempt at this activity.
    pub set_aside: Option<Work>,
}

/// What this computer remembers of a student's last visit to an activity.
#[derive(Default, Serialize, Deserialize)]
struct LastVisit {
    version: u32,
    assignment: String,
    attempt: String,
    /// The key of the work that was last set aside.
    set_aside: String,
}

impl Course {
    /// Every key under which a computer stores this student's work has this in it.
    pub fn owner(&self) -> String {
        format!("student:{}", self.student_id)
    }
}

/// `path` is that of the package's address, and `random` may name a new attempt.
pub fn open(
    course: &mut Course,
    assignment: &Assignment,
    storage: &dyn Storage,
    path: &str,
    random: Seed,
) -> Opening {
    let (student, owner) = (course.student_id.clone(), course.owner());
    let stored = |key: &str| storage.get(key).filter(|_| !student.is_empty());
    let workbook_under = |key: &str| Workbook::from_text(&stored(key)?);
    let key_for = |attempt: &str| format!("homework:attempt:{attempt}:{owner}");
    let activity_key = format!("activity:{}:{owner}", activity_of(path));
    let last_visit = stored(&activity_key).and_then(|text| serde_json::from_str::<LastVisit>(&text).ok());
    let mut last = last_visit.filter(|last| last.version == VERSION).unwrap_or_default();
    let last_key = match assignment.key_of_version_1() {
        Some(key) if last.attempt.is_empty() => format!("homework:{key}:{owner}"),
        _ => key_for(&last.attempt),
    };

    let mut set_aside_drafts = follow_the_package(course, assignment);
    let notes = &mut course.suspend_data.notes;
    let is_unnamed = notes.attempt.is_empty();
    if is_unnamed {
        let carries_on = !course.is_new_attempt && last.assignment == assignment.key();
        notes.attempt = if carries_on { last.attempt.clone() } else { checksum(&random.to_string()) };
    }
    let attempt = notes.attempt.clone();
    let mut key = key_for(&attempt);
    let blank = || Workbook::new(Work::of_student(&student, &course.student_name), assignment);
    let mut workbook = workbook_under(&key).unwrap_or_else(blank);

    let earlier = workbook_under(&last_key).filter(|_| last.attempt != attempt);
    let mut resumed = Resumed::default();
    if let Some(mut from_course) = course.suspend_data.workbook().cloned() {
        if let Some(earlier) = &earlier {
            fill_gaps(&mut from_course, earlier, &course.suspend_data);
        }
        resumed = resume(&mut workbook, from_course, &mut course.suspend_data.notes, assignment);
    }

    if !course.gives_credit {
        // What is done in a preview must not be sent by the next visit either.
        let name = if is_unnamed { format!("{}-{}", activity_of(path), assignment.key()) } else { attempt };
        key = format!("{}:no-credit", key_for(&name));
        if let Some(tried) = workbook_under(&key) {
            workbook = workbook.merged(tried, assignment);
        }
        resumed.rivals.clear();
    } else if !student.is_empty() {
        if let Some(earlier) = earlier.filter(|earlier| has_more(earlier, &workbook)) {
            set_aside_drafts.extend(Draft::all_in(&earlier));
            last.set_aside = last_key;
        }
        last = LastVisit { version: VERSION, assignment: assignment.key(), attempt, ..last };
        storage.set(&activity_key, &serde_json::to_string(&last).expect("text is always JSON"));
    }
    resumed.displaced.extend(set_aside_drafts.into_iter().filter(|draft| draft.is_lacking_in(&workbook)));
    let set_aside = workbook_under(&last.set_aside).map(|earlier| earlier.work);
    Opening { workbook, key: (!student.is_empty()).then_some(key), resumed, set_aside }
}

/// Moodle's path has the activity, and after it a number that changes whenever the package is replaced.
fn activity_of(path: &str) -> String {
    checksum(path.split("/mod_scorm/").next().unwrap_or(path))
}

/// The teacher may have replaced the package. A score for other tasks or weights is then no longer the best
/// one, and work on another assignment is no longer the attempt's. Returns the programs of such work.
fn follow_the_package(course: &mut Course, assignment: &Assignment) -> Vec<Draft> {
    let mut drafts = Vec::new();
    if let Some(workbook) = course.suspend_data.workbook() {
        let notes = &course.suspend_data.notes;
        let is_version_1 = notes.assignment.is_empty();
        let is_other = !is_version_1 && notes.assignment != assignment.key();
        let is_same_scheme = if is_version_1 {
            may_be_for(workbook, assignment)
        } else {
            notes.scheme == scheme_of(assignment)
        };
        if course.gives_credit && (is_other || !is_same_scheme) {
            course.best_percent = course.best_percent.map(|_| 0);
        }
        if is_other {
            drafts = Draft::all_in(workbook);
            course.suspend_data = SuspendData::default();
            course.is_new_attempt = true;
        }
    }
    course.suspend_data.notes.assignment = assignment.key();
    course.suspend_data.notes.scheme = scheme_of(assignment);
    drafts
}

fn scheme_of(assignment: &Assignment) -> String {
    let tasks = &assignment.tasks;
    let mut weights: Vec<String> =
        tasks.iter().map(|task| format!("{task}:{}", tasks.weight(task))).collect();
    weights.sort_unstable();
    checksum(&format!("{} {}", weights.join(","), assignment.counts_repairs))
}

/// Version 1 does not name its tasks. They can be these, if the link is an old one that still has the tasks
/// that it had, and if the work has to do with them.
fn may_be_for(workbook: &Workbook, assignment: &Assignment) -> bool {
    let as_it_is = Assignment { id: String::new(), ..assignment.clone() };
    let work = &workbook.work;
    let is_touched = workbook.percent(assignment) > 0
        || assignment.lessons().iter().any(|lesson| work.lessons.contains_key(&lesson.name))
        || assignment.tasks.exercises().iter().any(|exercise| work.programs.contains_key(exercise));
    is_touched && assignment.key_of_version_1() == as_it_is.key_of_version_1()
}

/// Takes from a copy under another key only what the course says belongs to this attempt, and had no room
/// for. Version 1 had one key for every activity with the same tasks, so the rest may be another activity's.
fn fill_gaps(from_course: &mut Workbook, other: &Workbook, data: &SuspendData) {
    for (exercise, &latest_edit) in &data.notes.latest_edits {
        if other.edited_at(exercise) == latest_edit {
            from_course.copy_program(exercise, other);
        }
    }
    for (name, attempt) in &other.work.lessons {
        if from_course.has_solved(name) {
            from_course.work.lessons.entry(name.clone()).or_insert_with(|| attempt.clone());
        }
    }
}

fn has_more(earlier: &Workbook, workbook: &Workbook) -> bool {
    let is_lacking = |name: &String| earlier.has_solved(name) && !workbook.has_solved(name);
    earlier.work.lessons.keys().any(is_lacking)
        || Draft::all_in(earlier).iter().any(|draft| draft.is_lacking_in(workbook))
}
