package cli

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/model"
)

type serviceCommands struct {
	Create serviceCreateCommand `cmd:"" help:"Make a credential for an assistant that serves many firms, and print {id, secret}."`
	List   serviceListCommand   `cmd:"" help:"List services and their grants, without secrets."`
	Grant  serviceGrantCommand  `cmd:"" help:"Let a service work for a firm, or change its scopes there."`
	Rotate serviceRotateCommand `cmd:"" help:"Give a service a new secret; its grants stay."`
	Revoke serviceRevokeCommand `cmd:"" help:"End one firm's grant (--org), or else the whole service."`
}

type serviceCreateCommand struct {
	Name    string         `required:"" help:"The name that firms see."`
	Toolset access.Toolset `default:"standard" help:"minimal, standard or all."`
	Signed  bool           `help:"Require signed requests, and print signingSecret too."`
}

func (c serviceCreateCommand) Run(ctx context.Context) error {
	spec, err := checked(access.ServiceSpec(c))
	if err != nil {
		return err
	}
	return withApp(ctx, func(a *app.App) error { return printResult(a.Auth.CreateService(ctx, spec)) })
}

type serviceListCommand struct{}

func (serviceListCommand) Run(ctx context.Context) error {
	return withApp(ctx, func(a *app.App) error { return printResult(a.Auth.Services(ctx)) })
}

type oneService struct {
	ServiceID model.ID `arg:"" name:"service-id"`
}

type serviceGrantCommand struct {
	orgFlag
	oneService
	Scopes []access.Scope `default:"read" help:"read, write or read,write."`
}

func (c serviceGrantCommand) Run(ctx context.Context) error {
	spec, err := checked(access.GrantSpec{ServiceID: c.ServiceID, Scopes: c.Scopes})
	if err != nil {
		return err
	}
	return c.asOwner(ctx, func(_ *app.App, owner *access.Person) error { return printResult(owner.GrantService(ctx, spec)) })
}

type serviceRotateCommand struct{ oneService }

func (c serviceRotateCommand) Run(ctx context.Context) error {
	return withApp(ctx, func(a *app.App) error { return printResult(a.Auth.RotateService(ctx, c.ServiceID)) })
}

type serviceRevokeCommand struct {
	oneService
	// A pointer, so that --org "$UNSET" is not read as "every firm".
	Org *model.ID `placeholder:"ID" help:"The firm whose grant ends. Without it the service ends for all."`
}

func (c serviceRevokeCommand) Run(ctx context.Context) error {
	return withApp(ctx, func(a *app.App) error {
		if c.Org == nil {
			err := a.Auth.RevokeService(ctx, c.ServiceID)
			if err == nil {
				say("Revoked %s for every firm.", c.ServiceID)
			}
			return err
		}
		owner, err := a.Auth.Operator(ctx, *c.Org)
		if err == nil {
			err = owner.Revoke(ctx, model.ActorService, c.ServiceID)
		}
		if err == nil {
			say("Revoked the grant of %s to %s.", owner.Org.Name, c.ServiceID)
		}
		return err
	})
}
