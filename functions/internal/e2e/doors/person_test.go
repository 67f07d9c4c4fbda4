package doors_test

import (
	"context"
	"reflect"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"

	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// Each of these is an operation that a careless programmer might write.
func TestNoCodeThatActsForACredentialTakesAPersonsStep(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := stock(t, w, "ourmarker")
		id := func(field string) model.ID { return model.ID(f.ids[field]) }
		before := f.Data()
		for name, plan := range map[string]func(context.Context, *access.Change) error{
			"finalizing": func(ctx context.Context, c *access.Change) error {
				return sales.Documents.Change(ctx, c, id("documentId"), "update", func(doc *model.Document) error { doc.Status = model.Finalized; return nil })
			},
			"numbering": func(ctx context.Context, c *access.Change) error {
				return sales.Documents.Change(ctx, c, id("documentId"), "update", func(doc *model.Document) error { doc.Reference = "ORC-2027-0001"; return nil })
			},
			"approving an extra": func(ctx context.Context, c *access.Change) error {
				return sales.Extras.Change(ctx, c, id("extraId"), "update", func(e *model.Extra) error { e.Status = model.ExtraApproved; return nil })
			},
			"approving hours": func(ctx context.Context, c *access.Change) error {
				return crew.TimeEntries.Change(ctx, c, id("timeEntryId"), "update", func(e *model.TimeEntry) error { e.Status = model.TimeApproved; return nil })
			},
			"deciding a request": func(ctx context.Context, c *access.Change) error {
				return approvals.Kind.Change(ctx, c, id("requestId"), "update", func(r *model.Request) error { r.Status = model.RequestConfirmed; return nil })
			},
			"promoting a member": func(ctx context.Context, c *access.Change) error {
				return crew.Members.Change(ctx, c, id("memberId"), "update", func(m *model.Member) error { m.Role = model.RoleAdmin; return nil })
			},
		} {
			session := record.ForAssistant(kit.Must(w.App.Auth.Authenticate(t.Context(), f.Key))(t), "")
			session.Actor.Kind = model.ActorPerson
			err := session.Mutate(t.Context(), func(c *access.Change) error { return plan(t.Context(), c) })
			kit.Equal(t, name+" is forbidden", fault.Is(err, fault.Forbidden), true)
		}
		kit.Equal(t, "data", f.Data(), before)
	})
}

// reachable collects the types that code can get to from a value of t, by exported fields and methods.
func reachable(t reflect.Type, seen map[reflect.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	for method := range t.Methods() {
		reachable(method.Type, seen)
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		reachable(t.Elem(), seen)
	case reflect.Func:
		for out := range t.Outs() {
			reachable(out, seen)
		}
	case reflect.Struct:
		reachable(reflect.PointerTo(t), seen)
		for field := range t.Fields() {
			if field.IsExported() {
				reachable(field.Type, seen)
			}
		}
	}
}

func TestNothingLeadsFromASessionToAPerson(t *testing.T) {
	seen := map[reflect.Type]bool{}
	reachable(reflect.TypeFor[record.Session](), seen)
	reachable(reflect.TypeFor[access.Change](), seen)
	kit.Equal(t, "the walk reaches the credential", seen[reflect.TypeFor[access.Credential]()], true)
	for _, closed := range []reflect.Type{reflect.TypeFor[access.Person](), reflect.TypeFor[access.Authenticator](), reflect.TypeFor[store.Store]()} {
		kit.Equal(t, "reaches "+closed.String(), seen[closed], false)
	}
	for field := range reflect.TypeFor[access.Person]().Fields() {
		kit.Equal(t, "another package can set Person."+field.Name, field.IsExported(), false)
	}
}
