package console

import (
	"errors"
	"net/url"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

var fieldsByPositionKind = map[model.PositionKind][]string{
	model.Item: {
		"title", "quantity", "unit", "unitPrice", "description", "discountPercent", "vatRate", "exemptionCode", "mode", "unitCost", "costKind", "ref", "measurements",
	},
	model.Section: {"title", "level", "ref", "mode", "description"},
	model.Text:    {"description"},
}

// maxPlaces bounds the lines that a form offers to put another after.
const maxPlaces = 500

// lineForm returns the form of a line, and its values. One that the paper does not have is new.
func (kind *paperKind) lineForm(v *visit, p paper, sort model.PositionKind) (f *form, values object) {
	values, id := object{}, model.ID(v.r.PathValue("line"))
	at := slices.IndexFunc(p.Lines, func(line model.Line) bool { return line.ID == id })
	if at >= 0 {
		line := p.Lines[at]
		if sort, values = line.Kind, objectOf(codec.Encode(line.Position)); line.DefaultVAT {
			values["vatRate"], values["exemptionCode"] = nil, nil
		}
	}
	if fieldsByPositionKind[sort] == nil {
		sort = model.Item
	}
	values["kind"] = string(sort)
	place := field{Field: schema.Field{Name: "afterId", Input: true}, path: "afterId", widget: choiceWidget}
	about := &record.About{Labels: map[string]i18n.Phrase{}}
	first := max(min(record.Choose(at < 0, len(p.Lines), at)-maxPlaces/2, len(p.Lines)-maxPlaces), 0)
	for _, line := range p.Lines[first:min(first+maxPlaces, len(p.Lines))] {
		if name := shortened(line.PrintedNumber() + " " + line.Label()); line.ID != id {
			place.Values, about.Labels[string(line.ID)] = append(place.Values, string(line.ID)), i18n.Phrase{EN: name, PT: name}
		}
	}
	fields := fieldsUnder("", fieldsByPositionKind[sort]...)
	if place.Values != nil {
		fields = append(fields, place)
	}
	return v.formFor(about, fields), values
}

func (kind *paperKind) linePage(v *visit, p paper, values object) formPage {
	return formPage{Title: dotted(v.label(textOf(values["kind"])), textOf(values["number"])), Intro: p.Name, Back: kind.path(p.ID) + "/lines"}
}

func (kind *paperKind) showLine(v *visit) error {
	p, err := kind.opened(v, 0)
	if err != nil {
		return err
	}
	f, values := kind.lineForm(v, p, model.PositionKind(v.r.FormValue("kind")))
	if values["id"] == nil && v.r.PathValue("line") != newLine {
		return errNoPage
	}
	return showForm(v, kind.linePage(v, p, values), filledFrom(f, values, p.Version), nil)
}

func (kind *paperKind) saveLine(v *visit) error {
	p, err := kind.opened(v, v.number("version"))
	if err != nil {
		return err
	}
	f, values := kind.lineForm(v, p, model.PositionKind(v.r.URL.Query().Get("kind")))
	page, next := kind.linePage(v, p, values), v.backOr(kind.path(p.ID)+"/lines")
	line, err := f.posted().object()
	if err == nil && len(line) > 0 {
		if line["id"] = values["id"]; values["id"] == nil {
			line["kind"], line["additional"], next = values["kind"], p.bills && values["kind"] == string(model.Item), kind.endOfLines(p)
		}
		p, page.Meanwhile, err = kind.saveTo(v, p, editing(line))
	}
	if values["id"] == nil && page.Meanwhile.adds(line) {
		return v.goTo(next)
	}
	if _, now := kind.lineForm(v, p, model.PositionKind(textOf(values["kind"]))); now["id"] == nil && errors.Is(err, errEditedMeanwhile) {
		// The line is new, or someone has removed it: saving again adds it with all that the form holds.
		f.was, f.version = url.Values{}, p.Version
	} else {
		err = carryOver(f, err, now, p.Version)
	}
	if err != nil {
		return showForm(v, page, f, err)
	}
	return v.goTo(next)
}
