package console

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
)

func requestEntries(v *visit, list []*model.Request) ([]entry, error) {
	var documentIDs, hourIDs []model.ID
	for _, request := range list {
		if request.Action == model.ActionApproveTime {
			hourIDs = append(hourIDs, request.EntityID)
		} else {
			documentIDs = append(documentIDs, request.EntityID)
		}
	}
	docs, err := sales.Documents.GetMany(v.ctx, v.Session, documentIDs...)
	if err != nil {
		return nil, err
	}
	hours, err := crew.TimeEntries.GetMany(v.ctx, v.Session, hourIDs...)
	if err != nil {
		return nil, err
	}
	extras, err := sales.Extras.GetMany(v.ctx, v.Session, slices.DeleteFunc(documentIDs, func(id model.ID) bool { return docs[id] != nil })...)
	if err != nil {
		return nil, err
	}
	members, err := v.memberNames()
	return each(list, func(request *model.Request) entry {
		line := entry{
			Href: v.link("requests", request.ID), Title: v.label(string(request.Action)), Status: string(request.Status),
			Detail: dotted(v.say(msgAskedBy.With(v.actor(request.CreatedBy))), v.when(request.CreatedAt)),
		}
		if doc := docs[request.EntityID]; doc != nil {
			line.Title += ": " + v.titleOf(doc)
			line.Detail = dotted(v.label(string(doc.Type)), line.Detail)
			// An edited document's total is no longer the one that was asked about.
			if request.Status == model.RequestPending {
				line.Amount = v.euros(doc.Totals.Gross)
			}
		} else if extra := extras[request.EntityID]; extra != nil {
			line.Title += ": " + extra.Title
		} else if worked := hours[request.EntityID]; worked != nil {
			line.Title += ": " + members[worked.MemberID] + ", " + v.date(worked.Date)
			line.Amount = duration(worked.Minutes)
		}
		return line
	}), err
}

// inbox opens on the pending requests.
func inbox(v *visit) error {
	query := v.r.URL.Query()
	status := cmp.Or(query.Get("status"), string(model.RequestPending))
	list, cursor, err := v.browse(sectionOf(approvals.Kind), url.Values{"status": {status}, "cursor": query["cursor"]}, pageLimit)
	if err != nil {
		return err
	}
	list.Next = v.next(cursor)
	list.Filters = [][]place{each(model.RequestPending.Values(), func(value string) place {
		return place{Href: v.with("status", value), Name: value, Current: value == status}
	})}
	return show(v, "list", list)
}

// reviewed is a request with what it is about: a document, an extra or hours.
type reviewed struct {
	Request  *model.Request
	Document *shownDocument
	Extra    *shownExtra
	Hours    *shownHours
}

func review(v *visit) (err error) {
	var data reviewed
	if data.Request, err = approvals.Kind.Get(v.ctx, v.Session, v.id()); err != nil {
		return err
	}
	if data.Request.Action == model.ActionApproveTime {
		data.Hours, err = v.hoursAt(data.Request.EntityID)
	} else if data.Document, err = v.documentAsked(data.Request); fault.Is(err, fault.NotFound) {
		data.Extra, err = v.extraAt(data.Request.EntityID, data.Request.EntityVersion)
	}
	if err != nil {
		return err
	}
	return show(v, "request", data)
}

// documentAsked returns the version that a request names or, if it has only been finalized since, that.
func (v *visit) documentAsked(request *model.Request) (*shownDocument, error) {
	present, err := v.presentVersion(request.EntityID)
	if err != nil {
		return nil, err
	}
	version := request.EntityVersion
	if request.OnlyFinalizedSince(present.Version, present.Status) {
		version++
	}
	return v.documentAt(present, version, request.EntityVersion)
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
