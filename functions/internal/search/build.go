package search

import (
	"cmp"
	"hash/crc32"
	"slices"
	"strings"
)

// SegmentBytes is the size at which a segment is full. One entry may pass it.
const SegmentBytes = 400_000

// Build analyses entries into as few segments as hold them.
func Build(entries []Entry) []*Segment {
	var b builder
	for _, entry := range entries {
		b.analyse(entry)
	}
	return b.finish()
}

// Merge returns the latest entries of the segments, in as few as hold them.
func Merge(segments []*Segment) []*Segment {
	var b builder
	for s, e := range latest(segments) {
		b.begin()
		for _, use := range e.uses {
			b.use(s.terms[use>>fieldBits], field(use&fieldMask))
		}
		b.end(*e, s.classes[e.class])
	}
	return b.finish()
}

// builder fills one segment after another.
type builder struct {
	full    []*Segment
	segment *Segment
	// bytes is an upper estimate of the segment's encoded size.
	bytes   int
	places  map[string]uint32
	classes map[Class]uint32
	// lastUser is, for each term, the number of the last entry that used it.
	lastUser []int
	uses     []uint32
	tokens   []token
}

func (b *builder) begin() {
	if b.segment == nil || b.bytes >= SegmentBytes {
		*b = builder{full: b.finish(), segment: &Segment{}, places: map[string]uint32{}, classes: map[Class]uint32{}}
	}
	b.uses = b.uses[:0]
}

func (b *builder) finish() []*Segment {
	if b.segment == nil {
		return nil
	}
	return append(b.full, b.segment)
}

// use adds a term to the present entry, unless it has it already.
func (b *builder) use(term string, in field) {
	place, known := b.places[term]
	if !known {
		place = uint32(len(b.segment.terms))
		b.places[term], b.segment.terms, b.lastUser = place, append(b.segment.terms, term), append(b.lastUser, -1)
		b.bytes += len(term) + len(separator)
	}
	if user := len(b.segment.entries); b.lastUser[place] != user {
		b.lastUser[place] = user
		b.uses = append(b.uses, place<<fieldBits|uint32(in))
	}
}

func (b *builder) end(e segmentEntry, class Class) {
	const entryBytes, useBytes, classBytes = 30, 3, 12
	place, known := b.classes[class]
	if !known {
		place = uint32(len(b.segment.classes))
		b.classes[class], b.segment.classes = place, append(b.segment.classes, class)
		b.bytes += classBytes + len(class.Kind) + len(class.Unit)
	}
	e.class, e.uses = place, slices.Clone(b.uses)
	b.segment.entries = append(b.segment.entries, e)
	b.bytes += entryBytes + len(e.id) + len(e.label) + useBytes*len(e.uses)
}

// marks start the terms of the roles that are not text.
var marks = [...]string{asOwner: ownerMark, asFacet: facetMark}

func (b *builder) analyse(entry Entry) {
	b.begin()
	e := segmentEntry{id: entry.ID, version: entry.Version, created: entry.Created}
	parts := slices.Clone(entry.Terms)
	slices.SortStableFunc(parts, func(p, q part) int { return cmp.Compare(p.role, q.role) })
	for _, p := range parts {
		if mark := marks[p.role]; mark != "" {
			b.use(mark+p.text, inText)
			continue
		}
		folded := fold(p.text)
		b.tokens = tokenize(b.tokens[:0], folded)
		switch p.role {
		case asName:
			b.useTokens(inHead)
			e.keys.name, e.keys.wording = literalKey(p.text), wordingKey(b.tokens)
			if entry.Class.Standing == Foremost {
				e.label = p.text
			}
		case asCode:
			b.useTokens(inCode)
			b.useMarked(wholeCodeMark, compact(folded), inCode)
			if len(b.tokens) == 2 && isFiller(b.tokens[0].text) {
				// A-7 would find A-007 by its number alone, behind every name with a 7.
				b.useMarked(wholeCodeMark, compact(b.tokens[0].text+b.tokens[1].text), inCode)
			}
			e.keys.code = cmp.Or(e.keys.code, literalKey(p.text))
		case asEmail:
			b.useTokens(inText)
			b.useMarked(wholeCodeMark, compact(folded), inText)
		case asTaxNumber:
			b.useMarked(wholeCodeMark, compact(folded), inText)
			b.useMarked(nationalMark, nationalTaxNumber(compact(folded)), inText)
		case asPhone:
			b.usePhones(folded)
		default:
			b.useTokens(inText)
		}
	}
	b.end(e, entry.Class)
}

func (b *builder) useMarked(mark, text string, in field) {
	if text != "" {
		b.use(mark+text, in)
	}
}

func (b *builder) useTokens(in field) {
	for _, t := range b.tokens {
		switch {
		case t.kind == remainder:
			// A search for 1/2 finds 1 1/2 too, after all that are 1/2.
			b.use(t.text, inText)
		case in == inHead && (t.kind != word || isFiller(t.text)):
			b.use(t.text, inName)
		case in == inHead:
			b.use(t.text, inHead)
			in = inName
		default:
			b.use(t.text, in)
		}
		// The start of "elétrico" is no start of "eléctrico".
		if modern := respell(t.text); modern != t.text {
			b.use(modern, inText)
		}
	}
}

func (b *builder) usePhones(folded string) {
	// Shorter groups of digits would answer to the number of a document.
	const shortestGroup = 3
	for _, t := range b.tokens {
		if len(t.text) >= shortestGroup {
			b.use(t.text, inText)
		}
	}
	between := func(r rune) bool { return strings.ContainsRune("/,;|", r) || r >= 'a' }
	for phone := range strings.FieldsFuncSeq(folded, between) {
		digits := digitsOf(phone)
		b.useMarked(wholeCodeMark, digits, inText)
		b.useMarked(nationalMark, nationalPhone(digits, strings.Contains(phone, "+")), inText)
	}
}

// literalKey is never 0, which stands for no text.
func literalKey(text string) uint32 {
	return max(1, crc32.ChecksumIEEE([]byte(strings.Join(strings.Fields(strings.ToLower(text)), " "))))
}

func wordingKey(tokens []token) uint32 {
	wording := make([]byte, 0, 128)
	for _, t := range tokens {
		if !isFiller(t.text) {
			wording = append(append(wording, baseForm(t.text)...), ' ')
		}
	}
	return crc32.ChecksumIEEE(wording)
}
