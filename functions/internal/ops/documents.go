package ops

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
)

const pagedPositions = " For more positions, pass nextCursor as cursor."

func documentOps() []*Op {
	return []*Op{
		listOp[sales.DocumentFilter](sales.Documents, About{
			"list_documents", "List documents", standard, "/v1/documents",
			"List quotes, invoices and credit notes. from and to apply to issueDate.",
		}),
		getDocumentOp(sales.Documents, About{
			"get_document", "Get a document", minimal, "/v1/documents/{id}",
			"Read a quote, invoice or credit note with its positions, totals and warnings, and people's notes and decisions. At its url a person marks it sent, accepted or cancelled." + pagedPositions,
		}),
		Define(Creates, About{
			"create_document_draft", "Draft a document", standard, "/v1/documents",
			"Draft a credit note (nota de crédito): sourceDocumentId is the finalized invoice, with percent, positive lines, or neither for all of it. Also quotes and invoices.",
		}, creating(sales.CreateDocument)),
		updateDocumentOp(sales.Documents, About{
			"update_document_draft", "Update a draft", standard, "/v1/documents/{id}",
			"Change a draft's customer, dates, texts, discount or retention, or archive it. For lines, use update_draft_positions.",
		}),
		Define(Updates, About{
			"update_draft_positions", "Update a draft's positions", minimal, "/v1/documents/{id}/positions",
			"Change a draft's lines. To change, add or remove a few, set editor.keepOthers: true and list only those, " +
				"like {id, quantity}. Without it, lines that you do not list are dropped.",
		}, updating(sales.UpdatePositions)),

		listOp[sales.TypedFilter](sales.Quotes, About{
			"list_quotes", "List quotes", standard, "/v1/quotes", "List quotes (orçamentos). from and to apply to issueDate.",
		}),
		getDocumentOp(sales.Quotes, About{"get_quote", "Get a quote", standard, "/v1/quotes/{id}", "Read one quote; if accepted, with what is billed and left of each line." + pagedPositions}),
		Define(Creates, About{
			"create_quote_draft", "Draft a quote", minimal, "/v1/quotes",
			"Draft a quote (orçamento). Positions are one flat list, in which a section heads the lines after it. " +
				"The server numbers them and computes VAT and totals. To change a finalized quote, give revisionOf.",
		}, func(ctx context.Context, s *record.Session, in record.Creation[sales.NewQuote]) (*model.Document, error) {
			return sales.CreateDocument(ctx, s, in.Data.Document(), in.IdempotencyKey)
		}),
		updateDocumentOp(sales.Quotes, About{"update_quote_draft", "Update a quote", restOnly, "/v1/quotes/{id}", "Change a draft quote."}),

		listOp[sales.TypedFilter](sales.Invoices, About{
			"list_invoices", "List invoices", standard, "/v1/invoices", "List invoices (faturas) to customers. For sums and debts, use get_report. from and to apply to issueDate.",
		}),
		getDocumentOp(sales.Invoices, About{"get_invoice", "Get an invoice", standard, "/v1/invoices/{id}", "Read one invoice." + pagedPositions}),
		Define(Creates, About{
			"create_invoice_draft", "Draft an invoice", standard, "/v1/invoices",
			"Draft an invoice, which is not a fiscal document. To bill a quote give sourceDocumentId and one of: advancePercent or advanceAmount " +
				"(adiantamento; later invoices deduct it by themselves), measured (auto de medição), percent, or nothing for all that is left. " +
				"extraIds and timeEntryIds add extras and hours. The server writes those lines: never retype them. Any other item needs additional: true.",
		}, func(ctx context.Context, s *record.Session, in record.Creation[sales.NewInvoice]) (*model.Document, error) {
			return sales.CreateDocument(ctx, s, in.Data.Document(), in.IdempotencyKey)
		}),
		updateDocumentOp(sales.Invoices, About{"update_invoice_draft", "Update an invoice", restOnly, "/v1/invoices/{id}", "Change a draft invoice."}),

		Define(Links, About{
			"render_document_pdf_link", "Get a PDF link", minimal, "/v1/documents/{id}/pdf-link",
			"Get a link to the PDF of a document or an extra as it is now, for the person to open. It lasts 15 minutes, and sends nothing.",
		}, func(ctx context.Context, s *record.Session, in record.ByID) (sales.PDFLink, error) {
			return sales.LinkPDF(ctx, s, in.ID)
		}),
		Define(Reads, About{
			"compare_documents", "Compare documents", all, "/v1/documents/{id}/comparison",
			"See what differs between two documents, or two versions of one. With only id: what its last change did.",
		}, sales.Compare),
		Define(Computes, About{
			"calculate_totals", "Calculate totals", all, "/v1/totals",
			"Compute the exact net, VAT and gross of some positions, and store nothing.",
		}, sales.Calculate).firmlessFor(access.Keyless),
	}
}

func getDocumentOp(among *record.Kind[*model.Document], about About) *Op {
	return Define(Reads, about, func(ctx context.Context, s *record.Session, in positions.PageRef) (*model.Document, error) {
		return positions.GetPage(ctx, s, among, in)
	})
}

func updateDocumentOp(among *record.Kind[*model.Document], about About) *Op {
	return Define(Updates, about, func(ctx context.Context, s *record.Session, in record.Update[sales.DocumentPatch]) (*model.Document, error) {
		return sales.UpdateDocument(ctx, s, among, in.VersionRef, in.Patch)
	})
}

func extraOps() []*Op {
	return []*Op{
		listOp[sales.ExtraFilter](sales.Extras, About{
			"list_extras", "List extras", standard, "/v1/extras", "List change orders (trabalhos a mais) with their totals.",
		}),
		Define(Reads, About{
			"get_extra", "Get an extra", standard, "/v1/extras/{id}", "Read one change order." + pagedPositions,
		}, func(ctx context.Context, s *record.Session, in positions.PageRef) (*model.Extra, error) {
			return positions.GetPage(ctx, s, sales.Extras, in)
		}),
		Define(Creates, About{
			"create_extra", "Propose an extra", standard, "/v1/extras",
			"Propose work beyond a project's quote (trabalho a mais). A person approves it in the console; bill it with create_invoice_draft.",
		}, creating(sales.CreateExtra)),
		Define(Updates, About{
			"update_extra", "Update an extra", standard, "/v1/extras/{id}", "Change or archive an extra that no person has approved or rejected.",
		}, updating(sales.UpdateExtra)),
	}
}
