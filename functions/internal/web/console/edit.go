package console

import (
	"net/url"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/contacts"
)

// formPage is a page that holds one form, which is posted one segment below it.
type formPage struct {
	Title, Intro string
	// Button defaults to Save.
	Button string
	// Back is where Cancel leads, and Action is filled in.
	Back, Action string
	Form         shownForm
	// Meanwhile is what someone else changed in a document while its form was open.
	Meanwhile *changes
}

// showForm shows a form, again if it was refused: whatever the reason, what was typed stays.
func showForm(v *visit, page formPage, f *form, refusal error) (err error) {
	if page.Form, err = f.show(refusal); err != nil {
		return err
	}
	page.Action, page.Back = v.saveAddress(), v.at(v.backOr(page.Back))
	return showRefused(v, "form", page, refusal)
}

// savedPage says what a person should know about a record that was saved.
type savedPage struct {
	Warnings   []model.Warning
	Next, Edit string
}

// saved ends a form. Warnings exist only in a save's own result, so they get a page.
func (v *visit) saved(section string, meta model.Meta) error {
	own := "/" + section + "/" + string(meta.ID)
	if len(meta.Warnings) == 0 {
		return v.goTo(markedSaved(v.backOr(own)))
	}
	edit := withQuery(v.at(own+"/edit"), url.Values{"back": v.r.URL.Query()["back"]})
	return show(v, "saved", savedPage{meta.Warnings, v.at(v.backOr(own)), edit})
}

func (kind *section) form(v *visit) *form { return v.formFor(kind.About, kind.fields) }

func (kind *section) newPage(v *visit) formPage {
	return formPage{Title: v.say(msgNewRecord.With(strings.ToLower(v.say(kind.One)))), Back: "/" + kind.Section}
}

// usualChoices are what a new record gets if its form says nothing, by section.
var usualChoices = map[string]url.Values{
	"projects": {"status": {string(model.ProjectLead)}},
	"messages": {"kind": {string(model.MessageNote)}},
	"hours":    {"kind": {string(model.TimeWork)}},
	"plan":     {"kind": {string(model.AssignmentWork)}, "status": {"planned"}},
}

func (kind *section) showNew(v *visit) error {
	today := url.Values{}
	for _, f := range kind.fields {
		if f.Name == "date" || (f.Required && slices.Contains([]widget{dateWidget, momentWidget}, f.widget)) {
			today.Set(f.path, string(v.Today()))
		}
	}
	return showForm(v, kind.newPage(v), kind.form(v).suggest(today).suggest(usualChoices[kind.Section]).suggest(v.r.URL.Query()), nil)
}

func (kind *section) saveNew(v *visit) error {
	f := kind.form(v).posted()
	var created jsontext.Value
	data, err := f.object()
	if err == nil {
		created, err = v.run(kind.create, object{"data": data, "idempotencyKey": clean(f.key)})
	}
	if err != nil {
		return showForm(v, kind.newPage(v), f, err)
	}
	meta := metaOf(created)
	if kind.Name == contacts.Kind.Name && meta.Warnings == nil {
		meta.Warnings = v.warnOfLikeContacts(meta.ID, f.values)
	}
	return v.saved(kind.Section, meta)
}

func (kind *section) editPage(v *visit) formPage {
	return formPage{Title: v.say(msgEditRecord.With(strings.ToLower(v.say(kind.One)))), Back: "/" + kind.Section + "/" + string(v.id())}
}

func (kind *section) present(v *visit) (jsontext.Value, int, error) {
	_, encoded, err := kind.Fetch(v.ctx, v.Session, v.id())
	return encoded, metaOf(encoded).Version, err
}

func (kind *section) showEdit(v *visit) error {
	encoded, version, err := kind.present(v)
	if err != nil {
		return err
	}
	if !kind.Editable(encoded) {
		return fault.New(fault.InvalidState, msgNotEditable)
	}
	return showForm(v, kind.editPage(v), filledFrom(kind.form(v), encoded, version), nil)
}

func (kind *section) saveEdit(v *visit) error {
	f, meta := kind.form(v).posted(), model.Meta{ID: v.id()}
	err := saveEdit(f, func() error {
		patch, err := f.object()
		if err != nil {
			return err
		}
		updated, err := kind.patch(v, patch)
		if err == nil {
			meta = metaOf(updated)
		}
		return err
	}, func() (jsontext.Value, int, error) { return kind.present(v) })
	if err != nil {
		return showForm(v, kind.editPage(v), f, err)
	}
	return v.saved(kind.Section, meta)
}

func (kind *section) patch(v *visit, patch object) (jsontext.Value, error) {
	return v.run(kind.update, object{"id": clean(string(v.id())), "version": v.number("version"), "patch": patch})
}

// archive hides a record from lists, or brings it back.
func (kind *section) archive(v *visit) error {
	wanted := v.r.PostFormValue("archived") == "true"
	_, err := kind.patch(v, object{"archived": wanted})
	if fault.Is(err, fault.VersionConflict) {
		// A step that is sent twice has nothing left to do.
		if encoded, _, failed := kind.present(v); failed == nil && metaOf(encoded).Archived == wanted {
			err = nil
		}
	}
	return v.back(err)
}
