// Package typeface holds the fonts that PDFs embed, and knows what they can print.
package typeface

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// The fonts, as TrueType files. Symbols has the arrows, signs and dingbats that Roboto lacks.
var (
	//go:embed fonts/Roboto-Regular.ttf
	Regular string
	//go:embed fonts/Roboto-Bold.ttf
	Bold string
	//go:embed fonts/Symbols.ttf
	Symbols string
)

// Widths holds each character's advance in thousandths of the font's size, and
// 0 for one that cannot be printed. fpdf encodes nothing past U+FFFF.
type Widths [1 << 16]uint16

// The alphabets and signs that the fonts have end here, and the symbols start here.
const lastSign, firstSymbol = 0x2bff, 0x2100

var (
	lettersOnly   = sync.OnceValue(func() *Widths { return new(Widths).measure(Regular, 0) })
	regularWidths = sync.OnceValue(func() *Widths { return new(*lettersOnly()).measure(Symbols, firstSymbol) })
	boldWidths    = sync.OnceValue(func() *Widths { return new(Widths).measure(Bold, 0).measure(Symbols, firstSymbol) })
)

// WidthsOf returns the widths of the regular or the bold face, symbols included.
func WidthsOf(bold bool) *Widths {
	if bold {
		return boldWidths()
	}
	return regularWidths()
}

// measure adds the characters of a font that the table lacks.
func (w *Widths) measure(file string, first rune) *Widths {
	parsed, err := sfnt.Parse([]byte(file))
	if err != nil {
		panic(err)
	}
	var buffer sfnt.Buffer
	add := func(r rune) {
		if glyph, _ := parsed.GlyphIndex(&buffer, r); glyph != 0 && unicode.IsGraphic(r) && w[r] == 0 {
			advance, _ := parsed.GlyphAdvance(&buffer, glyph, fixed.I(1000), font.HintingNone)
			w[r] = uint16(advance.Round())
		}
	}
	for r := first; r <= lastSign; r++ {
		add(r)
	}
	add(unicode.ReplacementChar)
	return w
}

func (w *Widths) has(r rune) bool { return int(r) < len(w) && w[r] != 0 }

// IsSymbol reports whether a printable character is drawn with Symbols.
func IsSymbol(r rune) bool { return r >= firstSymbol && !lettersOnly().has(r) }

// lookalikes stand in for signs and emoji that quotes use and the fonts lack.
var lookalikes = map[rune]string{
	'⌀': "Ø", '∅': "Ø", '✅': "✔", '❌': "✘", '❎': "✘", '⭐': "★", '❗': "!", '❓': "?", '➕': "+", '➖': "−",
	'📞': "☎", '📱': "☎", '📧': "✉", '👉': "☞", '📌': "•", '📍': "•", '🔹': "◆", '🔸': "◆", '🔴': "●", '🟢': "●",
	// Word's bullets, which it keeps as private characters of Symbol and Wingdings.
	'\uf0b7': "•", '\uf0a7': "▪", '\uf0d8': "➢", '\uf0fc': "✓", '\uf076': "❖", '\uf0e0': "→",
}

// Printable returns text in characters that the fonts have, with "\n" for every
// kind of line break. Any other visible character leaves a mark in its place.
func Printable(text string) string {
	known := regularWidths()
	if !strings.ContainsFunc(text, func(r rune) bool { return !known.has(r) || IsSymbol(r) }) {
		return text
	}
	var out strings.Builder
	for _, r := range norm.NFC.String(strings.ReplaceAll(text, "\r\n", "\n")) {
		out.WriteString(standIn(r))
	}
	return out.String()
}

const mark = string(unicode.ReplacementChar)

func standIn(r rune) string {
	known := regularWidths()
	switch {
	case lookalikes[r] != "":
		return lookalikes[r]
	case known.has(r):
		return string(r)
	case strings.ContainsRune("\n\r\v\f\u0085\u2028\u2029", r):
		return "\n"
	case unicode.IsSpace(r):
		return " "
	case unicode.In(r, unicode.Cc, unicode.Cf, unicode.M, unicode.Sk):
		// Controls, joiners and modifiers have no shape of their own.
		return ""
	}
	if plain := norm.NFKC.String(string(r)); !strings.ContainsFunc(plain, func(r rune) bool { return !known.has(r) }) {
		return plain
	}
	return mark
}

// Unprintable adds to found the characters of text that would leave a mark, each once.
func Unprintable(found []rune, text string) []rune {
	// All of Latin-1 prints, so most text needs no font to be read.
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxLatin1 }) {
		return found
	}
	const most = 20
	for _, r := range norm.NFC.String(text) {
		if r > unicode.MaxLatin1 && len(found) < most && standIn(r) == mark && !slices.Contains(found, r) {
			found = append(found, r)
		}
	}
	return found
}
