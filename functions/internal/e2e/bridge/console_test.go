package bridge_test

import (
	"testing"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/browser"
)

func TestAnOwnerGrantsAndRevokesAServiceInTheConsole(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		firm, service := w.NewFirm(t), newService(t, w)
		signedKey := kit.Must(firm.Person().CreateKey(t.Context(), access.KeySpec{Signed: true}))(t)
		page, settings := browser.Start(t), w.URL+"/app/"+firm.ID+"/settings/api"
		page.Open(settings)
		page.SignIn(firm)
		grantID := func(id string) {
			page.Open(settings)
			page.Click("#grant summary")
			page.Fill("#grant [name=serviceId]", id)
			page.Click("#grant [value=write]")
			page.Press("#grant button")
		}
		section := func() string { return browser.Eval[string](page, `document.querySelector("#services").innerText`) }

		grantID("invented")
		kit.Contains(t, page.Text(), "No service in use has that id")
		grantID(" " + string(service.KeyID) + " ")
		kit.Contains(t, section(), "Site assistant", "Olga Owner")
		service.Call("create_contact", contactIn(firm.ID))
		page.Press("#services button.danger")
		service.Refused(fault.NotFound, "create_contact", contactIn(firm.ID))

		grantID(string(service.KeyID))
		kit.Equal(t, "it can be revoked", page.Has("#services button.danger"), true)
		kit.Check(t, w.App.Auth.RevokeService(t.Context(), service.KeyID))
		page.Open(settings)
		kit.Equal(t, "an ended service can be revoked", page.Has("#services button.danger"), false)

		page.Click("#keys li:first-child summary")
		page.Press(`form[action$=rotate] [value="` + string(signedKey.ID) + `"]`)
		kit.Contains(t, page.Text(), "aed_live_", "aed_sig_")
	})
}
