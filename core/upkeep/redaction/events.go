package redaction

import (
	"maps"
	"slices"

	"ecc/core/event"
	"ecc/core/handoff"
	"ecc/core/handoff/synthesis"
	"ecc/core/index/graph"
	"ecc/core/index/vector"
	"ecc/core/store"
)

// events looks for what must change without the lock, since most batches have nothing.
func (p *pass) events() error {
	for after := int64(0); ; {
		seqs, err := store.All[int64](p.db, queries.Named("next-events"), store.Args{"after": after, "limit": batch})
		if err != nil || len(seqs) == 0 {
			return err
		}
		after = seqs[len(seqs)-1]
		events, err := event.Load(p.db, seqs)
		if err != nil {
			return err
		}
		var changed []int64
		for _, e := range events {
			if p.redactor.Redacted(e) != e {
				changed = append(changed, e.Seq)
			}
		}
		if len(changed) == 0 {
			continue
		}
		if err := p.write(func() error { return p.replaceEvents(changed) }); err != nil {
			return err
		}
		p.Events += len(changed)
	}
}

// replaceEvents also drops what was derived from the events, which is then made again from their new text.
func (p *pass) replaceEvents(seqs []int64) error {
	events, err := event.Load(p.db, seqs) // Again, now that no other process can change them.
	if err != nil {
		return err
	}
	sessions := map[string]bool{}
	for _, e := range events {
		sessions[e.Session] = true
		if err := p.redactor.Replace(e, p.redactor.Redacted(e)); err != nil {
			return err
		}
		if err := p.dropErrors(e); err != nil {
			return err
		}
	}
	for _, session := range slices.Sorted(maps.Keys(sessions)) {
		if err := handoff.Drop(p.db, session); err != nil {
			return err
		}
	}
	return vector.Renew(p.db, seqs)
}

// dropErrors takes an event's words out of the graph, where an error's label quotes the output that raised it.
func (p *pass) dropErrors(e event.Event) error {
	args := store.Args{"event": e.ID}
	if err := p.db.Exec(queries.Named("unname-errors"), args); err != nil {
		return err
	}
	nodes, err := store.All[string](p.db, queries.Named("unlink-errors"), args)
	if err != nil {
		return err
	}
	for _, node := range nodes {
		isRaised, _, err := store.One[bool](p.db, queries.Named("is-raised"), store.Args{"node": node})
		if err == nil && !isRaised {
			err = graph.Remove(p.db, node)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// refold makes the handoffs that were dropped again, and with them their errors, their fixes and handoff.yaml.
func (p *pass) refold(sessions []string) error {
	for _, session := range sessions {
		isUnfolded, _, err := store.One[bool](p.db, queries.Named("is-unfolded"), store.Args{"session": session})
		if err == nil && isUnfolded {
			_, _, err = synthesis.Synthesize(p.db, session, synthesis.Options{Tier: handoff.Tier1})
		}
		if err != nil {
			return err
		}
	}
	return nil
}
