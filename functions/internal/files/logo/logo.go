// Package logo turns the picture that a firm sends into the one that its documents print.
package logo

import (
	"bytes"
	"context"
	"image"
	_ "image/jpeg" // A logo may be a JPEG.
	"image/png"

	"golang.org/x/image/draw"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/memory"
)

// Limits of the picture that is sent.
const (
	MaxBytes  = 4 << 20
	MaxPixels = 9_000_000
)

// The picture that is kept prints at 300 dots an inch, and fits a row whatever it shows.
const (
	keptWidth  = 720
	keptHeight = 240
)

// bytesAPixel is the most that decoding takes, for a progressive JPEG's coefficients and its image.
const bytesAPixel = 16

var (
	msgNotAPicture = i18n.Phrase{
		EN: "That file is not a PNG or JPEG picture, or it is damaged.",
		PT: "Esse ficheiro não é uma imagem PNG ou JPEG, ou está danificado.",
	}
	msgTooLarge = i18n.Phrase{
		EN: "A logo can have up to %d MB and %d million pixels. Send a smaller copy.",
		PT: "Um logótipo pode ter até %d MB e %d milhões de píxeis. Envie uma cópia mais pequena.",
	}
)

// Prepare returns a PNG or a JPEG as an opaque PNG on white that is no larger
// than a page needs. Nothing but its pixels is kept.
func Prepare(ctx context.Context, sent []byte) ([]byte, error) {
	size, format, err := image.DecodeConfig(bytes.NewReader(sent))
	if err != nil || (format != "png" && format != "jpeg") || size.Width < 1 || size.Height < 1 {
		return nil, fault.New(fault.InvalidArgument, msgNotAPicture)
	}
	if len(sent) > MaxBytes || size.Width > MaxPixels/size.Height {
		return nil, fault.New(fault.TooLarge, msgTooLarge.With(MaxBytes>>20, MaxPixels/1_000_000))
	}
	if err := memory.Need(ctx, bytesAPixel*size.Width*size.Height); err != nil {
		return nil, err
	}
	picture, _, err := image.Decode(bytes.NewReader(sent))
	if err != nil {
		return nil, fault.New(fault.InvalidArgument, msgNotAPicture)
	}
	scale := min(1, keptWidth/float64(size.Width), keptHeight/float64(size.Height))
	kept := image.NewRGBA(image.Rect(0, 0, max(1, int(scale*float64(size.Width))), max(1, int(scale*float64(size.Height)))))
	draw.Draw(kept, kept.Rect, image.White, image.Point{}, draw.Src)
	draw.BiLinear.Scale(kept, kept.Rect, picture, picture.Bounds(), draw.Over, nil)
	// Rounding may leave a pixel a shade short of opaque.
	for i := 3; i < len(kept.Pix); i += 4 {
		kept.Pix[i] = 0xff
	}
	var file bytes.Buffer
	err = png.Encode(&file, kept)
	return file.Bytes(), err
}
