package search

import (
	"strings"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/hbollon/go-edlib"
)

var silentConsonants = strings.NewReplacer("ct", "t", "cc", "c", "pt", "t", "pc", "c")

// respell drops the consonants that the 1990 agreement dropped: tecto, eléctrico, secção.
func respell(word string) string {
	if len(word) < 4 {
		return word
	}
	for i := 1; i < len(word); i++ {
		if (word[i] == 't' || word[i] == 'c') && (word[i-1] == 'c' || word[i-1] == 'p') {
			return silentConsonants.Replace(word)
		}
	}
	return word
}

// plurals are the endings that change. The stemmer knows few of them, and none without accents.
var plurals = [][2]string{{"oes", "ao"}, {"aes", "ao"}, {"ais", "al"}, {"eis", "el"}, {"ois", "ol"}, {"uis", "ul"}, {"is", "il"}, {"ns", "m"}}

// baseForm is what a word's singular and plural share, in either spelling. It need not be a word.
func baseForm(word string) string {
	word = respell(word)
	if stripped, plural := strings.CutSuffix(word, "s"); plural && (len(word) > 3 || word == "tes" || word == "pes" || word == "pas") {
		for _, ending := range plurals {
			if start, found := strings.CutSuffix(word, ending[0]); found && len(word) > 4 {
				return start + ending[1]
			}
		}
		word = stripped
	}
	// "Interiores" loses an e that "torres" keeps, so both lose it, and so does "torre".
	if last := len(word) - 1; last >= 3 && word[last] == 'e' && strings.IndexByte("rszx", word[last-1]) >= 0 {
		return word[:last]
	}
	return word
}

// accented gives the stemmer back the accents of the suffixes that it removes.
var accented = [][2]string{{"cao", "ção"}, {"ao", "ão"}, {"avel", "ável"}, {"ivel", "ível"}, {"encia", "ência"}, {"ancia", "ância"}}

// stemOf is what a base form shares with its relatives: lacado, lacada and lacar.
func stemOf(base string) string {
	// Short words would lose what tells them apart: porta and porto, cabo and caba.
	if len(base) <= 5 {
		return base
	}
	for _, ending := range accented {
		if start, found := strings.CutSuffix(base, ending[0]); found {
			base = start + ending[1]
			break
		}
	}
	env := snowballstem.NewEnv(base)
	portuguese.Stem(env)
	// The mark keeps a stem from meeting a short word that is spelled like it.
	return env.Current() + "-"
}

// oneSlipApart reports whether one letter added, dropped, changed or swapped makes one word the other.
func oneSlipApart(a, b string) bool {
	// One slip leaves the start or the end whole, which rules most words out cheaply.
	half := (min(len(a), len(b)) - 1) / 2
	if a[:half] != b[:half] && a[len(a)-half:] != b[len(b)-half:] {
		return false
	}
	longer := utf8.RuneCountInString(a) - utf8.RuneCountInString(b)
	return longer >= -1 && longer <= 1 && edlib.OSADamerauLevenshteinDistance(a, b) == 1
}
