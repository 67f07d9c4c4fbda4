package search

import (
	"slices"
)

// Line is a line of a bill.
type Line struct {
	Title string
	// Detail is further text, which can support a match but cannot make one.
	Detail string
	// Unit is spelled as Class.Unit is. An empty one fits any item.
	Unit string
	// Removal says that the line stands under a heading that IsRemoval.
	Removal bool
}

// IsRemoval reports whether a section's heading says that its lines are demolished or removed.
func IsRemoval(heading string) bool {
	for _, w := range wordsOf(Line{Title: heading}) {
		if w.kind == word && w.sense != padding && w.sense != vague && len(w.text) > len("cap") && w.text != "capitulo" {
			return w.sense == removing
		}
	}
	return false
}

// maxLineWords is how many words of a line count: one for each bit of a wordSet.
const maxLineWords = 64

// wordSet holds places among a line's words.
type wordSet uint64

// How much of an item's word a line gives, where it does not have the word itself.
const (
	bySynonym     = 0.9
	byDescription = 0.8
	bySlip        = 0.8
	byRelative    = 0.7
	inAside       = 0.5
)

// mention is a concept that a line has.
type mention struct {
	strength float32
	// by are the words of the line that it accounts for.
	by wordSet
	// beside, unless it is nil, holds concepts of which an item needs one for the mention to count:
	// "esgoto" stands for "águas residuais", and not for "água".
	beside []concept
}

// readLine is a line in the concepts of the catalog.
type readLine struct {
	// mentions has a place for every concept, and mentioned lists those that are set.
	mentions  []mention
	mentioned []concept
	// shares are the words' parts of the whole line. They add up to 1.
	shares []float32
	// head is the first thing that the line names.
	// opening holds the first three.
	head, opening wordSet
	// measured is set if it has a unit.
	measured bool
	// things and numbers are those of its main part.
	things, numbers wordSet
	// mild are the things that only describe its head, and attached those that say what it is for or comes with.
	mild, attached wordSet
	// removes and installs say what the line does to it.
	removes, installs bool
	// headed is set where only its section says that it removes, and supplied where the customer brings the goods.
	headed, supplied bool
	// denied are the things that it says are not there.
	denied []concept
	// traits are the qualities in its main part, and the upkeep that leads it.
	traits traits
	// work holds the words that name that upkeep.
	work wordSet
	// named is set once it has named a thing that is not upkeep.
	named bool
}

type lineWord struct {
	token
	stem  string
	sense sense
	// spells are the words of a phrase that it can be.
	spells []string
	// strength is lower in an aside.
	strength float32
	lengths  []length
	denied   bool
	attached bool
}

// follow reads a word together with the one before it.
func (w *lineWord) follow(before *lineWord) {
	switch known := tradeWords(); {
	case w.sense == removing && before.stem == known.cutting:
		before.sense = padding
	case w.sense != thing || w.kind != word:
	case before.sense == denying:
		w.sense, w.denied = padding, true
	case before.sense == removing && slices.Contains(known.rubble, w.stem):
		// Rubble is carted away, and not taken down.
		before.sense = installing
	case before.stem == known.covering && slices.Contains(known.surfaces, w.stem):
		w.sense = vague
	}
}

func wordsOf(line Line) (words []lineWord) {
	strength := float32(1)
	for _, text := range []string{line.Title, line.Detail} {
		tokens, attached := tokenize(nil, fold(text)), false
		for i, t := range tokens {
			if len(words) == maxLineWords {
				return words
			}
			if attached = attached || (len(words) > 0 && (t.text == "com" || t.text == "para")); isFiller(t.text) {
				continue
			}
			w := lineWord{token: t, stem: t.stem(), strength: strength, lengths: equalLengths(tokens, i), attached: attached}
			if w.spells = tradeWords().interchangeable[w.stem]; w.spells == nil {
				w.spells = []string{w.stem}
			}
			if w.sense = tradeWords().senses[w.stem]; len(words) > 0 {
				w.follow(&words[len(words)-1])
			}
			if w.sense == aside && len(words) > 0 {
				strength = inAside
			} else if !slices.ContainsFunc(words, func(earlier lineWord) bool { return earlier.stem == w.stem }) || strength == 1 {
				words = append(words, w)
			}
		}
		if len(words) > 0 {
			strength = inAside
		}
	}
	return words
}

