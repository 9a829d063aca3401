package directive

import "ecc/core/english/prose"

// rules are tried in order. They know only the phrasings that are seldom a one-off order. What they miss is still
// quoted, so a miss needs no new row.
var rules = []rule{
	{kind: Reversal, verb: returning, unless: "work|working|fixing|sleep|step|where", effect: adopts, polite: true},
	{kind: Reversal, lead: proposing, verb: returning, unless: "work|working|fixing|step|where", effect: adopts},
	{kind: Reversal, verb: "we no longer use|we no longer need|we no longer want|we dont need|we are dropping|were dropping", unless: "to", effect: drops},

	{kind: Constraint, verb: forbidding, unless: notBans, order: true, effect: bans},
	{kind: Constraint, lead: proposing, verb: "not|never", order: true, unless: notBans, effect: bans},
	{kind: Constraint, verb: "stop using|quit using|avoid|avoid using|no more|no new", unless: "errors|failures|questions|output|changes|commits|tests fail", effect: drops},
	{kind: Constraint, verb: "stop adding|stop creating|stop writing|stop changing|stop editing|stop committing|stop mocking|stop putting|stop running"},
	{kind: Constraint, verb: "always|we always|you must|you must always|you should always|we must|we should always|only ever", order: true, unless: "get|see|have|be", effect: insists},
	{kind: Constraint, verb: "from now on|going forward|from here on|as a rule|rule|constraint|convention", effect: insists},
	{kind: Constraint, verb: "not to", order: true, unless: "mention|be|say", effect: bans},
	{kind: Constraint, verb: "only use|use only|we only use|we only support", effect: adopts},
	{kind: Constraint, verb: "keep|preserve", unless: notKept, effect: adopts, passing: true},
	{kind: Constraint, verb: "leave", with: "alone|untouched|unchanged|as is|as it is|as they are"},
	{kind: Constraint, verb: "i prefer|we prefer|id prefer|i would prefer|id rather|i would rather|prefer", effect: adopts},
	{kind: Constraint, verb: "i dont want|we dont want|i do not want|we do not want|we dont use|we do not use", unless: "to know|to wait|to bother|to spend", effect: drops},

	{kind: Decision, verb: "standardize on|standardise on", effect: adopts, polite: true, request: true},
	{kind: Decision, verb: "switch to|switch over to", unless: notChosen, effect: adopts, passing: true},
	{kind: Decision, verb: choosing, unless: notChosen, effect: adopts},
	{kind: Decision, verb: choosing, with: contrasts, effect: adopts, polite: true},
	{kind: Decision, lead: proposing, verb: choosing + "|keep|stay with|stay on|move to|migrate to", unless: notChosen + "|" + notKept, effect: adopts},
	{kind: Decision, verb: decided, effect: adopts},
	{kind: Decision, verb: "we use|we are using|were using|this project uses|this repo uses", with: "instead|rather than|not|now|here|only", effect: adopts},
	{kind: Decision, verb: "switch from|switch over from", with: "to", effect: moves, polite: true, request: true},
	{kind: Decision, lead: proposing, verb: "switch from|move from|migrate from|go from", with: "to", effect: moves, request: true},
	{kind: Decision, verb: "switch", with: "from", unless: "branch|branches|back", effect: moves, request: true},

	{kind: Constraint, lead: "all|every", subject: true, verb: "should", unless: "pass|work|be fine|be ok|be good|be passing|be working|now|have been"},
	{kind: Constraint, subject: true, verb: "must|mustnt|should never|should always|has to stay|have to stay|needs to stay|need to stay|has to remain",
		unless: "have|have been|be a|be an|be something|be some|be wrong|be broken|be missing|be because|be why|be getting|be failing|be coming|admit|say|not be null"},
}

// withdrawals name what to give up, or point at the last decision.
var withdrawals = []rule{
	{kind: Reversal, verb: withdrawing, effect: drops, bare: true},
	{kind: Reversal, lead: proposing, verb: withdrawing, effect: drops, bare: true},
	{kind: Reversal, verb: "replace|swap|migrate|move", with: "with|for|by|to", effect: moves},
}

// choices are how an assistant reports a choice of its own.
var choices = []rule{{kind: Decision, verb: reportedChoice, effect: adopts}}

