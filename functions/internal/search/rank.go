package search

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"
	"sync"
)

// Fit says how well the records of a result answer its query. A search returns the best fit that has any.
type Fit int

// The fits.
const (
	// AllWords records have every word, or its start.
	AllWords Fit = iota
	// Forgiven records have every word once typing errors are mended.
	Forgiven
	// Partial records have only some of the words. They fill one page at most.
	Partial
)

// Place is where a hit stands in its result. Given the first page's LastAhead it
// depends on no other record, so pages stay whole while others write.
type Place struct {
	Fit     Fit
	Score   uint64
	Created int64
	ID      string
}

func (p Place) compare(other Place) int {
	return cmp.Or(cmp.Compare(other.Score, p.Score), cmp.Compare(other.Created, p.Created), strings.Compare(p.ID, other.ID))
}

// Hit is a record that a search found.
type Hit struct {
	Place
	Kind string
	// Owner is the name of the Foremost record that it belongs to, such as a document's customer.
	Owner string
}

// Request is a search for one page.
type Request struct {
	Query Query
	Keep  func(Class) bool
	// Facets must all be among a record's.
	Facets []string
	// After is the last place of the page before, if there was one.
	After *Place
	// LastAhead is that of the page before.
	LastAhead Place
	Limit     int
}

// Result is a page of hits, best first.
type Result struct {
	Hits []Hit
	More bool
	// LastAhead is the last exact Plentiful record that stays ahead of Foremost ones, if not all do.
	// The first page settles it, or a new record of that name would move another to a later page.
	LastAhead Place
}

// Search returns a page of the records that answer a query.
func (x *Index) Search(r Request) Result {
	x.mu.RLock()
	defer x.mu.RUnlock()
	buffer := tallyPool.Get().(*[]tally)
	defer tallyPool.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], len(x.slots))[:len(x.slots)]
	s := searching{Index: x, Request: r, tallies: *buffer, selected: x.selected(r.Keep)}
	s.wishes, s.wholeCodes = x.wishes(r.Query)
	for fit := AllWords; fit <= Partial; fit++ {
		if fit == Forgiven {
			s.slips = max(1, s.unknownWords())
			s.wishes = x.forgive(s.wishes)
		}
		if r.After != nil && r.After.Fit != fit {
			continue
		}
		if result := s.page(fit); len(result.Hits) > 0 {
			return result
		}
	}
	return Result{}
}

// points are what a word earns a record, by its likeness and by where it stands.
var points = [...][fieldMask + 1]uint8{
	same:     {inHead: 52, inName: 40, inCode: 36, inText: 14},
	sameBase: {inHead: 50, inName: 38, inCode: 34, inText: 13},
	begun:    {inHead: 32, inName: 26, inCode: 22, inText: 10},
	sameStem: {inHead: 30, inName: 24, inCode: 20, inText: 9},
	mistyped: {inHead: 21, inName: 19, inCode: 17, inText: 7},
}

const (
	// leastNamed is the fewest points of a word that stands in a name or a code.
	leastNamed = 16
	// ownerPoints is what a word in its owner's name earns a record.
	ownerPoints = leastNamed
)

// tally is what a slot has earned so far.
type tally struct {
	points uint32
	// found counts the required words that the slot has; named, those in its name or code; slips, those mistyped.
	found, named, slips uint8
	// best is what the present word earns, until it is added up.
	best uint8
	// facets counts those of the request that the slot has.
	facets uint8
	// wholeCode says that the query is one of its codes.
	wholeCode bool
}

var tallyPool = sync.Pool{New: func() any { return new([]tally) }}

// searching is one search under way.
type searching struct {
	*Index
	Request
	wishes     []wish
	wholeCodes []uint32
	selected   []bool
	tallies    []tally
	// touched holds the slots that have the present word.
	touched []uint32
	// slips is how many words of a record may be mistyped.
	slips int
}

