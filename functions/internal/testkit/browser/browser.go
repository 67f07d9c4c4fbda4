// Package browser drives a real Chromium, as a person at its keyboard would.
package browser

import (
	"context"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

// Patience is generous, because tests share their machine.
const Patience = 90 * time.Second

// Page is a tab of a browser with an empty profile. Selectors are CSS.
type Page struct {
	T   *testing.T
	Ctx context.Context
}

// Start opens a browser, which closes with the test.
func Start(t *testing.T) *Page {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(kit.Program(t, "chromium")), chromedp.DisableGPU, chromedp.WindowSize(1280, 860),
		chromedp.WSURLReadTimeout(Patience), chromedp.Flag("lang", "en-GB"), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	for _, flag := range []string{"disable-quic", "disable-background-networking", "disable-component-update", "disable-sync"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	allocator, stop := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(stop)
	return (&Page{t, allocator}).NewTab()
}

// NewTab opens a tab that shares the page's cookies and storage.
func (p *Page) NewTab() *Page {
	p.T.Helper()
	ctx, closeTab := chromedp.NewContext(p.Ctx)
	p.T.Cleanup(closeTab)
	kit.Check(p.T, chromedp.Do(ctx))
	return &Page{p.T, ctx}
}

// Run takes one chromedp action, and ends the test if it fails.
func Run[T any](p *Page, action chromedp.Action[T]) T {
	p.T.Helper()
	ctx, cancel := context.WithTimeout(p.Ctx, Patience)
	defer cancel()
	return kit.Must(chromedp.Run(ctx, action))(p.T)
}

// Eval returns the value of a JavaScript expression, or of its promise. It is a fmt format.
func Eval[T any](p *Page, expression string, fill ...any) T {
	p.T.Helper()
	if len(fill) > 0 {
		expression = fmt.Sprintf(expression, fill...)
	}
	return Run(p, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Open loads an address.
func (p *Page) Open(address string) {
	p.T.Helper()
	Run(p, chromedp.Navigate(address))
}

// Await waits for a JavaScript condition to hold on a loaded page, across navigations.
func (p *Page) Await(condition string) {
	p.T.Helper()
	ctx, cancel := context.WithTimeout(p.Ctx, Patience)
	defer cancel()
	for poll := time.Tick(15 * time.Millisecond); ctx.Err() == nil; <-poll {
		// An error means that the page is being replaced.
		if held, _ := chromedp.Run(ctx, chromedp.Evaluate[bool](`document.readyState == "complete" && Boolean(`+condition+`)`)); held {
			return
		}
	}
	p.T.Fatalf("waited in vain for %s at %s: %.1000s", condition, p.URL(), p.Text())
}

// Has reports whether the page has such an element.
func (p *Page) Has(selector string) bool {
	p.T.Helper()
	return Eval[bool](p, `document.querySelector(%q) != null`, selector)
}

func (p *Page) need(selector string) {
	p.T.Helper()
	if !p.Has(selector) {
		p.T.Fatalf("no %s at %s: %.1000s", selector, p.URL(), p.Text())
	}
}

// Fill sets a field's value.
func (p *Page) Fill(selector, value string) {
	p.T.Helper()
	p.need(selector)
	Eval[string](p, `document.querySelector(%q).value = %q`, selector, value)
}

// reach ends the test unless a finger could press the element: scrolled to, it is enabled and has nothing over it.
// Click and Press then click the element itself. A mouse event is sent to a point, at a later moment, and hits whatever is there by then.
func (p *Page) reach(selector string) {
	p.T.Helper()
	p.need(selector)
	obstacle := Eval[string](p, `(target => {
		target.scrollIntoView({block: "center", inline: "center"});
		const box = target.getClientRects()[0], top = box && document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
		return target.disabled ? "disabled" : !top ? "not on the screen" : target.contains(top) ? "" : "under " + top.cloneNode().outerHTML;
	})(document.querySelector(%q))`, selector)
	if obstacle != "" {
		p.T.Fatalf("%s at %s is %s", selector, p.URL(), obstacle)
	}
}

// Click clicks something that leaves the page where it is.
func (p *Page) Click(selector string) {
	p.T.Helper()
	p.reach(selector)
	Eval[bool](p, `document.querySelector(%q).click(), true`, selector)
}

// Press clicks a link or a form's button, says yes if the page asks, and waits for the next page.
func (p *Page) Press(selector string) {
	p.T.Helper()
	p.reach(selector)
	p.leave(`document.querySelector(%q).click(); document.querySelector("dialog[open] [value=yes]")?.click()`, selector)
}

// leave runs statements that load another page, and waits until one is loaded that stays.
// They run after the browser has answered, since a page that is gone cannot.
func (p *Page) leave(statements string, fill ...any) {
	p.T.Helper()
	Eval[bool](p, `window.left = true, setTimeout(() => { %s }), true`, fmt.Sprintf(statements, fill...))
	p.Await(`!window.left && !document.querySelector("[data-ticket]")`)
}

// Text returns what the page shows.
func (p *Page) Text() string {
	p.T.Helper()
	return Eval[string](p, `document.body.innerText`)
}

// URL returns the page's address.
func (p *Page) URL() string {
	p.T.Helper()
	return Eval[string](p, `location.href`)
}

// Follow opens a one-time link, and waits for the page that it leads to.
func (p *Page) Follow(link string) {
	p.T.Helper()
	p.leave(`location.assign(%q)`, link)
}

// SignIn completes the sign-in form on the page as the firm's owner, on either store.
func (p *Page) SignIn(f *kit.Firm) {
	p.T.Helper()
	a := f.World.App
	if a.Firebase == nil {
		p.Fill("[name=ticket]", kit.Must(a.SignIn.Link(p.T.Context(), f.Owner))(p.T))
		p.Press(`form[action="/app/enter"] button`)
		return
	}
	visitor.GivePassword(f)
	p.SignInAs(f.OwnerEmail, visitor.Password)
}

// SignInAs completes the form for an e-mail and a password.
func (p *Page) SignInAs(email, password string) {
	p.T.Helper()
	p.Fill("[name=email]", email)
	p.Fill("[name=password]", password)
	p.Press(`form[action="/app/sign-in"] button`)
}
