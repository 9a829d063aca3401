SELECT (SELECT sum(events) FROM ecc_session) AS events,
       (SELECT count(*) FROM ecc_session WHERE id <> '') AS sessions,
       count(*) FILTER (WHERE status IN ('approved', 'proposed')) AS notes,
       count(*) FILTER (WHERE status = 'approved') AS approved,
       count(*) FILTER (WHERE status = 'proposed') + (SELECT count(*) FROM ecc_note_change WHERE status = 'proposed') AS proposals,
       (SELECT count(*) FROM ecc_suspect WHERE verdict = '') AS suspects,
       (SELECT page_count * page_size FROM pragma_page_count, pragma_page_size) AS bytes,
       (SELECT max(time) FROM ecc_event) AS last_event
FROM ecc_note;
