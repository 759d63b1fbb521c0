//! One attempt in a course that has Moodle's habits, and the computers from which a student visits it.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use guess_four::{
    check::{Language, Program},
    homework::{
        Assignment, Workbook,
        scorm::{self, Api, Course, Opening},
    },
    seed::Seed,
    versions::Storage,
};

use crate::versions::Limited;

pub const SCORE: &str = "cmi.core.score.raw";
pub const STATUS: &str = "cmi.core.lesson_status";
pub const DATA: &str = "cmi.suspend_data";
type Values = BTreeMap<String, String>;

#[derive(Clone, Copy, Debug)]
pub enum Room {
    /// The player refuses a longer text.
    Refuses(usize),
    /// The player takes it, and gives back less.
    Trims(usize),
    /// The player takes it, and the server keeps less.
    Cuts(usize),
}

pub struct Server {
    pub stored: Values,
    pub is_down: bool,
    room: Room,
}

#[derive(Clone)]
pub struct Activity(pub Rc<RefCell<Server>>);

struct Player {
    activity: Activity,
    values: RefCell<Values>,
    posted: RefCell<Values>,
}

impl Api for Player {
    fn call(&self, function: &str, arguments: &[&str]) -> Option<String> {
        let (mut server, mut values) = (self.activity.0.borrow_mut(), self.values.borrow_mut());
        let cut = |text: &str, room| text.chars().take(room).collect::<String>();
        match (function, server.room) {
            ("LMSGetValue", _) => return Some(values.get(arguments[0]).cloned().unwrap_or_default()),
            ("LMSSetValue", Room::Refuses(room)) if arguments[1].len() > room => return Some("false".into()),
            ("LMSSetValue", Room::Trims(room)) => {
                _ = values.insert(arguments[0].into(), cut(arguments[1], room))
            }
            ("LMSSetValue", _) => _ = values.insert(arguments[0].into(), arguments[1].into()),
            ("LMSCommit" | "LMSFinish", room) => {
                let room = if let Room::Cuts(room) = room { room } else { usize::MAX };
                let posted = self.posted.replace(values.clone());
                for (name, value) in values.iter() {
                    if posted.get(name) != Some(value) && !server.is_down {
                        server.stored.insert(name.clone(), cut(value, room));
                    }
                }
            }
            _ => {}
        }
        Some("true".into())
    }
}

impl Activity {
    pub fn new(room: Room) -> Activity {
        Activity(Rc::new(RefCell::new(Server { stored: Values::new(), is_down: false, room })))
    }

    pub fn stored(&self, name: &str) -> Option<String> {
        self.0.borrow().stored.get(name).cloned()
    }

    pub fn store(&self, name: &str, value: &str) {
        self.0.borrow_mut().stored.insert(name.into(), value.into());
    }

    pub fn launch(&self) -> Course {
        let mut values = self.0.borrow().stored.clone();
        let entry = if values.contains_key(STATUS) { "resume" } else { "ab-initio" };
        values.insert("cmi.core.entry".into(), entry.into());
        values.entry("cmi.core.student_id".into()).or_insert("s-1815".into());
        let player = Player { activity: self.clone(), posted: values.clone().into(), values: values.into() };
        Course::connect(Box::new(player)).unwrap()
    }
}

thread_local! {
    static CLOCK: RefCell<u64> = const { RefCell::new(1_800_000_000_000) };
}

fn now() -> u64 {
    CLOCK.with_borrow_mut(|time| {
        *time += 1000;
        *time
    })
}

pub fn computer() -> Limited {
    Limited::new(usize::MAX)
}

/// Does what the page does.
pub struct Visit<'a> {
    pub course: Course,
    pub opening: Opening,
    assignment: &'a Assignment,
    computer: &'a Limited,
}

impl<'a> Visit<'a> {
    pub fn new(activity: &Activity, assignment: &'a Assignment, computer: &'a Limited) -> Visit<'a> {
        let mut course = activity.launch();
        let path = format!("/pluginfile.php/{:p}/mod_scorm/content/{}/index.html", activity.0, now());
        let opening = scorm::open(&mut course, assignment, computer, &path, Seed(now()));
        let mut visit = Visit { course, opening, assignment, computer };
        visit.change(|_| ());
        visit
    }

    pub fn percent(&self) -> u8 {
        self.opening.workbook.percent(self.assignment)
    }

    pub fn source(&self, exercise: &str) -> Option<&str> {
        Some(&self.opening.workbook.work.programs.get(exercise)?.source)
    }

    pub fn solve(&mut self, name: &str) {
        let lesson = self.assignment.catalogue.lesson(name).unwrap();
        self.change(|workbook| workbook.note_attempt(lesson, lesson.solution(workbook.work.seed), now()));
    }

    pub fn write(&mut self, exercise: &str, source: &str) {
        let program = Program { language: Language::Python, source: source.into() };
        self.change(|workbook| workbook.note_program(exercise, program, now()));
    }

    pub fn finish(&mut self, seconds_open: u64) {
        self.course.finish(&self.opening.workbook, self.percent(), seconds_open);
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Workbook)) {
        change(&mut self.opening.workbook);
        if let Some(key) = &self.opening.key {
            self.computer.set(key, &self.opening.workbook.to_text());
        }
        let is_taken = self.course.commit(&self.opening.workbook, self.percent(), 1);
        assert_eq!(is_taken, self.course.gives_credit);
    }
}
