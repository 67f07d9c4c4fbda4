package console

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
)

// sequel is a way to draft one document from another.
type sequel struct {
	intro i18n.Phrase
	// prefix starts the title that the form suggests.
	prefix i18n.Phrase
	makes  model.DocumentType
	// link is the field that names the source.
	link   string
	fields []string
	// oneOf are the fields of which one must be typed, since with none the server would bill all that is left.
	oneOf []string
}

// sequels are by the last segment of their page, whose label is its title.
var sequels = map[string]sequel{
	"revise": {intro: msgReviseIntro, makes: model.Quote, link: "revisionOf", fields: []string{"title", "issueDate"}},
	"copy":   {intro: msgCopyIntro, makes: model.Quote, link: "sourceDocumentId", fields: []string{"title", "customerId", "projectId"}},
	"billAdvance": {
		msgAdvanceIntro, msgAdvanceTitle, model.Invoice, "sourceDocumentId",
		[]string{"advancePercent", "advanceAmount", "title", "issueDate"}, []string{"advancePercent", "advanceAmount"},
	},
	"billShare": {msgShareIntro, msgShareTitle, model.Invoice, "sourceDocumentId", []string{"percent", "title", "issueDate", "detail"}, []string{"percent"}},
	"billRest":  {msgRestIntro, msgRestTitle, model.Invoice, "sourceDocumentId", []string{"title", "issueDate", "detail"}, nil},
	"credit":    {intro: msgCreditIntro, makes: model.CreditNote, link: "sourceDocumentId", fields: []string{"percent", "title", "issueDate"}},
}

// sequelTitle tells a job's invoices apart, which would all take their quote's title.
func (v *visit) sequelTitle(prefix i18n.Phrase, source paper) string {
	title := textOf(source.heading["title"])
	if prefix == (i18n.Phrase{}) {
		return title
	}
	return dotted(v.say(prefix), shortened(title))
}

func (v *visit) sequel() (s sequel, f *form, page formPage, err error) {
	s, known := sequels[v.r.PathValue("how")]
	source, err := documentPapers.load(v, v.id(), 0)
	if err != nil || !known {
		return s, nil, page, cmp.Or(err, errNoPage)
	}
	page = formPage{Title: v.label(v.r.PathValue("how")) + ": " + source.Name, Intro: v.say(s.intro), Button: v.say(msgMakeDraft), Back: documentPapers.path(source.ID)}
	return s, formOf[sales.NewDocument](v, s.fields...).suggest(url.Values{"issueDate": {string(v.Today())}, "title": {v.sequelTitle(s.prefix, source)}}), page, nil
}

func showSequel(v *visit) error {
	_, f, page, err := v.sequel()
	if err != nil {
		return err
	}
	return showForm(v, page, f, nil)
}

// isAboveZero tells a typed share or amount from a blank and from 0, which the server takes for one.
func isAboveZero(typed any) bool {
	number, wrong := money.Parse(textOf(typed))
	return typed != nil && (wrong != nil || number.Sign() != 0)
}

func saveSequel(v *visit) error {
	s, f, page, err := v.sequel()
	if err != nil {
		return err
	}
	var created model.Meta
	typed, err := f.posted().object()
	if err == nil && s.oneOf != nil && !slices.ContainsFunc(s.oneOf, func(name string) bool { return isAboveZero(typed[name]) }) {
		err = fault.Invalid(s.oneOf[0], msgAboveZero)
	}
	if err == nil && typed["percent"] != nil && !isAboveZero(typed["percent"]) {
		err = fault.Invalid("percent", msgAboveZero)
	}
	if err == nil {
		created, err = v.draft(f, typed, object{"type": s.makes, s.link: clean(string(v.id()))})
	}
	if err != nil {
		return showForm(v, page, f, err)
	}
	return v.goTo(documentPapers.path(created.ID))
}
