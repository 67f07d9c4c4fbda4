package search

import (
	"iter"
	"math"
	"math/bits"
	"slices"
)

// Match is a catalog item that may price a line.
type Match struct {
	ID string
	// Score is in hundredths, from LeastScore to 100.
	Score int
}

const (
	// MaxMatches is how many items a line is offered.
	MaxMatches = 3
	// LeastScore is the score below which no match is better than this one.
	LeastScore = 50
	// sureScore is the score below which a caller is told to check a match.
	sureScore = 70
	// runnerUpGap is how far behind the best match another may be.
	runnerUpGap = 15
)

// What a score is multiplied by when a line and an item disagree.
const (
	// otherWork is for removing a thing against supplying it.
	otherWork = 0.3
	// otherSize is for a number on each side that the other lacks.
	otherSize = 0.55
	// otherSort is for one word in common, beside which each side has its own: "tomada schuko" and "tomada de TV".
	otherSort = 0.85
	// otherItemHead and otherLineHead are for a first word that the other side lacks.
	otherItemHead = 0.75
	otherLineHead = 0.8
	// unaccounted is taken off for each of the first few words that the item lacks, however late they stand in the line.
	unaccounted, mostUnaccounted = 0.03, 3
)

const (
	// For a line that installs something: fittedBonus takes an item that says so too this part of the way
	// to a full score, and a material keeps goodsOnly of its lead over LeastScore.
	fittedBonus = 0.2
	goodsOnly   = 0.5
)

// fewVarieties is how many services may start with a word that alone finds them.
const fewVarieties = 3

// These are how much of a name counts as most of it, and as all of it.
const mostOfName, allOfName = 0.6, 0.8

// Match yields each line's best items among the Plentiful records. The loop must not call the index.
//
// It is the reverse of a search, since a line has many words that no item
// has. An item scores by how much of its name the line holds, and by how much
// of the line its name accounts for, with rare and early words weighing most.
func (x *Index) Match(lines []Line) iter.Seq2[int, []Match] {
	return func(yield func(int, []Match) bool) {
		x.mu.RLock()
		defer x.mu.RUnlock()
		w := x.weights()
		m := matching{Index: x, weights: w, line: readLine{mentions: make([]mention, len(w.about))}, scoredFor: make([]int32, len(x.slots))}
		for i, line := range lines {
			if !yield(i, m.best(line, int32(i+1))) {
				return
			}
		}
	}
}

type matching struct {
	*Index
	weights *weights
	line    readLine
	// scoredFor holds, for each slot, the number of the last line that it was scored for.
	scoredFor []int32
}

func (m *matching) best(line Line, number int32) (matches []Match) {
	const precision = 10_000
	m.line.read(line, &m.vocabulary, m.weights)
	fits := m.selected(func(class Class) bool { return line.Unit == "" || class.Unit == "" || class.Unit == line.Unit })
	best := topPlaces{limit: MaxMatches}
	// least is the score that a further item must reach to be shown.
	least := LeastScore / 100.0
	slack := m.slack(least)
	for nth, led := range m.weights.led {
		if nth > 0 && least > otherItemHead {
			// What is left lacks its first word.
			break
		}
		for _, c := range m.line.mentioned {
			if m.line.mentions[c].strength <= inAside {
				continue
			}
			for _, at := range led[c] {
				s := &m.slots[at]
				if !fits[s.class] || m.scoredFor[at] == number {
					continue
				}
				if m.scoredFor[at] = number; m.lacksMore(s, slack[m.weights.offers[at]]) {
					continue
				}
				if score, _ := m.score(at); score >= least && best.wants(uint64(100*precision*score), s.created) {
					best.add(Place{Score: uint64(100 * precision * score), Created: s.created, ID: m.records[s.record].id})
					least = max(least, score-(runnerUpGap+1)/100.0, float64(best.worst.Score)/(100*precision))
					slack = m.slack(least)
				}
			}
		}
	}
	// A doubt lowers a match's score and those after it, and leaves their order.
	first, most := 0, 100
	for _, place := range best.sorted() {
		score := int((place.Score + precision/2) / precision)
		if first = max(first, score); score < first-runnerUpGap {
			break
		}
		if exact, doubtful := m.score(m.records[m.recordNumbers[place.ID]].slot); doubtful {
			score = int(math.Round(100 * unsure(exact)))
		}
		most = min(most, score)
		matches = append(matches, Match{place.ID, most})
	}
	return matches
}

// slack returns, for each offer, how much of an item's name the line may lack if the item is to score least.
func (m *matching) slack(least float64) (slack [fitting + 1]float32) {
	const rounding = 1e-4
	needed := [...]float64{unsaid: least, goods: least, fitting: least}
	if m.line.installs {
		needed[goods] = LeastScore/100.0 + (least-LeastScore/100.0)/goodsOnly
		needed[fitting] = (least - fittedBonus) / (1 - fittedBonus)
	}
	for i, score := range needed {
		slack[i] = float32(1 - math.Pow(score, 8.0/5) + rounding)
	}
	return slack
}

// lacksMore rules most items out by their first words, at a fraction of what scoring costs.
func (m *matching) lacksMore(s *slot, slack float32) bool {
	for _, w := range m.weights.nameOf(s) {
		if slack -= w.share * (1 - m.line.mentions[w.concept].strength); slack < 0 {
			return true
		}
	}
	return false
}

