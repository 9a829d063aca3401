-- Makes the saved rows agree with each other.
UPDATE ecc_meta SET value = ? WHERE key = 'format';

-- A stray page may hold a row that had been erased, or one that is garbled.
DELETE FROM ecc_event WHERE id IN (SELECT id FROM ecc_forgotten);
DELETE FROM ecc_note WHERE id IN (SELECT id FROM ecc_forgotten) AND NOT filed;
DELETE FROM ecc_note_audit WHERE note IN (SELECT id FROM ecc_forgotten) AND note NOT IN (SELECT id FROM ecc_note);
DELETE FROM ecc_note WHERE NOT (json_valid(tags) AND json_valid(refs) AND json_valid(links) AND json_valid(events));
DELETE FROM ecc_note_audit WHERE NOT (json_valid(coalesce("before", '0')) AND json_valid(coalesce("after", '0')));
DELETE FROM ecc_note_change WHERE NOT (json_valid(patch) AND json_valid(coalesce(base, '0')))
  OR note IN (SELECT id FROM ecc_forgotten) AND note NOT IN (SELECT id FROM ecc_note);
DELETE FROM ecc_note_origin WHERE note NOT IN (SELECT id FROM ecc_note);
DELETE FROM ecc_note_original WHERE note NOT IN (SELECT id FROM ecc_note);
DELETE FROM ecc_note_arrival WHERE id NOT IN (SELECT id FROM ecc_note) OR NOT json_valid(earlier);

-- The next sync reads the file of a note that was lost.
DELETE FROM ecc_note_file WHERE id NOT IN (SELECT id FROM ecc_note) OR NOT json_valid(note);
UPDATE ecc_checkout SET signature = 'written', broken = '[]';
