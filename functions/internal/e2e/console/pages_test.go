package console_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/browser"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

var (
	shots = flag.String("shots", "", "a folder for screenshots of the pages")
	only  = flag.String("only", "", "shoot only the pages whose name has this in it")
)

// look is a screen.
type look struct {
	width  int64
	scheme string
}

func (l look) apply(p *browser.Page) {
	browser.Run(p, chromedp.EmulateViewport(l.width, 860))
	kit.Must(chromedp.Call(p.Ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: l.scheme}},
	}))(p.T)
}

// tour signs in, and shows visit one page of each sort that links lead to, and those that only a button does.
func tour(p *browser.Page, f *kit.Firm, visit func(name string)) {
	if f.World.App.Firebase != nil {
		p.Open(f.URL + "/app/reset")
		visit("reset")
		_, invitation := invited(f, newEmail())
		p.Follow(invitation)
		visit("join")
	}
	p.Open(at(f, ""))
	visit("sign-in")
	p.SignIn(f)
	seen, editor := map[string]bool{}, ""
	for _, page := range crawl(visitor.Owner(f), 12) {
		path, _, _ := strings.Cut(shapeOf(page.Address), "?")
		name := strings.ReplaceAll(path[1:], "/", "-")
		if page.Has(".paper") {
			name += "-" + strings.Fields(page.TextOf(".paper h2"))[0] + "-" + page.TextOf("#status")
		}
		if page.Has("#lines li") {
			editor = page.Address
		}
		if !seen[name] && !strings.HasSuffix(path, "/all") && strings.Contains(name, *only) {
			seen[name] = true
			p.Open(f.URL + page.Address)
			visit(name)
		}
	}
	if *only != "" {
		return
	}
	if editor != "" {
		p.Open(f.URL + editor)
		p.Press(`#lines .item [value^="edit:"]`)
		visit("line")
	}
	for name, path := range map[string]string{"search": "/search?query=script+exemplo", "nowhere": "/nowhere", "first-run": "/welcome", "settle": "/payments/settle"} {
		p.Open(at(f, path))
		visit(name)
	}
	p.Open(at(f, "/hours"))
	if p.Has("#waiting") {
		p.Press("#waiting a")
		visit("hours-waiting")
	}
	p.Open(at(f, "/settings/api"))
	p.Press("#create button")
	visit("key")
}

// markup is text that would be a script, or would leave an attribute, if it were not escaped.
func markup(field string) string { return `"'><script>` + field + `</script>` }

// filled replaces each $field in JSON with its markup, and remembers it.
type filled map[string]bool

func (fields filled) in(text string) string {
	return os.Expand(text, func(field string) string {
		fields[field] = true
		return fmt.Sprintf("%q", markup(field))
	})
}

// fillWithMarkup puts markup in every text field that takes it. Short fields get a tag alone.
func fillWithMarkup(f *kit.Firm) filled {
	fields := filled{}
	f.Configure(fields.in(`{"name":$firm,"phone":$firmPhone,"nif":"501964843","licence":$licence,"footer":$footer,
		"address":{"street":$firmStreet,"postalCode":"<script>","city":$firmCity,"country":$firmCountry}}`))
	f.Client = f.ClientOf(f.Person(), access.KeySpec{Name: markup("key"), Scopes: []access.Scope{access.Read, access.Write}, Toolset: access.All})
	fields["key"], fields["reason"], fields["note"] = true, true, true
	create := func(tool, data string, fill ...any) string { return kit.ID(f.Create(tool, fields.in(data), fill...)) }
	const lines = `"editor":{"positions":[{"kind":"section","title":$section,"ref":$ref},{"kind":"text","description":$text},
		{"title":$line,"description":$lineText,"unit":"<script>","unitPrice":"12345.678","discountPercent":"5","vatRate":"0","exemptionCode":"<script>",
		"measurements":[{"label":$measure,"count":"2"}]},{"title":"Pneumonoultramicroscopicsilicovolcanoconiosis-and-more","unitPrice":"1","mode":"optional"}]}`
	member := f.AddMember(fields.in(`{"name":$member,"role":"admin","email":"a@crew.example"}`))
	contact := create("create_contact", `{"name":$contact,"phone":$phone,"nif":"es1<script>","notes":$contactNotes,"tags":[$contactTag],"roles":["customer"],
		"address":{"street":$street,"postalCode":"<script>","city":$city,"country":$country}}`)
	project := create("create_project", `{"name":$project,"customerId":%q,"reference":$reference,"description":$projectText,"tags":[$projectTag],"siteAddress":{"street":$site}}`, contact)
	create("create_catalog_item", `{"type":"materials","name":$item,"code":$code,"description":$itemText,"unit":"<script>","category":$category,"supplierId":%q}`, contact)
	create("create_message", `{"projectId":%q,"body":$message}`, project)
	create("create_extra", `{"projectId":%q,"title":$extra,"description":$extraText,`+lines+`}`, project)
	today := f.Person().Today()
	create("create_assignment", `{"memberIds":[%q],"projectId":%q,"title":$assignment,"notes":$planNotes,"start":%q,"end":%[3]q}`, member, project, today)
	f.Call("request_approve_time", kit.Asking(create("create_time_entry", `{"memberId":%q,"projectId":%q,"date":%q,"minutes":60,"note":$hoursNote}`, member, project, today)))
	doc := f.Create("create_quote_draft", fields.in(`{"title":$oldTitle,"customerId":%q,"editor":{"positions":[{"title":$oldLine,"unitPrice":"1"}]}}`), contact)
	ask(f, doc)
	doc = f.Update("update_document_draft", doc,
		fields.in(`{"title":$title,"projectId":%q,"intro":$intro,"closing":$closing,"internalNotes":$internal,"retentionPercent":"5",`+lines+`}`), project)
	request, _ := ask(f, doc)
	kit.Check(f.T, approvals.Decide(f.T.Context(), f.Person(), model.ID(kit.ID(request)), 2, false, markup("reason")))
	kit.Check(f.T, approvals.LeaveNote(f.T.Context(), f.Person(), sales.Documents, kit.SeenOf(doc), markup("note")))
	ask(f, doc)
	quote := create("create_quote_draft", `{"customerId":%q,"projectId":%q,"retentionPercent":"5","editor":{"positions":[{"title":$quoted,"unitPrice":"100","unitCost":"60"}]}}`, contact, project)
	f.Issue(quote, model.Accepted)
	invoice := create("create_invoice_draft", `{"sourceDocumentId":%q,"percent":"50","issueDate":%q}`, quote, today.AddDays(-40))
	f.Issue(invoice)
	create("create_invoice_draft", `{"sourceDocumentId":%q,"percent":"10","title":$auto}`, quote)
	create("create_payment", `{"invoiceId":%q,"amount":"10","note":$paymentNote}`, invoice)
	create("create_purchase", `{"net":"10","supplierId":%q,"number":$bill,"description":$billText}`, contact)
	return fields
}

