//! The operator's commands and signals.

use std::io::{self, BufRead, IsTerminal};

use tokio::sync::mpsc;

use crate::listener::Listener;

const COMMANDS: &str = "Commands: #start, #stop, #close, #setport N, #getport, #pool, #quit";

/// Starts listening, obeys the operator, and returns when it is time to quit.
pub async fn operate(listener: &mut Listener) -> io::Result<()> {
    let mut interrupted = std::pin::pin!(interruption()?);
    println!("{}", listener.start().await?);
    if io::stdin().is_terminal() {
        println!("{COMMANDS}");
    }
    let mut lines = typed_lines();
    loop {
        let line = tokio::select! {
            () = &mut interrupted => return Ok(()),
            Some(line) = lines.recv() => line.to_lowercase(),
        };
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            [] => {}
            ["#quit"] => return Ok(()),
            _ => println!("{}", obey(&words, listener).await),
        }
    }
}

/// Reads on a plain thread, because a task's read of standard input cannot be cancelled at shutdown.
fn typed_lines() -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel(1);
    std::thread::spawn(move || {
        // `lines` would end at the first byte that is not UTF-8.
        for bytes in io::stdin().lock().split(b'\n').map_while(Result::ok) {
            if sender.blocking_send(String::from_utf8_lossy(&bytes).into_owned()).is_err() {
                break;
            }
        }
    });
    receiver
}

/// Returns the answer to print.
async fn obey(words: &[&str], listener: &mut Listener) -> String {
    match words {
        ["#start"] => listener.start().await.unwrap_or_else(|error| format!("Not started: {error}")),
        ["#stop"] => {
            listener.stop().await;
            "Stopped: no new connections. Those who are here can play on.".into()
        }
        ["#close"] => {
            listener.close("The operator has closed the server.").await;
            "Closed: everyone is disconnected.".into()
        }
        ["#setport", port] => match port.parse() {
            Ok(port) if listener.is_closed() => {
                listener.port = port;
                format!("Port {port}. Use #start to listen on it.")
            }
            Ok(_) => "The port can change only while the server is closed. Use #close first.".into(),
            Err(_) => "A port is a number from 0 to 65535.".into(),
        },
        ["#getport"] => format!("Port {}", listener.port),
        ["#pool"] => listener.describe_pool().await,
        _ => format!("Unknown command. {COMMANDS}"),
    }
}

/// A future that ends at Ctrl-C or SIGTERM. The signals are caught from this call on.
#[cfg(unix)]
fn interruption() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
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
