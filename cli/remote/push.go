package remote

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	eccsql "ecc/sql"
)

// Pushed says what Push sent.
type Pushed struct {
	Events    int  `json:"events"`
	Proposals int  `json:"proposals"`
	Erasures  bool `json:"erasures"`
	// Rewritten are the machines whose branches lost what was erased.
	Rewritten []string `json:"rewritten,omitempty"`
	// Holding are the other machines whose branches hold what was erased, until they next pull.
	Holding []string `json:"holding,omitempty"`
}

// Warning says where erased text is left, or is "".
func (p Pushed) Warning() string {
	if len(p.Holding) == 0 {
		return ""
	}
	return fmt.Sprintf("what you erased stays in the branch of %s until that machine pulls (if it is gone, run ecc push --erase-everywhere)",
		strings.Join(p.Holding, " and of "))
}

// Push adds what the remote lacks to this machine's branch, and takes out of that branch what has been erased.
// With everywhere, it takes that out of the other machines' branches too.
func (r *Remote) Push(ctx context.Context, everywhere bool) (pushed Pushed, err error) {
	if _, err := eccsql.Text(ctx, r.db, "SELECT ecc_capture('[]')"); err != nil { // It stores the spooled events.
		return pushed, err
	}
	err = again(func() error {
		branches, err := r.fetch(ctx)
		if err != nil {
			return err
		}
		if pushed, err = r.pushOwn(ctx, branches); err != nil {
			return err
		}
		if pushed.Erasures || everywhere {
			return r.siftOthers(ctx, branches, everywhere, &pushed)
		}
		return nil
	})
	return pushed, err
}

func (r *Remote) pushOwn(ctx context.Context, branches []*branch) (pushed Pushed, err error) {
	held, err := json.Marshal(packNames(branches))
	if err != nil {
		return pushed, err
	}
	own := r.ownBranch(branches)
	isSifted, err := r.siftOwn(ctx, own)
	if err != nil {
		return pushed, err
	}
	before := len(own.packs)
	for list := any(string(held)); ; list = nil {
		name := newPackName()
		pack, err := eccsql.Text(ctx, r.db, "SELECT ecc_pack(?, ?)", name, list)
		if err != nil {
			return pushed, err
		}
		if pack == "" {
			break
		}
		if own.packs[name], err = r.store(ctx, pack); err != nil {
			return pushed, err
		}
		pushed.Events += int(gjson.Get(pack, "events.#").Int())
		pushed.Proposals += int(gjson.Get(pack, "proposals.#").Int() + gjson.Get(pack, "changes.#").Int())
		pushed.Erasures = pushed.Erasures || erases(pack)
	}
	if own.isRewritten {
		pushed.Rewritten = []string{own.Host}
	}
	hasNews := len(own.packs) > before || isSifted && own.tip != ""
	if !hasNews {
		return pushed, nil
	}
	return pushed, r.publish(ctx, own)
}

func (r *Remote) siftOthers(ctx context.Context, branches []*branch, rewrite bool, pushed *Pushed) error {
	for _, b := range branches {
		if b.name == r.own {
			continue
		}
		if err := r.sift(ctx, b, rewrite); err != nil {
			return err
		}
		switch {
		case !b.isRewritten:
		case rewrite:
			if err := r.publish(ctx, b); err != nil {
				return err
			}
			pushed.Rewritten = append(pushed.Rewritten, b.Host)
		default:
			pushed.Holding = append(pushed.Holding, b.Host)
		}
	}
	return nil
}

// ownBranch returns this machine's branch, which may be new.
func (r *Remote) ownBranch(branches []*branch) *branch {
	if i := slices.IndexFunc(branches, func(b *branch) bool { return b.name == r.own }); i >= 0 {
		return branches[i]
	}
	host, _ := os.Hostname() // It is only shown.
	return &branch{name: r.own, packs: map[string]string{}, manifest: manifest{Format: format, Project: r.project, Host: host}}
}

// newPackName returns a name that no other pack has, and that sorts after the earlier ones.
func newPackName() string {
	return fmt.Sprintf("%016x-%s", time.Now().UnixNano(), strings.ToLower(rand.Text()[:8]))
}

func erases(pack string) bool { return gjson.Get(pack, "erased").Exists() }
