package workload

import (
	"fmt"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/model"
)

var (
	givenNames = strings.Fields("Ana Rui Inês João Marta Tiago Sofia Nuno Rita Paulo Helena Duarte Beatriz")
	surnames   = strings.Fields("Silva Santos Ferreira Pereira Oliveira Costa Rodrigues Martins Sousa Gonçalves Araújo")
	materials  = strings.Fields("Betão Tijolo Azulejo Mosaico Argamassa Tubo Cabo Tinta Telha Viga Painel Rodapé Isolamento")
	finishes   = strings.Fields("cerâmico armado branco galvanizado hidrófugo térmico polido reforçado acústico exterior lacado")
)

func pick(words []string, n int) string { return words[n%len(words)] }

func (f *Firm) next() int { return int(f.serial.Add(1)) }

// Rows returns a JSON array of n generated values.
func Rows(n int, row func() string) string {
	rows := make([]string, n)
	for i := range rows {
		rows[i] = row()
	}
	return "[" + strings.Join(rows, ",") + "]"
}

// sharedAddresses is how many e-mails all contacts have between them, so that most creates warn of a duplicate.
const sharedAddresses = 4

// Contact is the nth fictional customer.
func Contact(n int) string {
	return fmt.Sprintf(`{"name":"%s %s %s","email":"cliente%d@ensaio.example","phone":"2%08d"}`,
		pick(givenNames, n), pick(surnames, n), pick(surnames, n/11), n%sharedAddresses, n)
}

func (f *Firm) contact() string { return Contact(f.next()) }

// Article is the code, name and price of the nth fictional material.
func Article(n int) (code, name, price string) {
	return fmt.Sprintf("ART-%06d", n), fmt.Sprintf("%s %s %d mm", pick(materials, n), pick(finishes, n), 10+n%290), fmt.Sprintf("%d.%02d", 1+n%400, n%100)
}

func (f *Firm) item() string {
	code, name, price := Article(f.next())
	return fmt.Sprintf(`{"type":"materials","code":%q,"name":%q,"unit":"m2","unitPrice":%q}`, code, name, price)
}

// editor is a list of positions, with a section before every 19 items.
// Ids decide where stored chunks end, so fixed ones give the same counts in every run.
func editor(positions int) string {
	n := -1
	return `"editor":{"positions":` + Rows(positions, func() string {
		if n++; n%20 == 0 {
			return fmt.Sprintf(`{"id":"line%d","kind":"section","title":"Capítulo %d"}`, n, 1+n/20)
		}
		_, name, price := Article(n)
		return fmt.Sprintf(`{"id":"line%d","title":%q,"description":"Fornecimento e aplicação, com todos os trabalhos acessórios.","quantity":"%d.5","unit":"m2","unitPrice":%q}`,
			n, name, 1+n%40, price)
	}) + "}"
}

func document(positions int) string {
	return `"title":"Remodelação","customerId":"$contact","projectId":"$project",` + editor(positions)
}

// Quote drafts a quote with that many positions, and returns its id.
func (f *Firm) Quote(positions int) string {
	return f.Create("create_quote_draft", "{"+document(positions)+"}")
}

// day gives each call a fortnight of its own, so that nothing clashes.
func (f *Firm) day() model.Date {
	return model.Date("2001-01-03").AddDays(14 * (int(f.days.Add(1)) % 2500))
}
