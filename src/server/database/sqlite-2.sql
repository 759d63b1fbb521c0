-- See `usernames::canonical`. It is not unique, because schema 1 told apart some names that share one.
ALTER TABLE accounts ADD COLUMN canonical_name TEXT;
CREATE INDEX accounts_by_canonical_name ON accounts (canonical_name);

-- Since 1970. NULL until the game is over.
ALTER TABLE games ADD COLUMN finished_ms INTEGER;
