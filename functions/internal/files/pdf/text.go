package pdf

import (
	"strings"
	"unicode/utf8"

	"github.com/aedifica/aedifica/functions/internal/files/typeface"
)

// Lengths are in millimetres, and font sizes in points.
const point = 25.4 / 72

type colour struct{ r, g, b uint8 }

var (
	ink    = colour{28, 35, 43}
	grey   = colour{92, 102, 114}
	navy   = colour{23, 58, 94}
	white  = colour{255, 255, 255}
	mist   = colour{233, 239, 245}
	hair   = colour{208, 215, 223}
	cream  = colour{253, 247, 232}
	ochre  = colour{140, 88, 8}
	signal = colour{176, 32, 32}
)

type style struct {
	size   float64
	bold   bool
	colour colour
}

var (
	body    = style{9, false, ink}
	strong  = style{9, true, ink}
	detail  = style{8, false, grey}
	caption = style{7, true, grey}
)

func (s style) in(c colour) style { return style{s.size, s.bold, c} }

func (s style) leading() float64 { return s.size * point * 1.36 }

// width measures text that is printable.
func (s style) width(text string) float64 {
	table, sum := typeface.WidthsOf(s.bold), 0
	for _, r := range text {
		sum += int(table[r])
	}
	return float64(sum) * s.size * point / 1000
}

// cut takes one line off a paragraph: at a space, or inside a word that is wider than the line.
func (s style) cut(paragraph string, width float64) (line, rest string) {
	table, room, space := typeface.WidthsOf(s.bold), int(width*1000/(s.size*point))+1, 0
	for i, r := range paragraph {
		if r == ' ' {
			space = i
		}
		if room -= int(table[r]); room >= 0 {
			continue
		}
		end := space
		if end == 0 {
			_, first := utf8.DecodeRuneInString(paragraph)
			end = max(i, first)
		}
		return paragraph[:end], strings.TrimLeft(paragraph[end:], " ")
	}
	return paragraph, ""
}

// wrap breaks any text into lines. A run of empty lines becomes one.
func (s style) wrap(text string, width float64) (lines []string) {
	for paragraph := range strings.Lines(strings.TrimSpace(typeface.Printable(text))) {
		paragraph = strings.TrimRight(paragraph, " \n")
		if paragraph == "" && lines[len(lines)-1] != "" {
			lines = append(lines, "")
		}
		for paragraph != "" {
			var line string
			line, paragraph = s.cut(paragraph, width)
			lines = append(lines, line)
		}
	}
	return lines
}

// clip shortens text that is printed in full elsewhere to one line.
func (s style) clip(text string, width float64) string {
	line, rest := s.cut(oneLine(typeface.Printable(text)), width-s.width("…"))
	if rest != "" {
		line += "…"
	}
	return line
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// joined joins the parts that are not empty.
func joined(separator string, parts ...string) string {
	var present []string
	for _, part := range parts {
		if part != "" {
			present = append(present, part)
		}
	}
	return strings.Join(present, separator)
}
