//! The text in the editor, and where it is kept.

use guess_four::{
    check::{Language, Program, StageStatus, Verdict, pack},
    choice::Choice,
    course::Exercise,
};
use leptos::{ev, prelude::*};

use crate::{
    browser::listen,
    components::version_list::VersionList,
    kit::{Button, Notice, When, remark},
    leaving,
    page::Page,
    programs::saved,
    versions::Versions,
};

#[derive(Clone, Copy)]
pub struct Draft {
    page: Page,
    exercise: StoredValue<Exercise>,
    pub language: RwSignal<Language>,
    pub source: RwSignal<String>,
    /// Tells of each change in what is saved, by this tab or another.
    pub saving: Trigger,
    /// A program that came with a link is kept in the address, so that it never overwrites saved work.
    pub is_borrowed: RwSignal<bool>,
    /// Whether that program may have been edited. The edits are kept among the earlier versions.
    is_borrowed_edited: StoredValue<bool>,
    is_borrowed_unsaved: RwSignal<bool>,
    /// The person's own programs that the browser would not store, at most one in each language.
    unsaved: RwSignal<Vec<Program>>,
    versions: Versions,
}

impl Draft {
    pub fn open(page: Page, exercise: Exercise, language: Option<Language>, linked: Option<String>) -> Draft {
        let language = language.unwrap_or_else(|| exercise.first_language(saved::language()));
        let draft = Draft {
            page,
            language: RwSignal::new(language),
            is_borrowed: RwSignal::new(linked.is_some()),
            is_borrowed_edited: StoredValue::new(page.is_revisited),
            is_borrowed_unsaved: RwSignal::new(false),
            source: RwSignal::new(linked.unwrap_or_else(|| saved::program(&exercise, language).source)),
            saving: Trigger::new(),
            unsaved: RwSignal::default(),
            versions: saved::versions(&exercise.name),
            exercise: StoredValue::new(exercise),
        };
        Effect::watch(move || draft.source.get(), move |_, _, _| draft.keep(), false);
        listen(ev::storage, move |_| draft.follow_other_tab());
        let loss = move || {
            let words = "This browser has not saved your program. Leave, and lose it?";
            draft.is_at_risk().then(|| words.to_string())
        };
        leaving::guard(page, Signal::derive(loss));
        draft
    }

    fn is_at_risk(self) -> bool {
        self.is_borrowed_unsaved.get()
            || !self.unsaved.read().is_empty()
            || !self.versions.unstored().is_empty()
    }

    fn program(self) -> Program {
        Program { language: self.language.get(), source: self.source.get() }
    }

    fn name(self) -> String {
        self.exercise.read_value().name.clone()
    }

    /// What passes are kept under. A teacher may change the rules, and another's file may have the same name.
    fn judge(self) -> String {
        let exercise = self.exercise.read_value();
        if exercise.is_own() {
            format!("{}@{}", exercise.name, exercise.rules_checksum())
        } else {
            self.name()
        }
    }

    fn saved(self, language: Language) -> Program {
        saved::program(&self.exercise.read_value(), language)
    }

    fn starter(self, language: Language) -> Program {
        Program { language, source: self.exercise.read_value().starter(language).into() }
    }

    /// The person's own program in a language, whether the browser has stored it or not.
    fn own(self, language: Language) -> Program {
        let unsaved = self.unsaved.read_untracked().iter().find(|each| each.language == language).cloned();
        unsaved.unwrap_or_else(|| self.saved(language))
    }

    fn keep(self) {
        let program = untrack(|| self.program());
        if self.is_borrowed.get_untracked() {
            self.is_borrowed_edited.set_value(true);
            self.is_borrowed_unsaved.set(!self.versions.keep_up_with(&saved::version_of(&program)));
            self.page.set("program", &pack(&program.source));
            return;
        }
        let name = self.name();
        self.unsaved.update(|unsaved| {
            unsaved.retain(|each| each.language != program.language);
            // There may be room by now for the other language's too.
            unsaved.push(program);
            unsaved.retain(|each| *each != self.saved(each.language) && !saved::keep(&name, each));
        });
        self.saving.notify();
    }

