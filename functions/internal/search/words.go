// Package search finds records by their words and matches the lines of a bill
// to catalog items. It does no I/O: records become Entries, entries are stored
// as Segments, and an Index absorbs segments in any order and answers from memory.
package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Words splits text into lower-case words without accents.
func Words(text string) []string {
	folded := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r):
			return -1
		case unicode.IsLetter(r), unicode.IsDigit(r):
			return unicode.ToLower(r)
		default:
			return ' '
		}
	}, norm.NFKD.String(text))
	return strings.Fields(folded)
}

// Plain returns Words as one text, for comparing names.
func Plain(text string) string { return strings.Join(Words(text), " ") }

// fold lowers text and drops its accents and diameter signs. It keeps the
// punctuation that sizes need, and every byte above ASCII is part of a letter.
func fold(text string) string {
	out := make([]byte, 0, len(text))
	for at, r := range text {
		switch {
		case r < utf8.RuneSelf:
			out = appendFolded(out, r)
		case r == 'º', r == 'ª':
			out = append(out, ' ')
		case strings.ContainsRune("ØøΦφ", r) && !insideWord(text, at):
			out = append(out, ' ')
		default:
			if (r >= '¼' && r <= '¾') || (r >= '⅐' && r <= '⅞') {
				// Without the space, 1½ would read as 11/2.
				out = append(out, ' ')
			}
			parts := norm.NFKD.PropertiesString(text[at:]).Decomposition()
			if parts == nil {
				out = appendFolded(out, r)
			}
			for _, part := range string(parts) {
				out = appendFolded(out, part)
			}
		}
	}
	return string(out)
}

func appendFolded(out []byte, r rune) []byte {
	switch {
	case r >= 'A' && r <= 'Z':
		return append(out, byte(r)+'a'-'A')
	case r < utf8.RuneSelf:
		return append(out, byte(r))
	case r == '×':
		return append(out, " x "...)
	case r == '⁄':
		return append(out, '/')
	case r == 'Ø', r == 'ø':
		return append(out, 'o')
	case unicode.In(r, unicode.Mn, unicode.Cf):
		return out
	case unicode.IsLetter(r), unicode.IsDigit(r):
		return utf8.AppendRune(out, unicode.ToLower(r))
	default:
		return append(out, ' ')
	}
}

// insideWord tells the letter in Søren from the sign in Ø110.
func insideWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	_, width := utf8.DecodeRuneInString(text[at:])
	after, _ := utf8.DecodeRuneInString(text[at+width:])
	return unicode.IsLetter(after) || (unicode.IsLetter(before) && !unicode.IsDigit(after))
}

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLetter(c byte) bool { return (c >= 'a' && c <= 'z') || c >= utf8.RuneSelf }

// compact keeps the letters and digits of folded text.
func compact(folded string) string {
	return strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf || isLetter(byte(r)) || isDigit(byte(r)) {
			return r
		}
		return -1
	}, folded)
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
