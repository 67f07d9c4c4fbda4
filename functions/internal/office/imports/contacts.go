package imports

import (
	"context"
	"slices"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/contacts"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

type contactRow struct {
	model.Contact
	keyed
}

func importContacts(ctx context.Context, run *importRun, rows []*contactRow) error {
	var incomings []incoming[*model.Contact]
	for i, row := range rows {
		if row != nil {
			contact := row.Contact
			contact.Roles, contact.Tags = record.Distinct(row.Roles), record.Distinct(row.Tags)
			incomings = append(incomings, incomingOf(contacts.Kind, i, &contact, row.keyed))
		}
	}
	err := importAll(ctx, contacts.Kind, run, incomings, importRules[*model.Contact]{updates: true, complete: func(contact *model.Contact) error {
		return requireField("name", contact.Name != "")
	}})
	if err == nil && run.target.DryRun {
		run.Duplicates = duplicatesAmong(ctx, run.Tenant, incomings)
	}
	return err
}

// duplicatesAmong returns the rows of new contacts whose NIF or e-mail a stored
// contact or an earlier row has. Like every such warning, it is best effort.
func duplicatesAmong(ctx context.Context, tenant *access.Tenant, rows []incoming[*model.Contact]) (numbers []int) {
	tagsOf := func(contact *model.Contact) []string {
		return record.Present(contacts.NIFTag(contact), contacts.EmailTag(contact))
	}
	// Only a row that made a contact has been given an id.
	rows = slices.DeleteFunc(rows, func(row incoming[*model.Contact]) bool { return row.value.ID == "" })
	var wanted []string
	for _, row := range rows {
		wanted = append(wanted, tagsOf(row.value)...)
	}
	var (
		queries = slices.Collect(slices.Chunk(record.Distinct(wanted), store.MaxQueryTags))
		found   = make([][]*model.Contact, len(queries))
		looking sync.WaitGroup
	)
	for i, tags := range queries {
		looking.Go(func() { found[i] = contacts.Kind.Near(ctx, tenant, tags, "") })
	}
	looking.Wait()
	taken := map[string]bool{}
	take := func(contact *model.Contact) (again bool) {
		for _, tag := range tagsOf(contact) {
			again, taken[tag] = again || taken[tag], true
		}
		return again
	}
	for _, stored := range slices.Concat(found...) {
		take(stored)
	}
	for _, row := range rows {
		if take(row.value) {
			numbers = append(numbers, row.index+1)
		}
	}
	return numbers
}
