-- name: add
INSERT INTO ecc_term (rowid, terms) VALUES (:posting, :terms)

-- name: remove
INSERT INTO ecc_term (ecc_term, rowid, terms) VALUES ('delete', :posting, :terms)

-- name: purge
INSERT INTO ecc_term (ecc_term) VALUES ('optimize')

-- name: count
INSERT INTO ecc_term_total (is_note, records, words) VALUES (:is_note, :records, :words)
ON CONFLICT DO UPDATE SET records = records + excluded.records, words = words + excluded.words

-- name: total
SELECT sum(records) AS records, sum(words) AS words FROM ecc_term_total WHERE :events OR is_note

-- name: postings
-- One text value, because crossing from C to Go for each row would cost more than finding it.
SELECT group_concat(rowid) FROM (
  SELECT rowid FROM ecc_term WHERE ecc_term MATCH :term AND rowid <= :last LIMIT :limit
)
