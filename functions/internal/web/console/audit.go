package console

import (
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/settings"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// history returns a page of the audit log, or of its part about one record.
func (v *visit) history(id model.ID, paging record.Paging) (listing, error) {
	found, err := settings.AuditLog(v.ctx, v.person, id, paging)
	list := listing{Entries: each(found.Items, v.eventEntry)}
	if found.NextCursor != "" {
		list.Next = v.at("/settings/audit?entityId=" + string(id) + "&cursor=" + found.NextCursor)
	}
	return list, err
}

func (v *visit) eventEntry(event model.AuditEvent) entry {
	noun, verb, _ := strings.Cut(event.Action, ".")
	line := entry{
		Title:  dotted(v.label(noun), v.label(verb), event.Note),
		Detail: dotted(strings.TrimSpace(event.By.Name+" ("+v.label(string(event.By.Kind))+")"), v.when(event.At)),
	}
	if kind := record.Named(noun); kind != nil && event.EntityID != "" {
		line.Href = v.link(kind.Info().Section, event.EntityID)
	}
	if noun == "document" && event.Version > 0 {
		line.Title = dotted(line.Title, v.say(msgVersion.With(event.Version)))
		line.Href += "?version=" + strconv.Itoa(event.Version)
	}
	return line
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
