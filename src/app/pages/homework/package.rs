//! The student's page inside a SCORM package, which a course may have launched.

use guess_four::homework::{Assignment, scorm};
use leptos::{prelude::*, task::spawn_local};

use super::{
    Desk, course_notes::CourseNotes, delivery::Delivery, desk::Courier, reporter::Reporter,
    scorm_api::with_course, sheet::Sheet,
};
use crate::{
    browser::{
        self,
        storage::{Store, restore_backup},
    },
    page::Page,
};

#[component]
pub fn Package(page: Page, assignment: Assignment) -> impl IntoView {
    let owner = with_course(|course| course.owner());
    let is_restored = RwSignal::new(false);
    spawn_local(async move {
        if let Some(owner) = owner {
            restore_backup(&owner).await;
        }
        is_restored.try_set(true);
    });
    move || is_restored.get().then(|| untrack(|| open(page, assignment.clone())))
}

fn open(page: Page, assignment: Assignment) -> AnyView {
    let path = location().pathname().unwrap_or_default();
    let in_course =
        with_course(|course| scorm::open(course, &assignment, &Store::Device, &path, browser::random_seed()));
    let desk = Desk::open(page, assignment, in_course);
    let reporter = Reporter::start(desk.progress, desk.percent);
    desk.courier.set_value(Some(Courier {
        send: Callback::new(move |()| reporter.send()),
        send_soon: Callback::new(move |()| reporter.send_soon()),
        has_lost_some: Signal::derive(move || reporter.delivery.get().is_lost()),
        has_brought_all: Signal::derive(move || {
            matches!(reporter.delivery.get(), Delivery::Sent(_) | Delivery::Finished(_))
                && reporter.has_room.get()
        }),
    }));
    let course_notes = view! { <CourseNotes desk reporter /> }.into_any();
    view! { <Sheet page desk course_notes /> }.into_any()
}
