package likeness

import (
	"strings"
	"sync"

	"ecc/core/english/prose"
)

// spellings lists, after each word, others that say the same in any sentence. They
// decide duplicates, so words that are only close do not belong here. An underscore is a space.
const spellings = `not:no,never,dont,doesnt,isnt,arent,wont,cant,cannot,mustnt,shouldnt,avoid,no_longer,may_not,can_not,not_allowed,not_permitted,forbid,forbidden,prohibited,ban,banned,disallow,disallowed
optional:not_required,not_needed,not_need,need_not,no_need_to,not_have_to,dont_need,doesnt_need,dont_have_to
may:can,allowed,allowed_to,permitted need:needs,needed,require,requires,required,mandatory
must:have_to,has_to,need_to,needs_to,make_sure,make_sure_to,be_sure_to,remember_to,decided_to,agreed_to,decided_on
use:uses,used,prefer,prefers,choose,chose,pick,picked,adopt,adopted,go_with,went_with,standardise_on,standardize_on,stick_with,stick_to
enable:enabled,turn_on,turned_on disable:disabled,turn_off,turned_off is:are,be,being has:have
store:stored,stores,keep,kept,keeps,saved,persist,persisted live:lives,belong,belongs
write:written,wrote build:built send:sent throw:thrown run:ran show:shown with:using,via
instead:instead_of,rather_than,in_place_of,but_not,and_not,in_favour_of,in_favor_of
above:>,more_than,greater_than below:<,less_than,fewer_than >=:at_least <=:at_most,up_to,no_more_than
documentation:docs configuration:config repository:repo,repos database:db production:prod development:dev
dependency:deps environment:env maximum:max pr:prs,pull_request,pull_requests postgres:postgresql
ms:millisecond,milliseconds second:sec,secs minute:min,mins hour:hr,hrs percent:%
1:one 2:two 3:three 4:four 5:five 6:six 7:seven 8:eight 9:nine 10:ten 1_time:once 2_times:twice`

// longestSpelling is in words.
const longestSpelling = 3

var spelling = sync.OnceValue(func() map[string]string {
	usual := map[string]string{}
	for entry := range strings.FieldsSeq(spellings) {
		word, others, _ := strings.Cut(strings.ReplaceAll(entry, "_", " "), ":")
		for other := range strings.SplitSeq(others, ",") {
			usual[other] = word
		}
	}
	return usual
})

// alternatives lists words of which only one can be true of the same thing.
const alternatives = `public|private|internal before|after above|below|>=|<=|exactly true|false include|exclude allow|deny|block
accept|reject|ignore ascending|descending first|last oldest|newest lowercase|uppercase singular|plural client|server
hourly|daily|nightly|weekly|monthly|quarterly|yearly monday|tuesday|wednesday|thursday|friday|saturday|sunday
manual|automatic manually|automatically sequentially|concurrently serial|parallel eager|lazy eagerly|lazily local|remote|global
implicit|explicit static|dynamic statically|dynamically relative|absolute stateless|stateful single|double|multiple
read-only|writable|read-write case-sensitive|case-insensitive optimistic|pessimistic soft|hard open|closed show|hide
increase|decrease|reduce raise|lower add|remove|delete|store light|dark left|right stdout|stderr tabs|spaces opt-in|opt-out
short|long small|large terse|verbose|concise|detailed same|separate|different inside|outside merge|rebase|squash`

// derivations end words that a stemmer would confuse with others: production and product, international and internal.
var derivations = [...]string{"al", "ion", "ive", "er", "or", "ly", "ic", "ity", "ment", "ness", "able", "ant", "ent", "ance", "ence"}

// opposingPrefixes make a word's opposite: unencrypted, asynchronous.
var opposingPrefixes = [...]string{"un", "non", "non-", "in", "im", "dis", "a"}

var alternativeGroups = sync.OnceValue(func() map[string]int {
	groups := map[string]int{}
	for i, group := range strings.Fields(alternatives) {
		for word := range strings.SplitSeq(group, "|") {
			groups[stem(word)] = i + 1
		}
	}
	return groups
})

// opposite reports whether two stems exclude each other.
func opposite(a, b string) bool {
	const shortestRoot = 4 // or "input" would be the opposite of "put"
	for _, prefix := range opposingPrefixes {
		if min(len(a), len(b)) >= shortestRoot && (a == prefix+b || b == prefix+a) {
			return true
		}
	}
	group := alternativeGroups()[a]
	return group > 0 && group == alternativeGroups()[b]
}

// These are all in their usual spelling.
const (
	filler prose.Phrases = "a|an|the|we|our|us|i|you|it|its|this|that|these|those|do|does|will|please|always|must|should|shall|" +
		"decided|agreed|lets|now|all|every|each|any|ever|also|just|currently"
	negator    prose.Phrases = "not|didnt|stop|stopped|drop|dropped|skip|skipped|without|disable|off|optional|deprecated"
	quantifier prose.Phrases = "all|every|each|always"
	// These affirm, as their opposites among the negators deny, or only join. A claim is the same without them.
	affirmer prose.Phrases = "enable|need|may|turn|turned|has|of|and|project|team"
	// A copula leads from a subject to its value: "the port is 8080".
	copula  prose.Phrases = "is|was|were|live|runs|listens|expires|expire|defaults|goes|go|stays|stay|comes|come"
	changer prose.Phrases = "switch|switched|migrate|migrated|move|moved"
	// A place or a means leads from the scope to the value: "store sessions in Redis".
	placeWord     prose.Phrases = "in|into|to|on|at|as|under"
	meansWord     prose.Phrases = "with|by|over|through"
	conditionWord prose.Phrases = "for|when|if|unless|during|while|except"
	orderWord     prose.Phrases = "before|after|from|then|than|above|below"
	reasonWord    prose.Phrases = "because|since|so|otherwise|which|due"
	unit          prose.Phrases = "ms|min|sec|second|minute|hour|day|week|month|year|percent|byte|kb|mb|gb|kib|mib|gib|time"
	// After a label, a number says which one is meant and not how much.
	label prose.Phrases = "issue|ticket|bug|pr|step|phase|stage|shard|migration|pep|rfc|adr|number|item|note|rule|fact|decision|" +
		"task|case|test|service|host|server|module|customer|tenant|shortrun|chapter|section|line"
	// Work can be done in many places, so another place is no change: "fix the typo in A".
	workVerb prose.Phrases = "add|added|fix|fixed|fixing|improve|improved|update|updated|upgrade|upgraded|bump|bumped|remove|removed|" +
		"refactor|refactored|implement|implemented|support|clean|cleanup|rename|renamed|provide|handle|investigate"
	// A setting has one value, so any other is a change: "the default branch is main".
	setting prose.Phrases = "default|primary|main|only|level|mode|format|name|language|branch|strategy|policy|style|type|owner|prefix|manager|framework"
)

const preposition = placeWord + "|" + meansWord + "|" + conditionWord
