package saft

import (
	"strings"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// fields reads the values of one record, and remembers the first that is wrong.
type fields struct{ problem i18n.Text }

func (f *fields) refuse(problem i18n.Text) {
	if f.problem == nil {
		f.problem = problem
	}
}

func (f *fields) required(name, text string) string {
	if text = strings.TrimSpace(text); text == "" {
		f.refuse(msgMissing.With(name))
	}
	return text
}

// code reads a number or an id that records are found by, and so is never shortened.
func (f *fields) code(name, text string) string {
	const longest = 60
	if text = f.required(name, text); len([]rune(text)) > longest {
		f.refuse(msgBadValue.With(name, excerpt(text)))
	}
	return text
}

// number reads an xs:decimal, which may be absent. Programs write up to 28 decimals.
func (f *fields) number(name, text string) (value money.Decimal) {
	const decimalsKept = 12
	if text = strings.TrimSpace(text); text == "" {
		return value
	}
	whole, fraction, _ := strings.Cut(text, ".")
	if whole == "" || whole == "-" {
		whole += "0"
	}
	err := value.UnmarshalText([]byte(whole + "." + fraction[:min(len(fraction), decimalsKept)] + "0"))
	if err != nil || text == "." || text == "-" || strings.Trim(fraction, "0123456789") != "" || !value.InRange() {
		f.refuse(msgBadValue.With(name, excerpt(text)))
		return money.Decimal{}
	}
	return value
}

func (f *fields) amount(name, text string) money.Amount {
	return f.number(name, f.required(name, text)).Cents()
}

// date reads an xs:date, which may carry a zone.
func (f *fields) date(name, text string) (date model.Date) {
	text = f.required(name, text)
	if date.ReadInput(text[:min(len(text), len("2006-01-02"))]) != nil {
		f.refuse(msgBadValue.With(name, excerpt(text)))
	}
	return date
}

// known returns free text on one line and no longer than limit, or "" for the words that the schema has for nothing.
func known(text string, limit int) string {
	text = strings.Join(strings.Fields(text), " ")
	for _, nothing := range []string{"Desconhecido", "Omisso", "Consumidor final"} {
		if strings.EqualFold(text, nothing) {
			return ""
		}
	}
	if len(text) > limit {
		runes := []rune(text)
		return string(runes[:min(len(runes), limit)])
	}
	return text
}

func excerpt(text string) string { return known(strings.ToValidUTF8(text, "?"), 80) }