// read replaces what r held with a line.
func (r *readLine) read(line Line, v *vocabulary, w *weights) {
	for _, c := range r.mentioned {
		r.mentions[c] = mention{}
	}
	*r = readLine{mentions: r.mentions, mentioned: r.mentioned[:0], shares: r.shares[:0], measured: line.Unit != ""}
	words, known := wordsOf(line), tradeWords()
	saysWhatIsDone := func(w lineWord) bool { return w.strength == 1 && (w.sense == removing || w.sense == installing) }
	if r.headed = line.Removal && !slices.ContainsFunc(words, saysWhatIsDone); r.headed {
		words = slices.Insert(words[:min(len(words), maxLineWords-1)], 0, lineWord{stem: known.dismantling, spells: []string{known.dismantling}, sense: removing, strength: 1})
	}
	total, place := float32(0), 0
	for i, word := range words {
		rarity := r.mentionAll(words, i, v, w)
		share := rarity * worth[word.sense] * fading(place)
		if word.strength < 1 || word.sense == installing {
			share *= 0.05
		}
		r.shares, total = append(r.shares, share), total+share
		if word.strength == 1 {
			r.note(word, i, place)
		}
		if c, named := w.concepts[word.stem]; named && word.denied && word.strength == 1 {
			r.denied = append(r.denied, c)
		}
		r.supplied = r.supplied || (i > 0 && words[i-1].stem == known.supplying && slices.Contains(known.owners, word.stem))
		if word.sense == thing {
			place++
		}
	}
	for i := range r.shares {
		r.shares[i] /= total
	}
}

// note takes in what a word of the line's main part says. place counts the things before it.
func (r *readLine) note(w lineWord, i, place int) {
	switch {
	case w.kind != word:
		r.numbers |= 1 << i
	case w.sense == thing:
		if r.things |= 1 << i; r.head&^r.mild == 0 {
			// A plain quality is the head only until a thing follows: "pano simples de tijolo".
			r.head = 1 << i
		}
		if place < 3 {
			r.opening |= 1 << i
		}
		if tradeWords().mild[w.stem] {
			r.mild |= 1 << i
		}
		if w.attached {
			r.attached |= 1 << i
		}
		known := tradeWords().traits
		has := known.of[w.stem]
		// Upkeep that comes later only describes the thing, as in "betão de limpeza".
		if r.named = r.named || has&known.upkeep == 0; r.named || r.removes {
			has &^= known.upkeep
		}
		if has&known.upkeep != 0 {
			r.work |= 1 << i
		}
		r.traits |= has
	case w.sense == removing && place <= 1 && (!r.installs || w.stem != tradeWords().dismantling):
		r.removes = true
	case w.sense == installing:
		r.installs = true
	}
}