    /// Two tabs are two windows on one text, so neither can overwrite the other's work with older.
    fn follow_other_tab(self) {
        let own = self.own(self.language.get());
        if !self.is_borrowed.get() && own != self.program() {
            self.source.set(own.source);
        }
        self.saving.notify();
    }

    /// Shows the person's own program in a language.
    pub fn show_own(self, language: Language) {
        self.put_aside(self.edits_to_the_link(), move || self.show(self.own(language)));
    }

    /// Saves a program in place of the one in its language, which becomes an earlier version.
    pub fn adopt(self, program: Program) {
        let mut replaced = vec![self.saved(program.language), self.own(program.language)];
        replaced.extend(self.edits_to_the_link());
        replaced.retain(|each| *each != program);
        self.put_aside(replaced, move || self.show(program.clone()));
    }

    pub fn start_over(self) {
        let starter = self.starter(self.language.get());
        if starter == self.program() { remark("This is the starter.") } else { self.adopt(starter) }
    }

    fn edits_to_the_link(self) -> Vec<Program> {
        let is_edited = self.is_borrowed.get() && self.is_borrowed_edited.get_value();
        if is_edited { vec![self.program()] } else { Vec::new() }
    }

    fn put_aside(self, mut programs: Vec<Program>, go_ahead: impl Fn() + Send + Sync + 'static) {
        programs.retain(|each| *each != self.starter(each.language) && !each.source.trim().is_empty());
        let before = self.program();
        self.versions.replace(programs.iter().map(saved::version_of).collect(), move || {
            // The editor stays usable while a question is open.
            if self.program() != before {
                self.versions.put_aside(&saved::version_of(&self.program()));
            }
            go_ahead();
        });
    }

    fn show(self, program: Program) {
        self.is_borrowed.set(false);
        self.is_borrowed_unsaved.set(false);
        let link = self.page.link.get().with("language", program.language.word());
        self.page.replace(link.without(&["program", "run", "step"]));
        saved::keep_language(program.language);
        self.language.set(program.language);
        self.source.set(program.source);
    }

    /// Only a check of the saved text counts towards the student's progress.
    pub fn note_check(self, program: &Program, statuses: &[StageStatus]) {
        let own = self.saved(program.language);
        if Program::new(own.language, &own.source).as_ref() != Ok(program) {
            return;
        }
        let earned = statuses.iter().filter(|status| status.verdict.as_ref().is_some_and(Verdict::is_earned));
        // The list of exercises knows no starter, so even an untouched one is saved now.
        saved::keep(&self.name(), &own);
        saved::keep_passed(&self.judge(), &own, earned.map(|status| status.stage.clone()).collect());
        self.saving.notify();
    }

    pub fn passed(self) -> Vec<String> {
        self.saving.track();
        saved::passed(&self.judge(), &self.program()).unwrap_or_default()
    }
}

#[component]
pub fn DraftNews(draft: Draft) -> impl IntoView {
    let unsaved = move || {
        let words = "Not saving: this browser’s storage is blocked or full. Use Download.";
        draft.is_at_risk().then(|| words.to_string())
    };
    view! {
        <When is=draft.is_borrowed>
            <p class="notice row" data-testid="borrowed">
                "This program came with a link. It runs only when you say so, and your own is untouched."
                <Button label="Make it mine" class="link" on_press=move || draft.adopt(draft.program()) />
                <Button
                    label="Back to my program"
                    class="link"
                    on_press=move || draft.show_own(draft.language.get())
                />
            </p>
        </When>
        <VersionList
            versions=draft.versions
            current=Signal::derive(move || saved::version_of(&draft.program()))
            on_restore=move |version| draft.adopt(saved::program_of(version))
        />
        <Notice words=unsaved />
    }
}
