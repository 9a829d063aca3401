package prose

// GivesReason reports whether a text has a word that ties a choice to its cause, its purpose or its alternative.
func GivesReason(text string) bool {
	const connectives Phrases = "because|since|so|otherwise|instead|rather than|due to|in order to|to avoid|to prevent|" +
		"therefore|which means|cause|caused|causes|reason|why"
	return connectives.In(Words(text))
}
