// Package schema makes Go types the only source of what callers may send: it
// reads their JSON leniently, names every wrong field, applies patches and
// derives portable JSON schemas.
//
// Beside `json`, a field may carry `doc` (its description) and `is`, a list of:
//
//	required   must be given, and cannot be cleared
//	server     appears in results only
//	computed   appears in results, and is ignored when it is sent back
//	stored     never leaves the server
//	unlisted   is for our own programs, and no schema describes it
//	min=N      the lowest number
//	max=N      the highest number, or the most characters or items
package schema

import (
	"strconv"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// defaultMaxLength bounds text and lists that state no max.
const defaultMaxLength = 200

// Scalar is a type that reads itself from a JSON string or number.
type Scalar interface {
	ReadInput(text string) (problem i18n.Text)
}

// Enum is a string type with a closed set of values.
type Enum interface{ Values() []string }

// number is a Scalar that min and max apply to.
type number interface{ Cmp(money.Decimal) int }

type kind int

const (
	kindText kind = iota
	kindScalar
	kindInstant
	kindInteger
	kindBoolean
	kindList
	kindObject
	kindPatch
	kindRaw
	kindOptional
)

// node describes a type, seen through any pointer.
type node struct {
	kind   kind
	values []string // of an Enum
	elem   *node    // of a list, a patch or an Optional
	fields []field
}

type field struct {
	name, doc string
	index     []int
	node      *node
	rules
}

type rules struct {
	required, server, computed, stored, unlisted bool
	// min and max are absent where the tag does not give them.
	min, max money.Decimal
}

func (r rules) maxLength() int {
	if !r.max.IsSet() {
		return defaultMaxLength
	}
	// A length was checked to be whole when its field was described.
	length, _ := strconv.Atoi(r.max.String())
	return length
}

func (f *field) isInput() bool { return !f.server && !f.stored }
