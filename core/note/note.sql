-- A limit is written +:limit, since SQLite prepares a statement again for each value of a bare one.

-- name: seen
-- Goes before each query that reads from seen: the notes that :checkout is served, with
-- the status they have there. Without :unreviewed, only those that a person approved.
-- With a :user, only that user's and those of none.
WITH seen AS NOT MATERIALIZED (
  SELECT n.seq, n.id, n.type, n.summary, n.detail, n.tags, n.refs, n.links, coalesce(f.status, n.status) AS status,
         n.reason, n.archive_reason, n.assistant, n.session, n.events, n.time, n.personal, n.revision, n.approved_by, n.user,
         iif(f.differs, f.status NOT IN ('proposed', 'rejected'), n.reviewed) AS reviewed, n.filed,
         iif(f.differs, f.note, NULL) AS variant
  FROM ecc_note AS n
  LEFT JOIN ecc_note_file AS f ON n.filed AND f.checkout = iif(n.personal, ':personal', :checkout) AND f.id = n.id
  WHERE (NOT n.filed OR f.id IS NOT NULL) AND (:user IS NULL OR n.user IN ('', :user))
    AND (:unreviewed OR iif(f.differs, f.status NOT IN ('proposed', 'rejected'), n.reviewed))
)

-- name: by-seq
SELECT * FROM seen WHERE seq IN (SELECT value FROM json_each(:seqs));

-- name: by-id
SELECT * FROM seen WHERE id IN (SELECT value FROM json_each(:ids));

-- name: list
SELECT * FROM seen AS n
WHERE (:ids = '[]' OR id IN (SELECT value FROM json_each(:ids)))
  AND (:types = '[]' OR type IN (SELECT value FROM json_each(:types)))
  AND (:statuses = '[]' OR status IN (SELECT value FROM json_each(:statuses)))
  AND (:tags = '[]' OR EXISTS (SELECT 1 FROM json_each(n.tags) WHERE value IN (SELECT value FROM json_each(:tags))))
  AND (:session = '' OR session = :session) AND (:assistant = '' OR assistant = :assistant)
  AND time >= :after AND time < :before
  AND (NOT :open OR type IN ('problem', 'intent') AND NOT EXISTS (
    SELECT 1 FROM ecc_edge AS e WHERE e.target = n.id AND e.edge = 'answers'
      AND EXISTS (SELECT 1 FROM seen WHERE id = e.source AND status IN ('proposed', 'approved'))))

-- name: newest-first
ORDER BY time DESC, seq DESC LIMIT +:limit OFFSET :offset;

-- name: oldest-first
ORDER BY time, seq LIMIT +:limit OFFSET :offset;

-- name: newest
SELECT * FROM seen WHERE seq IN (
  SELECT seq FROM ecc_note INDEXED BY ecc_note_type WHERE type = :type AND status = :status AND NOT personal AND section < :guessed
  ORDER BY time DESC, seq DESC LIMIT +:limit)
ORDER BY time DESC, seq DESC;

-- name: sources
SELECT * FROM seen WHERE id IN (
  SELECT source FROM ecc_edge WHERE target IN (SELECT value FROM json_each(:targets)) AND edge = :edge)
  AND (:type = '' OR type = :type AND status IN ('proposed', 'approved'))
ORDER BY reviewed DESC, time DESC, seq DESC LIMIT +:limit;

-- name: incoming
SELECT source FROM ecc_edge
WHERE target = :id AND edge = :edge AND EXISTS (SELECT 1 FROM seen WHERE id = source) LIMIT +:limit;

-- name: pointer
SELECT * FROM seen WHERE seq = (
  SELECT p.seq FROM ecc_note AS p INDEXED BY ecc_note_pointer
  WHERE instr(p.tags, '"resume-pointer"') AND EXISTS (SELECT 1 FROM seen WHERE seq = p.seq AND status IN ('proposed', 'approved'))
  ORDER BY p.time DESC, p.seq DESC LIMIT 1);

-- name: brief
-- Each arm is a range of an index that is already in this order, so SQLite reads only their heads.
SELECT seq FROM (
  SELECT section, status, time, seq FROM ecc_note WHERE filed = 0 AND status = 'approved' AND (:user IS NULL OR user IN ('', :user))
  UNION ALL SELECT section, status, time, seq FROM ecc_note WHERE filed = 0 AND status = 'proposed' AND section < :guessed AND :unreviewed
    AND (:user IS NULL OR user IN ('', :user))
  UNION ALL SELECT section, status, time, seq FROM ecc_note_file WHERE checkout = :checkout AND status = 'approved'
  UNION ALL SELECT section, status, time, seq FROM ecc_note_file WHERE checkout = :checkout AND status = 'proposed' AND :unreviewed
  UNION ALL SELECT section, status, time, seq FROM ecc_note_file WHERE checkout = ':personal' AND status = 'approved'
  UNION ALL SELECT section, status, time, seq FROM ecc_note_file WHERE checkout = ':personal' AND status = 'proposed' AND :unreviewed
  ORDER BY section, status, time DESC, seq DESC LIMIT -1
) AS head
WHERE section <> :open_work OR NOT EXISTS (
  SELECT 1 FROM ecc_note AS n CROSS JOIN ecc_edge AS e ON e.target = n.id AND e.edge = 'answers'
  WHERE n.seq = head.seq AND EXISTS (SELECT 1 FROM seen WHERE id = e.source AND status IN ('proposed', 'approved')))
LIMIT +:limit;

