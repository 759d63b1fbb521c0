//! What a package tells the student: what has become of the grade, and of work that is not on this page.

use guess_four::{
    homework::{HandIn, Work, scorm::Draft},
    text::{counted, listed},
};
use leptos::prelude::*;

use super::{Desk, delivery::Delivery, reporter::Reporter, scorm_api::with_course};
use crate::{
    browser::{self, files},
    kit::{Alert, Button, Notice, When, remark},
    programs::saved::version_of,
};

#[component]
pub fn CourseNotes(desk: Desk, reporter: Reporter) -> impl IntoView {
    let delivery = Memo::new(move |_| reporter.delivery.get());
    let receipt = move || {
        let words = sending(delivery.get())?;
        Some(view! {
            <p class="muted" data-testid="sent">
                {words}
            </p>
        })
    };
    let try_again = move || {
        remark("Trying again…");
        reporter.send();
    };
    let finish = move || reporter.finish();
    let rival = Memo::new(move |_| desk.resumed.read().rivals.first().cloned());
    view! {
        <Alert words=move || failure(desk, delivery.get()) />
        <div class="row delivery">
            <div role="status">{receipt}</div>
            <When is=move || delivery.get() == Delivery::Failed>
                <Button label="Try again" on_press=try_again />
            </When>
            <When is=move || matches!(delivery.get(), Delivery::Sent(Some(_)) | Delivery::Finished(_))>
                <Button
                    label="Finish"
                    class="primary"
                    on_press=finish
                    enabled=Signal::derive(move || matches!(delivery.get(), Delivery::Sent(_)))
                    why_not="This visit is finished. You can leave now."
                />
            </When>
        </div>
        <Notice words=move || Some(warnings(desk, delivery.get(), reporter.has_room.get())) />
        {move || rival.get().map(|rival| view! { <Rival desk rival /> })}
        {desk.set_aside.get_value().map(|work| view! { <SetAside desk work /> })}
    }
}

fn sending(delivery: Delivery) -> Option<String> {
    match delivery {
        Delivery::Sent(None) => Some("No grade is sent until you begin.".into()),
        Delivery::Sent(Some(best)) => Some(format!(
            "Sent your best grade so far: {best}%. Press “Finish” before you leave, as some courses \
             record it only then."
        )),
        Delivery::Finished(best) => Some(format!(
            "Finished, and sent {}%. This page cannot see the gradebook, so look there after you leave.",
            best.unwrap_or(0)
        )),
        _ => None,
    }
}

fn failure(desk: Desk, delivery: Delivery) -> Option<String> {
    let cause = match delivery {
        Delivery::Failed => "Keep this page open: it tries again by itself.",
        Delivery::SignedOut => "You have been signed out of it.",
        Delivery::Closed => "This visit is finished.",
        _ => return None,
    };
    let way_on = if desk.is_kept.get() {
        "If you leave, this computer keeps it, and sends it when you next open the activity here."
    } else {
        "Press “Hand in” before you leave, and open that file on your next visit."
    };
    Some(format!("Your latest work has not reached the course. {cause} {way_on}"))
}

fn warnings(desk: Desk, delivery: Delivery, has_room: bool) -> String {
    let mut warnings = Vec::new();
    if delivery == Delivery::NoCourse {
        warnings.push(
            "No course was found, so no grade is being sent. Open this from your course, or hand in the file."
                .into(),
        );
    }
    if delivery == Delivery::NoCredit {
        warnings.push(
            "The course opened this as a preview or a review, so no grade is being sent, now or later."
                .into(),
        );
    }
    if !has_room {
        warnings.push(
            "Your work is too large for the course to keep all of it, which does not affect your grade. To \
             carry on at another computer, press “Hand in” and open that file there."
                .into(),
        );
    }
    let missing = missing_work(desk);
    if !missing.is_empty() {
        warnings.push(format!(
            "This page lacks {}, which the course had no room for. Open your hand-in file, or go back to the \
             computer where you worked: nothing that you do here replaces what is there.",
            listed(&missing, "and")
        ));
    }
    warnings.join(" ")
}

/// What was done on another computer and has not come along.
pub fn missing_work(desk: Desk) -> Vec<String> {
    let mut missing = Vec::new();
    for exercise in &desk.resumed.read().missing {
        missing.push(format!("your latest {}", program_for(desk, exercise)));
    }
    let progress = desk.progress.read();
    for lesson in desk.assignment.read_value().lessons() {
        if progress.has_solved(&lesson.name) && !progress.work.solves(lesson) {
            missing.push(format!("your solution to “{}”", lesson.title));
        }
    }
    missing
}

fn program_for(desk: Desk, exercise: &str) -> String {
    let is_the_only_one = desk.assignment.read_value().tasks.exercises().len() == 1;
    if is_the_only_one { "program".into() } else { format!("program for {exercise}") }
}

/// Two computers each have a program that the other never saw. Only the student knows which is the real work.
#[component]
fn Rival(desk: Desk, rival: Draft) -> impl IntoView {
    let words = format!(
        "Another computer saved a different {} at {}, with {}. This page still has yours. Whichever you \
         choose, the other stays among the earlier versions.",
        program_for(desk, &rival.exercise),
        browser::local_time(rival.edited_at),
        counted(rival.program.source.lines().count() as u64, "line"),
    );
    let rival = StoredValue::new(rival);
    let choose = move |takes_theirs: bool| {
        let rival = rival.get_value();
        let own = desk.progress.read_untracked().work.programs.get(&rival.exercise).cloned();
        let (Some(own), Some(versions)) = (own, desk.versions(&rival.exercise)) else { return };
        let (chosen, other) =
            if takes_theirs { (rival.program.clone(), own) } else { (own, rival.program.clone()) };
        versions.replace(vec![version_of(&other)], move || {
            with_course(|course| course.settle(&rival));
            desk.note_program(&rival.exercise, chosen.clone());
            desk.resumed.write().rivals.retain(|each| *each != rival);
            *desk.replacements.write() += 1;
            browser::focus(".tasks [aria-current]");
        });
    };
    view! {
        <p class="notice" data-testid="rival">
            {words}
        </p>
        <div class="row">
            <Button label="Keep this computer’s" on_press=move || choose(false) />
            <Button label="Use the other" on_press=move || choose(true) />
        </div>
    }
}

#[component]
fn SetAside(desk: Desk, work: Work) -> impl IntoView {
    let download = move || {
        let assignment = desk.assignment.read_value();
        let name = assignment.file_name(&format!("{} earlier", work.student), "json");
        files::download(&name, "application/json", &HandIn::new(&assignment, &work).to_text());
        remark(format!("Downloaded {name}."));
    };
    view! {
        <p class="muted" data-testid="set-aside">
            "This computer also has work from an earlier attempt, which does not count here. "
            <Button label="Download it" class="link" on_press=download />
        </p>
    }
}