func (s *searching) unknownWords() (n int) {
	for _, w := range s.wishes {
		if !w.optional && len(w.readings) == 0 {
			n++
		}
	}
	return n
}

// count tallies every word, and returns how many are required.
func (s *searching) count(fit Fit) (required int) {
	clear(s.tallies)
	for _, w := range s.wishes {
		s.touch(w)
		weight := uint32(1)
		if fit == Partial && !w.optional {
			weight = s.rarity(w)
		}
		for _, at := range s.touched {
			t := &s.tallies[at]
			switch {
			case !w.optional:
				t.add(weight)
			case w.kind == size:
				t.points += uint32(t.best)
			default:
				t.points += uint32(t.best) / 4
			}
			t.best = 0
		}
		if !w.optional {
			required++
			if fit != Partial && len(s.touched) == 0 {
				break
			}
		}
	}
	return required
}

var mistypedPoints = func() (is [math.MaxUint8 + 1]bool) {
	for _, earned := range points[mistyped] {
		is[earned] = true
	}
	return is
}()

func (t *tally) add(weight uint32) {
	t.points += weight * uint32(t.best)
	t.found++
	if t.best >= leastNamed {
		t.named++
	}
	if mistypedPoints[t.best] {
		t.slips++
	}
}

// touch notes the best that a word earns each slot.
func (s *searching) touch(w wish) {
	tallies, touched := s.tallies, s.touched[:0]
	for _, r := range w.readings {
		earns := points[r.likeness]
		if w.kind == remainder {
			// The index holds the fraction of a mixed number as text, wherever it stood.
			earns[inText] = earns[inName]
		}
		for _, term := range r.terms {
			for _, posting := range s.postings[term] {
				if r.beside != nil && !s.hasEach(posting>>fieldBits, r.beside) {
					continue
				}
				t := &tallies[posting>>fieldBits]
				if t.best == 0 {
					touched = append(touched, posting>>fieldBits)
				}
				t.best = max(t.best, earns[posting&fieldMask])
			}
		}
	}
	for _, o := range s.ownerships {
		// More than ownerPoints is an owner's own word, and not one that it has from its owner in turn.
		if owner := &s.records[o.owner]; owner.version > 0 && tallies[owner.slot].best > ownerPoints {
			t := &tallies[o.slot]
			if t.best == 0 {
				touched = append(touched, o.slot)
			}
			t.best = max(t.best, ownerPoints)
		}
	}
	s.touched = touched
}

// hasEach reports whether a slot has one term of each group. Postings are in the order of their slots.
func (x *Index) hasEach(slot uint32, groups [][]uint32) bool {
	has := func(term uint32) bool {
		at, _ := slices.BinarySearch(x.postings[term], slot<<fieldBits)
		return at < len(x.postings[term]) && x.postings[term][at]>>fieldBits == slot
	}
	return !slices.ContainsFunc(groups, func(terms []uint32) bool { return !slices.ContainsFunc(terms, has) })
}

// rarity weighs the present word by how few records have it. A number alone says little of what is sought.
func (s *searching) rarity(w wish) uint32 {
	having := 0
	for _, at := range s.touched {
		if s.selected[s.slots[at].class] {
			having++
		}
	}
	weight := 4 + math.Log(float64(1+len(s.slots)-s.retired)/float64(1+having))
	if w.kind != word {
		weight /= 2
	}
	return uint32(4 * weight)
}

// The bands of a score. Points order the records within one.
const (
	bandPlentiful = iota
	bandOrdinary
	bandPlentifulNamed
	bandOrdinaryNamed
	bandPlentifulExact
	bandForemost
	bandWorded
	bandLiteral

	bandShift = 48
	// mostExact is how many Plentiful records an exact name puts ahead of a Foremost one.
	mostExact = 3
)

