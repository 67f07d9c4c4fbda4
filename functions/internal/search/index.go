package search

import (
	"strings"
	"sync"
)

// Index answers searches from memory. Its answers follow from the latest entry
// of each record, whichever segments brought them and in whatever order. It is
// safe for concurrent use.
type Index struct {
	mu sync.RWMutex
	vocabulary
	// postings holds, for each term, the slots that use it, each with its field.
	postings [][]uint32
	// slots only grow: a record's new entry takes a new one, and retires the old.
	slots []slot
	// names holds the terms of each slot's name, one slot after another.
	names []uint32

	recordNumbers map[string]uint32
	records       []indexedRecord
	labels        map[uint32]string
	ownerships    []ownership

	classNumbers map[Class]uint32
	classes      []Class

	retired, bytes int
	// weights are what matching needs. They are worked out on the first match after a change.
	weights func() *weights
}

// retiredClass is the class of a slot that a later entry has replaced.
const retiredClass = 0

type slot struct {
	created   int64
	record    uint32
	class     uint32
	keys      keys
	nameStart uint32
	nameTerms uint16
}

type indexedRecord struct {
	id string
	// version is 0 while the record is known only as another's owner.
	version uint64
	slot    uint32
}

// ownership says that a record's name finds a slot too. They are in the order of their slots.
type ownership struct{ slot, owner uint32 }

// NewIndex returns an empty index.
func NewIndex() *Index {
	x := &Index{
		vocabulary: newVocabulary(), recordNumbers: map[string]uint32{}, labels: map[uint32]string{},
		classNumbers: map[Class]uint32{}, classes: make([]Class, retiredClass+1),
	}
	x.Absorb()
	return x
}

// Absorb takes in the entries that are later than those that the index has.
func (x *Index) Absorb(segments ...*Segment) {
	x.mu.Lock()
	defer x.mu.Unlock()
	for _, s := range segments {
		// Each term of the segment is looked up once. Numbers are kept plus one, so that 0 is unknown.
		numbers := make([]uint32, len(s.terms))
		for i := range s.entries {
			x.absorb(s, &s.entries[i], numbers)
		}
	}
	x.sort()
	x.weights = sync.OnceValue(x.weigh)
}

// These estimates of memory include the spare room of maps and slices.
const slotBytes, termBytes, useBytes = 150, 130, 9

func (x *Index) absorb(s *Segment, e *segmentEntry, numbers []uint32) {
	number, at := x.recordNumber(e.id), uint32(len(x.slots))
	record := &x.records[number]
	if record.version >= e.version {
		return
	}
	if record.version > 0 {
		x.slots[record.slot].class = retiredClass
		x.retired++
	}
	record.version, record.slot = e.version, at
	if e.label != "" {
		x.labels[number] = e.label
	}
	nameStart := len(x.names)
	for _, use := range e.uses {
		place, in := use>>fieldBits, use&fieldMask
		if numbers[place] == 0 {
			if owner, owned := strings.CutPrefix(s.terms[place], ownerMark); owned {
				x.ownerships = append(x.ownerships, ownership{at, x.recordNumber(owner)})
				continue
			}
			numbers[place] = x.learn(s.terms[place]) + 1
		}
		term := numbers[place] - 1
		if int(term) == len(x.postings) {
			x.postings, x.bytes = append(x.postings, nil), x.bytes+termBytes
		}
		x.postings[term] = append(x.postings[term], at<<fieldBits|in)
		if field(in) <= inName && !isFiller(s.terms[place]) {
			x.names = append(x.names, term)
		}
	}
	x.slots = append(x.slots, slot{e.created, number, x.classNumber(s.classes[e.class]), e.keys, uint32(nameStart), uint16(len(x.names) - nameStart)})
	x.bytes += slotBytes + useBytes*len(e.uses)
}

func (x *Index) recordNumber(id string) uint32 {
	number, known := x.recordNumbers[id]
	if !known {
		number = uint32(len(x.records))
		x.recordNumbers[id], x.records = number, append(x.records, indexedRecord{id: id})
	}
	return number
}

func (x *Index) classNumber(class Class) uint32 {
	number, known := x.classNumbers[class]
	if !known {
		number = uint32(len(x.classes))
		x.classNumbers[class], x.classes = number, append(x.classes, class)
	}
	return number
}

// selected says for each class whether keep takes it.
func (x *Index) selected(keep func(Class) bool) []bool {
	selected := make([]bool, len(x.classes))
	for i := retiredClass + 1; i < len(selected); i++ {
		selected[i] = keep(x.classes[i])
	}
	return selected
}

func (x *Index) nameOf(s *slot) []uint32 { return x.names[s.nameStart:][:s.nameTerms] }

// Label returns the name of a Foremost record, or "".
func (x *Index) Label(id string) string {
	x.mu.RLock()
	defer x.mu.RUnlock()
	if number, known := x.recordNumbers[id]; known {
		return x.labels[number]
	}
	return ""
}

// Bytes estimates the memory that the index holds.
func (x *Index) Bytes() int {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return x.bytes
}

// Worn reports whether most of the index is replaced entries, so that a new one would be much smaller.
func (x *Index) Worn() bool {
	const negligible = 1000
	x.mu.RLock()
	defer x.mu.RUnlock()
	return x.retired > negligible && 2*x.retired > len(x.slots)
}
