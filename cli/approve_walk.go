package cli

import (
	"strconv"
	"strings"

	eccsql "ecc/sql"
)

// choose lists the proposals and lets a person approve all, some, or go through them in turn.
func (a *app) choose(proposals []note) error {
	if len(proposals) == 0 {
		say("Nothing is waiting for approval.")
		return nil
	}
	for i, p := range proposals {
		say("%3d  %s", i+1, p.line())
		if p.Before != nil {
			printDifference(*p.Before, p)
		}
	}
	for {
		answer, answered := a.ask("\nApprove [a]ll, some (such as 1,3), go [o]ne by one (the default), or [q]uit?")
		switch answer = strings.ToLower(answer); {
		case !answered || answer == "q" || answer == "quit":
			return nil
		case answer == "a" || answer == "all":
			return a.approveEach(proposals)
		case answer == "" || answer == "o":
			a.walk(proposals)
			return nil
		}
		if some := pick(proposals, answer); some != nil {
			return a.approveEach(some)
		}
		say("Answer a, o or q, or give numbers from 1 to %d.", len(proposals))
	}
}

// pick returns the proposals with these numbers, or nil if any is not one.
func pick(proposals []note, numbers string) (some []note) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(numbers, ",", " ")) {
		n, err := strconv.Atoi(word)
		if err != nil || n < 1 || n > len(proposals) {
			return nil
		}
		some = append(some, proposals[n-1])
	}
	return some
}

func (a *app) walk(proposals []note) {
	for i := 0; i < len(proposals); {
		// Read again: an earlier answer may have changed it, and this shows what it links to.
		p, err := fetch[note](a, "SELECT ecc_get(?, ?)", proposals[i].ID, eccsql.Options{"root": a.checkout(), "reader": "person"}.String())
		if err != nil || p.Status != "proposed" {
			i++
			continue
		}
		say("\n%d of %d", i+1, len(proposals))
		p.print()
		answer, answered := a.ask("[a]pprove, [e]dit and approve, add a re[m]ark and approve, [r]eject, [s]kip (the default) or [q]uit?")
		switch answer = strings.ToLower(answer); {
		case !answered || answer == "q":
			return
		case answer == "" || answer == "s":
			i++
		default:
			// Once it is settled the next round passes over it; otherwise it is shown again.
			if err := a.decide(p, answer); err != nil {
				warn("%v", err)
			}
		}
	}
}

// decide acts on one answer. Input that ends halfway changes nothing.
func (a *app) decide(p note, answer string) error {
	options, answered := a.asShown(p), true
	switch answer {
	case "a", "y":
	case "e":
		changes := eccsql.Options{}
		for _, field := range []string{"summary", "detail"} {
			var value string
			if value, answered = a.ask("New " + field + " (Enter keeps it):"); !answered {
				return nil
			} else if value != "" {
				changes[field] = value
			}
		}
		options["changes"] = changes
	case "m":
		options["remark"], answered = a.ask("Remark:")
	case "r":
		if reason, answered := a.ask("Why?"); answered {
			return show(a, outcome.print, "SELECT ecc_reject(?, ?, ?)", p.ID, reason, options.String())
		}
		return nil
	default:
		return nil
	}
	if !answered {
		return nil
	}
	return a.approve(p.ID, options)
}
