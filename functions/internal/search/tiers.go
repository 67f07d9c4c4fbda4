package search

import (
	"cmp"
	"maps"
	"slices"
)

// FanIn is how many segments of a like size are worth merging.
const FanIn = 8

// tierBytes are the upper sizes of the tiers. A segment past the last is left alone.
var tierBytes = []int64{1_500, 12_000, SegmentBytes / 4}

// PlanMerge chooses the segments to merge next, given the bytes of each, or none.
// Merging like with like rewrites an entry once for each tier, and leaves fewer
// than FanIn segments in each.
func PlanMerge(bytes map[string]int64) []string {
	// These keep the commit of a merge small, however long merging was put off.
	const mostSegments, mostBytes = 200, 2 * SegmentBytes
	names := slices.SortedFunc(maps.Keys(bytes), func(a, b string) int {
		return cmp.Or(cmp.Compare(bytes[a], bytes[b]), cmp.Compare(a, b))
	})
	// chosen also takes in the tiers below a crowded one, and counts their merger as one of its own.
	chosen, start := 0, 0
	for _, limit := range tierBytes {
		end := start
		for end < len(names) && bytes[names[end]] <= limit {
			end++
		}
		if crowd := end - start; crowd >= FanIn || (crowd == FanIn-1 && chosen == start && chosen > 0) {
			chosen = end
		}
		start = end
	}
	total := int64(0)
	for i, name := range names[:chosen] {
		if total += bytes[name]; i == mostSegments || total > mostBytes {
			return names[:i]
		}
	}
	return names[:chosen]
}
