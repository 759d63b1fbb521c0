//! The chess worker: a binary of its own, so that the rules and the engine load only for chess.

mod host;

use guess_four::games::chess::Role;

fn main() {
    host::serve(|role| role.read::<Role>()?.actor());
}
