//! The general worker. It hosts whichever actor its first message names.

mod host;

use guess_four::games::Role;

fn main() {
    host::serve(|role| Some(role.read::<Role>()?.actor()));
}
