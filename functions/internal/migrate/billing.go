package migrate

import (
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Format 1 inferred from an invoice's lines what it billed. These steps record
// that in its header, and change no line and no total.
var (
	bindInvoices  = Step{Format: 2, Name: "sources of invoices", Collection: store.Documents, Convert: rewriting(sales.CarrySources)}
	orderInvoices = Step{Format: 2, Name: "order of invoices", Collection: store.Documents, Convert: rewriting(sales.CarryOrder)}
)
