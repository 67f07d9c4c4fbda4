package search

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// field is where a term stands in a record. It takes the low bits of a use or a posting.
type field uint32

const (
	// inHead is the name's first word, which in a price list says what the thing is.
	inHead field = iota
	inName
	inCode
	inText

	fieldBits = 2
	fieldMask = 1<<fieldBits - 1
)

// Terms other than words and numbers start with a mark.
const (
	wholeCodeMark = "#"
	// nationalMark starts a phone or a tax number without its country.
	nationalMark = "+"
	ownerMark    = "@"
	facetMark    = "="
)

// keys are hashes that tell when a query is a record's whole name or code.
type keys struct {
	// name and code ignore only case and runs of spaces; wording ignores all that search forgives.
	name, code, wording uint32
}

// segmentEntry is an analysed Entry.
type segmentEntry struct {
	id      string
	version uint64
	created int64
	class   uint32
	keys    keys
	// label is the name of a Foremost record, which results show beside the records that it owns.
	label string
	// uses are places in the segment's terms, each with its field, the name's first and in order.
	uses []uint32
}

// Segment is a set of analysed entries. It never changes.
type Segment struct {
	terms   []string
	classes []Class
	entries []segmentEntry
}

// columns is a Segment as it is stored. Texts are joined, which decodes with few allocations.
type columns struct {
	Terms, IDs string
	Classes    []Class
	Labels     map[int]string
	// Created holds each entry's distance from the one before.
	Created  []int64
	Versions []uint64
	// Numbers holds numbersPerEntry values for each entry.
	Numbers []uint32
	Uses    []uint32
}

const (
	numbersPerEntry = 5
	separator       = "\n"
)

// Encode returns the bytes that DecodeSegment reads.
func (s *Segment) Encode() []byte {
	c := columns{Terms: strings.Join(s.terms, separator), Classes: s.classes, Labels: map[int]string{}}
	ids, created := make([]string, len(s.entries)), int64(0)
	for i, e := range s.entries {
		ids[i] = e.id
		c.Created, created = append(c.Created, e.created-created), e.created
		c.Numbers = append(c.Numbers, e.class, e.keys.name, e.keys.code, e.keys.wording, uint32(len(e.uses)))
		c.Versions, c.Uses = append(c.Versions, e.version), append(c.Uses, e.uses...)
		if e.label != "" {
			c.Labels[i] = e.label
		}
	}
	c.IDs = strings.Join(ids, separator)
	var out bytes.Buffer
	if err := gob.NewEncoder(&out).Encode(c); err != nil {
		panic(fmt.Errorf("search: encoding a segment: %w", err))
	}
	return out.Bytes()
}

var errDamaged = errors.New("search: a segment is damaged")

// DecodeSegment reads what Encode wrote.
func DecodeSegment(data []byte) (*Segment, error) {
	c := columns{Labels: map[int]string{}}
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&c); err != nil {
		return nil, errors.Join(errDamaged, err)
	}
	s, ids := &Segment{classes: c.Classes}, strings.Split(c.IDs, separator)
	if c.Terms != "" {
		s.terms = strings.Split(c.Terms, separator)
	}
	unknown := func(use uint32) bool { return int(use>>fieldBits) >= len(s.terms) }
	if len(c.Created) != len(ids) || len(c.Versions) != len(ids) || len(c.Numbers) != numbersPerEntry*len(ids) || slices.Contains(s.terms, "") || slices.ContainsFunc(c.Uses, unknown) {
		return nil, errDamaged
	}
	s.entries = make([]segmentEntry, len(ids))
	created := int64(0)
	for i, id := range ids {
		n := c.Numbers[numbersPerEntry*i:]
		class, uses := n[0], int(n[4])
		if int(class) >= len(s.classes) || uses > len(c.Uses) {
			return nil, errDamaged
		}
		created += c.Created[i]
		s.entries[i] = segmentEntry{id, c.Versions[i], created, class, keys{n[1], n[2], n[3]}, c.Labels[i], c.Uses[:uses]}
		c.Uses = c.Uses[uses:]
	}
	return s, nil
}

// latest yields the highest version of each record in the segments.
func latest(segments []*Segment) iter.Seq2[*Segment, *segmentEntry] {
	return func(yield func(*Segment, *segmentEntry) bool) {
		best := map[string]*segmentEntry{}
		for _, s := range segments {
			for i := range s.entries {
				if e := &s.entries[i]; best[e.id] == nil || best[e.id].version < e.version {
					best[e.id] = e
				}
			}
		}
		for _, s := range segments {
			for i := range s.entries {
				if e := &s.entries[i]; best[e.id] == e && !yield(s, e) {
					return
				}
			}
		}
	}
}

// Content describes what each record in the segments is found by, whichever way they are divided.
// It leaves versions out, because a version that is found alike is not indexed again.
func Content(segments []*Segment) map[string]string {
	content := map[string]string{}
	for s, e := range latest(segments) {
		text := fmt.Appendf(nil, "%v %d %v %q", s.classes[e.class], e.created, e.keys, e.label)
		for _, use := range e.uses {
			text = append(append(append(text, ' '), s.terms[use>>fieldBits]...), ':', '0'+byte(use&fieldMask))
		}
		content[e.id] = string(text)
	}
	return content
}
