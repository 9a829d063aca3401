package checkout

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"maps"
	"slices"
	"strconv"

	"ecc/core/note/notefile"
	"ecc/core/store"
)

// A Report names the note files that differ from what ecc last read or wrote.
type Report struct {
	OK         bool             `json:"ok"` // All the lists are empty.
	Added      []string         `json:"added"`
	Changed    []string         `json:"changed"`
	Removed    []string         `json:"removed"`
	Unapproved []string         `json:"unapproved"`       // Written by an assistant; they wait for a person.
	Broken     []notefile.Fault `json:"broken"`           // Skipped; the last good version still counts.
	Unread     int              `json:"unread,omitempty"` // Left to the next sync.
}

func newReport() *Report {
	return &Report{OK: true, Added: []string{}, Changed: []string{}, Removed: []string{}, Unapproved: []string{}, Broken: []notefile.Fault{}}
}

func (r *Report) skip(faults ...notefile.Fault) {
	r.Broken = append(r.Broken, faults...)
	r.OK = r.OK && len(faults) == 0
}

// A Depth is how thorough a sync is.
type Depth int

const (
	// Full compares hashes, and asks Git about renames.
	Full Depth = iota
	// Quick trusts sizes and times, and writes nothing unless something changed.
	Quick
	// Brief is Quick for hooks: it takes in maxParsed files, and leaves the rest to the next sync.
	Brief
)

// maxParsed files take a fraction of the time that a hook has.
const maxParsed = 1000

// Sync reads the note files of the worktree that holds root, and the personal ones, into the database.
func Sync(db *store.DB, root string, depth Depth) (*Report, error) {
	report := newReport()
	here, err := Of(db, root)
	if here == nil {
		return report, err
	}
	if err := sweepWorktrees(db, depth != Full); err != nil {
		return nil, err
	}
	for _, c := range []*Checkout{here, Personal(db)} {
		if err := c.sync(report, depth); err != nil {
			return nil, err
		}
	}
	if depth == Full {
		err = here.FollowRenames()
	}
	return report, err
}

// Verify returns what Sync would, by the files' hashes, and changes nothing.
func Verify(db *store.DB, root string) (*Report, error) {
	report := newReport()
	here, err := Of(db, root)
	for _, c := range []*Checkout{here, Personal(db)} {
		if c == nil || err != nil {
			continue
		}
		l, err := c.look()
		if err != nil {
			return nil, err
		}
		if len(l.unreadable) > 0 {
			report.skip(l.unreadable...)
			continue
		}
		s, err := c.survey(l.entries, Full)
		if err != nil {
			return nil, err
		}
		s.tell(report)
	}
	return report, err
}

// Refresh is a quick sync of this folder alone. A nil Checkout has nothing to read.
func (c *Checkout) Refresh() error { return c.sync(newReport(), Quick) }

// RefreshPersonal lets a reader see the personal notes that another project has just written.
// If the copies cannot be brought up to date, they stay as they are.
func RefreshPersonal(db *store.DB) {
	if ready, _ := db.Ready(); ready && db.Alone() == nil {
		_ = Personal(db).Refresh()
	}
}

type state struct {
	Signature string
	Broken    []notefile.Fault
}

// A listing is the folder as it is now, beside its state at the last sync.
type listing struct {
	entries     []notefile.Entry
	now, stored state
	unreadable  []notefile.Fault // Why there is no listing. What was known then stays as it is.
}

func (c *Checkout) look() (l listing, err error) {
	ready, err := c.db.Ready()
	if ready {
		l.stored, _, err = store.One[state](c.db, queries.Named("state"), store.Args{"checkout": c.name})
	}
	if err != nil {
		return l, err
	}
	if l.entries, err = c.folder.List(); err != nil {
		l.unreadable = []notefile.Fault{{Path: c.show(""), Line: 1, Message: "the folder cannot be read: " + err.Error()}}
	}
	// A linked worktree is recorded even when empty, or it would be served the main checkout's notes.
	if len(l.entries) > 0 || c.name != "" && !c.personal() {
		var line []byte
		sum := sha256.New()
		for _, entry := range l.entries {
			line = strconv.AppendInt(append(append(line[:0], entry.Path...), 0), entry.Size, 10)
			sum.Write(append(strconv.AppendInt(append(line, 0), entry.Modified.UnixNano(), 10), 0))
		}
		l.now.Signature = hex.EncodeToString(sum.Sum(nil))
	}
	return l, nil
}

func (c *Checkout) sync(report *Report, depth Depth) error {
	if c == nil {
		return nil
	}
	l, err := c.look()
	if err != nil {
		return err
	}
	if len(l.unreadable) > 0 {
		report.skip(l.unreadable...)
		return nil
	}
	if l.now.Signature == l.stored.Signature && (depth != Full || len(l.entries) == 0) {
		if mistaken, err := c.mistaken(l.entries); len(mistaken) == 0 {
			report.skip(l.stored.Broken...)
			return err
		}
	}
	return c.db.Write(func() error {
		l, err := c.look() // Another process may have written before the lock was ours.
		if err != nil || len(l.unreadable) > 0 {
			return err
		}
		mistaken, err := c.mistaken(l.entries)
		if err := errors.Join(err, c.takeBack(mistaken)); err != nil {
			return err
		}
		s, err := c.survey(l.entries, depth)
		if err != nil {
			return err
		}
		s.tell(report)
		c.enrol()
		args := c.identity()
		args["signature"], args["broken"], args["since"] = l.now.Signature, s.broken, c.db.Now-longestCall
		if s.unread > 0 {
			args["signature"] = "unfinished"
		}
		return errors.Join(s.apply(), c.db.Exec(queries.Named("set-state"), args), c.db.Exec(queries.Named("drop-old-arrivals"), args))
	})
}

// ids returns every note that the folder has or had, in a fixed order.
func (s *survey) ids() []string {
	ids := slices.AppendSeq(slices.Collect(maps.Keys(s.known)), maps.Keys(s.next))
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (s *survey) tell(r *Report) {
	for _, id := range s.ids() {
		old, f := s.known[id], s.next[id]
		switch {
		case old.Hash == f.Hash && (old.Path == f.Path || f.Hash == ""):
		case old.Hash == "":
			r.Added = append(r.Added, s.show(f.Path))
		case f.Hash == "":
			r.Removed = append(r.Removed, s.show(old.Path))
		default:
			r.Changed = append(r.Changed, s.show(f.Path))
		}
		if s.isUnapproved(f) {
			r.Unapproved = append(r.Unapproved, s.show(f.Path))
		}
	}
	r.skip(s.broken...)
	r.Unread += s.unread
	for _, paths := range [][]string{r.Added, r.Changed, r.Removed, r.Unapproved} {
		slices.Sort(paths)
		r.OK = r.OK && len(paths) == 0
	}
}

func (s *survey) isUnapproved(f file) bool {
	if f.ID == "" || !s.ready {
		return false
	}
	_, waiting := s.authors.unapproved[f.Hash]
	return waiting || f.author != nil || f.Hash == ""
}

func (s *survey) apply() error {
	for _, id := range s.ids() {
		var err error
		switch old, f := s.known[id], s.next[id]; {
		case f.ID == "":
			err = s.removed(old)
		case f.Hash != old.Hash || f.Path != old.Path || f.Stamp != old.Stamp || f.Status != old.Status:
			err = s.changed(old, f)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
