-- name: add
INSERT INTO ecc_term (rowid, terms) VALUES (:posting, :terms)

-- name: remove
INSERT INTO ecc_term (ecc_term, rowid, terms) VALUES ('delete', :posting, :terms)

-- name: purge
INSERT INTO ecc_term (ecc_term) VALUES ('optimize')

-- name: clear
INSERT INTO ecc_term (ecc_term) VALUES ('delete-all')

-- name: clear-totals
DELETE FROM ecc_term_total

-- name: count
INSERT INTO ecc_term_total (class, records, words) VALUES (:class, :records, :words)
ON CONFLICT DO UPDATE SET records = records + excluded.records, words = words + excluded.words

-- name: total
SELECT class, records, words FROM ecc_term_total

-- name: postings
-- One text value, because crossing from C to Go for each row would cost more than finding it.
SELECT group_concat(rowid) FROM (
  SELECT rowid FROM ecc_term WHERE ecc_term MATCH :term AND rowid <= :last LIMIT :limit
)

-- name: newest-postings
SELECT group_concat(rowid) FROM (
  SELECT rowid FROM ecc_term WHERE ecc_term MATCH :term AND rowid > 0 ORDER BY rowid DESC LIMIT :limit
)

-- name: progress
SELECT coalesce(max(iif(key = 'term_version', value, 0)), 0) AS version,
       coalesce(max(iif(key = 'term_note', value, 0)), 0) AS note,
       coalesce(max(iif(key = 'term_event', value, 0)), 0) AS event,
       count(*) = 0 AND NOT EXISTS (SELECT 1 FROM ecc_term_total) AS unused
FROM ecc_meta WHERE key IN ('term_version', 'term_note', 'term_event')

-- name: newest
SELECT coalesce((SELECT max(seq) FROM ecc_note), 0) AS note, coalesce((SELECT max(seq) FROM ecc_event), 0) AS event

-- name: waiting-notes
-- This and the next must give the words that Add was given. A test compares the two indexes.
SELECT -seq AS doc, summary || char(10) || detail || char(10) || reason
       || char(10) || coalesce((SELECT group_concat(value, ' ') FROM json_each(tags)), '')
       || char(10) || coalesce((SELECT group_concat(value ->> 'path', ' ') FROM json_each(refs)), '') AS text
FROM ecc_note WHERE seq <= :last ORDER BY seq DESC LIMIT :limit

-- name: waiting-events
SELECT seq AS doc, kind IN ('read', 'edit', 'command', 'todo', 'tool') AS tool,
       CASE WHEN kind IN ('start', 'compact', 'stop', 'end') THEN '' WHEN kind = 'commit' THEN text
            ELSE path || char(10) || text || char(10) || output END AS text
FROM ecc_event WHERE seq <= :last ORDER BY seq DESC LIMIT :limit
