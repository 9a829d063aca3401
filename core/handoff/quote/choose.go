package quote

import (
	"container/heap"
	"math"
	"slices"
	"strings"

	"ecc/core/english/prose"
)

// What a passage is worth. docs/measurements/handoff.md says how these were chosen.
const (
	typedWeight     = 2.5 // a short prompt or an answer: the person's own words
	statedWeight    = 1.5 // a closing reply, a plan or a long prompt
	narrationWeight = 0.75

	codeFactor         = 0.4
	announcementFactor = 0.5  // narration that only leads to a tool call
	retoldFactor       = 0.5  // a finding, once the assistant has said what it made of it
	lengthPower        = 0.25 // the passages of a long message share its weight
	agePower           = 0.6
	messagesPerTurn    = 20 // a long turn ages too

	leastLetters = 2   // of a word
	maxMentions  = 4   // a word that several messages use is what the work is about, up to this many
	repeatFactor = 0.5 // what a word is still worth each time that it has been shown
	overhead     = 40  // bytes that a passage costs its reader, besides its own

	// The most of a budget that the last exchange, and then the person's lasting words, take before the rest compete.
	exchangeShare = 0.6
	lastingShare  = 0.15
)

// A candidate is a passage of the pool.
type candidate struct {
	*Passage
	message int
	weight  float64
	words   []int // indexes into choice.worth
}

// A choice picks passages greedily, each time the one that says the most that is new for its length.
type choice struct {
	pool       *Pool
	candidates []candidate
	first      []int // each message's first candidate
	chosen     []bool
	worth      []float64       // of each word
	mentions   []int           // how many messages use it
	said       map[string]bool // the texts that are chosen
}

// newChoice starts with nothing chosen. The words of told count as shown.
func newChoice(p *Pool, told []string) *choice {
	c := &choice{pool: p, said: map[string]bool{}}
	indexes := map[Word]int{}
	var lastMessage []int
	for m := range p.Messages {
		c.first = append(c.first, len(c.candidates))
		for i := range p.Messages[m].Passages {
			passage := &p.Messages[m].Passages[i]
			words := Words(passage.Text+" "+p.Messages[m].To, leastLetters)
			next := candidate{Passage: passage, message: m, weight: p.weight(m, passage), words: make([]int, len(words))}
			for j, word := range words {
				index, known := indexes[word]
				if !known {
					index = len(c.mentions)
					indexes[word] = index
					c.mentions = append(c.mentions, 0)
					lastMessage = append(lastMessage, -1)
				}
				if lastMessage[index] != m {
					lastMessage[index] = m
					c.mentions[index]++
				}
				next.words[j] = index
			}
			c.candidates = append(c.candidates, next)
		}
	}
	c.first = append(c.first, len(c.candidates))
	c.chosen = make([]bool, len(c.candidates))
	for _, count := range c.mentions {
		c.worth = append(c.worth, math.Sqrt(float64(min(count, maxMentions))))
	}
	for _, word := range Words(strings.Join(told, " "), leastLetters) {
		if index, known := indexes[word]; known {
			c.worth[index] *= repeatFactor
		}
	}
	return c
}

func (p *Pool) weight(message int, passage *Passage) float64 {
	m := p.Messages[message]
	weight := statedWeight
	switch {
	case m.IsEmpty:
		return 0
	case m.IsTyped():
		weight = typedWeight
	case m.Kind == Narration && prose.Announces(passage.Text):
		weight = narrationWeight * announcementFactor
	case m.Kind == Finding && p.isRetold(message):
		weight = narrationWeight * retoldFactor
	case m.Kind == Narration, m.Kind == Finding:
		weight = narrationWeight
	}
	if passage.Code {
		weight *= codeFactor
	}
	newest := len(p.Messages) - 1
	age := float64(p.Messages[newest].Turn-m.Turn) + float64(newest-message)/messagesPerTurn
	return weight / math.Pow(float64(m.Places), lengthPower) / math.Pow(1+age, agePower)
}

func (p *Pool) isRetold(finding int) bool {
	return slices.ContainsFunc(p.Messages[finding:], func(m Message) bool { return m.Kind == Closing })
}

// A meter returns what choosing a candidate would add to the size of what is chosen.
type meter func(candidate int) int

