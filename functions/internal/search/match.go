package search

import (
	"iter"
	"math"
	"math/bits"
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
				m.scoredFor[at] = number
				if score := m.score(at); score >= least && best.wants(uint64(100*precision*score), s.created) {
					best.add(Place{Score: uint64(100 * precision * score), Created: s.created, ID: m.records[s.record].id})
					least = max(least, score-(runnerUpGap+1)/100.0, float64(best.worst.Score)/(100*precision))
				}
			}
		}
	}
	for _, place := range best.sorted() {
		if score := int((place.Score + precision/2) / precision); len(matches) == 0 || score >= matches[0].Score-runnerUpGap {
			matches = append(matches, Match{place.ID, score})
		}
	}
	return matches
}

// score is from 0 to 1.
func (m *matching) score(at uint32) float64 {
	s := &m.slots[at]
	var (
		line                                   = &m.line
		covered, explained                     float32
		accounted                              wordSet
		has                                    traits
		hasObject, sharesObject                bool
		things, shared                         int
		removes, installs, lacksHead, ownSizes bool
	)
	name := m.weights.nameOf(s)
	for _, w := range name {
		strength, by := line.mentionOf(w.concept, name)
		about := m.weights.about[w.concept]
		covered += w.share * strength
		accounted |= by
		has |= about.traits
		switch {
		case about.number:
			ownSizes = ownSizes || strength == 0
		case about.sense == thing:
			lacksHead = lacksHead || (things == 0 && strength <= inAside)
			things++
			if about.traits == 0 {
				hasObject, sharesObject = true, sharesObject || strength > 0
			}
			if strength > 0 {
				shared++
			}
		case about.sense == removing:
			removes = removes || things <= 1
		case about.sense == installing:
			installs = true
		}
	}
	if line.traits != 0 {
		// The same work on another thing is no match: painting a door is not painting walls.
		otherObject := hasObject && !sharesObject && line.things&^accounted != 0
		if known := tradeWords().traits; known.rulesOut(line.traits, has) || (otherObject && line.traits&known.upkeep != 0) {
			return 0
		}
	}
	for rest := uint64(accounted); rest != 0; rest &= rest - 1 {
		explained += line.shares[bits.TrailingZeros64(rest)]
	}
	// A geometric mean in which the item's side counts 5/8. Square roots cost a fraction of math.Pow.
	c, e := float64(covered), float64(explained)
	score := math.Sqrt(c * math.Sqrt(e*math.Sqrt(c*e)))
	score *= 1 - unaccounted*float64(min(bits.OnesCount64(uint64(line.things&^accounted)), mostUnaccounted))
	if removes != line.removes {
		score *= otherWork
	}
	if ownSizes && line.numbers&^accounted != 0 {
		score *= otherSize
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
	case !line.installs || score < least:
	case installs:
		score += (1 - score) * fittedBonus
	case m.weights.goods[at]:
		score = least + (score-least)*goodsOnly
	}
	return min(score, 1)
}
