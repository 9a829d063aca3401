package remote

import (
	"context"
	"fmt"

	eccsql "ecc/sql"
)

// siftedTo selects two texts, which change whenever something is erased in the database, and whenever it is redacted.
const siftedTo = `SELECT json_array(count(*), total(time)),
	(SELECT json_group_array(value) FROM ecc_meta WHERE key IN ('redaction_rules', 'ignore_rules'))
	FROM ecc_forgotten`

// siftOwn sifts this machine's branch if anything was erased or redacted since the last time, and reports whether it did.
func (r *Remote) siftOwn(ctx context.Context, b *branch) (bool, error) {
	before := b.manifest
	if err := r.db.QueryRowContext(ctx, siftedTo).Scan(&b.Erasures, &b.Redaction); err != nil || b.manifest == before {
		return false, err
	}
	return true, r.sift(ctx, b, b.Redaction != before.Redaction)
}

// sift takes what has been erased out of b's packs, which keep their names, and may redact them. It sends nothing.
func (r *Remote) sift(ctx context.Context, b *branch, redact bool) error {
	for name := range b.packs {
		pack, err := r.readPack(ctx, b, name)
		if err != nil {
			return err
		}
		sifted, err := eccsql.Text(ctx, r.db, "SELECT ecc_sift(?, ?)", pack, eccsql.Options{"redact": redact}.String())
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
