package record

import (
	"cmp"
	"context"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// AnyKind is a Kind of any record type, as the registry holds it.
type AnyKind interface {
	Info() *About
	Browsable
	// Operations returns the standard tools that the kind offers.
	Operations() []Operation
	// Briefs lists records in brief, and Fetch returns one in brief and as JSON.
	Briefs(ctx context.Context, s *Session, filter jsontext.Value) (Page[Hit], error)
	Fetch(ctx context.Context, s *Session, id model.ID) (Hit, jsontext.Value, error)
	// Asked returns the check of a request about a stored record, or nil if the kind takes no such request.
	Asked(model.Action) func(store.Row) error
	// Replay writes the tags and derived data of stored records, as if they were new.
	Replay(ctx context.Context, c *access.Change, rows []store.Row) error

	searchable() bool
	briefsOf(ctx context.Context, s *Session, page foundPage, rows []store.Row) ([]Hit, error)
	listedOf(ctx context.Context, s *Session, page foundPage, rows []store.Row) ([]Listed, error)
}

var registry []AnyKind

// Register adds kinds to the registry, and declares their collections to the
// stores. It is for init functions: nothing guards the registry later.
func Register(kinds ...AnyKind) {
	for _, kind := range kinds {
		about := kind.Info()
		if Named(about.Name) != nil || about.One == (i18n.Phrase{}) || about.Many == (i18n.Phrase{}) || about.Section == "" {
			panic("record: the kind " + about.Name + " is registered twice, or lacks its nouns or its section")
		}
		store.Declare(store.Declaration{Name: about.Collection, FirmData: true, Tagged: true})
		store.Declare(about.Keeps...)
		registry = append(registry, kind)
	}
}

// Kinds returns every kind, in the order in which they were registered.
func Kinds() []AnyKind { return registry }

// Named returns the kind with that name, or nil.
func Named(name string) AnyKind {
	return kindWhere(func(about *About) bool { return about.Name == name })
}

func kindWhere(is func(*About) bool) AnyKind {
	for _, kind := range registry {
		if is(kind.Info()) {
			return kind
		}
	}
	return nil
}

// Missing tells a model that no record of a collection has the id that it gave.
func Missing(collection store.Collection) i18n.Text {
	return msgMissingLink.With(kindWhere(func(about *About) bool { return about.Collection == collection }).Info().hint())
}

func (a *About) hint() i18n.Phrase { return cmp.Or(a.Hint, a.One) }
