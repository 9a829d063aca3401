-- Each session's fold, as JSON. It is derived from ecc_event and is made again when missing.
CREATE TABLE ecc_handoff (
  session TEXT PRIMARY KEY,
  rules   INTEGER NOT NULL, -- which rules folded it
  seq     INTEGER NOT NULL, -- the last event folded
  state   TEXT NOT NULL,
  settled TEXT NOT NULL     -- the state one fold earlier, or ''
) STRICT;

-- What models made of a session's handoff: at most tier 2's grouping and one higher tier's wording.
CREATE TABLE ecc_wording (
  session  TEXT NOT NULL,
  tier     TEXT NOT NULL,
  time     INTEGER NOT NULL, -- of the last work that the model saw
  headline TEXT NOT NULL,    -- the fold's headline then
  wording  TEXT NOT NULL,    -- JSON
  PRIMARY KEY (session, tier)
) STRICT;

-- What was changed or run between a failure and the next pass of its check.
CREATE TABLE ecc_fix (
  signature TEXT NOT NULL,
  session   TEXT NOT NULL,
  worktree  TEXT NOT NULL,
  event     TEXT NOT NULL, -- the command that passed
  time      INTEGER NOT NULL,
  files     TEXT NOT NULL, -- JSON
  commands  TEXT NOT NULL, -- JSON
  PRIMARY KEY (signature, session)
) STRICT, WITHOUT ROWID;
CREATE INDEX ecc_fix_time ON ecc_fix (signature, time);
