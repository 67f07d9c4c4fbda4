package sales

import (
	"context"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

const (
	pdfLinkLife   = 15 * time.Minute
	pdfLinkPrefix = "aed_pdf_"
)

// Print returns a version of a document, 0 for the present one, with all its lines and its parties.
func Print(ctx context.Context, s *record.Session, id model.ID, version int) (model.Print, error) {
	doc, err := Documents.LoadVersion(ctx, s, id, version)
	if err != nil {
		return model.Print{}, err
	}
	sheet := model.Print{Document: doc}
	if doc.Kept.Parties != nil {
		sheet.Parties = *doc.Kept.Parties
	} else if sheet.Parties, err = presentParties(ctx, s.Tenant, s.Tenant, doc); err != nil {
		return sheet, err
	}
	return sheet, Documents.Show(ctx, s, doc)
}

func presentParties(ctx context.Context, tenant *access.Tenant, from store.Getter, doc *model.Document) (model.Parties, error) {
	parties := model.Parties{Firm: tenant.Org.Letterhead}
	rows, err := from.Get(ctx, record.RowsBehind(tenant, headingLinks(doc.Heading), nil)...)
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
	Credential access.Location   `json:"credential"`
	Document   record.VersionRef `json:"document"`
}

// LinkPDF gives an assistant a short-lived link to a document's present version.
func LinkPDF(ctx context.Context, s *record.Session, id model.ID) (made PDFLink, err error) {
	err = s.Mutate(ctx, func(c *access.Change) error {
		doc, _, err := Documents.Load(ctx, c.Tenant, c, id)
		if err != nil {
			return err
		}
		token := access.NewSecret(pdfLinkPrefix)
		made = PDFLink{URL: string(s.Links) + wire.PDFPath + token, ExpiresAt: c.At.Add(pdfLinkLife), Version: doc.Version}
		row := store.Row{Key: pdfLinkKey(token), ExpiresAt: made.ExpiresAt}
		c.Write(store.Swap(store.Holding(row, pdfGrant{s.Caller.Location, record.VersionRef{ID: doc.ID, Version: doc.Version}})))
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
func FollowPDFLink(ctx context.Context, db store.Getter, auth *access.Authenticator, token string) (*access.Caller, record.VersionRef, error) {
	grant, row, err := store.Load[pdfGrant](ctx, db, pdfLinkKey(token))
	if err != nil {
		return nil, record.VersionRef{}, err
	}
	dead := fault.New(fault.NotFound, msgDeadLink)
	if !row.Exists() || row.Expired(auth.Now()) {
		return nil, record.VersionRef{}, dead
	}
	caller, err := auth.Resume(ctx, grant.Credential)
	if fault.Is(err, fault.Unauthenticated) || (err == nil && !caller.Credential.Has(access.Read)) {
		return nil, record.VersionRef{}, dead
	}
	return caller, grant.Document, err
}
