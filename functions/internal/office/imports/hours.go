package imports

import (
	"cmp"
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// hoursRow may name its member and project, as a timesheet does.
type hoursRow struct {
	model.TimeEntry
	Member  string `json:"member,omitzero"`
	Project string `json:"project,omitzero"`
	keyed
}

func importHours(ctx context.Context, run *importRun, rows []*hoursRow) error {
	members := directory[*model.Member]{field: "member", collection: store.Members, names: func(m *model.Member) []string {
		return []string{m.Name, string(m.Email)}
	}}
	projects := directory[*model.Project]{field: "project", collection: store.Projects, names: func(p *model.Project) []string {
		return []string{p.Name, p.Reference}
	}}
	var entries []incoming[*model.TimeEntry]
	for i, row := range rows {
		if row == nil {
			continue
		}
		entry := row.TimeEntry
		err := cmp.Or(members.resolve(ctx, run.Tenant, row.Member, &entry.MemberID), projects.resolve(ctx, run.Tenant, row.Project, &entry.ProjectID))
		if err == nil {
			entries = append(entries, incomingOf(crew.TimeEntries, i, &entry, row.keyed))
		} else if err := run.note(i, err); err != nil {
			return err
		}
	}
	// Hours that came in before may have been corrected or approved since, so a row never changes them.
	return importAll(ctx, crew.TimeEntries, run, entries, importRules[*model.TimeEntry]{complete: func(entry *model.TimeEntry) error {
		return cmp.Or(requireField("memberId", entry.MemberID != ""), requireField("date", entry.Date != ""))
	}})
}

// directory finds records by name, whatever its case and accents. It reads them at the first need.
type directory[R model.Record] struct {
	field      string
	collection store.Collection
	names      func(R) []string
	ids        map[string][]model.ID
}

// resolve sets id to the one record with that name, if a name is given.
func (d *directory[R]) resolve(ctx context.Context, tenant *access.Tenant, name string, id *model.ID) error {
	if name == "" {
		return nil
	}
	if d.ids == nil {
		records, err := store.All[R](ctx, tenant, "", d.collection)
		if err != nil {
			return err
		}
		d.ids = map[string][]model.ID{}
		for _, value := range records {
			for _, known := range append(d.names(value), string(value.Base().ID)) {
				if known = search.Plain(known); known != "" && !value.Base().Archived {
					d.ids[known] = append(d.ids[known], value.Base().ID)
				}
			}
		}
	}
	found := record.Distinct(d.ids[search.Plain(name)])
	switch {
	case len(found) == 0:
		return fault.Invalid(d.field, msgImportUnknownName.With(name))
	case len(found) > 1 || (*id != "" && *id != found[0]):
		return fault.Invalid(d.field, msgImportSharedName.With(name))
	}
	*id = found[0]
	return nil
}
