//! Passwords, tokens and random numbers.

use argon2::{Argon2, PasswordHasher, PasswordVerifier, password_hash::phc::PasswordHash};
use sha2::{Digest, Sha256};

/// Argon2id with a random salt, at the crate's defaults: 19 MiB and two passes.
pub fn hash_password(password: &str) -> String {
    Argon2::default().hash_password(password.as_bytes()).expect("the parameters are the defaults").to_string()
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
