-- name: state
SELECT signature, seen, broken FROM ecc_checkout WHERE name = :checkout;

-- name: set-state
INSERT OR REPLACE INTO ecc_checkout VALUES (:checkout, :dir, :born, :signature, :seen, :broken);

-- name: unsettle
-- Makes the next sync look at the files, even if they are put back just as they were.
INSERT INTO ecc_checkout VALUES (:checkout, :dir, :born, 'written', 0, '[]')
ON CONFLICT (name) DO UPDATE SET signature = excluded.signature;

-- name: files
SELECT id, path, stamp, hash, status, note FROM ecc_note_file WHERE checkout = :checkout;

-- name: file
SELECT id, path, stamp, hash, status, note FROM ecc_note_file WHERE checkout = :checkout AND id = :id;

-- name: holders
-- The first is the version that ecc_note follows.
SELECT id, path, stamp, hash, status, note, checkout FROM ecc_note_file WHERE id = :id
ORDER BY status = 'proposed', checkout <> '', checkout LIKE ':%', checkout;

-- name: put-file
INSERT OR REPLACE INTO ecc_note_file VALUES (:checkout, :id, :path, :stamp, :hash, :status, :section, :time, 0, 0, :note);

-- name: mark-file
UPDATE ecc_note_file SET seq = :seq, differs = :differs WHERE checkout = :checkout AND id = :id;

-- name: drop-file
DELETE FROM ecc_note_file WHERE checkout = :checkout AND id = :id;

-- name: last-write
SELECT seq FROM ecc_event INDEXED BY ecc_event_note_file
WHERE (kind = 'edit' AND instr(lower(path), 'cc/memory')) OR (kind = 'command' AND instr(text, 'cc/memory'))
ORDER BY seq DESC LIMIT 1;

-- name: writes
SELECT * FROM ecc_event INDEXED BY ecc_event_note_file
WHERE ((kind = 'edit' AND instr(lower(path), 'cc/memory')) OR (kind = 'command' AND instr(text, 'cc/memory')))
  AND seq > :seen AND :checkout IN (worktree, ':personal')
ORDER BY seq DESC;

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
