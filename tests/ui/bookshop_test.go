//go:build ui

package ui

import "time"

// A bookshop is a made-up project after a week's work by two assistants.
type bookshop struct {
	site
	cents, stale string // ids of notes
}

func ago(d time.Duration) string { return time.Now().Add(-d).Format(time.RFC3339) }

// session captures events a minute apart, and returns a function that signs a note's options as that session's, citing some of them.
func (s site) session(id, assistant string, start time.Duration, events ...object) func(options object, cited ...int) object {
	return s.sessionAt(id, assistant, ago(start), events...)
}

// sessionAt is session for one that starts at an RFC 3339 time. An event that has a time keeps it.
func (s site) sessionAt(id, assistant, start string, events ...object) func(options object, cited ...int) object {
	first, err := time.Parse(time.RFC3339, start)
	must(s.t, err)
	var ids []string
	for i, e := range events {
		e["session"], e["assistant"] = id, assistant
		if e["time"] == nil {
			e["time"] = first.Add(time.Duration(i) * time.Minute).Format(time.RFC3339)
		}
		ids = append(ids, s.sql("SELECT ecc_capture(?)", e))
	}
	return func(options object, cited ...int) object {
		options["session"], options["assistant"], options["time"] = id, assistant, events[len(events)-1]["time"]
		evidence := []string{}
		for _, i := range cited {
			evidence = append(evidence, ids[i])
		}
		options["events"] = evidence
		return options
	}
}

func (s site) bookshop() bookshop {
	for _, name := range []string{"cart/total.go", "pay/webhook.go", "db/schema.sql"} {
		s.write(name, "first version\n")
	}
	const day = 24 * time.Hour
	cart := s.session("cart-totals", "codex", 5*day,
		object{"kind": "prompt", "text": "Cart totals are a cent off for three-for-two offers. Find out why."},
		object{"kind": "read", "path": "db/schema.sql"},
		object{"kind": "edit", "path": "cart/total.go", "text": "func Total(lines []Line) Cents {"},
		object{"kind": "reply", "text": "Prices were floats, so each discount rounded on its own. They are whole cents now."},
		object{"kind": "stop"})
	b := bookshop{site: s}
	floats := s.approved("problem", "Discounts drift by a cent when prices are floats", cart(object{}, 0))
	b.cents = s.approved("decision", "Store prices as whole cents", cart(object{
		"detail": "Round **once**, on the order's total.\n\n- `Cents` is an `int64`\n- Format only at the edge", "tags": []string{"money"},
		"refs": []string{"cart/total.go"}, "links": object{"answers": floats},
	}, 0, 3))
	b.stale = s.approved("fact", "The orders table has no index on customer_id", cart(object{"refs": []string{"db/schema.sql"}}, 1))
	s.approved("decision", "Use Redis for the session cache", cart(object{"reason": "It was already running for the job queue."}))

	s.write("db/schema.sql", "second version\n")
	pay := s.session("webhooks", "claude-code", 20*time.Minute,
		object{"kind": "prompt", "text": "Some customers were charged twice last night. Can you make the payment webhook safe to retry?"},
		object{"kind": "command", "text": "go test ./pay/", "exit": 1, "output": "--- FAIL: TestRetry (0.01s)\n    webhook_test.go:41: charged 2 times, want 1\nFAIL\tbookshop/pay\t0.02s"},
		object{"kind": "edit", "path": "pay/webhook.go", "text": "if !store.Claim(ctx, event.ID) {\n\treturn nil // handled before\n}"},
		object{"kind": "edit", "path": "db/schema.sql", "text": "CREATE INDEX orders_customer ON orders (customer_id);"},
		object{"kind": "command", "text": "go test ./pay/", "exit": 0, "output": "ok\tbookshop/pay\t0.02s"},
		object{"kind": "reply", "text": "The provider sends an event again when we take over five seconds to answer. The handler now claims the event's id before it charges, so a repeat does nothing."},
		object{"kind": "todo", "text": "- [x] Claim the event id\n- [ ] Refund the double charges"})
	s.propose("decision", "Do not use Redis for the session cache", pay(object{"reason": "One server is enough, so sessions can stay in Postgres."}))
	s.propose("workflow", "Replay a stored webhook with make replay ID=…", pay(object{}))
	s.propose("intent", "Refund the orders that were charged twice", pay(object{}, 6))
	s.propose("caution", "The payment provider repeats a webhook after five seconds of silence", pay(object{"refs": []string{"pay/webhook.go"}}, 5))
	s.propose("rule", "Claim a webhook's event id before charging the card", pay(object{
		"detail": "Delivery is **at least once**, so every handler must be safe to run twice.\n\n1. Call `store.Claim` in the charge's own transaction.\n2. Answer 200 to a repeat, or the provider keeps trying.",
		"reason": "Retries charged some customers twice.", "tags": []string{"payments", "webhooks"}, "refs": []string{"pay/webhook.go"},
		"links": object{"builds-on": b.cents},
	}, 0, 1, 2, 5))
	s.sql("SELECT ecc_update(?, ?, ?)", b.cents, object{"summary": "Store prices and refunds as whole cents"}, object{"assistant": "claude-code", "session": "webhooks"})
	return b
}
