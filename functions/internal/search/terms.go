package search

import (
	"slices"
	"strings"
	"unicode"

	"github.com/aedifica/aedifica/functions/internal/model"
)

type role uint8

// The roles, in the order in which they are indexed: a word counts where it first stands.
const (
	asName role = iota
	asCode
	asEmail
	asPhone
	asTaxNumber
	asText
	asOwner
	asFacet
)

type part struct {
	role role
	text string
}

// Terms are the texts that a record is found by, each with its role.
type Terms []part

func (t Terms) with(role role, texts ...string) Terms {
	for _, text := range texts {
		if text != "" {
			t = append(t, part{role, text})
		}
	}
	return t
}

// Name adds what the record is called. Typed in full, it puts the record first.
func (t Terms) Name(name string) Terms { return t.with(asName, name) }

// Text adds prose, which counts for less than the name.
func (t Terms) Text(texts ...string) Terms { return t.with(asText, texts...) }

// Code adds identifiers, which are found by their parts, and however they are spaced or padded.
func (t Terms) Code(codes ...string) Terms { return t.with(asCode, codes...) }

// Email adds an address, which is found whole or by its parts.
func (t Terms) Email(address string) Terms { return t.with(asEmail, address) }

// Phone adds one or more numbers, which are found with or without a dialling code.
func (t Terms) Phone(phones string) Terms { return t.with(asPhone, phones) }

// TaxNumber adds a number that is found with or without its country's letters.
func (t Terms) TaxNumber(number string) Terms { return t.with(asTaxNumber, number) }

// Address adds a street, a town and a postal code. It leaves out the house number, which would answer to a document's.
func (t Terms) Address(a model.Address) Terms {
	street := strings.Join(strings.FieldsFunc(a.Street, unicode.IsDigit), " ")
	return t.Text(street, a.City).TaxNumber(a.PostalCode)
}

// Of adds the ids of records whose present names and codes find this one too, such as its customer.
func (t Terms) Of(ids ...model.ID) Terms {
	for _, id := range ids {
		t = t.with(asOwner, string(id))
	}
	return t
}

// Facet adds tags that a search can be narrowed to. They are not words.
func (t Terms) Facet(facets ...string) Terms { return t.with(asFacet, facets...) }

// Standing says how a kind of record ranks against the other kinds.
type Standing int8

// The standings.
const (
	// Plentiful records come by the thousand, and yield to others that match as well.
	Plentiful Standing = iota - 1
	Ordinary
	// Foremost records precede all but an exact name or code.
	Foremost
)

// Class is what a search can select entries by.
type Class struct {
	Kind     string
	Standing Standing
	Archived bool
	// Unit is a catalog item's.
	Unit string
}

// Entry is a version of a record, as search sees it. Of two with one ID, the higher Version counts.
type Entry struct {
	ID      string
	Version uint64
	// Created orders entries that rank alike, the highest first.
	Created int64
	Class   Class
	Terms   Terms
}

// FoundAlike reports whether every search treats two versions of a record the same.
func (e Entry) FoundAlike(other Entry) bool {
	return e.Class == other.Class && slices.Equal(e.Terms, other.Terms)
}
