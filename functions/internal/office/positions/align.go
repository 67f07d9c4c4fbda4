package positions

import (
	"slices"
	"sort"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/search"
)

// Align pairs the lines of two versions or two documents: by id, then those
// that were sent again without one by their content, and then by their name.
// It lists the lines of to, and then those that only from has. As few as possible count as moved.
func Align(from, to []model.Line) []Pair {
	pairs := joinBy(joinBy(PairByID(from, to), contentOf), nameOf)
	places := make(map[*model.Line]int, len(from))
	for i := range from {
		places[&from[i]] = i
	}
	var kept, formerPlaces []int
	for i := range to {
		if pairs[i].moved = pairs[i].from != nil; pairs[i].moved {
			kept, formerPlaces = append(kept, i), append(formerPlaces, places[pairs[i].from])
		}
	}
	for _, i := range longestRise(formerPlaces) {
		pairs[kept[i]].moved = false
	}
	return pairs
}

// Lines returns the line on each side. One is nil where it was added or removed.
func (p Pair) Lines() (from, to *model.Line) { return p.from, p.to }

// Moved reports whether the line has changed its place among the others.
func (p Pair) Moved() bool { return p.moved }

func contentOf(line *model.Line) string {
	content := line.Position
	content.ID, content.Number = "", ""
	return string(codec.Encode(content))
}

func nameOf(line *model.Line) string {
	return string(line.Kind) + " " + line.Ref + " " + search.Plain(line.Label())
}

// joinBy makes one pair of an added and a removed line that have the same key.
func joinBy(pairs []Pair, key func(*model.Line) string) []Pair {
	removed := map[string][]int{}
	for i, pair := range pairs {
		if pair.to == nil {
			k := key(pair.from)
			removed[k] = append(removed[k], i)
		}
	}
	for i, pair := range pairs {
		if pair.from != nil || pair.to == nil || len(removed) == 0 {
			continue
		}
		if k := key(pair.to); len(removed[k]) > 0 {
			twin := &pairs[removed[k][0]]
			pairs[i].from, twin.from, removed[k] = twin.from, nil, removed[k][1:]
		}
	}
	return slices.DeleteFunc(pairs, func(pair Pair) bool { return pair.from == nil && pair.to == nil })
}

// longestRise returns the indexes of a longest increasing subsequence, last first.
func longestRise(values []int) (indexes []int) {
	// ends[n] is the index of the lowest value that ends a rise of n+1 values.
	var ends []int
	previous := make([]int, len(values))
	for i, value := range values {
		n := sort.Search(len(ends), func(n int) bool { return values[ends[n]] >= value })
		if previous[i] = -1; n > 0 {
			previous[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	if ends == nil {
		return nil
	}
	for i := ends[len(ends)-1]; i >= 0; i = previous[i] {
		indexes = append(indexes, i)
	}
	return indexes
}