-- name: outline
-- How many notes are live, and whether any could be a resume pointer or in dispute.
SELECT (SELECT count(*) FROM ecc_note WHERE filed = 0 AND status IN ('approved', iif(:unreviewed, 'proposed', '')) AND section < :guessed
        AND (:user IS NULL OR user IN ('', :user)))
     + (SELECT count(*) FROM ecc_note_file
        WHERE checkout IN (:checkout, ':personal') AND status IN ('approved', iif(:unreviewed, 'proposed', ''))) AS total,
       EXISTS (SELECT 1 FROM ecc_note INDEXED BY ecc_note_pointer WHERE instr(tags, '"resume-pointer"')) AS has_pointer,
       EXISTS (SELECT 1 FROM ecc_edge INDEXED BY ecc_edge_conflict WHERE edge = 'conflicts-with')
         OR EXISTS (SELECT 1 FROM ecc_suspect WHERE verdict = '') AS has_pairs;

-- name: pairs
SELECT * FROM (
  SELECT * FROM (SELECT '' AS suspect, source AS newer, target AS older FROM ecc_edge INDEXED BY ecc_edge_conflict
                 WHERE edge = 'conflicts-with' ORDER BY time DESC LIMIT +:window)
  UNION ALL
  SELECT * FROM (SELECT id, newer, older FROM ecc_suspect WHERE verdict = '' ORDER BY time DESC, rowid DESC LIMIT +:window)
) AS pair
WHERE EXISTS (SELECT 1 FROM seen WHERE seen.id = pair.newer AND status IN ('proposed', 'approved'))
  AND EXISTS (SELECT 1 FROM seen WHERE seen.id = pair.older AND status IN ('proposed', 'approved'))
LIMIT +:limit;

-- name: checkout
SELECT name FROM ecc_checkout WHERE name = :name;

-- name: broken
SELECT f.value ->> 'path' || ':' || (f.value ->> 'line') || ': ' || (f.value ->> 'message')
FROM ecc_checkout AS c, json_each(c.broken) AS f WHERE c.name IN (:checkout, ':personal');

-- name: renamed
SELECT new FROM ecc_rename WHERE old IN (:path, :file) ORDER BY old = :path DESC LIMIT 1;

-- name: all-ids
SELECT id FROM ecc_note ORDER BY seq;

-- name: stored
SELECT seq, id, type, summary, detail, tags, refs, links, status, reason, archive_reason,
       assistant, session, events, time, personal, revision, reviewed, filed, approved_by, user
FROM ecc_note WHERE id = :id;

-- name: next-seq
-- Erasing a note records the highest seq, so that none is given twice.
SELECT 1 + max(coalesce((SELECT max(seq) FROM ecc_note), 0), coalesce((SELECT value FROM ecc_meta WHERE key = 'last_note'), 0));

-- name: put
INSERT OR REPLACE INTO ecc_note
VALUES (:seq, :id, :type, :summary, :detail, :tags, :refs, :links, :status, :reason, :archive_reason,
        :assistant, :session, :events, :time, :personal, :revision, :reviewed, :filed, :section, :approved_by, :user);

-- name: erase
DELETE FROM ecc_note WHERE id = :id;
DELETE FROM ecc_note_file WHERE id = :id;
DELETE FROM ecc_note_original WHERE note = :id;
DELETE FROM ecc_note_origin WHERE note = :id;
DELETE FROM ecc_note_arrival WHERE id = :id;
DELETE FROM ecc_note_uncompared WHERE id = :id;
DELETE FROM ecc_note_change WHERE note = :id;
DELETE FROM ecc_note_audit WHERE note = :id;
DELETE FROM ecc_suspect WHERE newer = :id OR older = :id;

-- name: journal
INSERT INTO ecc_note_audit (note, action, assistant, session, time, "before", "after", person)
VALUES (:note, :action, :assistant, :session, :time, :before, :after, :person);

-- name: audit
SELECT * FROM ecc_note_audit AS a
WHERE (:id = '' OR note = :id) AND EXISTS (SELECT 1 FROM seen WHERE id = a.note)
  AND (:unreviewed OR action NOT IN ('propose', 'reject') AND "after" ->> 'reviewed')
ORDER BY seq DESC LIMIT +:limit OFFSET :offset;

-- name: same-change
SELECT * FROM ecc_note_change WHERE note = :note AND status = 'proposed' AND patch = :patch;

-- name: put-change
INSERT INTO ecc_note_change VALUES (:id, :note, :patch, :status, :assistant, :session, :time, :base)
ON CONFLICT (id) DO UPDATE SET status = excluded.status, base = excluded.base;

-- name: change
SELECT * FROM ecc_note_change WHERE id = :id;

-- name: waiting
SELECT * FROM ecc_note_change WHERE note = :note AND status = 'proposed';

-- name: changes
SELECT * FROM ecc_note_change AS c
WHERE status = 'proposed' AND :unreviewed AND EXISTS (SELECT 1 FROM seen WHERE id = c.note AND status IN ('proposed', 'approved'))
ORDER BY time, rowid;

-- name: changed-since
-- The journal is in order of time, so its tail is enough.
SELECT seen.* FROM (
  SELECT note, max(seq) AS entry FROM (SELECT note, seq, time FROM ecc_note_audit WHERE action <> 'propose' ORDER BY seq DESC LIMIT 50)
  WHERE time > :since GROUP BY note
) AS changed CROSS JOIN seen ON seen.id = changed.note
WHERE seen.reviewed ORDER BY changed.entry DESC LIMIT +:limit;
