//! The run on show, as the space-time diagram that the exercises have.

use guess_four::lessons::{EventKind, Exhibit, PictureRow, RepairOutcome, Sign, Study, ThreadState};
use leptos::prelude::*;

use super::Learner;
use crate::{
    components::space_time::{Lane, SpaceTime, Tip, line, on_lane, paint},
    kit::{Rows, key_of, on_change, reveal},
};

#[component]
pub(super) fn Picture(learner: Learner) -> impl IntoView {
    let names = learner.memo(|study| study.cards().into_iter().map(|card| card.name).collect::<Vec<_>>());
    let rows = learner.memo(|study| study.on_show().picture());
    let caption = learner.memo(caption);
    on_change(rows, || {
        reveal(".run-picture .steps > :last-child");
        reveal(".run-picture .steps > :nth-last-child(1 of [data-step])");
    });
    let diagram = move || {
        let names = StoredValue::new(names.get());
        let keys = move || rows.read().iter().map(key_of).collect::<Vec<_>>();
        let row = move |index: usize| {
            rows.read().get(index).map(|row| picture_row(&names.read_value(), index, row)).into_any()
        };
        view! {
            <SpaceTime names=names.get_value()>
                <ol class="steps">
                    <Rows keys row />
                </ol>
            </SpaceTime>
        }
    };
    view! {
        <section class="card run-picture" aria-label="The picture">
            <h2 class=move || (caption.get() == OWN_RUN).then_some("plain")>{move || caption.get()}</h2>
            {diagram}
        </section>
    }
}

const OWN_RUN: &str = "Your run, earliest at the top";

fn caption(study: &Study) -> &'static str {
    match study.exhibit() {
        None => OWN_RUN,
        Some(Exhibit::Solution) => "The solution’s run",
        Some(Exhibit::Repair(repair)) => match study.verdict_on(repair) {
            None => "A run of the repair",
            Some(RepairOutcome::Breaks { .. }) => "A run that breaks the repair",
            Some(RepairOutcome::Holds { .. }) => "The repair survives the same attack",
            Some(RepairOutcome::TooManyStates) => "The repair under the same attack",
        },
    }
}

fn picture_row(names: &[String], index: usize, row: &PictureRow) -> AnyView {
    let (sort, tip) = look(row.sign);
    let lanes: Vec<Lane> = row.lanes.iter().map(lane).collect();
    let to = row.seat.unwrap_or(0);
    let lines = row.lines.iter().map(|each| line(names.len(), [each.from, to], [each.row, index], tip));
    let receiver = row.seat.and_then(|seat| names.get(seat)).cloned();
    let sender =
        row.lines.first().and_then(|line| names.get(line.from)).filter(|_| row.step.is_some()).cloned();
    let place = match (&sender, &receiver) {
        (Some(sender), Some(receiver)) => format!("From {sender} to {receiver}: "),
        (_, Some(receiver)) => format!("At {receiver}: "),
        _ => String::new(),
    };
    let is_fault = matches!(row.sign, Sign::Step(kind) if kind.is_fault());
    view! {
        <li
            class=if is_fault { "surprise" } else if row.sign == Sign::Waiting { "now" } else { "" }
            style=format!("grid-row:{};{}", index + 1, paint(&lanes, &[]))
            data-step=row.step.map(|step| step.to_string())
        >
            <small>{row.step.map(|step| step.to_string())}</small>
            <div
                class=format!("event {sort}")
                style=on_lane(row.seat)
                data-testid=if sort == "message" { "message" } else { "event" }
                data-sort=sort
                data-from=sender
                data-to=receiver
            >
                {lines.collect_view()}
                <i aria-hidden="true" />
                <p>
                    <span class="unseen">{place}</span>
                    <b>{row.words.clone()}</b>
                    " "
                    <span class="detail">{row.detail.clone()}</span>
                </p>
            </div>
        </li>
    }
    .into_any()
}

/// A row's class, and how the lines end there.
fn look(sign: Sign) -> (&'static str, Tip) {
    let sort = match sign {
        Sign::Step(EventKind::Lose) => return ("dropped", Tip::Dropped),
        Sign::Waiting => return ("pending", Tip::Waiting),
        Sign::Start => "outset",
        Sign::Foiled => "foiled",
        Sign::Step(EventKind::Deliver) => "message",
        Sign::Step(EventKind::Double) => "doubled",
        Sign::Step(EventKind::Job | EventKind::Finish) => "job",
        Sign::Step(EventKind::Timer) => "timer",
        Sign::Step(EventKind::Crash) => "crash",
        Sign::Step(EventKind::Restart) => "restart",
    };
    (sort, Tip::Arrived)
}

fn lane(state: &ThreadState) -> Lane {
    match state {
        ThreadState::Idle | ThreadState::Ready => Lane::Up,
        ThreadState::Busy | ThreadState::Waiting(_) => Lane::Blocked,
        ThreadState::Crashed => Lane::Down,
    }
}
