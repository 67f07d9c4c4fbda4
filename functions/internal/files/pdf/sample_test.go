package pdf_test

import (
	"fmt"
	"strings"
	"time"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

func item(title, quantity, unit, price string) model.Line {
	return model.Line{Position: model.Position{
		Kind: model.Item, Title: title, Quantity: money.Must(quantity), Unit: unit, UnitPrice: money.Must(price).Price(), VATRate: money.Int(23),
	}}
}

func section(level int, title string) model.Line {
	return model.Line{Position: model.Position{Kind: model.Section, Level: level, Title: title}}
}

// quoteOf is a fictional firm's draft quote.
func quoteOf(lines ...model.Line) model.Print {
	doc := &model.Document{Type: model.Quote, Status: model.Draft, Heading: model.Heading{
		Title: "Remodelação de moradia T3", IssueDate: "2027-01-04", ValidUntil: "2027-02-03", DiscountPercent: money.Int(5),
		Intro:   "Na sequência da visita ao local, apresentamos a nossa proposta para os trabalhos abaixo descritos.",
		Closing: "Prazo de execução: 12 semanas.\nPagamento: 40% na adjudicação e o restante por autos de medição mensais.",
	}}
	doc.UpdatedAt, doc.Lines = time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC), lines
	doc.Totals, _ = model.Calculate(doc.Lines, doc.Terms())
	return model.Print{Document: doc, Parties: model.Parties{
		Firm: model.Letterhead{
			Party: model.Party{
				Name: "Construções Exemplo, Lda.", NIF: "501964843", Email: "geral@firma.example", Phone: "210 000 000",
				Address: model.Address{Street: "Rua das Oficinas, 12", PostalCode: "2700-001", City: "Amadora"},
			},
			IBAN: "PT50 0000 0000 0000 0000 0000 0", Licence: "00000-PUB", Footer: "Empresa fictícia · Capital social 50.000 €",
		},
		Customer: model.Party{Name: "Conceição Gonçalves", NIF: "123456789", Address: model.Address{Street: "Avenida da República, 100, 3.º Esq.", PostalCode: "1050-191", City: "Lisboa"}},
		Project:  "Moradia em Sintra",
		Site:     model.Address{Street: "Caminho do Pinhal, 7", PostalCode: "2710-001", City: "Sintra"},
	}}
}

// bill returns n lines of every kind, as an architect's bill of quantities has them.
func bill(n int) []model.Line {
	lines := make([]model.Line, n)
	for i := range lines {
		line := item(fmt.Sprintf("Reboco areado em paredes, zona %d", i), fmt.Sprintf("%d.5", 1+i%40), "m²", fmt.Sprintf("%d.85", 9+i*7%300))
		switch {
		case i%25 == 0:
			line = section(1, []string{"Demolições", "Alvenarias", "Revestimentos", "Canalização"}[i/25%4])
		case i%25 == 1, i%25 == 13:
			line = section(2, fmt.Sprintf("Piso %d", i%25/13))
		case i%25 == 4:
			line.Measurements = []model.Measurement{
				{Label: "Paredes", Count: money.Int(4), Length: money.Must("2.5"), Height: money.Must("2.4")},
				{Label: "Porta", Count: money.Int(-1), Length: money.Must("0.8"), Height: money.Int(2)},
			}
			line.Quantity = money.Must("22.4")
		case i%25 == 7:
			line.Mode = model.Optional
		case i%25 == 9:
			line.VATRate, line.DiscountPercent = money.Int(6), money.Int(10)
		case i%25 == 17:
			line = model.Line{Position: model.Position{Kind: model.Text, Description: "Os materiais são escolhidos pelo dono de obra antes da encomenda."}}
		case i%3 == 0:
			line.Description = strings.Repeat("Fornecimento e aplicação, incluindo todos os trabalhos e materiais necessários. ", 2)
		}
		lines[i] = line
	}
	return lines
}
