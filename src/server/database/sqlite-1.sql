CREATE TABLE accounts (
  id INTEGER PRIMARY KEY,
  username TEXT NOT NULL,
  folded_name TEXT NOT NULL UNIQUE,
  password_hash TEXT NOT NULL,
  favourite TEXT NOT NULL DEFAULT '',
  second_favourite TEXT NOT NULL DEFAULT '',
  top_score INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX accounts_by_score ON accounts (top_score DESC, id);

CREATE TABLE tokens (
  hash BLOB PRIMARY KEY,
  account INTEGER NOT NULL REFERENCES accounts,
  expires INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE games (
  id INTEGER PRIMARY KEY,
  white INTEGER NOT NULL REFERENCES accounts,
  black INTEGER NOT NULL REFERENCES accounts,
  winner INTEGER REFERENCES accounts,
  -- NULL until the game is over.
  reason TEXT
);
CREATE INDEX games_by_white ON games (white);
CREATE INDEX games_by_black ON games (black);

-- Each event is the JSON that its players were sent.
CREATE TABLE events (
  game INTEGER NOT NULL REFERENCES games,
  number INTEGER NOT NULL,
  event TEXT NOT NULL
);
CREATE UNIQUE INDEX events_in_order ON events (game, number);
