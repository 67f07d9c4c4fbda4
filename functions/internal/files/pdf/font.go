package pdf

import (
	_ "embed"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

var (
	//go:embed fonts/Roboto-Regular.ttf
	regularFile string
	//go:embed fonts/Roboto-Bold.ttf
	boldFile string

	regularWidths = sync.OnceValue(func() *widths { return widthsOf(regularFile) })
	boldWidths    = sync.OnceValue(func() *widths { return widthsOf(boldFile) })
)

// widths holds each character's advance in thousandths of the font's size, and
// 0 for one that cannot be printed. fpdf encodes nothing past U+FFFF.
type widths [1 << 16]uint16

// The alphabets, punctuation and signs that the font has end here.
const lastSign = 0x25ff

func widthsOf(file string) *widths {
	parsed, err := sfnt.Parse([]byte(file))
	if err != nil {
		panic(err)
	}
	var (
		table  widths
		buffer sfnt.Buffer
	)
	measure := func(r rune) {
		if glyph, _ := parsed.GlyphIndex(&buffer, r); glyph != 0 && unicode.IsGraphic(r) {
			advance, _ := parsed.GlyphAdvance(&buffer, glyph, fixed.I(1000), font.HintingNone)
			table[r] = uint16(advance.Round())
		}
	}
	for r := range rune(lastSign + 1) {
		measure(r)
	}
	measure(unicode.ReplacementChar)
	return &table
}

func (w *widths) has(r rune) bool { return int(r) < len(w) && w[r] != 0 }

// lookalikes stand in for signs that bills of quantities use and the font lacks.
var lookalikes = map[rune]string{
	'⌀': "Ø", '∅': "Ø", '→': "->", '←': "<-", '✓': "√", '✔': "√", '▪': "•", '●': "•", '◦': "•", '■': "•",
	'\uf0b7': "•", // A bullet pasted from Word.
}

// printable returns text in characters that the font has, with "\n" for every
// kind of line break. Any other visible character leaves a mark in its place.
func printable(text string) string {
	known := regularWidths()
	lacks := func(r rune) bool { return !known.has(r) }
	if !strings.ContainsFunc(text, lacks) {
		return text
	}
	var out strings.Builder
	for _, r := range norm.NFC.String(strings.ReplaceAll(text, "\r\n", "\n")) {
		switch {
		case known.has(r):
			out.WriteRune(r)
		case strings.ContainsRune("\n\r\v\f\u0085\u2028\u2029", r):
			out.WriteByte('\n')
		case unicode.IsSpace(r):
			out.WriteByte(' ')
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.M, unicode.Sk):
			// Controls, joiners and modifiers have no shape of their own.
		case lookalikes[r] != "":
			out.WriteString(lookalikes[r])
		default:
			plain := norm.NFKC.String(string(r))
			if strings.ContainsFunc(plain, lacks) {
				plain = string(unicode.ReplacementChar)
			}
			out.WriteString(plain)
		}
	}
	return out.String()
}
