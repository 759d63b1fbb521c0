//! What a teacher sets. It is stored nowhere but in its link.

use super::{ByName, Catalogue, Credit, Task, Tasks, Work};
use crate::{
    authoring::FILE,
    check::{Language, MAX_PROGRAM_BYTES, Program, pack, unpack},
    choice::Choice,
    course::{Exercise, GUESS_FOUR},
    lessons::Lesson,
    link::{Link, MAX_LONG_LINK_BYTES, Reader},
    text::grouped,
};

/// A SCORM manifest allows 200.
pub const MAX_TITLE_CHARACTERS: usize = 100;
pub const MAX_INSTRUCTION_CHARACTERS: usize = 4000;
/// Version 1 has no `id`, no `repairs` and only Guess Four's stages, and reads the same way.
const VERSION: u32 = 2;
const USUAL_TITLE: &str = "Message passing";
/// Beside those of the starters.
const PARAMETERS: [&str; 8] =
    ["version", "id", "tasks", "repairs", "language", "title", "instructions", FILE];
/// Room for what a page adds to a link, such as `embed`.
const SPARE_LINK_BYTES: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assignment {
    /// Stays the same through the teacher's corrections. It is empty in a link that was typed by hand.
    pub id: String,
    pub catalogue: Catalogue,
    pub tasks: Tasks,
    pub title: String,
    pub instructions: String,
    /// Whether half of a lesson's weight goes to the first repair that the student picks.
    pub counts_repairs: bool,
    /// `None` lets each student choose.
    pub language: Option<Language>,
    /// What the editor begins with in place of the usual starter, by exercise. They need a `language`.
    pub starters: ByName<String>,
}

impl Assignment {
    pub fn read(reader: &mut Reader) -> Assignment {
        let known_versions = format!("1 or {VERSION}. A higher one needs a newer version of this site");
        reader.read("version", &known_versions, |text| {
            text.parse().ok().filter(|read| (1..=VERSION).contains(read))
        });

        let catalogue = Catalogue::read(reader);
        let (tasks, problems) = Tasks::parse(reader.link().get("tasks").unwrap_or_default(), &catalogue);
        reader.problems.extend(problems);
        let language = reader.choice("language");
        let mut starters = ByName::new();
        for exercise in tasks.exercises() {
            let name = starter_parameter(&exercise);
            let whole = "what the page “For teachers” writes. The link may have been cut short";
            match reader.read(&name, whole, |text| unpack(text, MAX_PROGRAM_BYTES).ok()) {
                Some(starter) if language.is_some() => _ = starters.insert(exercise, starter),
                Some(_) => reader
                    .problems
                    .push(format!("The parameter “{name}” needs the parameter “language” too.")),
                None => {}
            }
        }
        let assignment = Assignment {
            id: Assignment::read_id(reader),
            catalogue,
            tasks,
            title: read_text(reader, "title", MAX_TITLE_CHARACTERS),
            instructions: read_text(reader, "instructions", MAX_INSTRUCTION_CHARACTERS),
            counts_repairs: reader.flag("repairs").unwrap_or(false),
            language,
            starters,
        };
        reader.problems.extend(assignment.lack_of_a_file());
        assignment
    }

    /// Reads a whole address as a person pastes it, or a bare list of tasks.
    pub fn from_text(text: &str) -> Result<Assignment, String> {
        let link = match text.trim().split_once('#') {
            Some((_, fragment)) => Link::parse(fragment),
            None => Link::to("homework").with("tasks", text),
        };
        let mut reader = link.reader();
        let assignment = Assignment::read(&mut reader);
        match reader.problems.first() {
            Some(problem) => Err(problem.clone()),
            None if assignment.tasks.is_empty() => Err("That names no tasks.".into()),
            None => Ok(assignment),
        }
    }

    /// This assignment on the page `assign`, `homework` or `mark`.
    pub fn link(&self, page: &str) -> Link {
        if *self == (Assignment { catalogue: self.catalogue.clone(), ..Assignment::default() }) {
            return Link::to(page);
        }
        let mut link = Link::to(page)
            .with("version", &VERSION.to_string())
            .with("id", &self.id)
            .with("tasks", &self.tasks.to_string())
            .with("repairs", if self.counts_repairs { "1" } else { "" })
            .with("language", self.language.map_or("", Choice::word))
            .with("title", self.title.trim())
            .with("instructions", self.instructions.trim());
        for (exercise, starter) in self.starters.iter().filter(|_| self.language.is_some()) {
            link.set(&starter_parameter(exercise), &pack(starter));
        }
        // The files come last, because a link that is cut short there says so.
        link.with(FILE, &self.packed_files())
    }

    /// A link with this assignment in place of the one that it has.
    pub fn put_into(&self, link: Link) -> Link {
        let earlier = Assignment::read(&mut link.reader());
        let mut link = link.without(&PARAMETERS);
        for exercise in earlier.tasks.exercises() {
            link.set(&starter_parameter(&exercise), "");
        }
        link.merged(&self.link(""))
    }