func (s *searching) page(fit Fit) Result {
	required := s.count(fit)
	for _, term := range s.wholeCodes {
		for _, posting := range s.postings[term] {
			s.tallies[posting>>fieldBits].wholeCode = true
		}
	}
	for _, facet := range s.Facets {
		for _, term := range s.exactly(facetMark + facet) {
			for _, posting := range s.postings[term] {
				s.tallies[posting>>fieldBits].facets++
			}
		}
	}
	best := topPlaces{limit: s.Limit + 1, after: s.After}
	var exact []Place
	// Newer slots tend to win ties, so going backwards rules more out.
	for at := len(s.tallies) - 1; at >= 0; at-- {
		t := &s.tallies[at]
		if t.found == 0 || int(t.facets) < len(s.Facets) || (fit != Partial && (int(t.found) < required || int(t.slips) > s.slips)) {
			continue
		}
		slot := &s.slots[at]
		if !s.selected[slot.class] {
			continue
		}
		band := s.band(fit, slot, t)
		// Of two with the same points, the shorter name is nearer to the query.
		score := band<<bandShift | uint64(t.points)<<16 | uint64(math.MaxUint16-slot.nameTerms)
		if band >= bandWorded && s.classes[slot.class].Standing == Plentiful {
			exact = append(exact, Place{fit, score, slot.created, s.records[slot.record].id})
		} else if best.wants(score, slot.created) {
			best.add(Place{fit, score, slot.created, s.records[slot.record].id})
		}
	}
	lastAhead := s.LastAhead
	if s.After == nil && len(exact) > mostExact {
		slices.SortFunc(exact, Place.compare)
		lastAhead = exact[mostExact-1]
	}
	for _, place := range exact {
		if lastAhead != (Place{}) && place.compare(lastAhead) > 0 {
			place.Score = bandPlentifulExact<<bandShift | place.Score&(1<<bandShift-1)
		}
		best.add(place)
	}
	places := best.sorted()
	result := Result{More: len(places) > s.Limit && fit != Partial, LastAhead: lastAhead}
	for _, place := range places[:min(len(places), s.Limit)] {
		result.Hits = append(result.Hits, s.hit(place))
	}
	return result
}

func (s *searching) band(fit Fit, slot *slot, t *tally) uint64 {
	standing := s.classes[slot.class].Standing
	switch {
	case fit == Partial:
		return uint64(t.found)<<1 | uint64(max(standing, Ordinary))
	case slot.keys.name == s.Query.literal, slot.keys.code == s.Query.literal:
		return bandLiteral
	case t.wholeCode, slot.keys.wording == s.Query.wording && slot.nameTerms > 0:
		return bandWorded
	case standing == Foremost:
		return bandForemost
	case t.named == t.found:
		return uint64(bandOrdinaryNamed + standing)
	default:
		return uint64(bandOrdinary + standing)
	}
}

func (s *searching) hit(place Place) Hit {
	at := s.records[s.recordNumbers[place.ID]].slot
	hit := Hit{Place: place, Kind: s.classes[s.slots[at].class].Kind}
	i := sort.Search(len(s.ownerships), func(i int) bool { return s.ownerships[i].slot >= at })
	for ; i < len(s.ownerships) && s.ownerships[i].slot == at; i++ {
		hit.Owner = cmp.Or(hit.Owner, s.labels[s.ownerships[i].owner])
	}
	return hit
}

// topPlaces keeps the best places after a given one.
type topPlaces struct {
	limit  int
	after  *Place
	places []Place
	// worst is the last of the best, once there are enough.
	worst Place
}

// wants rules most places out before their ids are looked up.
func (p *topPlaces) wants(score uint64, created int64) bool {
	return score > p.worst.Score || (score == p.worst.Score && created >= p.worst.Created)
}

func (p *topPlaces) add(place Place) {
	if p.after != nil && place.compare(*p.after) <= 0 {
		return
	}
	if p.places = append(p.places, place); len(p.places) >= 4*p.limit {
		p.worst = p.sorted()[p.limit-1]
	}
}

func (p *topPlaces) sorted() []Place {
	slices.SortFunc(p.places, Place.compare)
	p.places = p.places[:min(len(p.places), p.limit)]
	return p.places
}
