package oauth

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"
)

const maxNameRunes = 80

// client is a program that asks for access. Every client is public: none has a secret.
type client struct {
	ID           string   `json:"client_id"`
	Name         string   `json:"client_name,omitzero"`
	RedirectURIs []string `json:"redirect_uris"`

	// verified marks the client that the operator registered. Any other chose its own name.
	verified bool
	// publisher is the host of a metadata document.
	publisher string
}

func (c client) redirectsTo(address string) bool {
	return isRedirectable(address) && slices.ContainsFunc(c.RedirectURIs, func(registered string) bool { return sameRedirect(registered, address) })
}

// label is what people see of the client, on the consent page and in the console.
func (c client) label() string { return cmp.Or(plainName(c.Name), c.publisher, "MCP client") }

// plainName drops what could hide or reorder the text around a name.
func plainName(name string) string {
	visible := []rune(strings.Join(strings.FieldsFunc(name, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " "))
	return string(visible[:min(len(visible), maxNameRunes)])
}

func (s *Server) findClient(ctx context.Context, id string) (client, error) {
	switch {
	case s.preregistered(id):
		return client{ID: id, Name: id, RedirectURIs: s.RedirectURIs, verified: true}, nil
	case isRegistration(id):
		return readRegistration(id)
	case isDocumentURL(id):
		return s.documents.find(ctx, id)
	}
	return client{}, refuse(invalidClient, msgUnknownClient)
}