// fill chooses what fits the budget: the last exchange, then what the person said that may last, then the rest.
func (c *choice) fill(budget int, cost meter) {
	left := budget
	left -= c.takeExchange(int(float64(budget)*exchangeShare), cost)
	left -= c.takeBest(min(left, int(float64(budget)*lastingShare)), cost, c.lastingGain)
	c.takeBest(left, cost, c.gain)
}

// takeExchange takes the last exchange's prompt, answers and closing reply, each whole if it fits.
// One that does not fit competes with the rest. It returns the room that it used.
func (c *choice) takeExchange(room int, cost meter) (used int) {
	inExchange := func(m Message) bool { return m.Turn == c.pool.Exchange && m.Kind != Narration && m.Kind != Finding }
	for m, message := range c.pool.Messages {
		if !inExchange(message) {
			continue
		}
		var added []int
		size := 0
		for i := c.first[m]; i < c.first[m+1] && used+size <= room; i++ {
			if !c.chosen[i] {
				size += cost(i)
				c.chosen[i] = true
				added = append(added, i)
			}
		}
		fits := used+size <= room
		for _, i := range added {
			c.chosen[i] = false
			if fits {
				c.take(i)
			}
		}
		if fits {
			used += size
		}
	}
	return used
}

// gain is how much a candidate says that has not been shown, for its length and its weight.
func (c *choice) gain(i int) float64 {
	p, sum := c.candidates[i], 1.0
	for _, word := range p.words {
		sum += c.worth[word]
	}
	return p.weight * sum / (float64(len(p.Text)+len(c.pool.Messages[p.message].To)) + overhead)
}

// lastingGain favours what is sure to last, is short, and has not been shown. Of two alike it favours the earlier,
// since the later still has a chance by its recency.
func (c *choice) lastingGain(i int) float64 {
	p := c.candidates[i]
	if p.Lasting == 0 {
		return 0
	}
	unshown := 0.0
	for _, word := range p.words {
		unshown += c.worth[word] / math.Sqrt(float64(min(c.mentions[word], maxMentions)))
	}
	lateness := float64(i) / float64(len(c.candidates))
	return float64(p.Lasting) * unshown / float64(len(p.words)+1) / math.Sqrt(float64(len(p.Text))+overhead) / (1 + lateness)
}

// takeBest takes the candidates of the highest gain that fit the room, and returns the room that it used.
func (c *choice) takeBest(room int, cost meter, gain func(candidate int) float64) (used int) {
	var queue bids
	for i := range c.candidates {
		if worth := gain(i); worth > 0 && !c.chosen[i] {
			queue = append(queue, bid{i, worth})
		}
	}
	heap.Init(&queue)
	// A gain only falls as more is chosen, so the head of the queue is the best if its gain has not changed.
	for len(queue) > 0 {
		best := queue[0].candidate
		if now := gain(best); now < queue[0].gain {
			queue[0].gain = now
			heap.Fix(&queue, 0)
			continue
		}
		heap.Pop(&queue)
		if c.said[c.candidates[best].Text] {
			continue
		}
		if size := cost(best); used+size <= room {
			used += size
			c.take(best)
		}
	}
	return used
}

func (c *choice) take(i int) {
	c.chosen[i] = true
	c.said[c.candidates[i].Text] = true
	isTyped := c.pool.Messages[c.candidates[i].message].IsTyped()
	for _, word := range c.candidates[i].words {
		// When the person uses a rare word twice, one may take the other back, so neither must hide the other.
		if !isTyped || c.mentions[word] > 2 {
			c.worth[word] *= repeatFactor
		}
	}
}

// stored is the meter of a pool's size.
func (c *choice) stored(i int) int {
	m := c.candidates[i].message
	size := passageOverhead + len(c.candidates[i].Text)
	if !slices.Contains(c.chosen[c.first[m]:c.first[m+1]], true) {
		size += Message{To: c.pool.Messages[m].To}.size()
	}
	return size
}

type bid struct {
	candidate int
	gain      float64
}

// bids is a heap with the highest gain on top, and of equal gains the newest.
type bids []bid

func (b bids) Len() int      { return len(b) }
func (b bids) Swap(i, j int) { b[i], b[j] = b[j], b[i] }
func (b *bids) Push(x any)   { *b = append(*b, x.(bid)) }

func (b bids) Less(i, j int) bool {
	if b[i].gain == b[j].gain {
		return b[i].candidate > b[j].candidate
	}
	return b[i].gain > b[j].gain
}

func (b *bids) Pop() any {
	last := (*b)[len(*b)-1]
	*b = (*b)[:len(*b)-1]
	return last
}
