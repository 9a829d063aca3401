package lexical

import (
	"strings"
	"sync"
)

// fillerWords say how a question is put, not what it is about.
const fillerWords = `a about above after again against all also am an and any anything are arent as at
be because been before being below between both but by can cannot cant could couldnt did didnt do does doesnt
doing done dont down during each either else ever few for from further had hadnt has hasnt have havent having
he her here hers herself him himself his how i if in into is isnt it its itself just let many may me might more
most much must my myself no nor not now of off ok okay on once only or other our ours ourselves out over own
please same shall she should shouldnt so some something such than thank thanks that the their theirs them
themselves then there these they this those through to too under until up upon us very was wasnt we were werent
what when where whether which while who whom whose why will with wont would wouldnt yes yet you your yours yourself`

// nudgeWords keep a conversation going. Unlike filler they may be a subject, as in "continue after an error".
const nudgeWords = " ahead continue fine go good great hello hi keep going looks next proceed right sounds sure try yeah yep "

// irregularForms lists the forms that a stemmer cannot derive, each after its root.
// Those with a common second meaning (left, bit, saw, led) are not among them.
const irregularForms = `become:became begin:began,begun break:broke,broken bring:brought build:built
buy:bought catch:caught child:children choose:chose,chosen come:came deal:dealt draw:drew,drawn
drink:drank drive:drove,driven eat:ate,eaten fall:fell,fallen feel:felt fight:fought find:found fly:flew,flown
forbid:forbade,forbidden forget:forgot,forgotten freeze:froze,frozen get:got,gotten give:gave,given
go:went,gone,goes grow:grew,grown hang:hung hear:heard hide:hid,hidden hold:held index:indices keep:kept
know:knew,known learn:learnt lose:lost make:made man:men mean:meant meet:met mouse:mice
override:overrode,overridden overwrite:overwrote,overwritten pay:paid person:people rebuild:rebuilt
rewrite:rewrote,rewritten ride:rode,ridden run:ran say:said see:seen sell:sold send:sent show:shown
sing:sang,sung sleep:slept speak:spoke,spoken spend:spent stand:stood steal:stole,stolen stick:stuck
swim:swam take:took,taken teach:taught tell:told think:thought throw:threw,thrown understand:understood
wake:woke wear:wore,worn woman:women write:wrote,written`

var filler = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(fillerWords) {
		words[word] = true
	}
	return words
})

var roots = sync.OnceValue(func() map[string]string {
	roots := map[string]string{}
	for entry := range strings.FieldsSeq(irregularForms) {
		root, forms, _ := strings.Cut(entry, ":")
		for form := range strings.SplitSeq(forms, ",") {
			roots[form] = root
		}
	}
	return roots
})

func isFiller(word string) bool { return filler()[word] }

func isNudge(word string) bool { return strings.Contains(nudgeWords, " "+word+" ") }

// regular returns the root of an irregular form, and any other word as it is.
func regular(word string) string {
	if root, ok := roots()[word]; ok {
		return root
	}
	return word
}
