//! Decides what happens next: by the clocks, by a person's steps and choices, or by a schedule.

use super::{Dispatch, Peer, Relay, RelayEvent};
use crate::runtime::{Action, Activity, Address, Command, Envelope, Speed};

impl Dispatch<'_> {
    /// Takes steps until the game must wait for a worker, a clock or a person.
    pub fn move_on(&mut self) {
        while !self.relay.over {
            let progress = self.judge.progress();
            if progress.result.is_some() {
                return self.finish();
            }
            let is_due_to_pause = progress.set_up && !self.relay.is_replaying();
            if is_due_to_pause && self.relay.pause_when_set_up {
                self.relay.pause_when_set_up = false;
                self.set_paused(true);
            }
            self.relay.moves_wanted.take_if(|wanted| progress.moves >= *wanted);
            if !self.take_next_step() {
                return;
            }
        }
    }

    /// Returns whether there was a step to take.
    fn take_next_step(&mut self) -> bool {
        if !self.relay.sets_the_pace() {
            // Waiting for the last receiver's report keeps the message numbers from depending on which
            // worker is quicker. A job may think for long, though, and must not hold the others up.
            let has_reported = |peer: &Peer| peer.is_settled() || peer.status.activity == Activity::Thinking;
            let may_go = !self.relay.repeatable || self.relay.peers.iter().all(has_reported);
            return may_go && self.release_oldest();
        }
        // One thread acts at a time, so that the order of their reports is not left to chance.
        if !self.relay.is_settled() {
            return false;
        }
        if let Some(action) = self.relay.to_replay.pop_front() {
            self.replay(action);
            return true;
        }
        if self.relay.paused && self.relay.steps_owed == 0 && self.relay.moves_wanted.is_none() {
            return false;
        }
        // Without clocks, things happen in the order in which the clocks would have had them.
        let has_stepped =
            self.release_oldest() || self.wake_soonest() || self.time_out_first() || self.end_a_delay();
        if !has_stepped {
            self.forget_steps_owed();
        }
        has_stepped
    }

    fn release_oldest(&mut self) -> bool {
        let Some(envelope) = self.relay.held.pop_front() else { return false };
        self.relay.steps_owed = self.relay.steps_owed.saturating_sub(1);
        self.release(envelope);
        true
    }

    fn wake_soonest(&mut self) -> bool {
        let Some(worker) = self.relay.next_to_wake() else { return false };
        self.let_time_pass_for(worker);
        self.command(worker, Command::RunNextJob);
        true
    }

    /// While one worker's wait runs out, the others' shrink too, or a slow one would never get its turn.
    fn let_time_pass_for(&mut self, worker: Address) {
        let Some(wait_ms) = self.relay.peer(worker).and_then(|peer| peer.next_wait()) else { return };
        for seat in 0..self.relay.peers.len() {
            let other = &self.relay.peers[seat];
            if other.address != worker && other.next_wait().is_some() {
                self.command(other.address, Command::Skip(wait_ms));
            }
        }
    }

    fn time_out_first(&mut self) -> bool {
        let mut threads = (0..=self.relay.peers.len() as u8).map(Address);
        let Some(thread) = threads.find(|&thread| self.relay.unacknowledged(thread) > 0) else {
            return false;
        };
        self.time_out(thread);
        true
    }

    fn end_a_delay(&mut self) -> bool {
        let Some((envelope, _)) = self.relay.delayed.pop() else { return false };
        self.relay.held.push_back(envelope);
        true
    }

    pub fn count_down_delays(&mut self) {
        for (_, ticks) in &mut self.relay.delayed {
            *ticks -= 1;
        }
        for (envelope, _) in self.relay.delayed.extract_if(.., |(_, ticks)| *ticks == 0) {
            self.relay.held.push_back(envelope);
        }
    }

    fn replay(&mut self, action: Action) {
        if let Action::RunJob { worker, .. } = action {
            self.let_time_pass_for(worker);
        }
        if !self.perform(&action) {
            self.relay.impossible_action = Some(action);
            self.relay.to_replay.clear();
            self.set_paused(true);
        }
        if !self.relay.is_replaying() {
            // A schedule may end before the game is set up, and is to be shown where it ends.
            self.relay.paused |= std::mem::take(&mut self.relay.pause_when_set_up);
            self.update_clocks();
        }
    }

    /// Takes a step that a person chose.
    pub fn steer(&mut self, action: Action) {
        if self.perform(&action) {
            self.relay.steered = true;
            self.relay.experimental = true;
        }
    }

    /// Returns whether the action was possible.
    fn perform(&mut self, action: &Action) -> bool {
        self.try_to_perform(action).is_some()
    }

    fn try_to_perform(&mut self, action: &Action) -> Option<()> {
        match *action {
            Action::Deliver(number) => {
                let envelope = self.relay.take_pending(number).or_else(|| self.relay.take_dropped(number))?;
                self.deliver(envelope);
            }
            Action::Drop(number) => {
                let envelope = self.relay.take_pending(number)?;
                self.drop_message(envelope);
            }
            Action::Delay(number) => {
                let envelope = self.relay.take_pending(number)?;
                self.delay(envelope);
            }
            Action::Duplicate(number) => {
                let original = self.relay.pending().find(|envelope| envelope.number == number)?.clone();
                let copy = self.copy_of(&original);
                let place = self.relay.held.iter().position(|envelope| envelope.number == number);
                self.relay.held.insert(place.map_or(0, |place| place + 1), copy);
            }
            Action::RunJob { worker, older_jobs } => {
                let peer = self.relay.peer(worker).filter(|peer| !peer.was_stopped)?;
                peer.status.jobs.get(older_jobs as usize)?;
                self.command(worker, Command::RunJob { older_jobs });
            }
            Action::TimeOut(thread) if self.relay.unacknowledged(thread) > 0 => self.time_out(thread),
            Action::TimeOut(_) => return None,
            Action::Stop(worker) => {
                self.relay.peer(worker)?;
                self.stop_worker(worker);
            }
            Action::Restart(worker) => {
                // A game's actors are not made to start twice, and a game ends when one of them goes.
                self.relay
                    .peer(worker)
                    .filter(|peer| !peer.was_stopped && self.relay.outlives_stopped_workers)?;
                self.log(RelayEvent::Acted(Action::Restart(worker)));
                self.command(worker, Command::Restart);
            }
            Action::Protect(protections) => self.set_protections(protections),
            Action::Request(ref json) => self.pass_on_request(self.judge.message_from_json(json).ok()?),
        }
        Some(())
    }

    pub fn choose(&mut self, number: u32) {
        let is_out_of_turn = self.relay.held.iter().skip(1).any(|envelope| envelope.number == number);
        if let Some(envelope) = self.relay.take_pending(number) {
            self.relay.experimental |= is_out_of_turn;
            self.relay.steered = true;
            self.release(envelope);
        }
    }

    pub fn wake_out_of_turn(&mut self, worker: Address) {
        let is_in_turn = self.relay.held.is_empty() && self.relay.next_to_wake() == Some(worker);
        self.relay.experimental |= !is_in_turn;
        self.relay.steered = true;
        self.command(worker, Command::RunNextJob);
    }

    pub fn redeliver(&mut self) {
        for envelope in std::mem::take(&mut self.relay.dropped) {
            self.relay.steered = true;
            self.deliver(envelope);
        }
    }

    pub fn owe_step(&mut self) {
        self.relay.steps_owed += 1;
        self.relay.stepped = true;
        self.set_paused(true);
    }

    pub fn owe_move(&mut self) {
        let moves_so_far = self.relay.moves_wanted.unwrap_or(self.judge.progress().moves);
        self.relay.moves_wanted = Some(moves_so_far + 1);
        self.relay.stepped = true;
        self.set_paused(true);
    }

    fn forget_steps_owed(&mut self) {
        self.relay.steps_owed = 0;
        self.relay.moves_wanted = None;
    }

    pub fn set_paused(&mut self, paused: bool) {
        if !paused {
            self.forget_steps_owed();
            self.relay.impossible_action = None;
        }
        self.relay.paused = paused;
        self.update_clocks();
    }

    pub fn set_speed(&mut self, speed: Speed) {
        self.relay.speed = speed;
        self.update_clocks();
        self.broadcast(Command::SetSpeed(speed));
    }

    /// Stops the workers' clocks while the relay sets the pace, and starts them again afterwards.
    fn update_clocks(&mut self) {
        let should_stop = self.relay.sets_the_pace();
        if should_stop != self.relay.clocks_stopped {
            self.relay.clocks_stopped = should_stop;
            self.broadcast(if should_stop { Command::Pause } else { Command::Resume });
        }
    }
}

impl Relay {
    /// The worker whose job is due first.
    fn next_to_wake(&self) -> Option<Address> {
        let waits = self.peers.iter().filter_map(|peer| Some((peer.next_wait()?, peer.address)));
        waits.min().map(|(_, worker)| worker)
    }

    /// Takes a message out of the hold, or ends its delay.
    fn take_pending(&mut self, number: u32) -> Option<Envelope> {
        if let Some(place) = self.held.iter().position(|envelope| envelope.number == number) {
            return self.held.remove(place);
        }
        let place = self.delayed.iter().position(|(envelope, _)| envelope.number == number)?;
        Some(self.delayed.remove(place).0)
    }

    fn take_dropped(&mut self, number: u32) -> Option<Envelope> {
        let place = self.dropped.iter().position(|envelope| envelope.number == number)?;
        Some(self.dropped.remove(place))
    }
}
