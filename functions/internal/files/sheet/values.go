package sheet

import (
	"crypto/sha256"
	"encoding/hex"
	"hash/maphash"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/codec"
)

// values are a row's fields, in the notation of import_rows. An empty cell has none.
type values map[string]string

const listSeparator = ", "

// The fields by which import_rows knows a row that it has had before: a file's
// key, which gives way to what the row says, and a key that nothing overrules.
const (
	rowKey    = "rowKey"
	importKey = "importKey"
	// formerKey is the key of an item by its name without its size, as the first release noted it.
	formerKey = "formerKey"
)

// entry is a row to import, with its number in the file. A file has many, so it holds no map and no JSON.
type entry struct {
	row int
	// pairs are names and values in turn.
	pairs []string
	// family is the same for rows that could be taken for each other, which must reach import_rows in one call. 0 is none.
	family uint64
}

func newEntry(row int, read values) entry {
	pairs := make([]string, 0, 2*len(read))
	for name, value := range read {
		pairs = append(pairs, name, value)
	}
	return entry{row: row, pairs: pairs}
}

func (e entry) values() values {
	read := make(values, len(e.pairs)/2)
	for i := 0; i < len(e.pairs); i += 2 {
		read[e.pairs[i]] = e.pairs[i+1]
	}
	return read
}

// shown returns the values without those that only say which record the row is.
func (e entry) shown() values {
	read := e.values()
	for _, name := range []string{rowKey, importKey, formerKey, "place", "after"} {
		delete(read, name)
	}
	return read
}

// keep adds the current row to those to import, in the family of that name if one is given.
func (s *scan) keep(read values, family string) {
	kept := newEntry(s.current.number, read)
	kept.family = familyOf(family)
	s.entries = append(s.entries, kept)
}

var familySeed = maphash.MakeSeed()

func familyOf(name string) uint64 {
	if name == "" {
		return 0
	}
	return maphash.String(familySeed, name)
}

// encode returns the row's JSON.
func (e entry) encode() jsontext.Value {
	row, address := make(map[string]any, len(e.pairs)/2), values{}
	for i := 0; i < len(e.pairs); i += 2 {
		switch name, value := e.pairs[i], e.pairs[i+1]; name {
		case "street", "postalCode", "city", "country":
			address[name], row["address"] = value, address
		case "roles", "tags":
			row[name] = strings.Split(value, listSeparator)
		case "measurements", "place", "after":
			row[name] = jsontext.Value(value)
		default:
			row[name] = value
		}
	}
	return codec.Encode(row)
}

// occurrences gives each row a key made of what identifies it, and of how many such rows came before.
// Stores hold these keys, so what goes into them cannot change.
type occurrences map[[12]byte]int

func (o occurrences) key(identity ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(identity, "\x00")))
	short := [12]byte(sum[:12])
	o[short]++
	return hex.EncodeToString(short[:]) + "-" + strconv.Itoa(o[short])
}