// mentionAll mentions all that the word at i may stand for, and returns its rarity.
func (r *readLine) mentionAll(words []lineWord, i int, v *vocabulary, w *weights) float32 {
	// A slip in a short word is more often another word.
	const shortestMistyped = 7
	this := words[i]
	c, known := w.concepts[this.stem]
	r.mentionPhrase(w, []string{this.stem}, mention{strength: this.strength, by: 1 << i})
	for _, equal := range this.lengths {
		as := mention{strength: this.strength, by: 1 << i}
		if r.mentionPhrase(w, []string{equal.text, equal.unit}, as); equal.bare {
			// Names leave out the centimetres of what a bill gives in metres.
			r.mentionPhrase(w, []string{equal.text}, as)
		}
	}
	for _, stem := range this.spells {
		r.mentionAlike(words, i, w, tradeWords().phrases[stem], false)
		r.mentionAlike(words, i, w, tradeWords().narrow[stem], true)
	}
	if i+1 < len(words) && this.kind == word && words[i+1].kind == word {
		// "Micro-cimento" is one word.
		for _, term := range v.byBase[baseForm(this.text+words[i+1].text)] {
			r.mentionTerm(v, w, term, mention{strength: this.strength, by: 3 << i})
		}
	}
	if known {
		return w.about[c].rarity
	}
	if this.kind == word && this.sense == thing {
		for _, term := range v.relativesOf(this.text) {
			r.mentionTerm(v, w, term, mention{strength: this.strength * byRelative, by: 1 << i})
		}
	}
	if this.kind == word && this.sense == thing && this.strength == 1 && len(tradeWords().phrases[this.stem]) == 0 && len(this.text) >= shortestMistyped {
		for _, term := range v.slipsOf(this.text) {
			r.mentionTerm(v, w, term, mention{strength: bySlip, by: 1 << i})
		}
	}
	return w.unknown
}

// mentionAlike mentions what the phrases that start at the word at i stand for.
func (r *readLine) mentionAlike(words []lineWord, i int, w *weights, phrases []phrase, narrow bool) {
	for _, p := range phrases {
		by, apart := findPhrase(words, i, p.stems)
		if by == 0 || (len(p.stems) == 1 && p.stems[0] != words[i].stem) {
			continue
		}
		strength := float32(bySynonym)
		switch {
		case narrow && len(p.stems) == 1:
			strength = byRelative
		case narrow || apart:
			strength = byDescription
		}
		for _, alike := range p.alike {
			r.mentionPhrase(w, alike, mention{strength: words[i].strength * strength, by: by})
		}
	}
}

// findPhrase returns the words that spell a phrase from the one at first on, or none.
// A few others may stand between them, as in "divisória fixa de chuveiro".
func findPhrase(words []lineWord, first int, stems []string) (found wordSet, apart bool) {
	const mostBetween = 2
	between := 0
	for i := first; i < len(words) && between <= mostBetween && words[i].strength == words[first].strength; i++ {
		switch w := &words[i]; {
		case slices.Contains(w.spells, stems[0]) && !w.denied:
			if found, stems = found|1<<i, stems[1:]; len(stems) == 0 {
				return found, apart
			}
		case i == first:
			return 0, false
		case w.sense == thing && w.kind == word:
			between, apart = between+1, true
		}
	}
	return 0, false
}

func (r *readLine) mentionTerm(v *vocabulary, w *weights, term uint32, as mention) {
	r.mentionPhrase(w, []string{stemOf(baseForm(v.terms[term]))}, as)
}

// mentionPhrase mentions the words of a phrase, if some item's name has each of them.
func (r *readLine) mentionPhrase(w *weights, stems []string, as mention) {
	concepts := make([]concept, len(stems))
	for i, stem := range stems {
		var known bool
		if concepts[i], known = w.concepts[stem]; !known {
			return
		}
	}
	for i, c := range concepts {
		m := &r.mentions[c]
		switch {
		case len(concepts) == 1:
			m.beside = nil
		case m.strength == 0 || m.beside != nil:
			m.beside = append(m.beside, concepts[(i+1)%len(concepts)])
		default:
			// The line has this word by itself, and the phrase accounts for no more through it.
			continue
		}
		if m.strength == 0 {
			r.mentioned = append(r.mentioned, c)
		}
		m.strength, m.by = max(m.strength, as.strength), m.by|as.by
	}
}

// mentionOf returns what the line has of a word in an item's name.
func (r *readLine) mentionOf(c concept, name []weighedWord) (strength float32, by wordSet) {
	m := &r.mentions[c]
	if m.beside != nil && !slices.ContainsFunc(name, func(w weighedWord) bool { return slices.Contains(m.beside, w.concept) }) {
		return 0, 0
	}
	return m.strength, m.by
}
