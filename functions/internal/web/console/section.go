package console

import (
	"slices"
	"strings"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/office"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

// section is a kind of record as the console knows it.
type section struct {
	record.AnyKind
	*record.About
	// fields leave out what every record has.
	fields []field
	// filters are the list's arguments that a person can set.
	filters        []field
	create, update *record.Operation
}

var sections = sync.OnceValue(func() []*section { return each(office.Kinds(), describeKind) })

func sectionOf(kind interface{ Info() *record.About }) *section {
	all := sections()
	return all[slices.IndexFunc(all, func(s *section) bool { return s.Name == kind.Info().Name })]
}

// Info is the same from either of the section's parts.
func (kind *section) Info() *record.About { return kind.About }

func describeKind(kind record.AnyKind) *section {
	s := &section{AnyKind: kind, About: kind.Info(), fields: flatFields(kind, "", ownFields(kind.Fields()))}
	for _, op := range kind.Operations() {
		switch op.Verb {
		case record.VerbCreate:
			s.create = &op
		case record.VerbUpdate:
			s.update = &op
		}
	}
	for _, argument := range kind.Filters().Properties {
		f := field{Field: schema.Field{Name: argument.Name, Values: argument.Schema.Enum, Input: true}, path: argument.Name, widget: choiceWidget}
		switch f.refers = referredBy(kind, f.Name); {
		case f.Name == "from" || f.Name == "to":
			f.widget = dateWidget
		case argument.Schema.Type == "boolean" && !strings.HasPrefix(f.Name, "with"):
			f.widget = switchWidget
		case f.Values == nil && f.refers == nil:
			continue
		}
		s.filters = append(s.filters, f)
	}
	return s
}

// routes are the pages that a kind has unless it brings its own.
func (kind *section) routes() []route {
	own := "/" + kind.Section
	routes := []route{{"GET " + own, kind.list}, {"GET " + own + "/all", kind.list}, {"GET " + own + "/{id}", kind.detail}}
	if kind.create != nil {
		routes = append(routes, route{"GET " + own + "/new", kind.showNew}, route{"POST " + own + "/new/save", kind.saveNew})
	}
	if kind.update != nil {
		routes = append(routes, route{"GET " + own + "/{id}/edit", kind.showEdit},
			route{"POST " + own + "/{id}/edit/save", kind.saveEdit}, route{"POST " + own + "/{id}/archive", kind.archive})
	}
	return routes
}
