package search

import "math"

// concept numbers a stem, a number or a size among the names of catalog items.
type concept uint32

// weights say how much each word of each item's name tells about the item.
type weights struct {
	concepts map[string]concept
	about    []conceptFacts
	// words runs beside Index.names.
	words []weighedWord
	// led lists, for each concept, the items that name it first, and those that name it second.
	led [leadingWords][][]uint32
	// offers says for each slot what its price holds.
	offers []offer
	// unknown is the rarity of a word that no item has.
	unknown float32
}

// offer is what an item's price holds, as far as its name and type tell.
type offer uint8

const (
	unsaid offer = iota
	// goods are materials, whose price holds no work.
	goods
	// fitting items say that they install.
	fitting
)

type conceptFacts struct {
	sense  sense
	number bool
	rarity float32
	traits traits
	// services counts the items, other than goods, whose names start with it.
	services       int
	broad, carrier bool
}

type weighedWord struct {
	concept concept
	// share is the word's part of the whole name. Shares add up to 1.
	share float32
}

// GoodsFacet is the facet of the items that are materials.
const GoodsFacet = "type=materials"

// leadingWords is how many things of a name may stand for it.
const leadingWords = 2

// fading lowers the weight of each later word of a name or a line: both start with what matters most.
func fading(place int) float32 { return 1 / (1 + 0.15*float32(place*place)) }

// worth scales the words that say little of what is priced.
var worth = [...]float32{thing: 1, removing: 0.7, installing: 0.2, vague: 0.4, padding: 0.05, aside: 0.05, denying: 0.05}

func isItem(class Class) bool { return class.Standing == Plentiful && !class.Archived }

// weigh needs the read lock held.
func (x *Index) weigh() *weights {
	w := &weights{concepts: map[string]concept{}, words: make([]weighedWord, len(x.names))}
	isLive := x.selected(isItem)
	// Concepts are kept plus one, so that 0 is unknown.
	conceptOf, items := make([]concept, len(x.terms)), 0
	for at := range x.slots {
		s := &x.slots[at]
		if !isLive[s.class] {
			continue
		}
		items++
		for i, term := range x.nameOf(s) {
			if conceptOf[term] == 0 {
				conceptOf[term] = w.learn(x.terms[term]) + 1
			}
			w.words[int(s.nameStart)+i].concept = conceptOf[term] - 1
			w.about[conceptOf[term]-1].rarity++
		}
	}
	// The constant keeps a common word from counting for nothing, and a small catalog's words alike.
	rarity := func(having float32) float32 { return float32(3 + math.Log(float64(items+1)/float64(having+1))/2) }
	for i := range w.about {
		w.about[i].rarity = rarity(w.about[i].rarity)
	}
	w.unknown, w.offers = rarity(1), make([]offer, len(x.slots))
	for i := range w.led {
		w.led[i] = make([][]uint32, len(w.about))
	}
	for _, term := range x.exactly(facetMark + GoodsFacet) {
		for _, posting := range x.postings[term] {
			w.offers[posting>>fieldBits] = goods
		}
	}
	for at := range x.slots {
		if s := &x.slots[at]; isLive[s.class] {
			w.share(uint32(at), w.nameOf(s))
		}
	}
	return w
}

func (w *weights) learn(term string) concept {
	t := token{text: term}
	if isDigit(term[0]) {
		t.kind = number
	}
	stem := t.stem()
	c, known := w.concepts[stem]
	if !known {
		c = concept(len(w.about))
		w.concepts[stem], w.about = c, append(w.about, conceptFacts{sense: tradeWords().senses[stem], number: t.kind == number, traits: tradeWords().traits.of[stem], broad: tradeWords().broad[stem], carrier: tradeWords().carriers[stem]})
	}
	return c
}

func (w *weights) nameOf(s *slot) []weighedWord { return w.words[s.nameStart:][:s.nameTerms] }

// share divides a name among its words, and lists the item under those that lead it.
func (w *weights) share(slot uint32, name []weighedWord) {
	total, place, leading := float32(0), 0, 0
	for i := range name {
		about := w.about[name[i].concept]
		name[i].share = about.rarity * worth[about.sense] * fading(place)
		total += name[i].share
		if about.sense == installing {
			w.offers[slot] = fitting
		}
		if about.sense != thing {
			continue
		}
		place++
		if !about.number && leading < leadingWords {
			if leading == 0 && w.offers[slot] != goods {
				w.about[name[i].concept].services++
			}
			w.led[leading][name[i].concept] = append(w.led[leading][name[i].concept], slot)
			leading++
		}
	}
	for i := range name {
		name[i].share /= total
		// A name such as "Demolição de revestimentos" has only general words to be found by.
		if c := name[i].concept; leading == 0 && w.about[c].sense <= vague {
			w.led[0][c] = append(w.led[0][c], slot)
		}
	}
}
