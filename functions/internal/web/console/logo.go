package console

import (
	"encoding/base64"
	"html/template"
	"io"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/files/logo"
	"github.com/aedifica/aedifica/functions/internal/office/settings"
)

const (
	logoRoute = "POST /settings/logo"
	// logoFormLimit leaves room for the form around the file.
	logoFormLimit = logo.MaxBytes + 1<<20
)

// logoAddress returns the firm's logo as an address that holds it, or "".
func (v *visit) logoAddress() (template.URL, error) {
	picture, err := settings.Logo(v.ctx, v.Tenant, v.Org.Logo)
	if picture == nil {
		return "", err
	}
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(picture)), err
}

func (v *visit) postedLogo() ([]byte, error) {
	file, _, err := v.r.FormFile("file")
	if err != nil {
		return nil, fault.New(fault.InvalidArgument, msgNoLogoChosen)
	}
	defer func() { _ = file.Close() }()
	sent, err := io.ReadAll(file)
	if err != nil {
		return nil, err
	}
	return logo.Prepare(v.ctx, sent)
}

func saveLogo(v *visit) (err error) {
	var picture []byte
	if v.r.PostFormValue("decision") != "remove" {
		picture, err = v.postedLogo()
	}
	if err == nil {
		err = settings.SetLogo(v.ctx, v.person, picture)
	}
	if err != nil {
		return err
	}
	return v.goTo(markedSaved("/settings#logo"))
}
