-- One imported file, or one batch of attempts from a run or a sitting. Until `done`, the views hide its rows.
CREATE TABLE source (
    n INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    format TEXT NOT NULL,
    pack TEXT,  -- PackInfo, as JSON
    at TEXT NOT NULL,
    done INTEGER NOT NULL
);
CREATE INDEX source_unfinished ON source (n) WHERE NOT done;

-- Large values, as compressed JSON. They live apart so that the other tables stay quick to scan.
CREATE TABLE content (n INTEGER PRIMARY KEY, source INTEGER NOT NULL, body BLOB NOT NULL);

-- One revision of one instance.
CREATE TABLE item_row (
    n INTEGER PRIMARY KEY,
    source INTEGER NOT NULL,
    id TEXT NOT NULL UNIQUE,
    identity TEXT NOT NULL,  -- shared by its revisions
    benchmark TEXT NOT NULL,
    name TEXT NOT NULL,  -- the id that the source gave
    task TEXT NOT NULL,
    title TEXT NOT NULL,
    authored INTEGER NOT NULL,  -- from a pack, not pieced together from traces
    content INTEGER NOT NULL,
    key INTEGER  -- the current one
);
CREATE INDEX item_identity ON item_row (identity);
CREATE INDEX item_name ON item_row (name);

CREATE TABLE exhibit (
    n INTEGER PRIMARY KEY,
    source INTEGER NOT NULL,
    hash TEXT NOT NULL UNIQUE,
    content INTEGER NOT NULL
);
CREATE TABLE item_exhibit (
    exhibit INTEGER NOT NULL,
    item INTEGER NOT NULL,
    source INTEGER NOT NULL,
    PRIMARY KEY (exhibit, item)
) WITHOUT ROWID;

CREATE TABLE item_key (
    n INTEGER PRIMARY KEY,
    source INTEGER NOT NULL,
    item INTEGER NOT NULL,
    revision TEXT NOT NULL,
    tier INTEGER,
    variant TEXT NOT NULL,
    planted TEXT NOT NULL,  -- its label
    answer TEXT NOT NULL,  -- JSON
    metadata TEXT NOT NULL,  -- JSON
    margins TEXT NOT NULL,  -- JSON
    content INTEGER NOT NULL,
    UNIQUE (item, revision)
);

-- The subjects under which flags reach an item: itself, its task, its planted condition and its rules.
CREATE TABLE key_subject (
    subject TEXT NOT NULL,
    key INTEGER NOT NULL,
    source INTEGER NOT NULL,
    PRIMARY KEY (key, subject)
) WITHOUT ROWID;
CREATE INDEX key_subject_subject ON key_subject (subject);

CREATE TABLE taker (
    n INTEGER PRIMARY KEY,
    source INTEGER NOT NULL,
    id TEXT NOT NULL UNIQUE,
    label TEXT NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL  -- Taker, as JSON
);

CREATE TABLE attempt_row (
    n INTEGER PRIMARY KEY,
    source INTEGER NOT NULL,
    id TEXT NOT NULL UNIQUE,
    item INTEGER NOT NULL,
    taker INTEGER NOT NULL,
    outcome TEXT NOT NULL,  -- of the deciding verdict, before any override
    score REAL,
    epoch INTEGER NOT NULL,
    ending TEXT NOT NULL,
    seconds REAL,
    input_tokens INTEGER,
    output_tokens INTEGER,
    reasoning_tokens INTEGER,
    cost REAL,
    turns INTEGER NOT NULL,  -- assistant messages
    tool_calls INTEGER NOT NULL,
    tool_errors INTEGER NOT NULL,
    content INTEGER NOT NULL,  -- the whole Attempt
    metadata TEXT NOT NULL,  -- JSON: its short, plain values only
    answer TEXT NOT NULL  -- JSON
);
CREATE INDEX attempt_item ON attempt_row (item, taker, outcome, source);

CREATE TABLE verdict_row (
    n INTEGER PRIMARY KEY,
    source INTEGER NOT NULL,
    attempt INTEGER NOT NULL,
    current INTEGER NOT NULL,  -- 0 once the same scorer has marked the attempt again
    deciding INTEGER NOT NULL,
    scorer TEXT NOT NULL,
    outcome TEXT NOT NULL,
    score REAL,
    body TEXT NOT NULL  -- Verdict, as JSON
);
CREATE INDEX verdict_attempt ON verdict_row (attempt);

CREATE VIEW item AS SELECT * FROM item_row WHERE source NOT IN (SELECT n FROM source WHERE NOT done);
CREATE VIEW attempt AS SELECT * FROM attempt_row WHERE source NOT IN (SELECT n FROM source WHERE NOT done);
CREATE VIEW verdict AS SELECT * FROM verdict_row WHERE source NOT IN (SELECT n FROM source WHERE NOT done);

-- People's work. Rows are never changed or deleted: an edit or an undo is a new record in the same thread.
CREATE TABLE record (
    n INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    thread TEXT NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    author TEXT NOT NULL,
    at TEXT NOT NULL,
    label TEXT NOT NULL,  -- the user's action
    supersedes TEXT NOT NULL,  -- JSON list of record ids
    body TEXT  -- JSON; NULL withdraws the thread
);
CREATE INDEX record_thread ON record (thread);
CREATE INDEX record_subject ON record (kind, subject);
CREATE INDEX record_author ON record (kind, author, subject);
CREATE TABLE superseded (id TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE VIEW head AS SELECT * FROM record WHERE id NOT IN superseded;
CREATE VIEW standing AS SELECT * FROM head WHERE body IS NOT NULL;

-- The rest is overwritten in place.
CREATE TABLE state (name TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;

CREATE TABLE suspicion (item INTEGER PRIMARY KEY, score REAL NOT NULL, reasons TEXT NOT NULL);  -- JSON list

CREATE TABLE unindexed (
    n INTEGER PRIMARY KEY,
    source INTEGER NOT NULL,
    kind TEXT NOT NULL,
    target INTEGER NOT NULL,
    content INTEGER NOT NULL
);
CREATE VIRTUAL TABLE item_text USING fts5(text, content='', columnsize=0);
CREATE VIRTUAL TABLE exhibit_text USING fts5(text, content='', columnsize=0);
CREATE VIRTUAL TABLE attempt_text USING fts5(text, content='', columnsize=0);
-- Merging as it goes would double the time to index. search/index.py merges when the pieces grow many.
INSERT INTO attempt_text (attempt_text, rank) VALUES ('automerge', 0), ('crisismerge', 1000), ('usermerge', 16);
