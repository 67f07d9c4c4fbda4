package logo_test

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/files/logo"
	"github.com/aedifica/aedifica/functions/internal/testkit/assert"
)

func encoded(t *testing.T, encode func(io.Writer, image.Image) error, picture image.Image) []byte {
	var file bytes.Buffer
	assert.Check(t, encode(&file, picture))
	return file.Bytes()
}

func TestALogoIsScaledOntoWhite(t *testing.T) {
	clear := image.NewNRGBA(image.Rect(0, 0, 1440, 200))
	asJPEG := func(w io.Writer, picture image.Image) error { return jpeg.Encode(w, picture, nil) }
	for name, c := range map[string]struct {
		sent   []byte
		size   image.Point
		colour color.Gray
	}{
		"transparent": {encoded(t, png.Encode, clear), image.Pt(720, 100), color.Gray{Y: 255}},
		"tall":        {encoded(t, asJPEG, image.NewGray(image.Rect(0, 0, 100, 480))), image.Pt(50, 240), color.Gray{}},
		"tiny":        {encoded(t, png.Encode, image.NewGray16(image.Rect(0, 0, 1, 1))), image.Pt(1, 1), color.Gray{}},
	} {
		kept := assert.Must(png.Decode(bytes.NewReader(assert.Must(logo.Prepare(t.Context(), c.sent))(t))))(t)
		assert.Equal(t, name, kept.Bounds().Size(), c.size)
		assert.Equal(t, name, color.GrayModel.Convert(kept.At(0, 0)), color.Color(c.colour))
	}
}

func TestWhatIsNoLogoIsRefused(t *testing.T) {
	small := encoded(t, png.Encode, image.NewGray(image.Rect(0, 0, 40, 40)))
	asGIF := func(w io.Writer, picture image.Image) error { return gif.Encode(w, picture, nil) }
	for code, files := range map[fault.Code][][]byte{
		fault.InvalidArgument: {nil, []byte("<svg/>"), small[:len(small)-20], encoded(t, asGIF, image.NewGray(image.Rect(0, 0, 4, 4)))},
		fault.TooLarge:        {append(small, make([]byte, logo.MaxBytes)...), encoded(t, png.Encode, image.NewGray(image.Rect(0, 0, 3001, 3000)))},
	} {
		for _, file := range files {
			_, err := logo.Prepare(t.Context(), file)
			assert.Equal(t, "refused as "+string(code), fault.Is(err, code), true)
		}
	}
}
