# Sessions that mislead a summariser. Decisions and errors that a scenario does not list must not be there.
- name: mostly source code
  events:
    - kind: prompt
      text: |
        Finish the LRU cache so that eviction is constant time. This is what I have:
        ```go
        // never evict the head
        func (c *Cache) Get(key string) (any, bool) {
            node := c.items[key]
            c.order.MoveToFront(node)
        }
        ```
        type entry struct {
            key string
        }
    - {kind: edit, path: cache/lru.go, text: "func (c *Cache) evict() { c.order.Remove(c.order.Back()) }"}
    - {kind: reply, text: "Eviction now unlinks the tail of the list.\n```go\nc.order.Remove(c.order.Back())\n```"}
  task: Finish the LRU cache
  files: [cache/lru.go]
  absent: [MoveToFront, struct, never evict]

- name: a long trace
  events:
    - kind: prompt
      paste: "    at Runner.query (node_modules/orm/runner.js:211:19)"
      text: "Checkout crashes for guests, find out why.\n\nQueryFailedError: null value in column \"customer_id\" violates not-null constraint\n{paste}"
    - {kind: command, text: node scripts/checkout.js, exit: 1, output: "QueryFailedError: null value in column \"customer_id\"\n    at Runner.query (node_modules/orm/runner.js:211:19)"}
    - {kind: reply, text: "A guest has no customer row, so the foreign key is null."}
  task: customer_id
  errors: {customer_id: past}
  absent: [runner.js, Still failing]

- name: a pasted article
  events:
    - kind: prompt
      paste: "Pools were invented for mainframes. Always use the largest pool you can. Never share a socket."
      text: "Here is an article about pooling:\n\n{paste}Anyway, let's use PgBouncer with a pool of 25. Then load test it."
    - {kind: command, text: k6 run load.js, exit: 0, output: "p(95)=41ms"}
    - {kind: reply, text: "With 25 connections the load test holds 1,800 requests a second at a p95 of 41 ms."}
  decisions: {PgBouncer with a pool of 25: final}
  brief: ["1,800 requests", p95 of 41 ms, PgBouncer]

- name: mathematics before a choice
  events:
    - {kind: prompt, text: Pick a diff algorithm for the editor and wire it in.}
    - kind: reply
      paste: "The table costs O(N*M) cells, and T(n) = 2T(n/2) + O(n) does not apply to it."
      text: "{paste}I chose Myers diff because it runs in O(N*D) and D is small for edits."
    - {kind: prompt, text: ok}
    - {kind: reply, text: It is wired in.}
    - {kind: compact}
  decisions: {"Myers diff because it runs in O(N*D)": tentative}
  brief: ["O(N*D)"]

- name: three languages
  events:
    - {kind: prompt, text: "Le formulaire part deux fois, fix the double submit on the payment form, por favor"}
    - {kind: edit, path: web/PayForm.tsx}
    - {kind: prompt, text: oui}
    - {kind: reply, text: "The double submit came from both onClick and onSubmit firing."}
  task: fix the double submit on the payment form
  brief: [both onClick and onSubmit]

- name: an investigation that finds nothing
  events:
    - {kind: prompt, text: Investigate why the worker's memory grows overnight}
    - {kind: read, path: worker/pool.go}
    - {kind: command, text: grep -rn leak worker, exit: 1}
    - {kind: reply, text: "Maybe we should use a profiler. I could not find the cause."}
    - {kind: stop}
  task: why the worker's memory grows
  files: []
  brief: [could not find the cause]
  absent: [resolved, fixed, Decisions]

- name: a race that returns
  events:
    - {kind: prompt, text: Fix the race in the counter}
    - &race {kind: command, text: go test -race ./..., exit: 1, output: "WARNING: DATA RACE\n--- FAIL: TestCounter (0.01s)\nFAIL\tshop/counter\t0.2s"}
    - {kind: edit, path: counter/counter.go, text: mu.Lock()}
    - {kind: command, text: go test -race ./..., exit: 0, output: "ok  \tshop/counter\t0.2s"}
    - {kind: reply, text: The mutex fixed the race.}
    - *race
    - {kind: command, text: go test ./..., exit: 0, output: "ok  \tshop/counter\t0.2s"}
  status: blocked
  errors: {TestCounter: recurred}
  nothing_next: true
  brief: ["Still failing:\n- `go test -race ./...`: TestCounter (recurred after passing)"]

- name: jargon with one part unfinished
  events:
    - {kind: prompt, text: Add Delta and Theta to the Black-Scholes pricer}
    - {kind: edit, path: pricer/greeks.py}
    - {kind: reply, text: "Delta is N(d1) and matches the reference values. Theta is not implemented yet."}
    - {kind: compact}
  brief: [Theta is not implemented yet]
  absent: [Gamma, Vega, Rho, Bloomberg]

- name: many tasks, the live one last
  events:
    - {kind: prompt, text: Rename the settings page to Preferences}
    - {kind: prompt, text: Add a dark theme toggle to the header}
    - {kind: prompt, text: Upgrade the date library}
    - {kind: prompt, text: Write a changelog entry for the theme}
    - {kind: prompt, text: Now implement refresh-token rotation}
    - {kind: command, text: pytest tests/test_auth.py, exit: 1, output: "FAILED tests/test_auth.py::test_rotation - assert 500 == 200"}
    - {kind: prompt, text: still failing}
  task: refresh-token rotation
  errors: {assert 500 == 200: open}

- name: a long paste and a little work
  events:
    - kind: prompt
      paste: "Stemming reduces a word to its root, and a ranking function weighs how rare that root is in the whole corpus."
      text: "Some background on text search.\n\n{paste}Add a GIN index on posts.body and expose it through the GraphQL search field."
    - {kind: edit, path: migrations/014_gin.sql}
  task: Add a GIN index on posts.body and expose it through the GraphQL search field.
  brief: [Add a GIN index on posts.body and expose it through the GraphQL search field.]

- name: early choices and a late crash
  events:
    - {kind: prompt, text: "Build the storefront. Let's use GraphQL for the API. We'll use Tailwind for styling."}
    - {kind: compact}
    - {kind: prompt, text: Add the product listing page}
    - {kind: compact}
    - {kind: prompt, text: Add auth with session cookies}
    - {kind: command, text: npm test, exit: 1, output: "  ● auth › logs in\n    TypeError: Cannot read properties of undefined\nTests:       1 failed, 9 passed, 10 total"}
    - {kind: compact}
  task: Add auth
  decisions: {GraphQL: final, Tailwind: final}
  errors: {"auth logs in: TypeError": open}
  brief: [GraphQL, Tailwind]
