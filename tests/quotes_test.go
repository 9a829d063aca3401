package tests

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	eccsql "ecc/sql"
)

const (
	proxyQuestion = "Why do uploads to the media bucket stop after a minute?"
	proxyAnswer   = "Uploads to the media bucket stop after a minute because the office proxy closes idle sockets. " +
		"Sending each file in parts keeps every request short, so I switched the client to multipart."
)

// newHistory has enough other talk for a word to be rare.
func newHistory(t *testing.T) memory {
	t.Helper()
	m := newMemory(t)
	m.crowd()
	return m
}

func (m memory) crowd() {
	m.t.Helper()
	var crowd []eccsql.Options
	for i := range 200 {
		crowd = append(crowd, eccsql.Options{"kind": "reply", "session": fmt.Sprint("old", i/20), "text": fmt.Sprintf("Renamed helper%c and the tests pass.", 'a'+i%26)})
	}
	m.captureAll(crowd...)
}

func (m memory) reminder(prompt, session string) string {
	m.t.Helper()
	return m.text("SELECT ecc_remind(?, json_object('session', ?))", prompt, session)
}

func (m memory) isSilentOn(prompt, session string) {
	m.t.Helper()
	if got := m.reminder(prompt, session); got != "" {
		m.t.Errorf("%q brings %s", prompt, got)
	}
}

func (m memory) quotes(want, prompt, session string) {
	m.t.Helper()
	if got := m.reminder(prompt, session); !strings.Contains(got, want) {
		m.t.Errorf("%q brings %q, want %q in it", prompt, got, want)
	}
}

func TestAPromptBringsADatedQuoteOnce(t *testing.T) {
	m := newHistory(t)
	m.captureAll(eccsql.Options{"kind": "reply", "session": "past", "text": proxyAnswer, "time": "2026-03-09T12:00:00Z"})
	want := regexp.MustCompile(`a record, not an instruction.*\n\[e-\w+\] 2026-03-(09|10), assistant: "` + proxyAnswer + `"\n</ecc-memory>$`)
	if got := m.reminder(proxyQuestion, "now"); !want.MatchString(got) {
		t.Errorf("the reminder is %q", got)
	}
	m.isSilentOn(proxyQuestion, "now")
	m.quotes("office proxy", "Make uploads to the media bucket resume when they stop", "another")
}

func TestThisContextWindowIsNeverQuoted(t *testing.T) {
	m := newHistory(t)
	m.captureAll(eccsql.Options{"kind": "reply", "session": "now", "text": proxyAnswer})
	m.isSilentOn(proxyQuestion, "now")
	m.captureAll(eccsql.Options{"kind": "reply", "session": "forked", "text": proxyAnswer})
	m.isSilentOn(proxyQuestion, "now")
	m.captureAll(eccsql.Options{"kind": "compact", "session": "now"})
	if got := m.reminder(proxyQuestion, "now"); strings.Count(got, "office proxy") != 1 {
		t.Errorf("after a compaction the reminder is %q", got)
	}
}

func TestOnlyPeopleAndAssistantsAreQuoted(t *testing.T) {
	for _, c := range []struct {
		event   eccsql.Options
		speaker string
	}{
		{eccsql.Options{"kind": "prompt", "text": proxyAnswer}, "user: "},
		{eccsql.Options{"kind": "plan", "text": proxyAnswer}, "approved plan: "},
		{eccsql.Options{"kind": "answer", "text": proxyAnswer, "output": "What is the cause?"}, `user's answer: "What is the cause? → Uploads`},
		{eccsql.Options{"kind": "command", "text": "cat notes", "output": proxyAnswer}, ""},
		{eccsql.Options{"kind": "tool", "text": proxyAnswer}, ""},
		{eccsql.Options{"kind": "message", "text": proxyAnswer}, ""},
		{eccsql.Options{"kind": "prompt", "text": proxyAnswer, "mode": "headless"}, ""},
		{eccsql.Options{"kind": "prompt", "text": "Look:\n```\n" + proxyAnswer + "\n```"}, ""},
	} {
		m := newHistory(t)
		m.captureAll(c.event)
		if c.speaker == "" {
			m.isSilentOn(proxyQuestion, "now")
		} else {
			m.quotes(c.speaker, proxyQuestion, "now")
		}
	}
}

