package search

import (
	"cmp"
	"strconv"
	"strings"
)

type tokenKind uint8

const (
	word tokenKind = iota
	// number is a value in one spelling: 2.5 for "2,50", 13 for "0013", 1/2.
	number
	// remainder is the fraction of a mixed number, the 1/2 of "1 1/2".
	remainder
	// size is a value that the tokens before it make together: 20x30, 1+1/2, or 0c for the grade C.
	size
)

type token struct {
	kind tokenKind
	text string
	// typed is the token as it stood in the folded text. A size has none.
	typed string
}

// isFiller reports whether a word only joins others.
func isFiller(text string) bool {
	switch text {
	case "a", "o", "as", "os", "e", "ou", "de", "do", "da", "dos", "das", "d", "em", "no", "na", "nos", "nas", "ao", "aos",
		"um", "uma", "com", "c", "para", "p", "por", "pelo", "pela", "n", "x", "the", "of", "and", "for", "with", "in", "to":
		return true
	}
	return false
}

// isMeasure reports whether a word is a unit when it follows a number.
func isMeasure(text string) bool {
	switch text {
	case "mm", "cm", "m", "mm2", "cm2", "m2", "m3", "ml", "l", "lt", "kg", "g", "pol":
		return true
	}
	return false
}

func isLength(text string) bool { return text == "m" || text == "mm" || text == "cm" || text == "dm" }

// scanner splits folded text into tokens.
type scanner struct {
	text   string
	at     int
	tokens []token
	// lastEnd is where the token before ended.
	lastEnd int
}

// tokenize appends the tokens of folded text. Letters and digits part, so that
// "12,5mm" and "12.5 mm" are the same.
func tokenize(tokens []token, folded string) []token {
	s := scanner{text: folded, tokens: tokens}
	for s.at < len(s.text) {
		switch c := s.text[s.at]; {
		case isLetter(c):
			s.word()
		case isDigit(c):
			s.number()
		case c == '*' && s.digitAt(s.at-1) && s.digitAt(s.at+1):
			s.tokens = append(s.tokens, token{kind: word, text: "x"})
			s.at++
		default:
			s.at++
		}
	}
	return s.tokens
}

func (s *scanner) byteAt(at int) byte {
	if at < 0 || at >= len(s.text) {
		return 0
	}
	return s.text[at]
}

func (s *scanner) digitAt(at int) bool { return isDigit(s.byteAt(at)) }

// continuesAt reports whether one of the separators, and then a digit, stand at a place.
func (s *scanner) continuesAt(at int, separators string) bool {
	return s.digitAt(at+1) && strings.IndexByte(separators, s.byteAt(at)) >= 0
}

func (s *scanner) digitsEnd(at int) int {
	for s.digitAt(at) {
		at++
	}
	return at
}

func (s *scanner) emit(kind tokenKind, text string, end int) {
	s.tokens = append(s.tokens, token{kind, text, s.text[s.at:end]})
	s.at, s.lastEnd = end, end
}

// back returns the nth token from the end, or an empty word.
func (s *scanner) back(n int) token {
	if n > len(s.tokens) {
		return token{}
	}
	return s.tokens[len(s.tokens)-n]
}

func (s *scanner) word() {
	end := s.at
	for isLetter(s.byteAt(end)) {
		end++
	}
	if initials := s.initialsEnd(); initials > end {
		s.emit(word, compact(s.text[s.at:initials]), initials)
		return
	}
	text, next := s.text[s.at:end], s.byteAt(end)
	switch {
	case isLength(text) && (next == '2' || next == '3') && !s.digitAt(end+1) && !s.continuesAt(end+1, ".,"):
		end++
	case isDigit(next) && strings.HasSuffix(text, "x") && isLength(text[:len(text)-1]):
		// The x of "20mmx30" is a word of its own.
		end--
	}
	grades := len(text) == 1 && next != '/' && isGraded(s.back(1).text, text)
	if s.emit(word, s.text[s.at:end], end); grades {
		s.tokens = append(s.tokens, token{kind: size, text: "0" + text})
	}
}

// initialsEnd returns the end of single letters with points between them, as in J.M.F. and P. V. C., which make one word.
func (s *scanner) initialsEnd() int {
	end := s.at + 1
	for s.byteAt(end) == '.' {
		next := end + 1
		if s.byteAt(next) == ' ' && s.byteAt(next+2) == '.' {
			next++
		}
		if !isLetter(s.byteAt(next)) || isLetter(s.byteAt(next+1)) || s.digitAt(next+1) {
			break
		}
		end = next + 1
	}
	return end
}

