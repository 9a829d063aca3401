-- In a project's folder:
--   sqlite3 -cmd ".load '$(ecc path --extension)'" "$(ecc path)" < recall.sql
.timeout 5000
.mode box

SELECT ecc_remember('decision', 'Store prices as integer cents') ->> 'status' AS status;
SELECT type, verdict, text FROM ecc_recall('how are prices stored');
SELECT kind, count(*) AS events FROM ecc_events GROUP BY kind;
