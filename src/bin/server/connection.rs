//! One client's socket: it enforces the limits on size and rate, and carries messages to and from the hub.

use std::{
    net::IpAddr,
    sync::{
        atomic::{AtomicU64, Ordering},
        mpsc::Sender,
    },
    time::Duration,
};

use axum::extract::ws::{Message, WebSocket};
use guess_four::online::Reply;
use tokio::{
    sync::OwnedSemaphorePermit,
    time::{Instant, interval_at, timeout},
};

use crate::{
    hub::{ClientId, Input},
    limits::{Allowance, MAX_MESSAGE_BYTES, MESSAGES_PER_SECOND},
    outbound::{self, encoded},
};

const PING_EVERY: Duration = Duration::from_secs(15);
const SILENCE_ALLOWED: Duration = Duration::from_secs(40);
const WRITE_TIMEOUT: Duration = Duration::from_secs(10);

/// Without a `place`, the server is full.
pub async fn serve(
    mut socket: WebSocket,
    address: IpAddr,
    place: Option<OwnedSemaphorePermit>,
    hub: Sender<Input>,
) {
    static NEXT_ID: AtomicU64 = AtomicU64::new(1);
    let goodbye = if place.is_some() {
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let goodbye = converse(&mut socket, id, address, &hub).await;
        _ = hub.send(Input::Left(id));
        goodbye.map(|why| Reply::Goodbye { why, retry: false })
    } else {
        Some(Reply::Goodbye { why: "The server is full. Try again later.".into(), retry: true })
    };
    for message in goodbye.iter().map(|goodbye| Message::Text(encoded(goodbye))).chain([Message::Close(None)])
    {
        send(&mut socket, message).await;
    }
    drop(place);
    // Closing with unread input would reset the connection, and the goodbye could be lost.
    _ = timeout(Duration::from_secs(1), async { while let Some(Ok(_)) = socket.recv().await {} }).await;
}

/// Ends with the limit that the client broke, if it broke one.
async fn converse(
    socket: &mut WebSocket,
    id: ClientId,
    address: IpAddr,
    hub: &Sender<Input>,
) -> Option<String> {
    let (sender, mut queue) = outbound::queue();
    hub.send(Input::Joined(id, address, sender)).ok()?;
    let (mut allowance, mut last_heard) = (Allowance::new(), Instant::now());
    let mut pings = interval_at(Instant::now() + PING_EVERY, PING_EVERY);
    let too_large = || format!("A message may be at most {MAX_MESSAGE_BYTES} bytes of text.");
    loop {
        tokio::select! {
            batch = queue.next() => for text in batch? {
                send(socket, Message::Text(text)).await?;
            },
            _ = pings.tick() => {
                (last_heard.elapsed() < SILENCE_ALLOWED).then_some(())?;
                send(socket, Message::Ping(Default::default())).await?;
            }
            received = socket.recv() => {
                last_heard = Instant::now();
                match received? {
                    _ if !allowance.spend() => return Some(format!("Too many messages: the limit is {MESSAGES_PER_SECOND} a second.")),
                    Ok(Message::Text(text)) if text.len() <= MAX_MESSAGE_BYTES => hub.send(Input::Asked(id, serde_json::from_str(&text).ok())).ok()?,
                    Ok(Message::Ping(_) | Message::Pong(_)) => {}
                    Ok(Message::Close(_)) => return None,
                    Ok(_) | Err(_) => return Some(too_large()),
                }
            }
        }
    }
}

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(WRITE_TIMEOUT, socket.send(message)).await.ok()?.ok()
}
