package console_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/aedifica/aedifica/functions/internal/model"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/browser"
)

// builder is a person at a browser, with no assistant.
type builder struct{ *browser.Page }

// send types names and values, presses a button and waits for a page that is no refusal and fits the screen.
func (b builder) send(button string, typed ...string) {
	b.T.Helper()
	for i := 0; i < len(typed); i += 2 {
		b.Fill(typed[i], typed[i+1])
	}
	b.Press(button)
	kit.Equal(b.T, "after "+button, browser.Eval[string](b.Page, `document.querySelector("[role=alert]") ? document.body.innerText :
		document.documentElement.scrollWidth > innerWidth ? "too wide: " + location.pathname : ""`), "")
}

func (b builder) form(typed ...string) {
	b.T.Helper()
	for i := 0; i < len(typed); i += 2 {
		typed[i] = `#form [name="` + typed[i] + `"]`
	}
	b.send("#form button.primary", typed...)
}

// option returns the value of the choice whose text starts with a name.
func (b builder) option(name string) string {
	b.T.Helper()
	return browser.Eval[string](b.Page, `[...document.querySelectorAll("option")].find(option => option.text.startsWith(%q)).value`, name)
}

func (b builder) sees(selector string, texts ...string) {
	b.T.Helper()
	kit.Contains(b.T, strings.Join(strings.Fields(browser.Eval[string](b.Page, `document.querySelector(%q).innerText`, selector)), " "), texts...)
}

// collect finalizes the draft on the page, records the payment of all that is open, and returns the invoice's address.
func (b builder) collect(gross, open string) string {
	b.T.Helper()
	b.sees("#dock", gross)
	b.send("#finalize button")
	b.sees("#balance", "A receber "+open)
	invoice := b.URL()
	b.send("#pay")
	b.form()
	b.sees("#balance", "A receber 0,00 €")
	return invoice
}

// onEveryScreen runs a test on a phone and on a desktop, on each store, signed in to a new firm.
func onEveryScreen(t *testing.T, test func(*kit.Firm, builder)) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		tab := browser.Start(t)
		for _, screen := range []look{{360, "light"}, {1280, "dark"}} {
			t.Run(fmt.Sprint(screen.width), func(t *testing.T) {
				f, b := w.NewFirm(t), builder{&browser.Page{T: t, Ctx: tab.Ctx}}
				screen.apply(b.Page)
				kit.Must(chromedp.Call(b.Ctx, network.ClearBrowserCookies, cdp.Empty{}))(t)
				b.Open(at(f, ""))
				b.SignIn(f)
				test(f, b)
			})
		}
	})
}

