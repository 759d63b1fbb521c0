CREATE INDEX tokens_by_expiry ON tokens (expires);

-- Where each account plays, or last played. Each time is in milliseconds since 1970.
CREATE TABLE seats (
  account BIGINT PRIMARY KEY REFERENCES accounts,
  -- It counts the windows that have taken the seat. Only the latest may act.
  visit BIGINT NOT NULL,
  -- NULL while the player is away.
  server BIGINT,
  -- The hash of that window's token. NULL once it has signed out.
  token BYTEA,
  -- When the player last came or went.
  since_ms BIGINT NOT NULL
);
CREATE INDEX seats_by_server ON seats (server);

CREATE TABLE wishes (
  account BIGINT PRIMARY KEY REFERENCES accounts,
  -- NULL for a search.
  opponent BIGINT REFERENCES accounts,
  made_ms BIGINT NOT NULL
);
CREATE INDEX wishes_by_opponent ON wishes (opponent);

-- Replies, as JSON, that wait for their account to be told.
CREATE TABLE notices (
  account BIGINT NOT NULL REFERENCES accounts,
  reply TEXT NOT NULL,
  made_ms BIGINT NOT NULL
);
CREATE INDEX notices_by_account ON notices (account);

-- Each unfinished game of Memory, as JSON.
CREATE TABLE memory_games (
  account BIGINT PRIMARY KEY REFERENCES accounts,
  transcript TEXT NOT NULL
);

-- See `limits::AttemptKind`.
CREATE TABLE attempts (
  kind TEXT PRIMARY KEY,
  made BIGINT NOT NULL,
  since_ms BIGINT NOT NULL
);
