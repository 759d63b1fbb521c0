//! The operator's commands and signals.

use std::io::{self, IsTerminal};

use tokio::sync::mpsc;

use crate::door::Door;

/// Opens the door, and returns when it is time to quit.
pub async fn operate(door: &mut Door) -> io::Result<()> {
    let mut interrupted = std::pin::pin!(interruption()?);
    println!("{}", door.open().await?);
    if io::stdin().is_terminal() {
        println!("{COMMANDS}");
    }
    let (typed, mut lines) = mpsc::channel(8);
    // A plain thread, because a read of standard input cannot be cancelled at shutdown.
    std::thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|line| typed.blocking_send(line))
    });
    loop {
        tokio::select! {
            () = &mut interrupted => return Ok(()),
            Some(line) = lines.recv() => match obey(&line.to_lowercase(), door).await {
                Some(answer) if answer.is_empty() => {}
                Some(answer) => println!("{answer}"),
                None => return Ok(()),
            },
        }
    }
}

const COMMANDS: &str = "Commands: #start, #stop, #close, #setport N, #getport, #quit";

/// The answer, or `None` to quit.
async fn obey(line: &str, door: &mut Door) -> Option<String> {
    Some(match line.split_whitespace().collect::<Vec<_>>()[..] {
        [] => String::new(),
        ["#start"] => door.open().await.unwrap_or_else(|error| format!("Not started: {error}")),
        ["#stop"] => {
            door.stop().await;
            "Stopped: no new connections. Those who are here can play on.".into()
        }
        ["#close"] => {
            door.close("The operator has closed the server.").await;
            "Closed: everyone is disconnected.".into()
        }
        ["#setport", port] => match port.parse() {
            Ok(port) if door.set_port(port) => format!("Port {port}. Use #start to listen on it."),
            Ok(_) => "The port can change only while the server is closed. Use #close first.".into(),
            Err(_) => "A port is a number from 0 to 65535.".into(),
        },
        ["#getport"] => format!("Port {}", door.port()),
        ["#quit"] => return None,
        _ => format!("Unknown command. {COMMANDS}"),
    })
}

#[cfg(unix)]
fn interruption() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn interruption() -> io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
