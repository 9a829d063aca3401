-- name: link
INSERT INTO ecc_edge (source, edge, target, time) VALUES (:source, :edge, :target, :time)
ON CONFLICT DO UPDATE SET time = excluded.time WHERE excluded.time > time;

-- name: unlink
DELETE FROM ecc_edge WHERE source = :source AND edge = :edge AND target = :target;

-- name: name
INSERT INTO ecc_node (id, type, label) VALUES (:id, :type, :label)
ON CONFLICT DO UPDATE SET type = excluded.type, label = excluded.label;

-- name: remove-outgoing
DELETE FROM ecc_edge WHERE source IN (SELECT value FROM json_each(:ids));

-- name: remove-incoming
DELETE FROM ecc_edge WHERE target IN (SELECT value FROM json_each(:ids));

-- name: remove-names
DELETE FROM ecc_node WHERE id IN (SELECT value FROM json_each(:ids));
