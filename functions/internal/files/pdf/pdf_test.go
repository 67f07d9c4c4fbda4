package pdf_test

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/files/pdf"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

var keep = flag.String("keep", "", "a folder for the PDFs, to look at them")

// render also checks that no text leaves the page or lies on other text.
func render(t *testing.T, sheet model.Print, language i18n.Language) []string {
	t.Helper()
	var file bytes.Buffer
	kit.Check(t, pdf.Render(&file, sheet, language))
	if *keep != "" {
		kit.Check(t, os.WriteFile(filepath.Join(*keep, strings.ReplaceAll(t.Name(), "/", "-")+".pdf"), file.Bytes(), 0o644))
	}
	checkGeometry(t, file.Bytes())
	return kit.PDFPages(t, file.Bytes())
}

var wordBox = regexp.MustCompile(`xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<`)

func checkGeometry(t *testing.T, file []byte) {
	t.Helper()
	command := exec.Command(kit.Program(t, "pdftotext"), "-bbox", "-", "-")
	command.Stdin = bytes.NewReader(file)
	type box struct {
		left, top, right, bottom float64
		word                     string
	}
	for n, page := range strings.Split(kit.Run(t, command).Stdout, "<page ")[1:] {
		var boxes []box
		for _, match := range wordBox.FindAllStringSubmatch(page, -1) {
			at := func(i int) float64 { return kit.Must(strconv.ParseFloat(match[i], 64))(t) }
			// A point of slack: a word's box is taller than its letters.
			b := box{at(1), at(2) + 1, at(3), at(4) - 1, match[5]}
			if b.left < 45 || b.right > 550 || b.top < 40 || b.bottom > 816 {
				t.Fatalf("page %d: %v is outside the margins", n+1, b)
			}
			for _, other := range boxes {
				if b.left < other.right && other.left < b.right && b.top < other.bottom && other.top < b.bottom {
					t.Fatalf("page %d: %v lies on %v", n+1, b, other)
				}
			}
			boxes = append(boxes, b)
		}
	}
}

func TestThreeLinesTakeOnePage(t *testing.T) {
	for language, want := range map[i18n.Language][]string{
		i18n.Portuguese: {"Orçamento", "Válido até 03/02/2027", "2 Pavimento em carvalho 42,5 m² 58,123456 23% 2.470,25", "Total com IVA 4.475,65 €"},
		i18n.English:    {"Quote", "Valid until 3 Feb 2027", "2 Pavimento em carvalho 42.5 m² 58.123456 23% 2,470.25", "Total with VAT 4,475.65 €"},
	} {
		t.Run(string(language), func(t *testing.T) {
			t.Parallel()
			pages := render(t, quoteOf(
				item("Demolição de paredes interiores", "1", "vg", "850"),
				item("Pavimento em carvalho", "42.5", "m²", "58.123456"),
				item("Pintura de tetos", "60", "m²", "8.5")), language)
			kit.Equal(t, "pages", len(pages), 1)
			kit.Contains(t, pages[0], want...)
			kit.Contains(t, pages[0], "Construções Exemplo, Lda.", "Conceição Gonçalves", "Caminho do Pinhal, 7", "Empresa fictícia", "Prazo de execução")
		})
	}
}

func TestThreeHundredLines(t *testing.T) {
	for language, words := range map[i18n.Language]struct{ heading, summary string }{
		i18n.Portuguese: {"Art. Descrição Qtd. Un. Preço unit. Desc. IVA Valor (€)", "RESUMO 1 · Demolições"},
		i18n.English:    {"No. Description Qty Unit Unit price Disc. VAT Amount (€)", "SUMMARY 1 · Demolições"},
	} {
		t.Run(string(language), func(t *testing.T) {
			t.Parallel()
			sheet := quoteOf(bill(300)...)
			pages := render(t, sheet, language)
			for _, page := range pages {
				if strings.Contains(page, "Reboco") {
					kit.Equal(t, "table headings on a page", strings.Count(page, words.heading), 1)
				}
			}
			all := strings.Join(pages, " ")
			kit.Contains(t, all, words.summary)
			for _, line := range sheet.Document.Lines {
				want := line.Number + " " + line.Title + " "
				switch line.Kind {
				case model.Section:
					want = fmt.Sprintf("Subtotal %s · %s %s", line.Number, line.Title, money.Format(line.Net, language))
				case model.Text:
					continue
				}
				kit.Equal(t, want, strings.Count(all, want), 1)
			}
		})
	}
}

func TestASectionsTitleAndSubtotalStayWithItsLines(t *testing.T) {
	t.Parallel()
	var lines []model.Line
	for i := range 150 {
		line := item(fmt.Sprintf("Line-%d", i), "1", "", "1")
		line.Description = strings.Repeat("more\n", i%7)
		lines = append(lines, section(1, fmt.Sprintf("Part-%d-", i)), line)
	}
	for _, page := range render(t, quoteOf(lines...), i18n.English) {
		rows, _, _ := strings.Cut(page, "SUMMARY")
		for _, found := range regexp.MustCompile(`Line-(\d+)`).FindAllStringSubmatch(rows, -1) {
			kit.Equal(t, "title and subtotal beside "+found[0], strings.Count(rows, "Part-"+found[1]+"-"), 2)
		}
	}
}

