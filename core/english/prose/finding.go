package prose

// NamesCause reports whether a sentence of an assistant's says why something went wrong.
func NamesCause(sentence string) bool {
	const blaming Phrases = "root cause|the cause is|the cause was|caused by|the culprit|turned out|turns out|the real problem|the real issue"
	return blaming.In(Words(sentence))
}

// NamesDeadEnd reports whether a sentence of an assistant's says that an approach was given up.
func NamesDeadEnd(sentence string) bool {
	const failing Phrases = "didnt work|did not work|wont work|ruled out|dead end|decided against|i tried|i first tried"
	return failing.In(Words(sentence))
}
