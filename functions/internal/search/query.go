package search

import (
	"slices"
	"strings"
)

// maxTokens bounds the work of a query. Later words count only towards an exact name.
const maxTokens = 100

// Query is what a caller typed.
type Query struct {
	tokens []token
	// plus says that a + may mark a dialling code.
	plus             bool
	literal, wording uint32
}

// Parse reads a query.
func Parse(text string) Query {
	tokens := tokenize(nil, fold(text))
	return Query{tokens[:min(len(tokens), maxTokens)], strings.Contains(text, "+"), literalKey(text), wordingKey(tokens)}
}

// Empty reports whether the query has no letter or digit.
func (q Query) Empty() bool { return len(q.tokens) == 0 }

// likeness is how closely a term answers a word of a query.
type likeness uint8

const (
	same likeness = iota
	// sameBase is the other number or the other spelling.
	sameBase
	begun
	sameStem
	mistyped
)

// reading is some terms that a word may stand for.
type reading struct {
	terms    []uint32
	likeness likeness
	// beside holds the terms of a phrase's other words. A record needs one of each.
	beside [][]uint32
}

// wish is a word of a query with its readings.
type wish struct {
	token
	// optional words raise a record that has them, and exclude none.
	optional bool
	readings []reading
	lengths  []length
}

func (w *wish) read(terms []uint32, as likeness) {
	if len(terms) > 0 {
		w.readings = append(w.readings, reading{terms: terms, likeness: as})
	}
}

// optionalAt reports whether a record may do without the token: a filler, the unit
// or "DN" beside a number, or the order of a size's numbers.
func optionalAt(tokens []token, i int) bool {
	t := tokens[i]
	switch {
	case t.kind == size:
		// 20x20 asks for more than a 20.
		first, second, _ := strings.Cut(t.text, "x")
		return first != second
	case isMeasure(t.text):
		return i > 0 && tokens[i-1].kind != word
	case t.text == "dn", t.text == "diametro", t.text == "diam":
		return i+1 < len(tokens) && tokens[i+1].kind == number
	default:
		return isFiller(t.text)
	}
}

// wishes returns the query's words, and the terms of the codes that the whole query spells.
func (v *vocabulary) wishes(q Query) (wishes []wish, wholeCodes []uint32) {
	wishes = make([]wish, len(q.tokens))
	onlyFillers := !slices.ContainsFunc(q.tokens, func(t token) bool { return !isFiller(t.text) })
	for i, t := range q.tokens {
		wishes[i] = v.wishFor(t, !onlyFillers && optionalAt(q.tokens, i))
		wishes[i].lengths = equalLengths(q.tokens, i)
		for _, equal := range wishes[i].lengths {
			if terms := v.exactly(equal.text); terms != nil {
				wishes[i].readings = append(wishes[i].readings, reading{terms, sameStem, [][]uint32{v.exactly(equal.unit)}})
			}
		}
	}
	for first := range wishes {
		wholeCodes = append(wholeCodes, v.readRuns(wishes, first, q.plus)...)
	}
	return wishes, wholeCodes
}

func (v *vocabulary) wishFor(t token, optional bool) wish {
	w := wish{token: t, optional: optional}
	w.read(v.exactly(t.text), same)
	if t.kind != word || optional {
		return w
	}
	w.read(slices.DeleteFunc(slices.Clone(v.byBase[baseForm(t.text)]), func(n uint32) bool { return v.terms[n] == t.text }), sameBase)
	w.read(v.longer(t.text), begun)
	if modern := respell(t.text); modern != t.text {
		w.read(v.longer(modern), begun)
	}
	return w
}

// longer returns the terms that start with prefix and go on.
func (v *vocabulary) longer(prefix string) []uint32 {
	terms := v.startingWith(prefix)
	if len(terms) > 0 && v.terms[terms[0]] == prefix {
		return terms[1:]
	}
	return terms
}

