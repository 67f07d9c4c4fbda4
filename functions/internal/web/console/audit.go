package console

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/settings"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

var firmFields = sync.OnceValue(func() []field {
	return flatFields(nil, "", ownFields(schema.FieldsOf(reflect.TypeFor[model.Organization]())))
})

// history returns a page of the audit log, or of its part about one record.
func (v *visit) history(id model.ID, paging record.Paging) (list listing, err error) {
	found, err := settings.AuditLog(v.ctx, v.person, id, paging)
	if err != nil {
		return list, err
	}
	if found.NextCursor != "" {
		list.Next = v.at("/settings/audit?entityId=" + string(id) + "&cursor=" + found.NextCursor)
	}
	events := each(found.Items, v.readEvent)
	var references []reference
	for _, event := range events {
		if event.kind != nil && id == "" {
			references = append(references, reference{event.kind, event.EntityID})
		}
		references = append(references, referencesIn(event.fields, event.before, event.after)...)
	}
	named, err := v.resolve(references)
	list.Entries = each(events, func(event auditEvent) entry { return v.eventEntry(event, named, id != "") })
	return list, err
}

// auditEvent is an event with the kind that it is about, and the values that it changed.
type auditEvent struct {
	model.AuditEvent
	noun, verb    string
	kind          record.AnyKind
	about         *record.About
	fields        []field
	before, after object
}

func (v *visit) readEvent(stored model.AuditEvent) auditEvent {
	event := auditEvent{AuditEvent: stored, before: object{}, after: object{}, fields: firmFields()}
	event.noun, event.verb, _ = strings.Cut(stored.Action, ".")
	if event.kind = record.Named(event.noun); event.kind != nil {
		event.about, event.fields = event.kind.Info(), sectionOf(event.kind).fields
	}
	event.fields = append(slices.Clip(event.fields), archivedField)
	for _, edit := range stored.Edits {
		var from, to any
		// An absent value stays nil.
		_, _ = json.Unmarshal(edit.From, &from), json.Unmarshal(edit.To, &to)
		event.before[edit.Field], event.after[edit.Field] = from, to
	}
	return event
}

var archivedField = field{Field: schema.Field{Name: "archived"}, path: "archived", widget: switchWidget}

// eventEntry words an event. Among those of one record, it does not repeat which.
func (v *visit) eventEntry(event auditEvent, named names, ofOne bool) entry {
	// A note is a name, such as a key's, or what a person wrote.
	noun, name, note := v.labelIn(nil, event.noun), named[event.EntityID], event.Note
	if event.noun == "key" {
		name, note = v.actor(model.Actor{Name: note, Kind: model.ActorAPIKey}), ""
	}
	line := entry{
		Title:   dotted(append(record.Distinct([]string{record.Choose(ofOne, "", noun), name}), v.labelIn(event.about, event.verb))...),
		Body:    record.Choose(note == name, "", note),
		Detail:  dotted(v.actorInFull(event.By), v.when(event.At)),
		Changes: v.wordChanges(event.about, event.fields, event.before, event.after, named),
	}
	for _, edit := range event.Edits {
		if edit.From == nil && edit.To == nil {
			line.Changes = append(line.Changes, fieldChange{Label: v.labelIn(event.about, edit.Field), To: v.say(msgLongValue)})
		}
	}
	if event.kind != nil && event.EntityID != "" {
		line.Href = v.link(event.about.Section, event.EntityID)
	}
	if (event.noun == "document" || event.noun == "extra") && event.Version > 0 {
		line.Title = dotted(line.Title, v.say(msgVersion.With(event.Version)))
		line.Href += "?version=" + strconv.Itoa(event.Version)
	}
	return line
}

// actorInFull adds what sort of party acted, unless the name says it.
func (v *visit) actorInFull(actor model.Actor) string {
	name, sort := v.actor(actor), v.label(string(actor.Kind))
	if name == sort || actor.Kind == model.ActorPerson || actor.Kind == model.ActorLocal {
		return name
	}
	return name + " (" + sort + ")"
}

func showAudit(v *visit) error {
	filter, err := queried[struct {
		EntityID model.ID `json:"entityId"`
		record.Paging
	}](v, "entityId")
	if err != nil {
		return err
	}
	list, err := v.history(filter.EntityID, filter.Paging)
	if err != nil {
		return err
	}
	return show(v, "audit", list)
}
