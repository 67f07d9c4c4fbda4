package console

import (
	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
)

func grantService(v *visit) error {
	spec, err := readValues[access.GrantSpec](v.r.PostForm, "serviceId")
	if err != nil {
		return err
	}
	if spec.Scopes, err = v.postedScopes(); err != nil {
		return err
	}
	_, err = v.person.GrantService(v.ctx, spec)
	return v.back(err)
}

func revokeService(v *visit) error {
	return v.back(v.person.Revoke(v.ctx, model.ActorService, v.postedID()))
}