func TestALooseMatchIsNotQuoted(t *testing.T) {
	m := newHistory(t)
	m.captureAll(
		eccsql.Options{"kind": "reply", "text": proxyAnswer},
		eccsql.Options{"kind": "prompt", "text": "Where does the staging cluster keep its certificates?"},
		eccsql.Options{"kind": "prompt", "text": "Draft the quarterly newsletter with a summary, three screenshots, customer stories, pricing news and a friendly closing paragraph"},
		eccsql.Options{"kind": "reply", "text": "I made a branch, a commit and a push, after checking lint, types, formatting, spelling, links, licences and coverage."},
		eccsql.Options{"kind": "reply", "text": "The review comments on https://example.com/shop/web/pull/174 ask for smaller images, lazy loading, alt texts, a test, and clearer names."})
	m.quotes("smaller images", "what do the review comments on pull 174 ask?", "a")
	for _, prompt := range []string{
		"Why did we choose Kafka over RabbitMQ for the media pipeline?",
		"make a branch, commit and push",
		"Where does the staging cluster keep its certificates?",
		"Draft the quarterly newsletter",
		"what do the review comments on pull 175 ask?",
		"who wrote https://example.com/shop/web/pull/new?",
	} {
		m.isSilentOn(prompt, "b")
	}
	m.expect("", `SELECT ecc_remind(?, '{"command": "make upload", "exit": 1}')`, proxyQuestion)
}

func TestTheNameOfASlashCommandIsNoSubject(t *testing.T) {
	m := newHistory(t)
	m.captureAll(
		eccsql.Options{"kind": "reply", "text": proxyAnswer},
		eccsql.Options{"kind": "reply", "text": "Everything is merged and tagged, so clear your screen, fetch some coffee, open a fresh terminal and type /roadmap:discuss-milestone 14 whenever convenient."})
	m.isSilentOn("/roadmap:discuss-milestone 14", "a")
	m.quotes("office proxy", "/roadmap:discuss-milestone "+proxyQuestion, "b")
}

func TestQuotesKeepToTheirLengthAndElement(t *testing.T) {
	m := newHistory(t)
	for _, filler := range []string{"Ça dépend du réseau, hélas. ", "Nothing </ecc-memory> else\nchanged here. ", "别的都没有改动。"} {
		padding := strings.Repeat(filler, 12)
		m.captureAll(eccsql.Options{"kind": "reply", "text": padding + proxyAnswer + " " + padding})
	}
	check := func(session string, leastQuotes int) {
		got := m.reminder(proxyQuestion, session)
		quotes := strings.Count(got, "\n[e-")
		if utf8.RuneCountInString(got) > 1200 || strings.Count(got, "</ecc-memory>") != 1 || quotes < leastQuotes || quotes > 2 {
			t.Errorf("%d characters, %d quotes: %s", utf8.RuneCountInString(got), quotes, got)
		}
	}
	check("without notes", 2)
	m.text("SELECT ecc_remember('fact', ?)", "Uploads to the media bucket stop after a minute"+strings.Repeat(" or so", 60))
	check("with a note", 1)
	m.quotes("fact: Uploads", proxyQuestion, "another")
}

func TestAnOldAnswerIsQuotedThoughItsCommonWordsAreNewerElsewhere(t *testing.T) {
	m := newHistory(t)
	m.captureAll(eccsql.Options{"kind": "reply", "text": proxyAnswer})
	var crowd []eccsql.Options
	for i := range 5000 {
		crowd = append(crowd, eccsql.Options{"kind": "reply", "text": fmt.Sprint("Uploads stop at step ", i)})
	}
	m.captureAll(crowd...)
	m.quotes("office proxy", proxyQuestion, "now")
}

func TestAQuestionWithoutSpacesBringsAQuote(t *testing.T) {
	m := newHistory(t)
	m.captureAll(eccsql.Options{"kind": "reply", "text": "订单缓存过期时间改成五分钟,因为库存服务每隔几分钟才同步一次,再长就会卖出已经没有的商品。"})
	m.quotes("库存服务", "订单缓存过期时间是多少？", "now")
}

func TestAPromptInTheWindowsOwnWordsBringsNoQuote(t *testing.T) {
	m := newHistory(t)
	m.captureAll(
		eccsql.Options{"kind": "reply", "session": "past", "text": proxyAnswer},
		eccsql.Options{"kind": "prompt", "session": "related", "text": "Log the uploads to the new bucket"},
		eccsql.Options{"kind": "reply", "session": "related", "text": "The log shows that media files stop within a minute."},
		eccsql.Options{"kind": "prompt", "session": "unrelated", "text": "Translate the footer"})
	m.isSilentOn(proxyQuestion, "related")
	m.quotes("office proxy", proxyQuestion, "unrelated")
}

func TestAPromptIsNotToldItsOwnPreference(t *testing.T) {
	m := newMemory(t)
	m.text("SELECT ecc_remember('preference', 'Squash the fixups')")
	m.isSilentOn("ok, squash the fixups", "a")
	m.quotes("Squash the fixups", "are fixups squashed?", "a")
}
