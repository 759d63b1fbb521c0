//! The queue of messages for one client. It never waits and is bounded, so a slow client harms only itself.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use axum::extract::ws::Utf8Bytes;
use guess_four::online::Reply;
use tokio::sync::mpsc;

use crate::limits::MAX_BACKLOG_BYTES;

pub type Batch = Vec<Utf8Bytes>;

pub struct Outbound {
    sender: mpsc::UnboundedSender<Batch>,
    backlog: Arc<AtomicUsize>,
}

pub struct Queue {
    receiver: mpsc::UnboundedReceiver<Batch>,
    backlog: Arc<AtomicUsize>,
}

pub fn queue() -> (Outbound, Queue) {
    let ((sender, receiver), backlog) = (mpsc::unbounded_channel(), Arc::<AtomicUsize>::default());
    (Outbound { sender, backlog: backlog.clone() }, Queue { receiver, backlog })
}

pub fn encoded(reply: &Reply) -> Utf8Bytes {
    serde_json::to_string(reply).expect("plain data always serialises").into()
}

pub fn size(batch: &Batch) -> usize {
    batch.iter().map(|text| text.len()).sum()
}

impl Outbound {
    /// Whether the client is keeping up. One batch may pass the limit, so that a long game can be replayed.
    pub fn push(&self, batch: Batch) -> bool {
        self.backlog.fetch_add(size(&batch), Ordering::Relaxed) <= MAX_BACKLOG_BYTES
            && self.sender.send(batch).is_ok()
    }
}

impl Queue {
    pub async fn next(&mut self) -> Option<Batch> {
        self.receiver.recv().await.inspect(|batch| _ = self.backlog.fetch_sub(size(batch), Ordering::Relaxed))
    }
}
