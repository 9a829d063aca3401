package remote

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	eccsql "ecc/sql"
)

// A place is where a pack is.
type place struct {
	branch *branch
	name   string
}

// Pull merges the packs that the database lacks, this machine's own too, and then takes out of
// this machine's branch what the others have erased. root is the checkout that the command runs in.
func (r *Remote) Pull(ctx context.Context, root string) (merged eccsql.Merged, err error) {
	if _, err := eccsql.Text(ctx, r.db, "SELECT ecc_capture('[]')"); err != nil { // It migrates an older format.
		return merged, err
	}
	err = again(func() error {
		branches, err := r.fetch(ctx)
		if err != nil {
			return err
		}
		places, err := r.checkNew(ctx, branches)
		if err != nil {
			return err
		}
		for _, at := range places {
			pack, err := r.readPack(ctx, at.branch, at.name)
			if err != nil {
				return err
			}
			if err := merged.Add(ctx, r.db, pack, eccsql.Options{"name": at.name, "root": root}); err != nil {
				return err
			}
		}
		own := r.ownBranch(branches)
		if isSifted, err := r.siftOwn(ctx, own); err != nil || !isSifted || own.tip == "" {
			return err
		}
		return r.publish(ctx, own)
	})
	return merged, err
}

// checkNew reads every new pack, so that a bad one stops the pull before anything is merged. It returns
// them in the order to merge: erasures first, so that what they cover is never stored, and then by age.
func (r *Remote) checkNew(ctx context.Context, branches []*branch) ([]place, error) {
	all, err := json.Marshal(packNames(branches))
	if err != nil {
		return nil, err
	}
	const unknown = "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT name FROM ecc_pack) ORDER BY value"
	_, rows, err := eccsql.Rows(ctx, r.db, unknown, string(all))
	if err != nil {
		return nil, err
	}
	var erasures, others []place
	for _, row := range rows {
		name := fmt.Sprint(row[0])
		b := branches[slices.IndexFunc(branches, func(b *branch) bool { return b.packs[name] != "" })]
		pack, err := r.readPack(ctx, b, name)
		if err != nil {
			return nil, err
		}
		if _, err := eccsql.Text(ctx, r.db, `SELECT ecc_merge(?, '{"dry_run": true}')`, pack); err != nil {
			return nil, fmt.Errorf("%s on the branch %s cannot be merged, and nothing was changed: %w", name+packSuffix, b.name, err)
		}
		if erases(pack) {
			erasures = append(erasures, place{b, name})
		} else {
			others = append(others, place{b, name})
		}
	}
	return append(erasures, others...), nil
}
