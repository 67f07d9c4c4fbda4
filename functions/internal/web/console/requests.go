package console

import (
	"net/url"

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