// readRuns lets words from first on stand together for a code, a phone or a tax
// number, however it was spaced. It returns the terms that take the whole query.
func (v *vocabulary) readRuns(wishes []wish, first int, plus bool) (whole []uint32) {
	// A shorter run is a size more often than the start of a code.
	const shortestStart, longestRun = 4, 260
	run := ""
	for last := first; last < len(wishes) && len(run) < longestRun && wishes[first].typed != ""; last++ {
		run += compact(wishes[last].typed)
		if last+1 < len(wishes) && wishes[last+1].kind == size {
			continue
		}
		all := first == 0 && last == len(wishes)-1
		alone := wishes[first].typed == run
		var equal, started []uint32
		// 2,5 is not the code 25.
		if len(run) >= shortestStart || !allDigits(run) || alone || (all && last > first) {
			equal = v.exactly(wholeCodeMark + run)
		}
		// A known word finds the codes that start with it by their parts.
		if known := alone && wishes[first].kind == word && len(wishes[first].readings) > 0; !known && (len(run) >= shortestStart || (len(run) > 1 && !allDigits(run))) {
			started = v.longer(wholeCodeMark + run)
		}
		var national []uint32
		if hasDigit(run) {
			bare := nationalTaxNumber(run)
			if allDigits(run) {
				bare = nationalPhone(run, plus)
			}
			if len(bare) >= shortestStart-1 {
				equal = slices.Concat(equal, v.exactly(nationalMark+bare))
			}
			if len(bare) >= shortestStart || (len(bare) == shortestStart-1 && plus) {
				national = v.longer(nationalMark + bare)
			}
			// A tax number may start with a zero, which a phone would lose.
			if bare != run && len(run) >= shortestStart {
				equal = slices.Concat(equal, v.exactly(nationalMark+run))
			}
		}
		for i := first; i <= last; i++ {
			wishes[i].read(equal, same)
			wishes[i].read(started, begun)
			wishes[i].read(national, begun)
		}
		if all {
			whole = equal
		}
	}
	return whole
}

// forgive adds the readings of a query that was typed wrong: a synonym or a relative
// of a word, one slip in it, and a space too many or too few.
func (v *vocabulary) forgive(wishes []wish) []wish {
	var forgiven []wish
	v.readSynonyms(wishes)
	for i := range wishes {
		w := &wishes[i]
		if w.kind == word && i+1 < len(wishes) && wishes[i+1].kind == word {
			joined := v.byBase[baseForm(w.text+wishes[i+1].text)]
			w.read(joined, sameStem)
			wishes[i+1].read(joined, sameStem)
		}
		if w.kind == word && !w.optional {
			w.read(v.byStem[stemOf(baseForm(w.text))], sameStem)
			w.read(v.slipsOf(w.text), mistyped)
		}
		for _, equal := range w.lengths {
			// A name may leave its unit out, as Ø110 does.
			w.read(v.exactly(equal.text), sameStem)
		}
		if left, right, found := v.split(w); found {
			forgiven = append(forgiven, v.wishFor(left, isFiller(left.text)), v.wishFor(right, false))
		} else {
			forgiven = append(forgiven, *w)
		}
	}
	return forgiven
}

// readSynonyms lets the trade's words and phrases stand for those that mean the same.
func (v *vocabulary) readSynonyms(wishes []wish) {
	var words []*wish
	for i := range wishes {
		if wishes[i].kind == word && !wishes[i].optional {
			words = append(words, &wishes[i])
		}
	}
	for i, first := range words {
		for _, p := range tradeWords().phrases[first.stem()] {
			typed := words[i:min(i+len(p.stems), len(words))]
			if !slices.EqualFunc(typed, p.stems, func(w *wish, stem string) bool { return w.stem() == stem }) {
				continue
			}
			for _, alike := range p.alike {
				r := reading{terms: v.byStem[alike[0]], likeness: sameStem}
				for _, stem := range alike[1:] {
					r.beside = append(r.beside, v.byStem[stem])
				}
				for _, w := range typed {
					w.readings = append(w.readings, r)
				}
			}
		}
	}
}

// split finds two known words in one that has no reading.
func (v *vocabulary) split(w *wish) (left, right token, found bool) {
	const shortest = 2
	for at := shortest; w.kind == word && len(w.readings) == 0 && at <= len(w.text)-shortest; at++ {
		if len(v.byBase[baseForm(w.text[:at])]) > 0 && len(v.byBase[baseForm(w.text[at:])]) > 0 {
			return token{text: w.text[:at]}, token{text: w.text[at:]}, true
		}
	}
	return left, right, false
}
