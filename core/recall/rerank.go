package recall

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"ecc/core/index/vector"
	"ecc/core/model/catalog"
	"ecc/core/model/rerank"
)

const (
	// rerankedPassages are read. More cost time and find no more: the model is easily taken by a passage that only echoes the question.
	rerankedPassages = 16
	// rerankedOfEach lets the model choose between a record's best passages.
	rerankedOfEach = 2
	// rerankedNotes is how many approved notes are read though they rank lower.
	rerankedNotes = 3
	// oddsGain is what one of the model's log-odds adds to the logarithm of a score. The model alone ranks worse than the two together.
	oddsGain = 0.07
	// oddsLead is what one of them adds to the first hit's lead, in the verdict.
	oddsLead = 0.2
	// answerOdds is how far a note's log-odds may be below the best passage's, for it to answer too.
	answerOdds = 3
)

// openReranker readies the reranker, if it is installed and suits the query. It was trained on
// questions, and not on pasted errors or whole reports. The search can go on after an error.
func (s *search) openReranker() error {
	if s.tier.name != string(vector.Semantic) || isTechnical(s.query) {
		return nil
	}
	model, err := rerank.Open(s.db.Config())
	if errors.Is(err, catalog.ErrMissing) {
		return nil
	}
	if err == nil && model.Reads(s.query) {
		s.reranker = model
	}
	return err
}

// rerank has the model read the first of found, which is sorted, and puts those in a new order.
// Each takes the score of its new place, so that they can still be compared with the rest.
func (s *search) rerank(found []record) error {
	if s.reranker == nil {
		return nil
	}
	head := found[:min(len(found), rerankedPassages)]
	var read []*record
	var passages []string
	for i := range found {
		r := &found[i]
		if i < len(head) || r.note.Reviewed && len(read) < len(head)+rerankedNotes {
			read = append(read, r)
			passages = append(passages, r.passage.Of(r.content()))
		}
	}
	odds, err := s.reranker.Score(s.query, passages)
	if err != nil {
		return err
	}
	for i, r := range read {
		r.odds = &odds[i]
	}

	var scores []float64
	for _, r := range head {
		scores = append(scores, r.score)
	}
	slices.SortStableFunc(head, func(a, b record) int { return cmp.Compare(b.reranked(), a.reranked()) })
	for i := range head {
		head[i].score = scores[i]
	}
	return nil
}

// reranked is r's score with the model's judgement. The model knows nothing of a record's age or kind, so preferences count again.
func (r *record) reranked() float64 {
	return r.score * r.preference * math.Exp(*r.odds*oddsGain)
}

// isAnswer reports whether the model finds r likely to answer, and nothing in found far more likely.
func (r *record) isAnswer(found []record) bool {
	if r.odds == nil || *r.odds < 0 {
		return false
	}
	return !slices.ContainsFunc(found, func(other record) bool { return other.odds != nil && *other.odds > *r.odds+answerOdds })
}
