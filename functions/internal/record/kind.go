package record

import (
	"context"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// About is the part of a Kind that does not depend on its Go type.
type About struct {
	// Name is the kind in audit events, search results and idempotency keys, such as "catalog_item".
	Name       string
	Collection store.Collection
	// Keeps lists further collections that belong to the kind.
	Keeps []store.Declaration
	// One and Many are what people call a record, and the list of them.
	One, Many i18n.Phrase
	// Hint names a record to a model, with the tool that finds one.
	Hint i18n.Phrase
	// Labels word the kind's own fields and values for people.
	Labels map[string]i18n.Phrase
	// Section is the kind's path in the console.
	Section string
	// Menu is its place in the navigation, from the lowest; 0 leaves it out. Icon is an SVG path, 24 units square.
	Menu int
	Icon string
	// Route is its REST resource, under /v1/.
	Route string
	Tools Tools
	// Sample is the data that tests give to Tools.Create. $text stands for a text, and $projectId and the like for an id.
	Sample string
}

// Kind describes a kind of record to the engine. Any function may be nil.
// Where one takes before and after, before is nil for a new record.
type Kind[R model.Record] struct {
	About
	// Versioned keeps every version.
	Versioned bool
	// Only is a facet that narrows an alias, such as quotes, to part of its collection.
	Only string
	// Filter is what Tools.List takes. Without one it takes only a Listing.
	Filter Filtering[R]

	// Facets are the tags that lists filter by, and Days the dates that from and to apply to.
	Facets func(R) []string
	Days   func(R, model.Zone) model.Days
	// Happened orders the console's lists, in place of when a record was made. It lies in the record's Days, and never changes.
	Happened func(R, model.Zone) time.Time
	// Terms are the words that search finds a record by, and Headline is how it is shown in brief.
	Terms    func(R) search.Terms
	Headline func(R) (title, subtitle string)
	// Standing ranks the kind against others in a search. Unit is what a bill's line must be in to match the record.
	Standing search.Standing
	Unit     func(R) string

	// Frozen says why a record can no longer be edited.
	Frozen func(R) error
	// Reserved sums up the part of a record that only a person may change, such
	// as a status. It is empty for a record that an assistant may create.
	Reserved func(R) string
	// Asks holds what an assistant may ask a person to do, each with the reason why not, if there is one.
	Asks map[model.Action]func(R) error
	// Prefetch names rows that an edit will read, so that they come with the record.
	Prefetch func(*access.Tenant, model.ID) []store.Key
	// Settle fills defaults and checks rules, after a caller's create or patch.
	Settle func(ctx context.Context, c *access.Change, before, after R) error
	// Links are the other records that must exist.
	Links func(R) []Link
	// Reads names the rows that Verify and Derive read, so that they come with the links. It may be given part of a record.
	Reads func(*access.Tenant, R) []store.Key
	// Verify checks a save against other rows, and guards those that it relies on. It runs before Derive.
	Verify func(ctx context.Context, c *access.Change, before, after R) error

	// Claims, Tallies and Derive keep the data that follows from records. A
	// rebuild replays them for each record as if it were new, in any order.
	Claims  func(R) []Claim
	Tallies func(R) []Tally
	// Derive writes derived rows of any other sort, and nothing else. It refuses nothing.
	Derive func(ctx context.Context, c *access.Change, before, after R) error

	// Recompute refreshes any part of a record that follows from other records. Only a rebuild and a check call it.
	Recompute func(ctx context.Context, c *access.Change, record R) error

	// Neighbours gives the tags of the records that Warn compares this one with.
	Neighbours func(c *access.Change, before, after R) []string
	// EnoughNeighbours, if set, is how many of the newest with each tag Warn gets.
	EnoughNeighbours int
	Warn             func(ctx context.Context, c *access.Change, record R, neighbours []R) error
	// Expand adds what only a single record shows. Finish then completes any result, lists too.
	Expand func(ctx context.Context, s *Session, record R) error
	Finish func(ctx context.Context, s *Session, records []R) error
}

// Info implements AnyKind.
func (r *Kind[R]) Info() *About { return &r.About }

// URL returns a record's address in the console.
func (a *About) URL(s *Session, id model.ID) string { return s.Links.Page(s.Org.ID, a.Section, id) }

// Asked implements AnyKind.
func (r *Kind[R]) Asked(action model.Action) func(store.Row) error {
	refuse := r.Asks[action]
	if refuse == nil {
		return nil
	}
	return func(row store.Row) error {
		record, err := store.Decode[R](row)
		if err != nil {
			return err
		}
		return refuse(record)
	}
}
