//go:build models

package models

import "testing"

func TestARedactedEventIsEmbeddedAgainAndNoOther(t *testing.T) {
	db := connect(t, crowded(t))
	// The commas stand for a rule that an older ecc lacked. They leave the event's words the same.
	selectOne(t, db, "SELECT ecc_capture('message', 'Deploy with SHOP_TOKEN,,zq7x1made9up')")
	selectOne(t, db, "SELECT ecc_capture('message', 'Deploy with SHOP_TOKEN=[redacted]')")
	selectOne(t, db, "UPDATE ecc_event SET text = replace(text, ',,', '=') WHERE seq > ? RETURNING seq", many)
	selectOne(t, db, "SELECT ecc_index()")
	const vectors = "SELECT count(*) || ' ' || count(DISTINCT vector) FROM ecc_vector WHERE doc > ?"
	for _, step := range [][2]string{
		{"SELECT 1", "2 2"},
		{"SELECT ecc_redact()", "1 1"},
		{"SELECT ecc_index()", "2 1"},
	} {
		selectOne(t, db, step[0])
		if got := selectOne(t, db, vectors, many); got != step[1] {
			t.Errorf("after %s the vectors, and the distinct ones, are %s, not %s", step[0], got, step[1])
		}
	}
}
