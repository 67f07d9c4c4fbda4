package console

import (
	"cmp"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/office/contacts"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// names holds what records are called, by id.
type names map[model.ID]string

// reference is an id, with the kind of record that it names.
type reference struct {
	kind record.AnyKind
	id   model.ID
}

// referencesIn returns the records that objects refer to and do not name.
func referencesIn(fields []field, objects ...object) (references []reference) {
	for _, o := range objects {
		for _, f := range fields {
			value := valueAt(o, f.path)
			references = append(references, referencesIn(f.columns, rowsOf(value)...)...)
			if f.refers != nil && nameBeside(f, o) == "" {
				for _, id := range textsOf(value) {
					references = append(references, reference{f.refers, model.ID(id)})
				}
			}
		}
	}
	return references
}

func (v *visit) namesIn(fields []field, objects ...object) (names, error) {
	return v.resolve(referencesIn(fields, objects...))
}

// resolve reads what records are called, side by side for each kind.
func (v *visit) resolve(references []reference) (names, error) {
	wanted := map[record.AnyKind][]model.ID{}
	for _, r := range references {
		wanted[r.kind] = append(wanted[r.kind], r.id)
	}
	var (
		group   errgroup.Group
		writing sync.Mutex
		named   = names{}
		members = v.membersOnce()
	)
	for kind, ids := range wanted {
		group.Go(func() error {
			found, err := kind.Pick(v.ctx, v.Session, ids...)
			writing.Lock()
			defer writing.Unlock()
			for _, listed := range found {
				named[listed.ID] = v.nameOf(listed, members)
			}
			return err
		})
	}
	return named, group.Wait()
}

// nameBeside returns the name that a result gives beside an id, such as projectName.
func nameBeside(f field, o object) string {
	if noun, ok := strings.CutSuffix(f.path, "Id"); ok {
		return textOf(valueAt(o, noun+"Name"))
	}
	return ""
}

func (v *visit) namesOf(kind record.AnyKind, ids ...model.ID) (names, error) {
	return v.resolve(each(ids, func(id model.ID) reference { return reference{kind, id} }))
}

func (v *visit) contactNames(ids ...model.ID) (names, error) { return v.namesOf(contacts.Kind, ids...) }

func (v *visit) projectNames(ids ...model.ID) (names, error) { return v.namesOf(projects.Kind, ids...) }

func (v *visit) memberNames() (names, error) {
	members, err := v.Members(v.ctx)
	named := make(names, len(members))
	for _, member := range members {
		named[member.ID] = member.Name
	}
	return named, err
}

// nameOf is what a record is called. members is asked only about a record that goes by its people.
func (v *visit) nameOf(listed record.Listed, members func() names) string {
	o := objectOf(listed.JSON)
	text := func(name string) string { return textOf(o[name]) }
	people := func(name string) string {
		return strings.Join(each(textsOf(o[name]), func(id string) string { return members()[model.ID(id)] }), ", ")
	}
	switch listed.Resource {
	case sales.Documents.Name:
		return cmp.Or(dotted(text("reference"), text("title")), v.label(text("type")))
	case payments.Kind.Name:
		return dotted(text("invoiceReference"), v.wordedLeaf(field{widget: amountWidget}, text("amount")))
	case crew.TimeEntries.Name:
		return dotted(people("memberId"), v.date(model.Date(text("date"))))
	case crew.Assignments.Name:
		return dotted(people("memberIds"), v.moment(model.Moment(text("start"))))
	case approvals.Kind.Name:
		return v.label(text("action"))
	}
	return listed.Title
}

// membersOnce reads the members when they are first asked for. After a failure a record goes by its date alone.
func (v *visit) membersOnce() func() names {
	return sync.OnceValue(func() names { named, _ := v.memberNames(); return named })
}
