package pdf

import (
	"bytes"
	"image/png"

	"codeberg.org/go-pdf/fpdf"
)

// The box that a logo is fitted into, above the firm's name.
const (
	logoWidth  = 60.0
	logoHeight = 20.0
	belowLogo  = 3.0
)

// emblem is a firm's logo at its printed size. The zero value is none.
type emblem struct {
	file          []byte
	width, height float64
}

func newEmblem(file []byte) (emblem, error) {
	if file == nil {
		return emblem{}, nil
	}
	size, err := png.DecodeConfig(bytes.NewReader(file))
	scale := min(logoWidth/float64(size.Width), logoHeight/float64(size.Height))
	return emblem{file, scale * float64(size.Width), scale * float64(size.Height)}, err
}

// room keeps the top of the first page free.
func (e emblem) room() []block {
	if e.file == nil {
		return nil
	}
	return []block{{strips: space(e.height + belowLogo)}}
}

func (e emblem) draw(c *canvas) {
	if e.file != nil {
		options := fpdf.ImageOptions{ImageType: "PNG"}
		c.RegisterImageOptionsReader("logo", options, bytes.NewReader(e.file))
		c.ImageOptions("logo", textWidth.left, margin, e.width, e.height, false, options, 0, "")
	}
}