// isGraded reports whether a letter after a word names a grade, as in "curva C", and so is a value like a size.
func isGraded(before, letter string) bool {
	return before == "tipo" || before == "classe" || before == "serie" || (before == "curva" && letter != "a")
}

func (s *scanner) number() {
	if end := s.fractionEnd(s.at); end > 0 {
		s.fraction(end)
		return
	}
	whole := s.digitsEnd(s.at)
	end := whole
	for s.continuesAt(end, ".,") && (s.text[end] == ',' || s.fractionEnd(end+1) == 0) {
		end = s.digitsEnd(end + 1)
	}
	if value, ok := valueOf(s.text[s.at:end]); ok {
		s.value(value, end)
		return
	}
	// An article's number such as 1.2.3, or a list such as 4,5,6.
	for ; s.at < end; s.at++ {
		part := s.digitsEnd(s.at)
		if s.value(unpadded(s.text[s.at:part]), part); part == end {
			return
		}
	}
}

// value emits a number, and the size that it completes.
func (s *scanner) value(text string, end int) {
	// Cables write 3G1,5 for three cores of 1,5.
	times := s.back(1).text == "x" || (s.back(1).text == "g" && s.lastEnd == s.at && s.digitAt(s.at-2))
	other := 2
	for times && (isMeasure(s.back(other).text) || s.back(other).kind == size) {
		other++
	}
	first := s.back(other)
	s.emit(number, text, end)
	if times && first.kind != word {
		s.tokens = append(s.tokens, token{kind: size, text: sizeOf(first.text, text)})
	}
}

// sizeOf spells two numbers as one size, in either order.
func sizeOf(a, b string) string { return min(a, b) + "x" + max(a, b) }

// fractionEnd returns the end of a fraction of an inch that starts at a place, or 0.
// Other numbers around a slash, as in 450/750 or 2027/13, stay apart.
func (s *scanner) fractionEnd(at int) int {
	slash := s.digitsEnd(at)
	if !s.continuesAt(slash, "/") || s.byteAt(at-1) == '/' {
		return 0
	}
	end := s.digitsEnd(slash + 1)
	above, _ := strconv.Atoi(s.text[at:slash])
	below, _ := strconv.Atoi(s.text[slash+1 : end])
	padded := s.text[at] == '0' || s.text[slash+1] == '0'
	if padded || above%2 == 0 || above >= below || below > 64 || below&(below-1) != 0 || s.continuesAt(end, ".,/") {
		return 0
	}
	return end
}

func (s *scanner) fraction(end int) {
	text, whole := s.text[s.at:end], s.back(1)
	if whole.kind != number || len(whole.typed) != 1 || strings.Trim(s.text[s.lastEnd:s.at], " .-\"") != "" {
		s.value(text, end)
		return
	}
	s.emit(remainder, text, end)
	s.tokens = append(s.tokens, token{kind: size, text: whole.text + "+" + text})
}

// valueOf spells digits with separators as one value. A point before three digits groups thousands.
func valueOf(typed string) (string, bool) {
	if !strings.ContainsAny(typed, ".,") {
		return unpadded(typed), true
	}
	whole, decimals, _ := strings.Cut(typed, ",")
	if groupsThousands(whole) {
		whole = strings.ReplaceAll(whole, ".", "")
	} else if decimals == "" {
		whole, decimals, _ = strings.Cut(typed, ".")
	}
	if strings.Contains(whole, ".") || strings.ContainsAny(decimals, ".,") {
		return "", false
	}
	return spelled(whole, decimals), true
}

func spelled(whole, decimals string) string {
	if decimals = strings.TrimRight(decimals, "0"); decimals == "" {
		return unpadded(whole)
	}
	return unpadded(whole) + "." + decimals
}

func groupsThousands(digits string) bool {
	first, rest, found := strings.Cut(digits, ".")
	if !found || len(first) > 3 || first[0] == '0' {
		return false
	}
	for group := range strings.SplitSeq(rest, ".") {
		if len(group) != 3 {
			return false
		}
	}
	return true
}

func unpadded(digits string) string { return cmp.Or(strings.TrimLeft(digits, "0"), "0") }
