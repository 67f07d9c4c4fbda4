package search

import (
	"slices"
	"sort"
	"strings"
)

// vocabulary numbers the terms of an Index, and finds them by their start, form and stem.
type vocabulary struct {
	numbers map[string]uint32
	terms   []string
	// sorted holds the terms that are found by their start: all but numbers. unsorted await sort.
	sorted, unsorted []uint32
	// words holds the terms that are made of letters.
	words          []knownWord
	byBase, byStem map[string][]uint32
}

type knownWord struct {
	term       uint32
	base, stem string
}

func newVocabulary() vocabulary {
	return vocabulary{numbers: map[string]uint32{}, byBase: map[string][]uint32{}, byStem: map[string][]uint32{}}
}

// learn returns a term's number, which it gives to a new one.
func (v *vocabulary) learn(term string) uint32 {
	n, known := v.numbers[term]
	if known {
		return n
	}
	n = uint32(len(v.terms))
	v.numbers[term], v.terms = n, append(v.terms, term)
	if !isDigit(term[0]) {
		v.unsorted = append(v.unsorted, n)
	}
	if isLetter(term[0]) {
		base := baseForm(term)
		stem := stemOf(base)
		v.words = append(v.words, knownWord{n, base, stem})
		v.byBase[base], v.byStem[stem] = append(v.byBase[base], n), append(v.byStem[stem], n)
	}
	return n
}

// sort merges the new terms into the sorted ones, from the back, so that each moves once.
func (v *vocabulary) sort() {
	slices.SortFunc(v.unsorted, func(a, b uint32) int { return strings.Compare(v.terms[a], v.terms[b]) })
	end := len(v.sorted)
	v.sorted = append(v.sorted, v.unsorted...)
	for i, n := range slices.Backward(v.unsorted) {
		at := v.firstFrom(v.sorted[:end], v.terms[n])
		copy(v.sorted[at+i+1:], v.sorted[at:end])
		v.sorted[at+i], end = n, at
	}
	v.unsorted = nil
}

func (v *vocabulary) firstFrom(sorted []uint32, term string) int {
	return sort.Search(len(sorted), func(i int) bool { return v.terms[sorted[i]] >= term })
}

// startingWith returns the terms that have a prefix. The caller must not change them.
func (v *vocabulary) startingWith(prefix string) []uint32 {
	rest := v.sorted[v.firstFrom(v.sorted, prefix):]
	return rest[:sort.Search(len(rest), func(i int) bool { return !strings.HasPrefix(v.terms[rest[i]], prefix) })]
}

// exactly returns the term, if it is known.
func (v *vocabulary) exactly(term string) []uint32 {
	if n, known := v.numbers[term]; known {
		return []uint32{n}
	}
	return nil
}

// slipsOf returns the words that are one typing error from a word, or from its other forms.
func (v *vocabulary) slipsOf(typed string) (terms []uint32) {
	const shortest = 3
	if len(typed) < shortest {
		return nil
	}
	base := baseForm(typed)
	for _, w := range v.words {
		term := v.terms[w.term]
		if len(term) < shortest {
			continue
		}
		if oneSlipApart(typed, term) || ((base != typed || w.base != term) && len(base) > shortest && oneSlipApart(base, w.base)) {
			terms = append(terms, w.term)
		}
	}
	return terms
}

// relativesOf returns the words that differ from one only in a last syllable, as granito does from granítica.
func (v *vocabulary) relativesOf(word string) (terms []uint32) {
	const shortestRoot, longestEnding = 6, 3
	if len(word) <= shortestRoot {
		return nil
	}
	for _, term := range v.startingWith(word[:shortestRoot]) {
		other := v.terms[term]
		if root := min(len(word), len(other)) - longestEnding; root <= shortestRoot || word[:root] == other[:root] {
			terms = append(terms, term)
		}
	}
	return terms
}
