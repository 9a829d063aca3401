-- name: state
SELECT signature, broken FROM ecc_checkout WHERE name = :checkout;

-- name: set-state
INSERT OR REPLACE INTO ecc_checkout VALUES (:checkout, :dir, :born, :signature, :broken);

-- name: unsettle
-- Makes the next sync look at the files, even if they are put back just as they were.
INSERT INTO ecc_checkout VALUES (:checkout, :dir, :born, 'written', '[]')
ON CONFLICT (name) DO UPDATE SET signature = excluded.signature;

-- name: files
SELECT id, path, stamp, hash, status, note, counted FROM ecc_note_file WHERE checkout = :checkout;

-- name: file
SELECT id, path, stamp, hash, status, note, counted FROM ecc_note_file WHERE checkout = :checkout AND id = :id;

-- name: holders
-- The first is the version that ecc_note follows.
SELECT id, path, stamp, hash, status, note, counted, checkout FROM ecc_note_file WHERE id = :id
ORDER BY status = 'proposed', checkout <> '', checkout LIKE ':%', checkout;

-- name: put-file
INSERT OR REPLACE INTO ecc_note_file VALUES (:checkout, :id, :path, :stamp, :hash, :status, :section, :time, 0, 0, :note, :counted);

-- name: mark-file
UPDATE ecc_note_file SET seq = :seq, differs = :differs WHERE checkout = :checkout AND id = :id;

-- name: drop-file
DELETE FROM ecc_note_file WHERE checkout = :checkout AND id = :id;

-- name: calls
SELECT seq, kind, session, assistant, worktree, time, path, iif(kind = 'edit', '', text) AS text
FROM ecc_event INDEXED BY ecc_event_time
WHERE time >= :from AND time < :to AND (kind IN ('command', 'tool') OR kind = 'edit' AND coalesce(exit, 0) = 0)
ORDER BY time LIMIT +:limit;

-- name: start
-- The events of one report share their time, so those do not count as earlier.
SELECT (SELECT time FROM ecc_event INDEXED BY ecc_event_session
        WHERE session = :session AND seq < :seq AND time < :time ORDER BY seq DESC LIMIT 1) AS previous,
       (SELECT time FROM ecc_event INDEXED BY ecc_event_session
        WHERE session = :session AND seq < :seq AND time < :time AND kind IN ('prompt', 'start', 'stop') ORDER BY seq DESC LIMIT 1) AS turn;

-- name: add-arrival
INSERT INTO ecc_note_arrival (checkout, id, path, stamp, changed, earlier) VALUES (:checkout, :id, :path, :stamp, :changed, :earlier);

-- name: arrivals
SELECT seq, id, path, stamp, changed, earlier FROM ecc_note_arrival WHERE checkout = :checkout AND changed >= :since ORDER BY seq DESC;

-- name: drop-arrival
DELETE FROM ecc_note_arrival WHERE seq = :seq;

-- name: drop-note-arrivals
DELETE FROM ecc_note_arrival WHERE id = :id AND checkout = :checkout;

-- name: drop-old-arrivals
DELETE FROM ecc_note_arrival WHERE changed < :since;

-- name: add-uncompared
INSERT OR IGNORE INTO ecc_note_uncompared VALUES (:checkout, :id);

-- name: uncompared
SELECT id FROM ecc_note_uncompared WHERE checkout IN (:checkout, ':personal') LIMIT +:limit;

-- name: drop-uncompared
DELETE FROM ecc_note_uncompared WHERE checkout IN (:checkout, ':personal') AND id = :id;

-- name: keep-original
INSERT OR IGNORE INTO ecc_note_original VALUES (:id, :hash, :text);

-- name: original
SELECT text FROM ecc_note_original WHERE note = :id AND hash = :hash;

-- name: unapproved
SELECT hash, assistant, session FROM ecc_note_unapproved;

-- name: add-unapproved
INSERT OR REPLACE INTO ecc_note_unapproved VALUES (:hash, :assistant, :session);

-- name: drop-unapproved
DELETE FROM ecc_note_unapproved WHERE hash = :hash;

-- name: withdraw
-- The file has moved on, so what an assistant had written there is no longer on offer.
DELETE FROM ecc_note_change WHERE note = :id AND status = 'proposed' AND patch ->> 'in_file';

-- name: worktrees
SELECT name, dir, born FROM ecc_checkout WHERE dir <> '';

-- name: orphan-files
UPDATE OR REPLACE ecc_note_file SET checkout = ':orphans' WHERE checkout = :checkout;

-- name: drop-checkout
DELETE FROM ecc_checkout WHERE name = :checkout;

-- name: refs
SELECT n.id AS note, r.value AS ref FROM ecc_note AS n, json_each(n.refs) AS r
WHERE n.refs <> '[]' AND NOT n.personal AND n.status IN ('proposed', 'approved');

-- name: rename
INSERT OR REPLACE INTO ecc_rename VALUES (:old, :new);
