//go:build unix

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"filippo.io/age"

	"ecc/internal/project"
	eccsql "ecc/sql"
)

const (
	pushRounds    = 15
	sessionEvents = 200
)

// A pusher is a project with a remote of its own.
type pusher struct {
	*project.Project
	bare, key string
	events    int
	costs     []cost
	grown     int64 // bytes that the timed pushes added to the remote
}

// timePush pushes one new session from a project of 10,000 events and from one of 100,000, in turns.
// Both have pushed every session so far on its own, as the background worker does. It needs no data.
func timePush() error {
	var pushers []*pusher
	for _, size := range []int{smallEvents, usualEvents} {
		p, err := newPusher(size)
		for err == nil && p.events < size {
			_, err = p.pushSession()
		}
		if err != nil {
			return err
		}
		pushers = append(pushers, p)
	}
	for range pushRounds {
		for _, p := range pushers {
			before := folderBytes(p.bare)
			c, err := p.pushSession()
			if err != nil {
				return err
			}
			p.costs = append(p.costs, c)
			p.grown += folderBytes(p.bare) - before
		}
	}
	for _, p := range pushers {
		median := percentile(p.costs, 50)
		fmt.Printf("pushing %d new events at %d: %.0f ms, %.2f times the smaller project; the remote grew by %d KB\n", sessionEvents,
			p.events-pushRounds*sessionEvents, median, median/percentile(pushers[0].costs, 50), p.grown/pushRounds>>10)
	}
	return nil
}

func newPusher(size int) (*pusher, error) {
	key, err := age.GenerateX25519Identity()
	if err != nil {
		return nil, err
	}
	p := &pusher{Project: &project.Project{Root: filepath.Join(*work, fmt.Sprint("push-", size))}, key: key.String()}
	p.bare = p.Root + ".git"
	db, err := create(p.Project)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(db.Close(), os.RemoveAll(p.bare)); err != nil {
		return nil, err
	}
	// Without repacking, the remote grows by the objects that it was sent.
	return p, errors.Join(exec.Command("git", "init", "--bare", p.bare).Run(), exec.Command("git", "-C", p.bare, "config", "gc.auto", "0").Run())
}

func (p *pusher) pushSession() (cost, error) {
	session := make([]record, sessionEvents)
	for i := range session {
		session[i] = record{
			Kind: []string{"prompt", "reply"}[i%2], Text: madeUpText(), Session: fmt.Sprint("session-", p.events), Key: fmt.Sprint(i), Time: time.Now(),
		}
	}
	p.events += len(session)
	encoded, _ := json.Marshal(session)
	db, err := eccsql.OpenFound(p.Project, eccsql.DefaultWait)
	if err != nil {
		return cost{}, err
	}
	_, err = eccsql.Text(context.Background(), db, "SELECT ecc_capture(?)", string(encoded))
	if err := errors.Join(err, db.Close()); err != nil {
		return cost{}, err
	}
	push := ecc(p.Root, "push")
	push.Env = append(os.Environ(), "ECC_REMOTE="+p.bare, "ECC_REMOTE_KEY="+p.key)
	var said strings.Builder
	push.Stdout = &said
	c, err := run(push)
	if err == nil && !strings.Contains(said.String(), fmt.Sprint(" ", sessionEvents, " events")) {
		err = fmt.Errorf("the push did not send one session: %s", &said)
	}
	return c, err
}

// madeUpText is as long as an event's text usually is.
func madeUpText() string {
	var text strings.Builder
	for text.Len() < 320 {
		fmt.Fprintf(&text, "w%x ", rand.IntN(1<<rand.IntN(16)))
	}
	return text.String()
}

func folderBytes(dir string) (total int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if info, err := entry.Info(); err == nil && !entry.IsDir() {
			total += info.Size()
		}
		return nil
	})
	return total
}
