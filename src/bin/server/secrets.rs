//! Passwords, tokens and random numbers.

use argon2::{Argon2, Params, PasswordHasher, PasswordVerifier, password_hash::phc::PasswordHash};
use sha2::{Digest, Sha256};

/// Argon2id with a random salt, 46 MiB and one pass, which is one of OWASP's settings. glibc gives a block
/// this large back at once, whereas blocks of the default 19 MiB pile up in its heaps.
pub fn hash_password(password: &str) -> String {
    let hasher = Argon2::from(Params::new(46 * 1024, 1, 1, None).expect("these are within Argon2's ranges"));
    hasher.hash_password(password.as_bytes()).expect("the password's length was checked").to_string()
}

pub fn password_matches(password: &str, hash: &str) -> bool {
    PasswordHash::new(hash)
        .is_ok_and(|hash| Argon2::default().verify_password(password.as_bytes(), &hash).is_ok())
}

pub fn random() -> u64 {
    getrandom::u64().expect("the system has a source of randomness")
}

pub fn new_token() -> String {
    (0..4).map(|_| format!("{:016x}", random())).collect()
}

/// A token has 256 random bits, so a fast hash is enough.
pub fn hash_token(token: &str) -> Vec<u8> {
    Sha256::digest(token).to_vec()
}
