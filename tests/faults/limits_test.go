//go:build faults

package faults

import "testing"

// Each input is far over a limit, and must be refused by name within 1 GB of
// address space for data, of which Go's runtime reserves part.
func TestLimitsHoldUnderAMemoryCap(t *testing.T) {
	d := newDisk(t)
	const many = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 200000) "
	for query, message := range map[string]string{
		"SELECT ecc_capture('prompt', hex(zeroblob(40000000)))":                                                 "over the limit",
		"SELECT ecc_recall(hex(zeroblob(5000000)))":                                                             "over the limit",
		"SELECT ecc_remember('fact', hex(zeroblob(5000000)))":                                                   "limit|at most",
		"SELECT ecc_capture(replace(hex(zeroblob(500000)), '0', '['))":                                          "max depth",
		"SELECT ecc_graph_bfs('a', 1000000)":                                                                    "depth must be from",
		"SELECT ecc_recall('a', '{\\\"k\\\": 1000000000}')":                                                     "k must be from",
		"SELECT ecc_capture('[' || replace(hex(zeroblob(10000000)), '0', '{},') || '{}]')":                      "over the limit",
		"SELECT ecc_remember('[' || replace(hex(zeroblob(10000000)), '0', '{},') || '{}]')":                     "over the limit",
		many + "SELECT ecc_capture(json_group_array(json_object('kind', 'prompt'))) FROM n":                     "over the limit",
		many + "SELECT ecc_remember(json_group_array(json_object('type', 'fact', 'summary', 'n' || i))) FROM n": "limit|at most",
	} {
		d.expect("^ecc: .*("+message+")", `ulimit -d 1000000; ! ecc sql "`+query+`"`)
	}
	d.expect("payload.*over the limit", `ulimit -d 1000000; (printf '{"prompt":"'; yes | tr -d '\n' | head -c 100000000) | ecc-hook claude-code UserPromptSubmit`)
	d.expect(`\A1\n\z`, "ecc sql 'SELECT count(*) FROM ecc_events'")
}
