package console_test

import (
	"bytes"
	"image"
	"image/png"
	"mime/multipart"
	"net/http"
	"testing"

	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/web/signin"
)

func TestHomeAndTheReportsSayWhereTheFirmStands(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		v, today := owner(f), f.Person().Today()
		kit.Contains(t, v.Open("").Text(), "Nothing waits for you", "Fill in your name and your firm's details")
		customer := kit.ID(f.Create("create_contact", `{"name":"Ana"}`))
		site := kit.ID(f.Create("create_project", `{"name":"Garage","customerId":%q}`, customer))
		quote := kit.ID(f.Create("create_quote_draft", `{"projectId":%q,"customerId":%q,"editor":{"positions":[
			{"title":"Roof","unitPrice":"10000","unitCost":"6000","costKind":"material"}]}}`, site, customer))
		f.Issue(quote, "accepted")
		for _, late := range []int{-5, 30, 31, 91} {
			f.Issue(kit.ID(f.Create("create_invoice_draft", `{"sourceDocumentId":%q,"percent":"10","issueDate":%q,"dueDate":%q}`, quote, today.AddDays(-100), today.AddDays(-late))))
		}
		f.Create("create_purchase", `{"net":"7000","projectId":%q,"costKind":"material"}`, site)

		home := v.Open("")
		kit.Equal(t, "the money", home.TextOf("#money"), "To be paid 4,920.00 € with VAT Of which late 3,690.00 € with VAT To bill 6,000.00 € before VAT")
		kit.Contains(t, home.TextOf("#overdueInvoices li:first-child"), "Ana", "days late: 91")
		kit.Contains(t, home.Follow("#unbilledWork a").Text(), "Left to bill: 6,000.00 €", "Bill the rest")
		kit.Contains(t, home.Follow("#money a").TextOf(".chart"),
			"Not yet due 1,230.00 € 1 to 30 days late 1,230.00 € 31 to 60 days late 1,230.00 € 61 to 90 days late 0.00 € Over 90 days late 1,230.00 €")
		sales := v.Open("/reports/sales")
		kit.Contains(t, sales.TextOf("tfoot"), "Total 4 4,000.00 € 920.00 € 4,920.00 €")
		kit.Equal(t, "the months, and those with sales", []int{sales.Find(".columns rect").Length(), sales.Find(`.columns [height="100%"]`).Length()}, []int{12, 1})
		kit.Contains(t, sales.Follow(`a:contains("By VAT rate")`).TextOf("tbody"), "23% 4 4,000.00 €")
		kit.Contains(t, sales.Submit("#narrow", "from", string(today)).Text(), "Nothing here")
		project := v.Open("/projects/" + site)
		kit.Contains(t, project.TextOf(".chart"), "Goods, budget 6,000.00 € Goods, actual 7,000.00 €", "Invoiced 4,920.00 € Received 0.00 €")
		kit.Equal(t, "over budget", project.Find(".chart .bad").Length(), 1)
		kit.Contains(t, v.Open("/projects").Text(), "Margin: 3,000.00 € · To bill: 6,000.00 € · To be paid: 4,920.00 €")
	})
}

func (v *poster) sendLogo(file []byte) int {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	kit.Check(v.T, form.WriteField(signin.ProofField, v.Proof))
	kit.Must(kit.Must(form.CreateFormFile("file", "logo.png"))(v.T).Write(file))(v.T)
	kit.Check(v.T, form.Close())
	return v.Do(http.MethodPost, v.Base+"/settings/logo", body.String(), "Content-Type", form.FormDataContentType(), "Cookie", v.CookieName+"="+v.Cookie).Status
}

func TestAFinalizedDocumentKeepsItsLogo(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		v, issued, open := owner(f), draft(f), draft(f)
		picture := func(width int) []byte {
			var file bytes.Buffer
			kit.Check(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 50))))
			return file.Bytes()
		}
		kit.Equal(t, "a file that is no picture", v.sendLogo([]byte("<svg/>")), http.StatusBadRequest)
		kit.Equal(t, "a logo", v.sendLogo(picture(301)), http.StatusSeeOther)
		f.Issue(kit.ID(issued))
		printed := v.Get(issued.Get("url").Str + "/pdf").Body
		kit.Contains(t, printed, "/Width 301")

		v.sendLogo(picture(302))
		kit.Contains(t, v.Get(open.Get("url").Str+"/pdf").Body, "/Width 302")
		kit.Equal(t, "the logo after removing it", v.Open("/settings").Submit("#logo [value=remove]").Has("img"), false)
		kit.Lacks(t, v.Get(open.Get("url").Str+"/pdf").Body, "/Subtype /Image")
		kit.Equal(t, "the finalized PDF is the same", v.Get(issued.Get("url").Str+"/pdf").Body == printed, true)
		f.Sound()
	})
}
