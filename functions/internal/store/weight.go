package store

const (
	// MaxCommitBytes is what Firestore takes in one commit, index entries included.
	MaxCommitBytes = 10 << 20
	// batchBytes leaves room for what a commit adds to a batch, and for what changes between a dry run and the real one.
	batchBytes = MaxCommitBytes * 7 / 10
)

// Weight is what writes add to a commit, by Firestore's rules for sizes. Both stores refuse more than MaxCommitBytes.
type Weight int

// FitsBatch is the test by which all bulk work cuts its commits.
func (w Weight) FitsBatch() bool { return w <= batchBytes }

// Weigh returns the weight of a commit.
func Weigh(writes ...Write) (weight Weight) {
	for i := range writes {
		weight += Weight(writes[i].bytes())
	}
	return weight
}

// bytes counts the row, the index entries that it gets, and those that it loses.
func (w *Write) bytes() int {
	const overhead, nameOverhead, number = 32, 16, 8
	r := &w.Row
	parent := len(Organizations) + len(r.Key.Org) + 2 + nameOverhead
	name := parent + len(r.Key.Collection) + len(r.Key.ID) + 2
	if w.Action == ActionGuard {
		return name + overhead
	}
	order := len("order") + len(r.SortOrder()) + 2
	// An index entry repeats the row's name and its parent's. The order has one in each direction.
	entry := name + parent + order + overhead
	tagged := func(tags []string) (bytes int) {
		for _, tag := range tags {
			bytes += 2*(len(tag)+1) + entry
		}
		return bytes
	}
	bytes := name + overhead + order + len("data") + len(r.Data) + 2 + len("expiresAt") + 1 + number + 2*entry + tagged(r.Tags)
	for count := range r.Counts {
		bytes += len(count) + 1 + number
	}
	switch {
	case w.FormerTags != nil:
		bytes += tagged(w.FormerTags)
	case w.Action == ActionPut && r.Exists():
		// Most reads leave out the tags. The row is taken to lose as many as it gets.
		bytes += tagged(r.Tags)
	}
	return bytes
}
