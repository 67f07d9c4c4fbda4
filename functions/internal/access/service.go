package access

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Service is the credential of one assistant that serves many firms. By itself
// it reaches no data; its Scopes are those of its grants together.
type Service struct {
	Credential
	Grants []Grant `json:"grants"`
}

// Grant says where one firm's grant to a service is.
type Grant struct {
	OrgID    model.ID `json:"orgId"`
	MemberID model.ID `json:"memberId"`
	Serial   model.ID `json:"serial"`
	Scopes   []Scope  `json:"scopes"`
	Tenure   int      `json:"tenure,omitzero"`
}

// ServiceSpec describes a new service credential.
type ServiceSpec struct {
	Name    string  `json:"name" is:"required,max=100"`
	Toolset Toolset `json:"toolset,omitzero"`
	Signed  bool    `json:"signed,omitzero"`
}

func serviceKey(id model.ID) store.Key { return store.Key{Collection: store.Services, ID: string(id)} }

// indexKey names the list of a service's live grants, which changes in the same commit as they do. It is
// apart from the service's row, which guards every write, so that one firm's grant never disturbs another's work.
func indexKey(id model.ID) store.Key {
	return store.Key{Collection: store.Installation, ID: "grants-" + string(id)}
}

// CreateService makes a service credential. It is for whoever holds the store's own credentials.
func (a *Authenticator) CreateService(ctx context.Context, spec ServiceSpec) (IssuedKey, error) {
	service := &Credential{
		Actor:     model.Actor{ID: model.NewID(), Name: spec.Name, Kind: model.ActorService},
		Toolset:   cmp.Or(spec.Toolset, Standard),
		Signed:    spec.Signed,
		CreatedAt: model.Stamp(a.Now()),
	}
	issued, lookup := service.mint(ServicePrefix, "")
	row := store.Row{Key: serviceKey(service.ID), Order: a.orders.Next(a.Now(), string(service.ID))}
	return issued, a.db.Commit(ctx, store.Swap(store.Holding(row, service)), lookup)
}

// RotateService gives a service new secrets and ends the old ones at once. Its grants stay.
func (a *Authenticator) RotateService(ctx context.Context, id model.ID) (issued IssuedKey, err error) {
	err = a.changeService(ctx, id, func(service *Credential) ([]store.Write, error) {
		if !service.Live(a.Now()) {
			return nil, fault.New(fault.InvalidState, msgKeyEnded)
		}
		var lookup store.Write
		issued, lookup = service.mint(ServicePrefix, "")
		return []store.Write{lookup}, nil
	})
	return issued, err
}

// RevokeService ends a service for every firm.
func (a *Authenticator) RevokeService(ctx context.Context, id model.ID) error {
	return a.changeService(ctx, id, func(service *Credential) ([]store.Write, error) {
		service.RevokedAt = cmp.Or(service.RevokedAt, model.Stamp(a.Now()))
		return nil, nil
	})
}

// changeService ends the present secret, and commits that with edit's changes.
func (a *Authenticator) changeService(ctx context.Context, id model.ID, edit func(*Credential) ([]store.Write, error)) error {
	for {
		service, row, err := loadService(ctx, a.db, id)
		if err != nil {
			return err
		}
		ending := store.Delete(LookupKey(store.APIKeyLookup, service.Hash))
		writes, err := edit(service)
		if err != nil {
			return err
		}
		err = a.db.Commit(ctx, append(writes, ending, store.Swap(store.Holding(row, service)))...)
		if !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
}

func loadService(ctx context.Context, from store.Getter, id model.ID) (service *Credential, row store.Row, err error) {
	if store.ValidID(string(id)) {
		service, row, err = store.Load[*Credential](ctx, from, serviceKey(id))
	}
	if err == nil && service == nil {
		err = fault.New(fault.NotFound, msgNoSuchService)
	}
	return service, row, err
}

// Services lists the installation's services, newest first, without what verifies their secrets.
func (a *Authenticator) Services(ctx context.Context) ([]*Service, error) {
	services, err := store.All[*Service](ctx, a.db, "", store.Services)
	if err != nil {
		return nil, err
	}
	for _, service := range services {
		grants, _, err := store.Load[[]Grant](ctx, a.db, indexKey(service.ID))
		if err != nil {
			return nil, err
		}
		service.hold(grants)
		service.redact()
	}
	return services, nil
}

func (s *Service) hold(grants []Grant) {
	s.Grants = grants
	for _, grant := range grants {
		s.Scopes = append(s.Scopes, grant.Scopes...)
	}
	slices.Sort(s.Scopes)
	s.Scopes = slices.Compact(s.Scopes)
}
