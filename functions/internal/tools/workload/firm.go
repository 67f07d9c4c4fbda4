// Package workload generates fictional firms, holds a sample call of every
// operation, and meters what calls cost the store. The benchmark and the budget tests share it.
package workload

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/record"
)

const importBatch = 500

// Size is how many records a firm has.
type Size struct {
	// Jobs each have a project, a quote, an invoice, an extra, a message, an assignment, a time entry and a request.
	Jobs int
	// Listed is the number of contacts, and that of catalog items.
	Listed int
}

// Small fills the first page of every list, and no more.
var Small = Size{Jobs: 30, Listed: 30}

// Of returns the size of a firm with that many records, most of them contacts and catalog items.
func Of(records int) Size {
	jobs := max(Small.Jobs, records/250)
	return Size{Jobs: jobs, Listed: (records - 8*jobs) / 2}
}

// Records is the total.
func (s Size) Records() int { return 8*s.Jobs + 2*s.Listed }

// Firm is a generated firm, reached in process. Its first failure stops all later calls, and stays in Err.
type Firm struct {
	App   *app.App
	Owner access.Profile
	Size  Size
	// Key has both scopes and the whole toolset.
	Key string
	// IDs holds a record of each kind, by the name that samples know it by.
	IDs map[string]string

	ctx    context.Context
	serial atomic.Int64
	days   atomic.Int64
	mu     sync.Mutex
	err    error
}

// Generate founds a firm and fills it through the operations themselves.
func Generate(ctx context.Context, a *app.App, size Size) (*Firm, error) {
	org := model.NewOrganization("Obras de Ensaio (fictícia)", i18n.Portuguese)
	owner, err := a.Auth.CreateOrg(ctx, org, &model.Member{Name: "Dona Fictícia"})
	if err != nil {
		return nil, err
	}
	f := &Firm{App: a, Owner: owner, Size: size, IDs: map[string]string{"member": string(owner.MemberID)}, ctx: ctx}
	f.Key = f.NewKey(access.All)
	f.IDs["contact"] = f.Create("create_contact", `{"name":"Zulmira Quintanilha","roles":["customer"]}`)
	f.IDs["item"] = f.Create("create_catalog_item", `{"type":"materials","name":"Xisto ardosiano","unitPrice":"31.50"}`)
	for left := size.Listed - 1; left > 0; left -= importBatch {
		f.Call("import_rows", f.Fill(importOf("contacts", Rows(min(left, importBatch), f.contact))))
		f.Call("import_rows", f.Fill(importOf("catalog", Rows(min(left, importBatch), f.item))))
	}
	for range size.Jobs {
		for _, kind := range [][2]string{
			{"project", "create_project"}, {"quote", "create_quote_draft"}, {"invoice", "create_invoice_draft"},
			{"extra", "create_extra"}, {"message", "create_message"}, {"assignment", "create_assignment"}, {"hours", "create_time_entry"},
		} {
			f.IDs[kind[0]] = f.Call(kind[1], f.Sample(kind[1])).Get("id").Str
		}
		f.IDs["request"] = f.Call("request_approve_time", f.Fill(`{"entityId":"$hours",`+keyed+`}`)).Get("id").Str
	}
	f.IDs["payment"] = f.Call("create_payment", f.Sample("create_payment")).Get("id").Str
	f.IDs["purchase"] = f.Call("create_purchase", f.Sample("create_purchase")).Get("id").Str
	return f, f.Err()
}

// IssuedInvoice makes an invoice of one line, which the owner finalizes, and returns its id.
func (f *Firm) IssuedInvoice() string {
	id := f.Create("create_invoice_draft", `{"customerId":"$contact","projectId":"$project","editor":{"positions":[{"title":"Reparação","unitPrice":"1000"}]}}`)
	f.Issue(id)
	return id
}

// Issue finalizes a new draft as the owner, from its page, and then marks it with each status.
func (f *Firm) Issue(id string, statuses ...model.DocumentStatus) {
	seen := record.VersionRef{ID: model.ID(id), Version: 1}
	owner, err := f.App.Auth.PersonAt(f.ctx, f.Owner)
	var shown model.Print
	if err == nil {
		shown, err = sales.View(f.ctx, record.ForPerson(owner, ""), seen.ID, 0)
	}
	if err == nil {
		err = sales.Finalize(f.ctx, owner, seen, sales.Fingerprint(shown.Parties))
	}
	for _, status := range statuses {
		if seen.Version++; err == nil {
			err = sales.Mark(f.ctx, owner, seen, status)
		}
	}
	f.fail(err)
}

// Err returns the first failure.
func (f *Firm) Err() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.err
}

func (f *Firm) fail(err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.err == nil {
		f.err = err
	}
}

// NewKey returns the secret of a new key with both scopes.
func (f *Firm) NewKey(toolset access.Toolset) string {
	var key access.IssuedKey
	owner, err := f.App.Auth.PersonAt(f.ctx, f.Owner)
	if err == nil {
		key, err = owner.CreateKey(f.ctx, access.KeySpec{Scopes: []access.Scope{access.Read, access.Write}, Toolset: toolset})
	}
	f.fail(err)
	return key.Secret
}

// Op returns an operation by name, whether or not it is a tool.
func (f *Firm) Op(name string) *ops.Op {
	for _, op := range f.App.Runner.Ops {
		if op.Name == name {
			return op
		}
	}
	f.fail(fmt.Errorf("there is no operation %s", name))
	return nil
}

// Call authenticates and runs an operation, as a door would.
func (f *Firm) Call(name, args string) gjson.Result {
	op := f.Op(name)
	if f.Err() != nil {
		return gjson.Result{}
	}
	var result []byte
	caller, err := f.App.Auth.Authenticate(f.ctx, f.Key)
	if err == nil {
		result, err = f.App.Runner.Run(f.ctx, caller, op, []byte(args))
	}
	if err != nil {
		f.fail(fmt.Errorf("%s: %w", name, err))
	}
	return gjson.ParseBytes(result)
}

// Create makes a record from its JSON, and returns its id.
func (f *Firm) Create(name, data string) string {
	return f.Call(name, f.Fill(creating(data))).Get("id").Str
}
