-- The entries that patches touch, as they were ingested.
CREATE TABLE originals (
  key INTEGER PRIMARY KEY,
  line INTEGER,
  page TEXT,
  text TEXT,
  styles BLOB,
  annotations BLOB
);

-- Each place at which a patch has fallen.
CREATE TABLE marks (
  original INTEGER NOT NULL,
  patch TEXT NOT NULL,
  state TEXT NOT NULL,
  entry INTEGER, -- in which it shows
  mark TEXT NOT NULL -- JSON
);
CREATE INDEX marks_by_original ON marks (original);
CREATE INDEX marks_by_patch ON marks (patch, state, entry);

-- What the marks do to an entry's text, for the corrector.
CREATE TABLE plans (
  key INTEGER PRIMARY KEY,
  plan TEXT NOT NULL -- JSON
);

-- The ids of the patches that were taken back, so that a patch file which still has them may be replaced.
CREATE TABLE removed (id TEXT PRIMARY KEY) WITHOUT ROWID;
