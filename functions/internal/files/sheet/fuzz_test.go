package sheet

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
)

// readsSafely holds for any bytes: a refusal that a user can act on, or rows that can be sent.
func readsSafely(t *testing.T, data []byte) {
	for kind := range samples {
		file, err := Read(data, kind, Options{})
		if err != nil {
			if !fault.Is(err, fault.InvalidArgument) && !fault.Is(err, fault.TooLarge) {
				t.Fatalf("%q as %s: %v", data, kind, err)
			}
			continue
		}
		for _, wrong := range file.report(i18n.Portuguese).Errors {
			if wrong.Row < 1 || wrong.Message == "" {
				t.Fatalf("%q as %s: an error has no row or no cause: %+v", data, kind, wrong)
			}
		}
		for _, b := range file.batches(0) {
			for i, encoded := range b.call(imports.ImportTarget{As: kind}, true).Rows {
				if line := b.entries[i].values(); !encoded.IsValid() || (file.problems == nil && line["kind"] == item && line["quantity"] == "") {
					t.Fatalf("%q as %s gave the row %s", data, kind, encoded)
				}
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for kind := range samples {
		f.Add([]byte(sampleFile(f, kind)))
	}
	f.Add([]byte(packed(f, packedStart+`<c><v>1</v></c></row>`)))
	f.Fuzz(readsSafely)
}

func TestDamagedFilesAreReadSafely(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{",", ";", "\t", "\n", "\r", `"`, `="`, "'", "\x00", "\xff\xfe", "\xe3", "€", "%", "-", "(", ".", "1.250", "1e999", "Total", "Qtd.", "Nome,Data\n",
		"<row>", "</row>", `<c r="XFD1048576">`, `<c t="s" s="-1">`, "</c>", "<f/>", "<v>-1e400</v>", "<v>NaN</v>", "_xD800_", `<mergeCell ref="A1:B1048576"/>`, `<mergeCell ref=":"/>`}
	damaged := func(text string) string {
		for range 1 + random.IntN(4) {
			at := random.IntN(len(text) + 1)
			if tag := strings.IndexByte(text[at:], '<'); tag >= 0 {
				at += tag
			}
			text = text[:at] + pieces[random.IntN(len(pieces))] + text[min(len(text), at+random.IntN(2)*random.IntN(8)):]
		}
		return text
	}
	for _, kind := range []imports.ImportKind{catalog, people, positions, hours} {
		clean := sampleFile(t, kind)
		for range 200 {
			readsSafely(t, []byte(damaged(clean)))
		}
	}
	for range 200 {
		readsSafely(t, []byte(packed(t, damaged(packedStart+`<c><f>1</f><v>1.5</v></c></row>`))))
	}
}

func TestAPriceIsReadRightlyOrNotAtAll(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	refused := 0
	for range 500 {
		language := []i18n.Language{i18n.Portuguese, i18n.English}[random.IntN(2)]
		file, want := "Nome;Preço\n", []string{}
		for i := range 1 + random.IntN(3) {
			price := money.Int(random.Int64N(1 << random.IntN(30))).Div(money.Int([]int64{1, 100, 1000}[random.IntN(3)]))
			file += fmt.Sprintf("Porta %d;"+[]string{"%s", "%s €", "€%s", " %s EUR"}[random.IntN(4)]+"\n", i, money.Format(price, language))
			want = append(want, price.String())
		}
		if got := outcome(file, catalog, Options{}, "unitPrice"); strings.Contains(got, "could be") {
			refused++
		} else {
			expect(t, got, strings.Join(want, "\n"))
		}
		separator := map[i18n.Language]Separator{i18n.Portuguese: ",", i18n.English: "."}[language]
		expect(t, outcome(file, catalog, Options{DecimalSeparator: separator}, "unitPrice"), strings.Join(want, "\n"))
	}
	if refused == 0 || refused > 150 {
		t.Errorf("%d of 500 files were ambiguous, want some but few", refused)
	}
}
