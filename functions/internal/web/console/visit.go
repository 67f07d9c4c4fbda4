package console

import (
	"context"
	"net/http"
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// visit is one request of a signed-in owner or admin. A form has been parsed and its proof checked.
type visit struct {
	*record.Session
	console *Console
	person  *access.Person
	w       http.ResponseWriter
	r       *http.Request
	ctx     context.Context
	// refusal is the failure that the page was shown with, for the log.
	refusal error
}

func (v *visit) say(text i18n.Text) string { return text.In(v.Org.Language) }

func (v *visit) id() model.ID { return model.ID(v.r.PathValue("id")) }

// number reads a field or a parameter; anything but a count is 0.
func (v *visit) number(name string) int {
	n, _ := strconv.Atoi(v.r.FormValue(name))
	return max(n, 0)
}

// seen is the record in the path, at the version that the form's page showed.
func (v *visit) seen() record.VersionRef {
	return record.VersionRef{ID: v.id(), Version: v.number("version")}
}

// ticked returns the records whose boxes were ticked, each sent as its id and the version that was shown.
func (v *visit) ticked(name string) []record.VersionRef {
	return each(v.r.PostForm[name], func(ticked string) record.VersionRef {
		id, version, _ := strings.Cut(ticked, ":")
		// No record is at version 0.
		number, _ := strconv.Atoi(version)
		return record.VersionRef{ID: model.ID(id), Version: number}
	})
}

// choice reads a form's decision, which must be one of the two.
func (v *visit) choice(yes, no string) (bool, error) {
	decision := v.r.PostFormValue("decision")
	if decision != yes && decision != no {
		return false, fault.New(fault.InvalidArgument, msgNoDecision)
	}
	return decision == yes, nil
}
