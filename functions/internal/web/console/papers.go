package console

import (
	"cmp"
	"errors"
	"reflect"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

// paper is a version of a document or an extra, as far as they are reviewed and edited alike.
type paper struct {
	*model.Meta
	*model.Priced
	Name string
	// heading holds what a caller writes beside the lines.
	heading object
	// open is set while it can be edited, and bills for an invoice whose own lines are further work.
	open, bills bool
	// measures is the quote whose work a draft invoice bills.
	measures model.ID
	// lacks are the fields of the heading that its type does not have.
	lacks []string
}

// paperKind reads and changes documents or extras.
type paperKind struct {
	about *record.About
	// fields are the heading's.
	fields func() []field
	// load returns a stored version with no lines; 0 is the present one.
	load   func(v *visit, id model.ID, version int) (paper, error)
	update func(v *visit, seen record.VersionRef, patch object) (model.Meta, error)
}

func fieldsOf[T any]() func() []field {
	return sync.OnceValue(func() []field { return inputs(flatFields(nil, "", schema.FieldsOf(reflect.TypeFor[T]()))) })
}

type documentHeading struct {
	model.Heading
	Detail   model.Detail `json:"detail,omitzero"`
	Archived bool         `json:"archived,omitzero"`
}

type extraHeading struct {
	model.ExtraHeading
	Archived bool `json:"archived,omitzero"`
}

func (v *visit) documentPaper(doc *model.Document) paper {
	return paper{
		Meta: &doc.Meta, Priced: &doc.Priced, Name: v.titleOf(doc), heading: objectOf(codec.Encode(documentHeading{doc.Heading, doc.Detail, doc.Archived})),
		open: doc.Status == model.Draft, bills: doc.Type == model.Invoice && doc.Kept.Billing != nil, lacks: fieldsNotIn[doc.Type],
		measures: record.Choose(isAuto(doc), doc.SourceDocumentID, ""),
	}
}

// isAuto reports whether a stored document is a draft whose measurement can be edited.
func isAuto(doc *model.Document) bool {
	bill := doc.QuoteBill()
	return doc.Status == model.Draft && doc.Type == model.Invoice && bill != nil && bill.Manner != model.ByAdvance
}

var fieldsNotIn = map[model.DocumentType][]string{
	model.Quote:      {"dueDate", "detail"},
	model.Invoice:    {"validUntil"},
	model.CreditNote: {"validUntil", "dueDate", "detail", "retentionPercent"},
}

func extraPaper(extra *model.Extra) paper {
	return paper{
		Meta: &extra.Meta, Priced: &extra.Priced, Name: extra.Title, heading: objectOf(codec.Encode(extraHeading{extra.ExtraHeading, extra.Archived})),
		open: extra.Status == model.ExtraProposed,
	}
}

var documentPapers = &paperKind{
	about: sales.Documents.Info(), fields: fieldsOf[documentHeading](),
	load: func(v *visit, id model.ID, version int) (paper, error) {
		doc, err := sales.Documents.LoadVersion(v.ctx, v.Session, id, version)
		if err != nil {
			return paper{}, err
		}
		return v.documentPaper(doc), nil
	},
	update: func(v *visit, seen record.VersionRef, given object) (model.Meta, error) {
		return applying(given, func(patch schema.Patch[sales.DocumentPatch]) (*model.Document, error) {
			return sales.UpdateDocument(v.ctx, v.Session, sales.Documents, seen, patch)
		})
	},
}

var extraPapers = &paperKind{
	about: sales.Extras.Info(), fields: fieldsOf[extraHeading](),
	load: func(v *visit, id model.ID, version int) (paper, error) {
		extra, err := sales.Extras.LoadVersion(v.ctx, v.Session, id, version)
		if err != nil {
			return paper{}, err
		}
		return extraPaper(extra), nil
	},
	update: func(v *visit, seen record.VersionRef, given object) (model.Meta, error) {
		return applying(given, func(patch schema.Patch[sales.ExtraPatch]) (*model.Extra, error) {
			return sales.UpdateExtra(v.ctx, v.Session, seen, patch)
		})
	},
}

// applying reads an input as a caller's would be read, and gives it to a service.
func applying[In any, R model.Record](given object, service func(In) (R, error)) (model.Meta, error) {
	in, err := schema.Read[In](encodeObject(given))
	if err != nil {
		return model.Meta{}, err
	}
	saved, err := service(in)
	if err != nil {
		return model.Meta{}, err
	}
	return *saved.Base(), nil
}

// withLines is load with the lines.
func (kind *paperKind) withLines(v *visit, id model.ID, version int) (paper, error) {
	p, err := kind.load(v, id, version)
	if err == nil {
		err = positions.Fill(v.ctx, v.Tenant, v.Tenant, p.Priced)
	}
	return p, err
}

func (kind *paperKind) path(id model.ID) string { return "/" + kind.about.Section + "/" + string(id) }

// routes are the pages that edit the kind, and the note that a version was seen.
func (kind *paperKind) routes() []route {
	own := kind.path("{id}")
	return []route{
		{"POST " + own + "/seen", kind.noteSight},
		{"POST " + own + "/archive", kind.archive},
		{"GET " + own + "/edit", kind.showHeading},
		{"POST " + own + "/edit/save", kind.saveHeading},
		{"GET " + own + "/lines", kind.showLines},
		{"POST " + own + "/lines/save", kind.saveLines},
		{"GET " + own + "/lines/{line}", kind.showLine},
		{"POST " + own + "/lines/{line}/save", kind.saveLine},
	}
}

// opened returns a version that can be edited, with its lines; 0 is the present one.
func (kind *paperKind) opened(v *visit, version int) (paper, error) {
	p, err := kind.withLines(v, v.id(), version)
	if err == nil && !p.open {
		err = fault.New(fault.InvalidState, msgNotEditable)
	}
	return p, err
}

// saveTo patches the version that a form was filled from.
func (kind *paperKind) saveTo(v *visit, seen paper, patch object) (present paper, meanwhile *changes, err error) {
	_, err = kind.update(v, record.VersionRef{ID: seen.ID, Version: seen.Version}, patch)
	return kind.afterSaving(v, seen, err)
}

// afterSaving returns, after a conflict, the present version and what differs in it, for a form to be shown again.
func (kind *paperKind) afterSaving(v *visit, seen paper, refusal error) (present paper, meanwhile *changes, err error) {
	if !fault.Is(refusal, fault.VersionConflict) {
		return seen, nil, refusal
	}
	if present, err = kind.opened(v, 0); err != nil {
		return seen, nil, err
	}
	meanwhile, err = kind.compare(v, msgMeanwhile, seen, present)
	return present, meanwhile, cmp.Or(err, errEditedMeanwhile)
}

// carryOver moves a form onto the present version after a conflict. A form that is sent twice has nothing left to save.
func carryOver(f *form, refusal error, present object, version int) error {
	if !errors.Is(refusal, errEditedMeanwhile) {
		return refusal
	}
	unsaved, err := rebase(f, present, version)
	// The page shows all that changed, and not only the form's own fields.
	if f.meanwhile = nil; err != nil || !unsaved {
		return err
	}
	return refusal
}
