package console

import (
	"cmp"
	"net/url"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
)

func requestEntries(v *visit, list []*model.Request) ([]entry, error) {
	var (
		paperIDs, hourIDs []model.ID
		docs              map[model.ID]*model.Document
		extras            map[model.ID]*model.Extra
		hours             map[model.ID]*model.TimeEntry
		members           names
		group             errgroup.Group
	)
	for _, request := range list {
		if request.Action == model.ActionApproveTime {
			hourIDs = append(hourIDs, request.EntityID)
		} else {
			paperIDs = append(paperIDs, request.EntityID)
		}
	}
	group.Go(func() (err error) { docs, err = sales.Documents.GetMany(v.ctx, v.Session, paperIDs...); return err })
	group.Go(func() (err error) { extras, err = sales.Extras.GetMany(v.ctx, v.Session, paperIDs...); return err })
	group.Go(func() (err error) { hours, err = crew.TimeEntries.GetMany(v.ctx, v.Session, hourIDs...); return err })
	group.Go(func() (err error) { members, err = v.memberNames(); return err })
	err := group.Wait()
	return each(list, func(request *model.Request) entry {
		line := entry{
			Href: v.link("requests", request.ID), Title: v.label(string(request.Action)) + ": ",
			Status: record.Choose(request.AwaitsStep, "awaitsStep", string(request.Status)),
			Detail: dotted(v.say(msgAskedBy.With(v.actor(request.CreatedBy))), v.when(request.CreatedAt)), Body: request.Reason,
		}
		if doc := docs[request.EntityID]; doc != nil {
			line.Title, line.Amount, line.Detail = line.Title+v.titleOf(doc), v.euros(doc.Totals.Gross), dotted(v.label(string(doc.Type)), line.Detail)
		} else if extra := extras[request.EntityID]; extra != nil {
			line.Title, line.Amount, line.Detail = line.Title+extra.Title, v.euros(extra.Totals.Gross), dotted(v.label("extra"), line.Detail)
		} else if worked := hours[request.EntityID]; worked != nil {
			line.Title, line.Amount = line.Title+members[worked.MemberID]+", "+v.date(worked.Date), duration(worked.Minutes)
		}
		// The record's present amount may not be the one that a closed request was about.
		line.Amount = record.Choose(request.Open(), line.Amount, "")
		return line
	}), err
}

// inbox opens on the requests that wait for a decision or for their step.
func inbox(v *visit) error {
	query := v.r.URL.Query()
	status := query.Get("status")
	filter := url.Values{"status": {status}, "open": {record.Choose(status == "", "true", "")}, "cursor": query["cursor"]}
	list, cursor, err := v.browse(sectionOf(approvals.Kind), filter, pageLimit)
	if err != nil {
		return err
	}
	list.Next, list.Filters = v.next(cursor), [][]place{v.choices(nil, "status", codec.Strings(model.RequestConfirmed, model.RequestRejected, model.RequestStale))}
	list.Filters[0][0].Name = "waiting"
	return show(v, "list", list)
}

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
func (t talk) Decidable() bool   { return t.Request != nil && !t.Request.Decided() }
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

// showRequest shows the record that a request is about as it is now, with what has changed since.
func showRequest(v *visit) error {
	request, err := approvals.Kind.Get(v.ctx, v.Session, v.id())
	if err != nil {
		return err
	}
	if request.Action == model.ActionApproveTime {
		return showHoursFor(v, request.EntityID, request)
	}
	if err = showDocumentFor(v, request.EntityID, request); fault.Is(err, fault.NotFound) {
		return showExtraFor(v, request.EntityID, request)
	}
	return err
}

func decide(v *visit) error {
	confirm, err := v.choice("confirm", "reject")
	if err != nil {
		return err
	}
	given, err := readValues[struct {
		Reason string `json:"reason" is:"max=1000"`
	}](v.r.PostForm, "reason")
	if err != nil {
		return err
	}
	return v.back(approvals.Decide(v.ctx, v.person, v.id(), v.number("version"), confirm, given.Reason))
}
