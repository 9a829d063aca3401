package main

import (
	"errors"
	"fmt"
	"slices"
)

// fill captures every group's records, and then, up to size events, further copies of those that answer no query.
func (e *evaluation) fill(m memory, sets []set, size int) error {
	for round, count := 0, 0; count < size; round++ {
		before := count
		for _, s := range sets {
			for _, g := range s.groups {
				records := copies(g, round)
				if round > 0 {
					records = records[:max(0, min(len(records), size-count))]
				}
				if err := errors.Join(m.capture(records), e.copyVectors(m, g, round)); err != nil {
					return err
				}
				count += len(records)
			}
		}
		if count == before {
			return errors.New("every record answers a query, so there is nothing to fill the database with")
		}
	}
	return nil
}

func suffix(round int) string {
	if round == 0 {
		return ""
	}
	return fmt.Sprint("#", round)
}

func copies(g *group, round int) (records []record) {
	for _, r := range g.records {
		if round > 0 && slices.ContainsFunc(g.queries, func(q query) bool { return slices.Contains(q.Gold, r.ID) }) {
			continue
		}
		if r.ID += suffix(round); r.Session != "" {
			r.Session += suffix(round)
		}
		records = append(records, r)
	}
	return records
}

// copyVectors takes the vectors of the events just captured from the group's own database.
// It is the one step that goes behind the public SQL: embedding them again would take an hour.
func (e *evaluation) copyVectors(m memory, g *group, round int) error {
	if e.lexicalOnly() {
		return nil
	}
	if round == 0 {
		own := e.open(g.set, g.name)
		if err := errors.Join(own.capture(g.records), e.index(own), own.Close()); err != nil {
			return err
		}
	}
	_, err := m.ExecContext(m.ctx, `
		ATTACH ? AS own;
		CREATE VIRTUAL TABLE IF NOT EXISTS ecc_sketch USING vec0 (shelf text partition key, bits bit[384]);
		BEGIN;
		CREATE TEMP TABLE known AS SELECT
		  (SELECT coalesce(max(id), 0) FROM ecc_vector) AS id, (SELECT coalesce(max(last_event), 0) FROM ecc_vector_tier) AS seq;
		INSERT INTO ecc_vector (tier, doc, vector)
		  SELECT v.tier, new.seq, v.vector FROM ecc_event new JOIN own.ecc_event old ON new.key = old.key || ?
		  JOIN own.ecc_vector v ON v.doc = old.seq WHERE new.seq > (SELECT seq FROM known) ORDER BY v.tier, new.seq;
		INSERT INTO ecc_sketch (rowid, shelf, bits)
		  SELECT id, tier || ' events', vec_quantize_binary(vec_int8(vector)) FROM ecc_vector WHERE id > (SELECT id FROM known);
		INSERT OR REPLACE INTO ecc_vector_tier SELECT tier, model, (SELECT max(seq) FROM ecc_event) FROM own.ecc_vector_tier;
		DROP TABLE known;
		COMMIT;
		DETACH own`, e.path(g.set, g.name), suffix(round))
	return err
}
