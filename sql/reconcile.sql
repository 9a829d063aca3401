SELECT (SELECT count(*) FROM ecc_event) + (SELECT count(*) FROM ecc_note_audit),
       coalesce((SELECT seq || ' ' || id || ' ' || time FROM ecc_event ORDER BY seq LIMIT 1), ''),
       coalesce((SELECT note || ' ' || time FROM ecc_note_audit ORDER BY seq LIMIT 1), '');