func TestEveryPageShowsMarkupAsTextAndIsAccessible(t *testing.T) {
	axe, err := os.ReadFile("axe/node_modules/axe-core/axe.min.js")
	if err != nil {
		kit.Lacking(t, "axe-core")
	}
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		// axe-core is slow, so each store takes one language and one screen.
		f, language, screen := w.NewFirm(t), "en", look{1280, "light"}
		if w.App.Firebase == nil {
			language, screen = "pt", look{360, "dark"}
		}
		f.Configure(`{"language":"` + language + `"}`)
		fields := fillWithMarkup(f)
		p := browser.Start(t)
		screen.apply(p)
		var shown strings.Builder
		inspect := func(name string) {
			browser.Eval[bool](p, `document.querySelectorAll("details").forEach(d => d.open = true), true`)
			shown.WriteString(p.Text() + browser.Eval[string](p, `[...document.querySelectorAll("input, textarea")].map(field => field.value).join(" ")`))
			kit.Equal(t, name+": scripts", browser.Eval[int](p, `document.scripts.length`), 1)
			kit.Equal(t, name+": width", browser.Eval[int64](p, `document.documentElement.scrollWidth`) <= screen.width, true)
			browser.Eval[bool](p, string(axe)+";true")
			kit.Equal(t, name+": axe-core", browser.Eval[[]string](p, `axe.run({resultTypes: ["violations"]}).then(result =>
					result.violations.flatMap(v => v.nodes.map(node => v.impact + " " + v.id + " " + node.target)))`), []string{})
		}
		tour(p, f, inspect)
		for field := range fields {
			kit.Equal(t, field+" is shown as text", strings.Contains(shown.String(), markup(field)), true)
		}
	})
}

func TestScreenshots(t *testing.T) {
	if *shots == "" {
		t.Skip("give -shots FOLDER")
	}
	empty := kit.OnSQLite(t).NewFirm(t)
	if os.Getenv("FIRESTORE_EMULATOR_HOST") != "" {
		empty = kit.OnEmulators(t).NewFirm(t)
	}
	empty.Configure(`{"language":"pt"}`)
	p := browser.Start(t)
	for firm, f := range map[string]*kit.Firm{"demo": demoFirm(t, "pt"), "empty": empty} {
		tour(p, f, func(name string) {
			for _, screen := range []look{{1280, "light"}, {1280, "dark"}, {360, "light"}, {360, "dark"}} {
				screen.apply(p)
				// Fixed bars are drawn for the window, so it is made as tall as the page.
				browser.Run(p, chromedp.EmulateViewport(screen.width, 500))
				browser.Run(p, chromedp.EmulateViewport(screen.width, browser.Eval[int64](p, `document.documentElement.scrollHeight`)))
				browser.Eval[bool](p, `new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(() => drawn(true))))`)
				file := filepath.Join(*shots, fmt.Sprintf("%s.%s.%d.%s.png", firm, name, screen.width, screen.scheme))
				kit.Check(t, os.WriteFile(file, browser.Run(p, chromedp.CaptureScreenshot()), 0o644))
			}
		})
	}
}
