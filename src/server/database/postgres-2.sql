-- What sqlite-1.sql and sqlite-2.sql make, in PostgreSQL's types. Later versions are one file for both.
CREATE TABLE accounts (
  id BIGINT PRIMARY KEY,
  username TEXT NOT NULL,
  -- Sorted as SQLite sorts it, whatever the database's language.
  folded_name TEXT COLLATE "C" NOT NULL UNIQUE,
  password_hash TEXT NOT NULL,
  favourite TEXT NOT NULL DEFAULT '',
  second_favourite TEXT NOT NULL DEFAULT '',
  top_score BIGINT NOT NULL DEFAULT 0,
  canonical_name TEXT
);
CREATE INDEX accounts_by_score ON accounts (top_score DESC, id);
CREATE INDEX accounts_by_canonical_name ON accounts (canonical_name);

CREATE TABLE tokens (
  hash BYTEA PRIMARY KEY,
  account BIGINT NOT NULL REFERENCES accounts,
  expires BIGINT NOT NULL
);

CREATE TABLE games (
  id BIGINT PRIMARY KEY,
  white BIGINT NOT NULL REFERENCES accounts,
  black BIGINT NOT NULL REFERENCES accounts,
  winner BIGINT REFERENCES accounts,
  reason TEXT,
  finished_ms BIGINT
);
CREATE INDEX games_by_white ON games (white);
CREATE INDEX games_by_black ON games (black);

CREATE TABLE events (
  game BIGINT NOT NULL REFERENCES games,
  number BIGINT NOT NULL,
  event TEXT NOT NULL,
  PRIMARY KEY (game, number)
);

-- SQLite has no use for these two.
CREATE TABLE servers (
  id INTEGER PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
  address TEXT NOT NULL,
  machine TEXT
);

CREATE TABLE schema_version (version BIGINT NOT NULL);
INSERT INTO schema_version VALUES (2);
