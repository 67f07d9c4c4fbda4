package record

import (
	"crypto/sha256"
	"encoding/base64"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/fault"
)

const sealBytes = 9

// Binding ties cursors to one organization, resource and set of filters. The
// seal only detects misuse: a cursor grants nothing, so it needs no secret.
type Binding string

// Bind returns the Binding of a list, which parts describe.
func (s *Session) Bind(parts ...string) Binding {
	return Binding(string(s.Org.ID) + "\x00" + strings.Join(parts, "\x00"))
}

// Cursor returns the cursor for a place, or "" for none.
func (b Binding) Cursor(place string) string {
	if place == "" {
		return ""
	}
	seal := sha256.Sum256([]byte(string(b) + "\x00" + place))
	return base64.RawURLEncoding.EncodeToString(append(seal[:sealBytes], place...))
}

// Place returns what a cursor holds, or "" for no cursor.
func (b Binding) Place(cursor string) (string, error) {
	if cursor == "" {
		return "", nil
	}
	raw, _ := base64.RawURLEncoding.DecodeString(cursor)
	if len(raw) <= sealBytes {
		return "", ErrBadCursor()
	}
	place := strings.ToValidUTF8(string(raw[sealBytes:]), "")
	if b.Cursor(place) != cursor {
		return "", ErrBadCursor()
	}
	return place, nil
}

// ErrBadCursor refuses a cursor that belongs elsewhere.
func ErrBadCursor() error { return fault.Invalid("cursor", msgBadCursor) }
