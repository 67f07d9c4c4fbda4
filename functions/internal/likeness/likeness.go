// Package likeness says whether two names could be those of one thing or one person.
package likeness

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/aedifica/aedifica/functions/internal/search"
)

// Key is a thing's name without its case, accents and spacing. It keeps the
// signs, since they tell 1/2 from 1,2 and A+ from A.
func Key(name string) string {
	// Latin letters decompose one by one, which is several times quicker.
	const firstCombining = 0x300
	if strings.ContainsFunc(name, func(r rune) bool { return r >= firstCombining }) {
		name = norm.NFKD.String(name)
	}
	key := make([]byte, 0, 128)
	for at, r := range name {
		var parts []byte
		if r >= utf8.RuneSelf {
			parts = norm.NFKD.PropertiesString(name[at:]).Decomposition()
		}
		if parts == nil {
			key = appendPlain(key, r)
		}
		for _, part := range string(parts) {
			key = appendPlain(key, part)
		}
	}
	return strings.TrimRight(string(key), ".;")
}

func appendPlain(key []byte, r rune) []byte {
	if unicode.IsSpace(r) || (r >= utf8.RuneSelf && unicode.Is(unicode.Mn, r)) {
		return key
	}
	return utf8.AppendRune(key, unicode.ToLower(r))
}

// Agree reports whether two values are equal, or one is not known.
func Agree[T ~string](a, b T) bool { return a == b || a == "" || b == "" }

var (
	fillers = strings.Fields("de do da dos das del em para com e y of the for with and")
	// styles are the titles of people and the legal forms of firms.
	styles = strings.Fields("sr sra dr dra eng enga arq arqa prof mr mrs ms lda limitada unipessoal ltd ltda limited inc llc sl")
)

// words splits a name into its words and its numbers, so that 25kg is 25 kg.
func words(name string, dropped ...string) (found []string) {
	for _, word := range search.Words(name) {
		for word != "" {
			end := strings.IndexFunc(word, func(r rune) bool { return isDigit(r) != isNumber(word) })
			if end < 0 {
				end = len(word)
			}
			if part := word[:end]; !slices.Contains(fillers, part) && !slices.Contains(dropped, part) {
				found = append(found, part)
			}
			word = word[end:]
		}
	}
	return found
}

func isDigit(r rune) bool       { return r >= '0' && r <= '9' }
func isNumber(word string) bool { return isDigit(rune(word[0])) }

// Party is a person's or a firm's name without titles and legal forms.
func Party(name string) string {
	if bare := partyWords(name); len(bare) > 0 {
		return strings.Join(bare, " ")
	}
	return Key(name)
}

func partyWords(name string) []string {
	// Sá is a surname, so only the capitals are the legal form.
	return words(strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(name, "."), "S.A"), " SA"), styles...)
}

// SameThing reports whether one name only spells out, shortens or adds to the
// other. A long text may also be reworded a little, but for its numbers.
func SameThing(a, b string) bool {
	if Key(a) == Key(b) {
		return true
	}
	first, second := words(a), words(b)
	onlyFirst, onlySecond := lacking(first, second), lacking(second, first)
	if len(first) == 0 || len(second) == 0 || len(onlyFirst) == 0 || len(onlySecond) == 0 {
		return len(first) > 0 && len(second) > 0
	}
	const wordsPerChange = 10
	resized := slices.ContainsFunc(onlyFirst, isNumber) && slices.ContainsFunc(onlySecond, isNumber)
	return !resized && wordsPerChange*min(len(onlyFirst), len(onlySecond)) <= min(len(first), len(second))
}

// SameGoods is SameThing for the short names of a price list, which start with what the thing is: a "Rolo para tinta" is no "Tinta".
func SameGoods(a, b string) bool {
	if Key(a) == Key(b) {
		return true
	}
	first, second := words(a), words(b)
	return SameThing(a, b) && len(lacking(first[:1], second))+len(lacking(second[:1], first)) == 0
}

// SameWork is SameThing for the lines of a bill, where added words are added work: "Reboco" is no "Reboco armado com rede".
// One may have a word that the other lacks, or more if it is not half as long again.
func SameWork(a, b string) bool {
	if Key(a) == Key(b) {
		return true
	}
	first, second := words(a), words(b)
	added := max(len(lacking(first, second)), len(lacking(second, first)))
	return SameThing(a, b) && added <= max(1, min(len(first), len(second))/2)
}

// SameParty reports whether one name is the other, perhaps in full or with initials.
func SameParty(a, b string) bool {
	first, second := partyWords(a), partyWords(b)
	if len(first) == 0 || len(second) == 0 {
		return Key(a) == Key(b)
	}
	// Paulo is not Paula, so a word may be cut short but not changed.
	covers := func(some, all []string) bool {
		return !slices.ContainsFunc(some, func(word string) bool {
			return !slices.ContainsFunc(all, func(other string) bool { return word == other || isInitial(word, other) || isInitial(other, word) })
		})
	}
	// A surname alone may be the family's firm.
	startAlike, within, around := covers(first[:1], second[:1]), covers(first, second), covers(second, first)
	return (within && around) || (startAlike && (within || around))
}

func isInitial(letter, word string) bool {
	return len(letter) == 1 && !isNumber(letter) && strings.HasPrefix(word, letter)
}

// Related reports whether two names share a word, which is enough where a code or a tax number says the rest.
func Related(a, b string) bool {
	first := slices.DeleteFunc(words(a, styles...), func(word string) bool { return len(word) < 3 || isNumber(word) })
	return SameThing(a, b) || len(lacking(first, words(b))) < len(first)
}

// lacking returns the words of some that all has in no form.
func lacking(some, all []string) (missing []string) {
	exact := make(map[string]bool, len(all))
	for _, word := range all {
		exact[word] = true
	}
	for _, word := range some {
		if !exact[word] && (isNumber(word) || !slices.ContainsFunc(all, func(other string) bool { return sameWord(word, other) })) {
			missing = append(missing, word)
		}
	}
	return missing
}

// sameWord allows an abbreviation, another ending, or one wrong letter in a long word.
func sameWord(a, b string) bool {
	const shortest, longWord = 3, 6
	if len(a) > len(b) {
		a, b = b, a
	}
	start := 0
	for start < len(a) && a[start] == b[start] {
		start++
	}
	switch {
	case start == len(a):
		return start >= shortest
	case start == len(a)-1:
		return start > shortest
	}
	return len(a) >= longWord && (a[start+1:] == b[start+1:] || a[start:] == b[start+1:])
}
