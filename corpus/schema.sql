CREATE TABLE profile (
  origin TEXT NOT NULL, -- a path, 'built-in', 'inferred' or 'given'
  name TEXT NOT NULL,
  version INTEGER NOT NULL,
  text TEXT NOT NULL
);

CREATE TABLE files (
  id INTEGER PRIMARY KEY,
  path TEXT NOT NULL,  -- below root
  sort_key TEXT NOT NULL UNIQUE,
  root TEXT NOT NULL,
  hash TEXT NOT NULL,
  encoding TEXT NOT NULL,
  given TEXT NOT NULL,     -- the --encoding that it was read with, if any
  layout INTEGER NOT NULL, -- the version of the profile's [ingest] settings
  entries INTEGER,         -- NULL until all are stored
  reader INTEGER NOT NULL,       -- the version of dictproc's reading of pages
  may_continue INTEGER NOT NULL, -- whether its top may belong to the last entry of the file before
  dangles INTEGER NOT NULL,      -- whether it ends in mid-sentence
  refusal TEXT NOT NULL          -- why it couldn't be read, if it couldn't
);

-- The style sheets that each file asked for.
CREATE TABLE links (
  file INTEGER,
  address TEXT,
  hash TEXT NOT NULL, -- empty if none was found
  PRIMARY KEY (file, address)
) WITHOUT ROWID;

CREATE TABLE entries (
  key INTEGER PRIMARY KEY, -- files.id << 32 | ordinal << 9 | part
  line INTEGER,
  version INTEGER, -- profile.version when it was processed
  status TEXT,     -- NULL until then
  headword TEXT,
  text TEXT,
  styles BLOB,
  fields TEXT,     -- JSON
  tokens BLOB,
  trips TEXT,      -- JSON
  placements BLOB,
  page TEXT,       -- as printed
  annotations BLOB
);

CREATE TABLE skipped (
  key INTEGER PRIMARY KEY, -- files.id << 32 | ordinal
  line INTEGER NOT NULL,
  reason TEXT NOT NULL,
  text TEXT NOT NULL,
  entry INTEGER -- the key that it would have, if a patch has left it out
);

CREATE TABLE patches (
  position INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  action TEXT NOT NULL,
  entry TEXT NOT NULL,
  old TEXT NOT NULL,
  new TEXT NOT NULL,
  repair TEXT NOT NULL, -- JSON
  reason TEXT NOT NULL,
  time TEXT NOT NULL,
  place TEXT NOT NULL, -- JSON
  lost TEXT            -- why it has no mark, if it has none; NULL until it has been sought in the files as they are
);

-- The splits, joins and removals of format 1 that applied to each file as it was read.
CREATE TABLE reshapes (
  file INTEGER,
  patch TEXT,
  PRIMARY KEY (file, patch)
) WITHOUT ROWID;
