//! Which actors a worker can become.

use crate::{
    games, lab,
    lessons::script::ScriptRole,
    review,
    runtime::{AnyActor, Payload, actor_for},
};

/// The actor for a role that runs in the general worker.
pub fn general_actor(role: &Payload) -> Option<Box<dyn AnyActor>> {
    games::general_actor(role).or_else(|| actor_for::<review::AnalystRole>(role))
}

/// The actor for a role, for a [`Simulation`](crate::runtime::Simulation) of any game.
///
/// # Panics
///
/// If the role is of no game in the list.
pub fn any_actor(role: &Payload) -> Box<dyn AnyActor> {
    general_actor(role)
        .or_else(|| actor_for::<lab::Brief>(role))
        .or_else(|| actor_for::<ScriptRole>(role))
        .or_else(|| games::any_actor(role))
        .expect("the role belongs to a listed game")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::{
        games::{self, Game},
        lab, review,
        runtime::Role,
    };

    macro_rules! role_names {
        ($($name:ident: $folder:ident::$judge:ident,)+) => {
            vec![$(<games::$folder::$judge as Game>::Role::NAME),+]
        };
    }

    /// A worker becomes the first actor whose name fits, so a second with that name would never run.
    #[test]
    fn no_two_roles_share_a_name() {
        let mut names = crate::with_every_game!(role_names);
        names.extend([review::AnalystRole::NAME, lab::Brief::NAME, super::ScriptRole::NAME]);
        assert_eq!(BTreeSet::from_iter(&names).len(), names.len(), "{names:?}");
    }
}
