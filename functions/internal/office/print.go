package office

import (
	"context"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const (
	pdfLinkLife   = 15 * time.Minute
	pdfLinkPrefix = "aed_pdf_"
	// PDFPath is where a link's token is appended.
	PDFPath = "/v1/pdf/"
)

// Print returns a version of a document, 0 for the present one, with all its lines and its parties.
func (d *Desk) Print(ctx context.Context, id model.ID, version int) (model.Print, error) {
	doc, err := Documents.loadVersion(ctx, d, id, version)
	if err != nil {
		return model.Print{}, err
	}
	sheet := model.Print{Document: doc}
	if doc.Kept.Parties != nil {
		sheet.Parties = *doc.Kept.Parties
	} else if sheet.Parties, err = presentParties(ctx, d.Tenant, d.Tenant, doc); err != nil {
		return sheet, err
	}
	return sheet, Documents.show(ctx, d, doc)
}

func presentParties(ctx context.Context, firm *access.Tenant, from store.Getter, doc *model.Document) (model.Parties, error) {
	parties := model.Parties{Firm: firm.Org.Letterhead}
	rows, err := from.Get(ctx, rowsBehind(firm, headingLinks(doc.Heading), nil)...)
	if err != nil {
		return parties, err
	}
	for _, row := range rows {
		if row.Key.Collection == store.Contacts {
			parties.Customer, err = store.Decode[model.Party](row)
		} else {
			var project model.Project
			project, err = store.Decode[model.Project](row)
			parties.Project, parties.Site = project.Name, project.SiteAddress
		}
		if err != nil {
			return parties, err
		}
	}
	return parties, nil
}

// PDFLink is an address that needs no header.
type PDFLink struct {
	URL       string    `json:"url"`
	ExpiresAt time.Time `json:"expiresAt"`
	Version   int       `json:"version"`
}

// pdfGrant is what a link's hash stands for.
type pdfGrant struct {
	Credential access.Location `json:"credential"`
	Document   Seen            `json:"document"`
}

// LinkPDF gives an assistant a short-lived link to a document's present version.
func (d *Desk) LinkPDF(ctx context.Context, id model.ID) (made PDFLink, err error) {
	err = d.Mutate(ctx, func(c *access.Change) error {
		doc, _, err := Documents.load(ctx, c.Tenant, c, id)
		if err != nil {
			return err
		}
		token := access.NewSecret(pdfLinkPrefix)
		made = PDFLink{URL: string(d.Links) + PDFPath + token, ExpiresAt: c.At.Add(pdfLinkLife), Version: doc.Version}
		row := store.Row{Key: pdfLinkKey(token), ExpiresAt: made.ExpiresAt}
		c.Write(store.Swap(store.Holding(row, pdfGrant{d.caller.Location, Seen{doc.ID, doc.Version}})))
		c.Audit(model.AuditEvent{Action: "document.link", EntityID: doc.ID, Version: doc.Version})
		return nil
	})
	return made, err
}

func pdfLinkKey(token string) store.Key {
	return store.Key{Collection: store.PDFLinks, ID: codec.Hash(token)}
}

// FollowPDFLink authenticates the credential behind a link, at its quota's
// cost, and returns the version that the link names.
func FollowPDFLink(ctx context.Context, db store.Getter, auth *access.Authenticator, token string) (*access.Caller, Seen, error) {
	grant, row, err := store.Load[pdfGrant](ctx, db, pdfLinkKey(token))
	if err != nil {
		return nil, Seen{}, err
	}
	dead := fault.New(fault.NotFound, msgDeadLink)
	if !row.Exists() || row.Expired(auth.Now()) {
		return nil, Seen{}, dead
	}
	caller, err := auth.Resume(ctx, grant.Credential)
	if fault.Is(err, fault.Unauthenticated) || (err == nil && !caller.Credential.Has(access.Read)) {
		return nil, Seen{}, dead
	}
	return caller, grant.Document, err
}
