package oauth

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/safehttp"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const (
	documentFresh       = 5 * time.Minute
	documentKept        = 30 * 24 * time.Hour
	rememberedDocuments = 256
)

var documentLimits = safehttp.Limits{Bytes: 32 << 10, Time: 5 * time.Second}

// documents reads Client ID Metadata Documents: a client's id is the URL of its description.
type documents struct {
	server *Server
	copies *lru.Cache[string, documentCopy]
}

type documentCopy struct {
	Client    client    `json:"client"`
	FetchedAt time.Time `json:"fetchedAt"`
}

func isDocumentURL(id string) bool {
	parsed, err := url.Parse(id)
	return err == nil && parsed.Scheme == "https" && isRedirectable(id) &&
		len(parsed.Path) > 1 && path.Clean(parsed.Path) == strings.TrimSuffix(parsed.Path, "/")
}

func documentKey(id string) store.Key {
	return store.Key{Collection: store.OAuthClients, ID: codec.Hash(id)}
}

// find falls back on the last good copy, unless the publisher has withdrawn the document.
func (d documents) find(ctx context.Context, id string) (client, error) {
	now := d.server.Auth.Now()
	last, remembered := d.copies.Get(id)
	if remembered && now.Sub(last.FetchedAt) < documentFresh {
		return last.published(), nil
	}
	fetched, failure := d.fetch(ctx, id)
	if failure == nil {
		last = documentCopy{fetched, now}
		d.copies.Add(id, last)
		return last.published(), nil
	}
	if errors.Is(failure, safehttp.StatusError(http.StatusNotFound)) || errors.Is(failure, safehttp.StatusError(http.StatusGone)) {
		// An empty copy keeps a later outage from bringing the stored one back.
		last = documentCopy{}
		d.copies.Add(id, last)
	} else if !remembered {
		var err error
		if last, _, err = store.Load[documentCopy](ctx, d.server.Store, documentKey(id)); err != nil {
			return client{}, err
		}
	}
	if now.Sub(last.FetchedAt) >= documentKept {
		return client{}, refuse(invalidClient, msgDocumentUnusable.With(fault.From(failure).Text))
	}
	d.copies.Add(id, last)
	return last.published(), nil
}

func (c documentCopy) published() client {
	// isDocumentURL has checked the address.
	address, _ := url.Parse(c.Client.ID)
	c.Client.publisher = address.Host
	return c.Client
}

// fetch ignores all else that a document says, such as grant types that are not offered here.
func (d documents) fetch(ctx context.Context, id string) (client, error) {
	fetched, err := d.server.Fetcher.Get(ctx, id, documentLimits)
	if err != nil {
		return client{}, err
	}
	var document struct {
		client
		AuthMethod  string   `json:"token_endpoint_auth_method"`
		AuthMethods []string `json:"token_endpoint_auth_methods_supported"`
	}
	if json.Unmarshal(fetched.Body, &document) != nil || document.ID != id || len(document.RedirectURIs) == 0 {
		return client{}, refuse(invalidClient, msgDocumentForm)
	}
	if document.AuthMethod != "" && !slices.Contains(append(document.AuthMethods, document.AuthMethod), authNone) {
		return client{}, refuse(invalidClient, msgDocumentNeedsSecret)
	}
	return document.client, nil
}

// keep stores a client's document with a consent, so that other instances have
// a good copy and strangers cause no write.
func (d documents) keep(c *access.Change, id string) {
	if last, remembered := d.copies.Peek(id); remembered {
		c.Write(store.Put(store.Holding(store.Row{Key: documentKey(id), ExpiresAt: last.FetchedAt.Add(documentKept)}, last)))
	}
}
