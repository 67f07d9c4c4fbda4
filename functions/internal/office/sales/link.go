package sales

import (
	"cmp"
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

// LinkPDF gives an assistant a short-lived link to the present version of a document or an extra.
func LinkPDF(ctx context.Context, s *record.Session, id model.ID) (made PDFLink, err error) {
	err = s.Mutate(ctx, func(c *access.Change) error {
		about, doc, err := printable(ctx, c, id)
		if err != nil {
			return err
		}
		token := access.NewSecret(pdfLinkPrefix)
		made = PDFLink{URL: string(s.Links) + wire.PDFPath + token, ExpiresAt: c.At.Add(pdfLinkLife), Version: doc.Version}
		row := store.Row{Key: pdfLinkKey(token), ExpiresAt: made.ExpiresAt}
		c.Write(store.Swap(store.Holding(row, pdfGrant{s.Caller.Location, record.VersionRef{ID: doc.ID, Version: doc.Version}})))
		c.Audit(model.AuditEvent{Action: about.Name + ".link", EntityID: doc.ID, Version: doc.Version})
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

// printable finds the document or the extra that has an id.
func printable(ctx context.Context, c *access.Change, id model.ID) (*record.About, *model.Meta, error) {
	doc, _, err := Documents.Load(ctx, c.Tenant, c, id)
	if err == nil {
		return &aboutDocuments, &doc.Meta, nil
	}
	if fault.Is(err, fault.NotFound) {
		if extra, _, missing := Extras.Load(ctx, c.Tenant, c, id); !fault.Is(missing, fault.NotFound) {
			return &aboutExtras, &cmp.Or(extra, &model.Extra{}).Meta, missing
		}
	}
	return nil, nil, err
}