func TestAJobFromTheFirstCallToTheReleasedRetention(t *testing.T) {
	onEveryScreen(t, func(f *kit.Firm, b builder) {
		b.send("#welcome a")
		b.form("ownName", "Olga Sousa", "name", "Telhados Lda", "nif", "501964843", "language", "pt")
		b.Open(at(f, "/settings/members"))
		b.send("#add button", "#add [name=name]", "Rui", "#add [name=hourlyCost]", "15")
		b.Open(at(f, "/catalog/new"))
		b.form("type", "materials", "name", "Claraboia", "unit", "un", "unitCost", "120", "unitPrice", "200")

		b.Open(at(f, "/contacts/new"))
		b.form("name", "Ana Costa", "phone", "912 000 000")
		b.send("#projects a.button")
		b.form("name", "Telhado da Ana")
		b.send("#projects .entries a")
		project := b.URL()
		b.send("#messages a.button")
		b.form("kind", "call", "body", "Ligou: chove na cozinha.")

		b.send("#documents a.primary")
		b.form("title", "Telhado novo", "retentionPercent", "5")
		b.send(`[value="new:item"]`)
		b.form("title", "Telha", "quantity", "100", "unit", "m2", "unitPrice", "50", "unitCost", "30", "costKind", string(model.CostLabour))
		b.send("[value=add]", `[name="~.catalogItemId"]`, b.option("Claraboia"), `[name="~.quantity"]`, "10")
		b.send("[value=done]")
		b.sees("#dock", "8.610,00 €")
		b.send("#finalize button")
		b.send("#mark [value=sent]")
		b.send("#mark [value=accepted]")
		quote := b.URL()

		b.send("[href$=billAdvance]")
		b.form("advancePercent", "20")
		b.sees("#billing", "Faturado antes 0,00 € Esta fatura 1.400,00 € Por faturar 5.600,00 €")
		b.collect("1.722,00 €", "1.722,00 €")

		if browser.Eval[bool](b.Page, `innerWidth < 900`) {
			b.Click(".menu")
		}
		b.send(".side [href$=hours]")
		kit.Equal(f.T, "the menu shows where one is", browser.Eval[bool](b.Page,
			`(box => box.left >= 0 && box.right <= innerWidth)(document.querySelector(".side [aria-current]").getBoundingClientRect())`), true)
		b.send("#grid a.add")
		b.form("memberId", b.option("Rui"), "projectId", b.option("Telhado"), "minutes", "8")
		b.Click("#dock [data-tick]")
		b.send("#judge [value=approve]")
		b.Open(project)
		b.send("#purchases a.button")
		b.form("net", "1300", "vat", "299", "costKind", string(model.CostMaterial))

		// Half of the tiles are 2,500. They pay back 500 of the advance, and 125 is held.
		b.Open(quote)
		b.send("[href$=measure]")
		b.send("#dock button", ".editor input", "50")
		b.sees("#billing", "Faturado antes 1.400,00 € dos quais adiantados 1.400,00 € Esta fatura 2.000,00 € trabalho feito 2.500,00 € adiantamento amortizado -500,00 €",
			"Por faturar 3.600,00 € Adiantamento por amortizar 900,00 €")
		auto := b.collect("2.460,00 €", "2.335,00 €")

		b.Open(project)
		b.send("#extras a.button")
		b.form("title", "Caleira")
		b.send(`[value="new:item"]`)
		b.form("title", "Caleira", "unitPrice", "300", "unitCost", "100", "costKind", string(model.CostMaterial))
		b.send("[value=done]")
		b.send("#dock [value=approve]")
		b.send("#bill")
		b.form()
		b.collect("369,00 €", "369,00 €")

		// The rest is 4,500, less the other 900 of the advance. 225 is held.
		b.Open(at(f, ""))
		b.sees("#money", "Por faturar 3.600,00 €")
		b.send("#unbilledWork a")
		b.sees("main", "Por faturar: 3.600,00 €")
		b.send("[href$=billRest]")
		b.form()
		b.sees("#billing", "Faturado antes 3.400,00 € dos quais adiantados 900,00 € Esta fatura 3.600,00 €", "Por faturar 0,00 €")
		last := b.collect("4.428,00 €", "4.203,00 €")

		b.Open(project)
		b.sees("#collected", "Recebido 8.629,00 €", "Retido 350,00 €")
		b.send("[href$=retention]")
		b.send("#release button")
		b.sees("#collected", "350,00 €", "Retido 0,00 €")
		for invoice, held := range map[string]string{auto: "125,00 €", last: "225,00 €"} {
			b.Open(invoice)
			b.sees("#balance", "A receber "+held)
			b.send("#pay")
			b.form()
		}
		b.Open(project)
		b.sees("#figures", "Faturado 7.300,00 €", "Por faturar 0,00 €", "Recebido 8.979,00 €", "Retido 0,00 €")
		// While it runs, labour counts at its budget of 3,000. Once it is completed, the 120 that was worked does.
		b.sees("#margin .figure", "3.000,00 €")
		b.send("#edit")
		b.form("status", "completed")
		b.sees("#margin .figure", "5.880,00 €")
		f.Sound()
	})
}

func TestABrowserShowsWhatAnAssistantChangedMeanwhile(t *testing.T) {
	onEveryScreen(t, func(f *kit.Firm, b builder) {
		doc := draft(f)
		b.Open(doc.Get("url").Str + "/lines")
		b.Fill(`[name="`+lineID(doc, 0)+`.unitPrice"]`, "95")
		editLine(f, doc, 1, `"unitPrice":"500"`)
		b.Press("#save")
		b.sees(".changes", "Changed while you were editing", "+450.00 € before VAT", "Gutter", "Unit price: 50.00 € → 500.00 €")
		b.send("[value=done]")
		kit.Has(f.T, reread(f, "get_document", doc), "editor.positions.#.net", `["950.00","500.00"]`)
	})
}
