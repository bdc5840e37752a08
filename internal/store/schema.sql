CREATE TABLE traces (
    id INTEGER PRIMARY KEY,
    program TEXT NOT NULL,
    failure TEXT,
    exception TEXT,
    message TEXT,
    truncated INTEGER NOT NULL,
    events INTEGER NOT NULL
);

CREATE TABLE args (
    trace INTEGER NOT NULL,
    position INTEGER NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (trace, position)
) WITHOUT ROWID;

CREATE TABLE threads (
    trace INTEGER NOT NULL,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    daemon INTEGER NOT NULL,
    PRIMARY KEY (trace, id)
) WITHOUT ROWID;

CREATE TABLE objects (
    trace INTEGER NOT NULL,
    id INTEGER NOT NULL,
    class TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (trace, id)
) WITHOUT ROWID;

CREATE TABLE members (
    trace INTEGER NOT NULL,
    id INTEGER NOT NULL,
    class TEXT,
    name TEXT NOT NULL,
    signature TEXT,
    static INTEGER NOT NULL,
    volatile INTEGER NOT NULL,
    final INTEGER NOT NULL,
    library INTEGER NOT NULL,
    label TEXT NOT NULL, -- Cart.total
    PRIMARY KEY (trace, id)
) WITHOUT ROWID;

CREATE TABLE places (
    trace INTEGER NOT NULL,
    id INTEGER NOT NULL,
    class TEXT NOT NULL,
    method TEXT NOT NULL,
    file TEXT,
    line INTEGER,
    library INTEGER NOT NULL,
    path TEXT, -- shop/Cart.java
    label TEXT NOT NULL, -- Cart.java:12
    PRIMARY KEY (trace, id)
) WITHOUT ROWID;

CREATE TABLE sources (
    trace INTEGER NOT NULL,
    path TEXT NOT NULL,
    file TEXT NOT NULL,
    PRIMARY KEY (trace, path)
) WITHOUT ROWID;

CREATE TABLE source_lines (
    trace INTEGER NOT NULL,
    path TEXT NOT NULL,
    line INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (trace, path, line)
) WITHOUT ROWID;

CREATE TABLE events (
    trace INTEGER NOT NULL,
    id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    object INTEGER, -- objects.id
    thread INTEGER NOT NULL, -- threads.id
    place INTEGER, -- places.id
    call INTEGER, -- events.id
    member INTEGER, -- members.id
    element INTEGER, -- an array's index; for a wait, the events.id of the read that led to it
    value TEXT,
    ref INTEGER, -- objects.id
    peer INTEGER, -- threads.id
    library INTEGER NOT NULL,
    causes TEXT, -- a JSON array of events.id
    PRIMARY KEY (trace, id)
) WITHOUT ROWID;

CREATE INDEX stuck_events ON events (trace, object) WHERE kind = 'stuck';

CREATE VIEW history AS
SELECT e.trace, e.id, t.name AS thread, e.kind,
    CASE
        WHEN e.member IS NOT NULL THEN coalesce(o.name || '.' || m.name, m.label)
        WHEN e.element IS NOT NULL AND e.kind != 'wait' THEN o.name || '[' || e.element || ']'
        ELSE coalesce(o.name, peer.name)
    END AS target,
    e.value, p.label AS at, trim(l.text, ' ' || char(9)) AS source,
    o.name AS object, m.label AS member, peer.name AS peer, e.call, e.library
FROM events e
LEFT JOIN threads t ON (t.trace, t.id) = (e.trace, e.thread)
LEFT JOIN threads peer ON (peer.trace, peer.id) = (e.trace, e.peer)
LEFT JOIN objects o ON (o.trace, o.id) = (e.trace, e.object)
LEFT JOIN members m ON (m.trace, m.id) = (e.trace, e.member)
LEFT JOIN places p ON (p.trace, p.id) = (e.trace, e.place)
LEFT JOIN source_lines l ON (l.trace, l.path, l.line) = (e.trace, p.path, p.line);

CREATE VIEW calls AS
SELECT c.trace, c.id, c.thread, c.member AS method, c.object AS receiver, c.value AS arguments,
    x.id AS ended, x.kind AS outcome, x.value AS result, c.at, c.call AS caller, c.library
FROM history c
LEFT JOIN (
    -- Grouping makes SQLite gather these once, and not again for each call.
    SELECT trace, call, min(id) AS id, kind, value FROM events WHERE kind IN ('return', 'unwind') GROUP BY trace, call
) x ON (x.trace, x.call) = (c.trace, c.id)
WHERE c.kind = 'call';

CREATE VIEW accesses AS
SELECT trace, id, thread, kind, target AS variable, value, at, object, member AS field, call, library
FROM history WHERE kind IN ('read', 'write');

CREATE VIEW locks AS
SELECT trace, id, thread, kind, object AS lock, value IS 'shared' AS shared, at, call, library
FROM history WHERE kind IN ('lock', 'unlock');

CREATE VIEW signals AS
SELECT trace, id, thread, kind, object, peer, value, at, call, library
FROM history WHERE kind IN ('wait', 'notify', 'notifyAll', 'wake', 'acquire', 'release', 'park', 'unpark', 'interrupt');

CREATE VIEW choices AS
SELECT trace, id, thread, value, at, call FROM history WHERE kind = 'choose';

CREATE VIEW causes AS
SELECT e.trace, e.id AS event, c.value AS cause FROM events e, json_each(e.causes) c;