// What surrounds a directive.
const (
	fillers prose.Phrases = "ok|okay|yes|yeah|yep|sure|right|alright|good|great|fine|hmm|oh|ah|so|and|but|then|now|also|" +
		"please|pls|just|actually|wait|nope|nah|hold on|btw|by the way|maybe|perhaps|for now|remember|remember to|important|" +
		"note|make sure to|make sure you|be sure to|on second thought|on second thoughts|change of plan|change of plans|" +
		"i changed my mind|one more thing|instead|correction|i said|as i said|like i said|i told you|i told you to"
	objecting prose.Phrases = "no|nope|nah|wait|stop|wrong|thats wrong|not that|not like that|thats not|correction"
	adverbs   prose.Phrases = "just|also|only|always|ever|actually|simply|now|rather|definitely|probably|really|instead"
	proposing prose.Phrases = "lets|let us|well|we will|we should|were going to|we are going to|i want to|i want you to|id like to|you should"
	politely  prose.Phrases = "can you|could you|would you|can we|could we"
	asking    prose.Phrases = "should|shall|can|could|would|why|what|whats|how|which|who|where|is|are|does|did|do we|do you|do i|any"
	supposing prose.Phrases = "if i|when i|whenever i|suppose|imagine|for example|e.g|according to|expected|actual|steps to reproduce"
	doubts    prose.Phrases = "maybe|perhaps|probably|might|i guess|not sure"
	hedges    prose.Phrases = doubts + "|i think|for now|for the moment|for the time being|temporarily|this time|today"
	guessing  prose.Phrases = "i|one|it|that|this|there|something|they|he|she|says|said|say|error|why|if|when|because|but|think|guess|failed|fails"
	pointing  prose.Phrases = "it|this|that|them|these|those|use it|use that|use this|do|touch it|touch that|change it|change that|change anything"
	local     prose.Phrases = "this one|that one|above|this line|this function|this file|this test|this pr|this commit|right now"
	reasons   prose.Phrases = "because|since|so that|as it|otherwise|but|which"
	contrasts prose.Phrases = "instead|rather than|not|over"

	reporting prose.Phrases = "steps to reproduce|to reproduce|expected behavior|expected behaviour|expected result|actual result|actual behavior|description"
	quoting   prose.Phrases = "says|said|wrote|reads|feedback|review|reviewer|comment|comments|article|post|email|issue|ticket|report|log|logs|" +
		"output|error|trace|traceback|docs|documentation|readme|page|transcript|pasted|paste|content from|summarize|summarise|translate|quote"
	instructing prose.Phrases = "rules|constraints|requirements|conventions|decision|rule|handling"
)

// The verbs of a directive, and what must not follow them.
const (
	choosing  prose.Phrases = "use|go with|switch to|switch over to|stick with|stick to|adopt|standardize on|standardise on|settle on"
	notChosen prose.Phrases = "case|cases|of|your|whatever|whichever|branch|the branch|main|master|plan mode|after free|the plan|this|that|it|ultrathink"
	// inquiring follows the tool of one step: "use the debugger to find it".
	inquiring prose.Phrases = "to find|to look|to search|to investigate|to debug|to see|to figure|to explore|to review|to inspect|to reproduce|to research"
	returning prose.Phrases = "go back to using|switch back to|revert to|change back to|move back to|go back to"
	decided   prose.Phrases = "we decided|weve decided|we have decided|i decided|ive decided|i have decided|we agreed|we chose|we picked|" +
		"we settled on|we went with|decision|final decision|the decision is|were going with|we are going with|im going with|" +
		"were switching to|we are switching to|were moving to|were sticking with"
	forbidding prose.Phrases = "dont|do not|never|you must not|you must never|you should not|you shouldnt|you should never|we must not|" +
		"we should not|we shouldnt|we should never|we never|under no circumstances"
	notBans   prose.Phrases = "stop|get|see|have|do that|do this|do it|wait|start with|work|look right|make sense|return anything"
	notOrders prose.Phrases = "mind|know|think|believe|understand|remember|recall|worry|care|like|want|need|feel|mean|bother|hesitate|forget|" +
		"seem|match|exist|appear|compile|happen|matter|quite|even|before|once|find|notice|agree|tell|say|panic|" +
		"seen|been|had|heard|saw|knew|thought|got|gotten|done|made|said|told|found|ran|came|went|gone|meant|written|built|sent|felt"
	notKept prose.Phrases = "going|on|at|in mind|it up|up|me|working|trying|looking|digging|getting|seeing|having|failing|running|" +
		"iterating|debugging|investigating|fixing|thinking|moving|an eye|track|that in mind|this in mind|it going|it|alive"
	withdrawing prose.Phrases = "drop|ditch|scrap|scratch|forget|forget about|never mind|nevermind|remove|get rid of|undo|revert|cancel|ignore|abandon"

	reportedChoice prose.Phrases = "i chose|i picked|i decided|ive decided|i went with|i opted for|i settled on|ill go with|im going with|" +
		"we chose|we decided|we settled on|we went with|decided to|decided on|chose|settled on|going with"

	actions prose.Phrases = "add|allow|apply|ask|assume|avoid|break|build|bump|bypass|cache|call|catch|change|check|clean|close|commit|" +
		"compare|convert|copy|create|define|delete|depend|deploy|disable|do|document|drop|edit|emit|enable|escape|export|expose|extract|" +
		"fetch|fix|force|force-push|format|generate|give|handle|hard-code|hardcode|hide|ignore|implement|import|include|inline|install|" +
		"introduce|keep|leave|load|lock|log|make|mention|merge|migrate|mock|modify|move|mutate|name|open|overwrite|parse|pass|pin|port|prefer|" +
		"prefix|print|publish|pull|push|put|query|raise|read|rebase|refactor|reformat|release|rely|remove|rename|replace|reply|respond|retry|" +
		"return|reuse|revert|rewrite|run|save|send|serve|set|share|ship|show|sign|skip|sort|split|squash|store|suppress|swallow|switch|test|" +
		"throw|touch|treat|trust|update|upgrade|use|validate|verify|wrap|write"
)
