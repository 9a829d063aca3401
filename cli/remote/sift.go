package remote

import (
	"context"
	"fmt"

	eccsql "ecc/sql"
)

// siftRules returns a text that changes whenever something is erased or redacted in the database.
func (r *Remote) siftRules(ctx context.Context) (string, error) {
	const query = `SELECT json_array(count(*), total(time),
		(SELECT value FROM ecc_meta WHERE key = 'redaction_rules'), (SELECT value FROM ecc_meta WHERE key = 'ignore_rules'))
		FROM ecc_forgotten`
	return eccsql.Text(ctx, r.db, query)
}

// siftOwn sifts this machine's branch if anything was erased since the last time, and reports whether it did.
func (r *Remote) siftOwn(ctx context.Context, b *branch) (bool, error) {
	rules, err := r.siftRules(ctx)
	if err != nil || rules == b.Sifted {
		return false, err
	}
	b.Sifted = rules
	return true, r.sift(ctx, b)
}

// sift takes what has been erased out of b's packs, which keep their names. It sends nothing.
func (r *Remote) sift(ctx context.Context, b *branch) error {
	for name := range b.packs {
		pack, err := r.readPack(ctx, b, name)
		if err != nil {
			return err
		}
		sifted, err := eccsql.Text(ctx, r.db, "SELECT ecc_sift(?)", pack)
		if err != nil {
			return fmt.Errorf("%s on the branch %s: %w", name+packSuffix, b.name, err)
		}
		if sifted == "" {
			continue
		}
		if b.packs[name], err = r.store(ctx, sifted); err != nil {
			return err
		}
		b.isRewritten = true
	}
	return nil
}
