// Package office lists the kinds of record that a firm has. Each subject is a package below it.
package office

import (
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/office/catalog"
	"github.com/aedifica/aedifica/functions/internal/office/contacts"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
	"github.com/aedifica/aedifica/functions/internal/office/purchases"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// Tools are listed, and backups written, in this order.
func init() {
	record.Register(
		contacts.Kind,
		projects.Kind,
		projects.Messages,
		catalog.Kind,
		catalog.Adjustments,
		sales.Documents,
		sales.Extras,
		payments.Kind,
		purchases.Kind,
		crew.Assignments,
		crew.TimeEntries,
		approvals.Kind,
		crew.Members,
	)
	record.Watch(approvals.Watcher)
}

// Kinds returns the registry. Code that needs every kind asks here, which makes sure that they are in it.
func Kinds() []record.AnyKind { return record.Kinds() }
