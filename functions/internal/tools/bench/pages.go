package main

import (
	"crypto/rand"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/tools/workload"
	"github.com/aedifica/aedifica/functions/internal/web/signin"
)

// consolePages are paths below /app/ORG. A $name is the id of a generated record.
var consolePages = []string{
	"/home", "/reports/receivables", "/reports/projects", "/reports/sales", "/reports/hours", "/projects/new", "/projects/$project/bill", "/contacts/$contact/edit",
	"/requests", "/requests/$request", "/documents", "/documents/$quote", "/documents/$quote/pdf",
	"/extras", "/extras/$extra", "/projects", "/projects/$project", "/messages", "/messages/$message",
	"/contacts", "/contacts/$contact", "/catalog", "/catalog/$item", "/search?query=zulmira", "/plan", "/hours", "/import",
	"/settings", "/settings/members", "/settings/members/$member", "/settings/audit", "/settings/api",
}

// pages times the console's pages for the signed-in owner of each firm.
func (b *bench) pages(firms []served) (err error) {
	browsers, columns := make([]httpDoor, len(firms)), []string{"Page"}
	for i, firm := range firms {
		if browsers[i], err = firm.signIn(); err != nil {
			return err
		}
		columns = append(columns, grouped(firm.Size.Records())+" records")
	}
	table("The console's pages on SQLite, median ms", columns...)
	for _, page := range consolePages {
		var trials []trial
		for i, firm := range firms {
			trials = append(trials, browsers[i].getting("/app/"+string(firm.Owner.OrgID)+firm.Fill(page)))
		}
		middles, err := medians(b.samples, trials...)
		if err != nil {
			return err
		}
		row(figures(code(page), middles)...)
	}
	return nil
}

// signIn does as a browser does: it follows a one-time link, or on the emulators gives a password.
func (s served) signIn() (browser httpDoor, err error) {
	browser = httpDoor{ctx: s.web.ctx, url: s.web.url, proof: rand.Text() + rand.Text()}
	if browser.cookies, err = cookiejar.New(nil); err != nil {
		return browser, err
	}
	path, form := "/app/sign-in", url.Values{"email": {string(s.OwnerEmail())}, "password": {workload.Password}}
	if s.App.Settings.Local() {
		link, err := s.App.SignIn.Link(browser.ctx, s.Owner)
		if err != nil {
			return browser, err
		}
		enter, secret, _ := strings.Cut(strings.TrimPrefix(link, s.App.Settings.PublicURL), "#")
		path, form = enter, url.Values{"ticket": {secret}}
	}
	form.Set(signin.ProofField, browser.proof)
	_, err = browser.do(http.MethodPost, path, form.Encode(), "Content-Type", "application/x-www-form-urlencoded")
	return browser, err
}
