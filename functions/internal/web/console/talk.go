package console

import (
	"cmp"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// talk is what an assistant and people have said to each other about a record.
type talk struct {
	// Request is the one whose page this is or, on the record's own, the one that is open. It may be nil.
	Request *model.Request
	// Others are the other requests that are pending, were rejected or were answered with a reason, newest first.
	Others []*model.Request
	Base   string
	Zone   model.Zone
}

// Decidable reports whether the request can still be rejected, and Confirmable whether it can be confirmed.
func (t talk) Decidable() bool { return t.Request != nil && !t.Request.Decided() }

func (t talk) Confirmable() bool { return t.Request != nil && t.Request.Status == model.RequestPending }

// Asks reports whether the request is for an action, and still open.
func (t talk) Asks(action model.Action) bool {
	return t.Request != nil && t.Request.Action == action && t.Request.Open()
}

func (v *visit) talkAbout(id model.ID, request *model.Request) (talk, error) {
	found, err := approvals.Kind.List(v.ctx, v.Session, approvals.Filter{EntityID: id, Paging: record.Paging{Limit: 10}})
	t := talk{Request: request, Base: v.at(""), Zone: v.Org.Timezone}
	if at := slices.IndexFunc(found.Items, (*model.Request).Open); at >= 0 {
		t.Request = cmp.Or(request, found.Items[at])
	}
	t.Others = slices.DeleteFunc(found.Items, func(other *model.Request) bool {
		said := other.Status == model.RequestPending || other.Status == model.RequestRejected || other.Reason != ""
		return !said || (t.Request != nil && other.ID == t.Request.ID)
	})
	return t, err
}
