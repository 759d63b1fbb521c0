//! The lessons' worker, which runs their pseudocode and which no game has to download.

#[path = "../worker/host.rs"]
mod host;

use guess_four::{lessons::script::ScriptRole, runtime::actor_for};

fn main() {
    host::serve(actor_for::<ScriptRole>);
}
