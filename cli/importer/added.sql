-- Of the ids that ecc_capture returned, how many are stored, and how many of those are new.
SELECT count(*), count(*) FILTER (WHERE event.seq > :before)
FROM json_each(:ids) AS returned
CROSS JOIN ecc_events AS event ON event.id = returned.value
