package console_test

import (
	"testing"

	"github.com/aedifica/aedifica/functions/internal/model"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestAQuoteIsBilledInEveryManner(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		doc, v := draft(f), owner(f)
		quote := v.Visit(doc.Get("url").Str).Submit("#finalize button").Submit("#mark [value=accepted]")
		for _, typed := range []string{"", "0"} {
			kit.Contains(t, quote.Follow("[href$=billShare]").Try("#form", "percent", typed).Text(), "above zero")
		}
		kit.Contains(t, quote.Follow("[href$=measure]").Try("#form").Text(), "at least one line")
		invoice := quote.Follow("[href$=billShare]").Submit("#form", "percent", "40 %").Submit("#finalize button")
		kit.Contains(t, invoice.TextOf("#billing"), "This invoice 420.00 €", "Left to bill 630.00 €")

		tiles := lineID(doc, 0) + ".quantity"
		kit.Contains(t, quote.Follow("[href$=measure]").Try("#form", tiles, "five").Text(), "Is not a number")
		over := quote.Follow("[href$=measure]").Try("#form", tiles, "7")
		kit.Equal(t, "more than is left is marked on its line", over.Has(`[name="`+tiles+`"][aria-invalid]`), true)
		kit.Contains(t, over.TextOf("[role=alert]"), "tick “Allow more than was quoted”")
		kit.Contains(t, over.Submit("#form", "overrun", "true").Submit("#finalize button").Text(), "1 m2 beyond the contract", "Total before VAT 700.00 €")

		revision := v.Visit(doc.Get("url").Str).Follow("[href$=revise]").Submit("#form")
		revision = revision.Follow("#edit-lines").Submit("[value=done]", lineID(doc, 1)+".quantity", "2")
		kit.Contains(t, revision.TextOf(".changes"), "Compared with the quote that it revises", "Quantity: 1 → 2")
		kit.Contains(t, revision.Submit("#finalize button").Text(), reference(f, 1)+"-B")
		kit.Contains(t, invoice.Follow("[href$=credit]").Submit("#form", "percent", "50").Submit("#finalize button").Text(), "NC-", "258.30 €")
		f.Sound()
	})
}

func TestADraftAutoIsMeasuredAgain(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		doc, v := draft(f), owner(f)
		f.Issue(kit.ID(doc), model.Accepted)
		quote, tiles, gutter := v.Visit(doc.Get("url").Str), lineID(doc, 0)+".quantity", lineID(doc, 1)+".quantity"
		quote.Follow("[href$=measure]").Submit("#form", tiles, "2").Submit("#finalize button")
		auto := quote.Follow("[href$=measure]").Submit("#form", tiles, "50%", "toDate", "true")
		kit.Contains(t, auto.Text(), "Measured work · Garage roof", "This invoice 300.00 €", "Made from "+reference(f, 1))
		kit.Contains(t, auto.Follow("#no-nif a").Submit("#form", "nif", "123456789").TextOf(".parties"), "NIF 123456789")

		form := auto.Follow("#edit-lines").Follow("#add [href$=measure]")
		kit.Contains(t, form.Text(), "billed 2 · left 8")
		for range 2 {
			kit.Contains(t, form.Submit("#form", gutter, "50 %").TextOf("#billing"), "This invoice 325.00 €", "Left to bill 525.00 €")
		}
		merged := form.Try("#form", tiles, "4")
		kit.Contains(t, merged.TextOf(".changes"), "Added 2 Gutter")
		kit.Contains(t, merged.Submit("#form").TextOf("#billing"), "This invoice 425.00 €")
		f.Sound()
	})
}

func TestMoneyIsRefusedAndGivenBackWithItsAmount(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		doc, v := draft(f), owner(f)
		f.Issue(kit.ID(doc), model.Accepted)
		invoice := v.Visit(doc.Get("url").Str).Follow("[href$=billRest]").Submit("#form").Submit("#finalize button")
		refused := invoice.Follow("#pay").Try("#form", "amount", "2000")
		kit.Contains(t, refused.TextOf("[role=alert]"), "Still owed, retention included: 1,291.50 €")
		paid := refused.Submit("#form", "amount", "1291.5")
		kit.Contains(t, paid.Follow("#balance .entries a").TextOf("h1"), "1,291.50 €")
		paid.Follow("[href$=credit]").Submit("#form", "percent", "10").Submit("#finalize button")
		kit.Contains(t, v.Open("").TextOf("#refundsDue"), "with VAT", "129.15 €")
	})
}