// unsure brings a score below sureScore.
func unsure(score float64) float64 {
	const least = LeastScore / 100.0
	return min(score, least+(score-least)*(sureScore-1-LeastScore)/(100-LeastScore))
}

// denies reports whether a name has a thing that the line says is not there.
func (m *matching) denies(name []weighedWord) bool {
	for i, w := range name {
		if slices.Contains(m.line.denied, w.concept) && (i == 0 || m.weights.about[name[i-1].concept].sense != denying) {
			return true
		}
	}
	return false
}

// mayMean reports whether a line that has a service's first thing, and little else of its name, may well mean it:
// the line adds nothing that makes it another, or it leads with a thing of which the firm has few.
// A supplier's goods come in too many varieties for that.
func (m *matching) mayMean(s *slot, head conceptFacts, headBy, accounted wordSet) bool {
	line := &m.line
	if line.head&accounted != 0 && line.things&^accounted&^line.mild&^line.attached == 0 {
		return true
	}
	return line.opening&headBy != 0 && !head.broad && head.services <= fewVarieties && line.measured && m.classes[s.class].Unit != ""
}

// score is from 0 to 1. A match is doubtful if the item may well be another variety of the thing.
func (m *matching) score(at uint32) (score float64, doubtful bool) {
	s := &m.slots[at]
	var (
		line                         = &m.line
		covered, explained           float32
		accounted, headBy            wordSet
		head                         concept
		has                          traits
		hasObject, sharesObject      bool
		things, shared, inMain       int
		removes, lacksHead, ownSizes bool
	)
	name, offered := m.weights.nameOf(s), m.weights.offers[at]
	for _, w := range name {
		strength, by := line.mentionOf(w.concept, name)
		about := m.weights.about[w.concept]
		covered += w.share * strength
		accounted |= by
		has |= about.traits
		if about.sense <= removing && strength > inAside {
			inMain++
		}
		switch {
		case about.number:
			ownSizes = ownSizes || strength == 0
		case about.sense == thing:
			if things == 0 {
				head, headBy, lacksHead = w.concept, by, strength <= inAside
			}
			things++
			if about.traits == 0 {
				hasObject, sharesObject = true, sharesObject || strength > 0
			}
			if strength > 0 {
				shared++
			}
		case about.sense == removing:
			removes = removes || things <= 1
		}
	}
	if len(line.denied) > 0 && m.denies(name) {
		return 0, false
	}
	if line.traits != 0 {
		if line.work&headBy != 0 && offered != goods {
			// The item has its own name for the work: "Caiação" for "pintura a cal".
			has |= line.traits & tradeWords().traits.upkeep
		}
		// The same work on another thing is no match: painting a door is not painting walls.
		otherObject := hasObject && !sharesObject && line.things&^accounted&^line.mild != 0
		if known := tradeWords().traits; known.rulesOut(line.traits, has) || (otherObject && line.traits&known.upkeep != 0) {
			return 0, false
		}
		doubtful = line.traits&^has&tradeWords().traits.special != 0
	}
	doubtful = doubtful || (shared < things && line.things&^accounted != 0) || (line.supplied && offered != fitting)
	for rest := uint64(accounted); rest != 0; rest &= rest - 1 {
		explained += line.shares[bits.TrailingZeros64(rest)]
	}
	// A geometric mean in which the item's side counts 5/8. Square roots cost a fraction of math.Pow.
	c, e := float64(covered), float64(explained)
	score = math.Sqrt(c * math.Sqrt(e*math.Sqrt(c*e)))
	score *= 1 - unaccounted*float64(min(bits.OnesCount64(uint64(line.things&^accounted)), mostUnaccounted))
	// A line that buries the name in words of its own still names the item, if it has most of it.
	buried := covered >= mostOfName && (inMain >= 2 || (things == 1 && covered >= allOfName))
	buried = buried || (offered != goods && things > 0 && !lacksHead && m.mayMean(s, m.weights.about[head], headBy, accounted))
	if lacksHead && offered != goods && m.weights.about[head].carrier && shared == things-1 && line.head&accounted&^line.mild != 0 {
		// The line starts with the particular thing, and has all the rest of the name.
		lacksHead, buried = false, true
	}
	if removes != line.removes && !line.headed {
		score, buried = score*otherWork, false
	}
	if ownSizes && line.numbers&^accounted != 0 {
		score, buried = score*otherSize, false
	}
	if shared == 1 && things > 1 && line.things&^accounted != 0 {
		score *= otherSort
	}
	if lacksHead {
		score *= otherItemHead
	}
	if line.head&accounted == 0 {
		score *= otherLineHead
	}
	switch least := LeastScore / 100.0; {
	case score < least && buried:
		// It comes after every other match.
		score = least + score/200
	case !line.installs || score < least:
	case offered == fitting:
		score += (1 - score) * fittedBonus
	case offered == goods:
		score = least + (score-least)*goodsOnly
	}
	if line.headed && !removes {
		// Such a section also holds the carting away, and more.
		score = unsure(score)
	}
	return min(score, 1), doubtful
}
