-- name: set
INSERT OR REPLACE INTO ecc_release (version, time) VALUES (:version, :time)

-- name: all
SELECT version, time FROM ecc_release