func TestADescriptionLongerThanAPageLosesNoWord(t *testing.T) {
	t.Parallel()
	line := item("Caderno de encargos", "1", "vg", "100")
	var words []string
	for i := range 200 {
		words = append(words, fmt.Sprintf("cláusula-%03d", i))
	}
	line.Description = strings.Join(words, "\r\n") + "\n\n\n\n" + strings.Repeat("Ж", 700)
	pages := render(t, quoteOf(line, item("Depois", "1", "vg", "1")), i18n.Portuguese)
	all := strings.Join(pages, " ")
	kit.Equal(t, "more than two pages", len(pages) > 2, true)
	kit.Contains(t, pages[1], "Art. Descrição")
	kit.Equal(t, "the clauses", regexp.MustCompile(`cláusula-\d+`).FindAllString(all, -1), words)
	kit.Equal(t, "letters of the long word", strings.Count(all, "Ж"), 700)
	kit.Contains(t, all, "2 Depois")
}

func TestEveryFieldAtItsLongestStillFits(t *testing.T) {
	t.Parallel()
	wide := func(n int) string { return strings.Repeat("WWWWWWWWW ", n/10) }
	huge := item(wide(500), "-999999.999999", wide(20), "999999.999999")
	huge.Ref, huge.DiscountPercent, huge.VATRate, huge.Mode = strings.Repeat("8", 40), money.Must("12.345678"), money.Must("22.222222"), model.Alternative
	huge.Measurements = []model.Measurement{{Label: wide(200), Count: money.Must("999999999999.999999"), Length: money.Must("0.000001")}}
	exempt := item("Ponte", "1", "vg", "999999999999.99")
	exempt.VATRate, exempt.ExemptionCode = money.Int(0), "M07"
	unpriced := item("Sem preço", "1", "vg", "0")
	unpriced.UnitPrice = money.Amount{}
	sheet := quoteOf(section(1, wide(500)), huge, exempt, unpriced)
	doc := sheet.Document
	doc.Title, doc.Intro, doc.Type, doc.Status, doc.Reference = wide(200), wide(5000), model.Invoice, model.Cancelled, "FAT-2027-0001"
	doc.RetentionPercent = money.Must("10.123456")
	doc.Totals, _ = model.Calculate(doc.Lines, doc.Terms())
	address := model.Address{Street: wide(200), City: wide(200), Country: wide(60)}
	sheet.Parties.Customer = model.Party{Name: wide(200), Address: address}
	sheet.Parties.Firm.Party, sheet.Parties.Firm.Footer = sheet.Parties.Customer, wide(500)
	kit.Contains(t, strings.Join(render(t, sheet, i18n.Portuguese), " "),
		"-999.999,999999", "999.999.999.999,99", "Valor a pagar "+money.Format(doc.Totals.Payable, i18n.Portuguese), "ALTERNATIVA",
		"M07: Isento artigo 9.º do CIVA", "Sem preço 1 vg a definir", "Os artigos com preço a definir não estão incluídos")
}

func TestTextThatTheFontLacksSparesTheRest(t *testing.T) {
	t.Parallel()
	samples := map[string]string{
		"Telhado 🏠 novo":                   "Telhado � novo",
		"Obra 👷🏽\u200d♂\ufe0f feita":       "Obra �♂ feita",
		"➢ Feito ✓ → ✅ \uf0d8 ★ m²":        "➢ Feito ✓ → ✔ ➢ ★ m²",
		"Cliente 李明 Lda":                   "Cliente �� Lda",
		"Instalac\u0327a\u0303o":           "Instalação",
		"Tubo ⌀32 ≥ ¾″ 10 ㎡":               "Tubo Ø32 ≥ ¾″ 10 m2",
		"Олена Şahin Nguyễn":               "Олена Şahin Nguyễn",
		"a\tb\x00c\u202ed\xff":             "a bcd�",
		`Texto ) Tj \ ( {nb} %s fica ĨĩŜč`: `Texto ) Tj \ ( {nb} %s fica ĨĩŜč`,
	}
	var lines []model.Line
	for typed := range samples {
		lines = append(lines, item(typed, "1", "🧱", "1"))
	}
	sheet := quoteOf(lines...)
	sheet.Document.Title, sheet.Parties.Firm.Name = "Casa 🏠", "Obras 👷"
	page := render(t, sheet, i18n.Portuguese)[0]
	for _, want := range samples {
		kit.Contains(t, page, want+" 1 ")
	}
}

func TestThousandsOfPagesAreRefused(t *testing.T) {
	t.Parallel()
	line := item("Lista", "1", "", "1")
	line.Description = strings.Repeat("a\r", 2500)
	err := pdf.Render(io.Discard, quoteOf(slices.Repeat([]model.Line{line}, 400)...), i18n.English)
	kit.Equal(t, "refused as too large", fault.Is(err, fault.TooLarge), true)
}

func TestAnEmptyDraftPrints(t *testing.T) {
	t.Parallel()
	doc := &model.Document{Type: model.Invoice, Status: model.Draft}
	doc.Totals, _ = model.Calculate(nil, doc.Terms())
	kit.Contains(t, render(t, model.Print{Document: doc}, i18n.Portuguese)[0], "Fatura pró-forma", "Total com IVA 0,00 €")
}

func TestRendersAtOnceGiveTheSameBytes(t *testing.T) {
	t.Parallel()
	sheet := quoteOf(bill(30)...)
	files := kit.Together(4, func(int) string {
		var file strings.Builder
		if err := pdf.Render(&file, sheet, i18n.Portuguese); err != nil {
			t.Error(err)
		}
		return file.String()
	})
	for _, file := range files {
		kit.Equal(t, "the same file", file == files[0], true)
	}
}

func BenchmarkRender(b *testing.B) {
	for _, n := range []int{3, 100, 500, 5000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			sheet := quoteOf(bill(n)...)
			b.ReportAllocs()
			for b.Loop() {
				kit.Check(b, pdf.Render(io.Discard, sheet, i18n.Portuguese))
			}
		})
	}
}