    /// The lessons that are set, in the teacher's order.
    pub fn lessons(&self) -> Vec<&Lesson> {
        let mut lessons = Vec::new();
        for task in self.tasks.iter() {
            if let Task::Lesson(name) = task {
                lessons.extend(self.catalogue.lesson(name));
            }
        }
        lessons
    }

    /// The names of an exercise's stages that are set, in the exercise's order.
    pub fn stages(&self, exercise: &str) -> Vec<String> {
        let mut stages = Vec::new();
        for task in self.catalogue.stages_of(exercise) {
            if self.tasks.weight(&task) > 0
                && let Task::Stage { stage, .. } = task
            {
                stages.push(stage);
            }
        }
        stages
    }

    /// The student's program for an exercise, if that is set and the program's language is allowed.
    pub fn program_in<'a>(&self, work: &'a Work, exercise: &str) -> Option<&'a Program> {
        let program = work.programs.get(exercise)?;
        let is_allowed = self.language.is_none_or(|set| set == program.language);
        (is_allowed && !self.stages(exercise).is_empty()).then_some(program)
    }

    /// Whether this lesson has repairs, and they count.
    pub fn counts_repair_of(&self, lesson: &Lesson, work: &Work) -> bool {
        self.counts_repairs && lesson.puzzle(work.seed).mending.is_some()
    }

    /// What a lesson earns. It is replayed, and its repair is checked again.
    pub fn credit_for(&self, lesson: &Lesson, work: &Work) -> Credit {
        if !work.solves(lesson) {
            Credit::None
        } else if self.counts_repair_of(lesson, work) && !work.mends(lesson) {
            Credit::Half
        } else {
            Credit::Whole
        }
    }

    /// Whether a student may need Python, which is most of a package's size.
    pub fn can_use_python(&self) -> bool {
        let mut rules = self.own_files().into_iter().filter_map(|file| file.exercise()?.script.as_ref());
        rules.any(|rules| rules.language == Language::Python)
            || (!self.tasks.exercises().is_empty() && self.language != Some(Language::JavaScript))
    }

    /// Its title, or one to stand in.
    pub fn heading(&self) -> &str {
        if self.title.trim().is_empty() { USUAL_TITLE } else { self.title.trim() }
    }

    /// The program that a student begins with, in the language that they would like if they may choose.
    pub fn first_program(&self, exercise: &Exercise, liked: Language) -> Program {
        let language = self.language.unwrap_or(liked);
        let own = self.starters.get(&exercise.name).map(String::as_str);
        Program { language, source: own.unwrap_or(exercise.starter(language)).into() }
    }

    /// Why the assignment cannot be given out as it is.
    pub fn problem(&self) -> Option<String> {
        let too_long = |what, limit: usize| format!("The {what} {} characters.", grouped(limit as u64));
        if self.tasks.is_empty() {
            Some("Choose at least one task first.".into())
        } else if let Some(why) = self.lack_of_a_file().or(self.excess_of_files()) {
            Some(why)
        } else if self.title.trim().chars().count() > MAX_TITLE_CHARACTERS {
            Some(too_long("title is too long: the limit is", MAX_TITLE_CHARACTERS))
        } else if self.instructions.trim().chars().count() > MAX_INSTRUCTION_CHARACTERS {
            Some(too_long("instructions are too long: the limit is", MAX_INSTRUCTION_CHARACTERS))
        } else if self.link("homework").to_string().len() + SPARE_LINK_BYTES > MAX_LONG_LINK_BYTES {
            Some(too_long("link would be too long: the limit is", MAX_LONG_LINK_BYTES))
        } else {
            self.starters.values().find_map(|starter| Program::check_size(starter.len()).err())
        }
    }

    /// A name for a file about this assignment, such as `week-3-ada-lovelace.json`.
    pub fn file_name(&self, detail: &str, extension: &str) -> String {
        const MAX_STEM_BYTES: usize = 120;
        let text = format!("{} {detail}", self.heading()).to_ascii_lowercase();
        let mut words = Vec::new();
        for word in text.split(|character: char| !character.is_alphanumeric()) {
            if !word.is_empty() && words.join("-").len() + word.len() < MAX_STEM_BYTES {
                words.push(word);
            }
        }
        let stem = if words.is_empty() { "homework".into() } else { words.join("-") };
        format!("{stem}.{extension}")
    }
}

fn starter_parameter(exercise: &str) -> String {
    if exercise == GUESS_FOUR { "starter".into() } else { format!("starter-{exercise}") }
}

/// Text keeps its characters as they were typed, which the reader's own value would not.
fn read_text(reader: &mut Reader, name: &str, limit: usize) -> String {
    let text = reader.link().get(name).unwrap_or_default();
    if text.chars().count() > limit {
        reader.refuse(name, &format!("at most {} characters", grouped(limit as u64)));
    }
    text.chars().take(limit).collect()
}
