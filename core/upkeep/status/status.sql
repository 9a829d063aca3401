SELECT (SELECT sum(events) FROM ecc_session),
       (SELECT count(*) FROM ecc_session WHERE id <> ''),
       count(*) FILTER (WHERE status IN ('approved', 'proposed')),
       count(*) FILTER (WHERE status = 'approved'),
       count(*) FILTER (WHERE status = 'proposed') + (SELECT count(*) FROM ecc_note_change WHERE status = 'proposed'),
       (SELECT count(*) FROM ecc_suspect WHERE verdict = ''),
       (SELECT page_count * page_size FROM pragma_page_count, pragma_page_size),
       (SELECT max(time) FROM ecc_event)
FROM ecc_note;
