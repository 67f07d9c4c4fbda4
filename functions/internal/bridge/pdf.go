package bridge

import (
	"bytes"
	"context"
	"net/http"
	"net/url"

	"github.com/aedifica/aedifica/functions/internal/wire"
)

// FetchPDF follows a PDF link's token on the bridge's own server, whatever host the link named.
func (b *Bridge) FetchPDF(ctx context.Context, token string) ([]byte, error) {
	got := persist(ctx, true, func(ctx context.Context) answer {
		return b.send(ctx, http.MethodGet, wire.PDFPath+url.PathEscape(token), nil, false)
	})
	if got.status != http.StatusOK || !bytes.HasPrefix(got.body, []byte("%PDF-")) {
		return nil, b.explain(got)
	}
	return got.body, nil
}
