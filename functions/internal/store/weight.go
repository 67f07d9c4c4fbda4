package store

const (
	// MaxCommitBytes is what Firestore takes in one commit, index entries included.
	MaxCommitBytes = 10 << 20
	// BatchBytes is the weight at which bulk work cuts its commits. It leaves
	// room for the index entries that a write removes, which count too.
	BatchBytes = 4 << 20
)

// Weight is what storing the row adds to a commit, by Firestore's rules for sizes.
func (r Row) Weight() int {
	const overhead, nameOverhead, number = 32, 16, 8
	parent := len(Organizations) + len(r.Key.Org) + 2 + nameOverhead
	name := parent + len(r.Key.Collection) + len(r.Key.ID) + 2
	order := len("order") + len(r.SortOrder()) + 2
	// An index entry repeats the row's name and its parent's. The order has one in each direction.
	entry := name + parent + order + overhead
	weight := name + overhead + order + len("data") + len(r.Data) + 2 + len("expiresAt") + 1 + number + 2*entry
	for _, tag := range r.Tags {
		weight += 2*(len(tag)+1) + entry
	}
	for count := range r.Counts {
		weight += len(count) + 1 + number
	}
	return weight
}

// Weigh returns the weight of a commit.
func Weigh(writes ...Write) (weight int) {
	for _, write := range writes {
		weight += write.Row.Weight()
	}
	return weight
}
