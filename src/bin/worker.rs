//! The general worker. It hosts the actors of every game but chess.

#[path = "../worker/host.rs"]
mod host;

fn main() {
    host::serve(guess_four::workers::general_actor);
}
