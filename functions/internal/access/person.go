package access

import (
	"context"
	"errors"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Person is an owner or admin who is present: signed in, or at the command
// line. The steps that no assistant may take are functions of a Person. Its
// field is private, so only this package can make one.
type Person struct{ *seated }

// seated gives a Person the methods of a Tenant under a name that other packages cannot set.
type seated = Tenant

// Tenant returns the firm's data as the person reaches it.
func (p *Person) Tenant() *Tenant { return p.seated }

// Profile says which firm a person belongs to. It is stored under their uid.
type Profile struct {
	OrgID    model.ID `json:"orgId"`
	MemberID model.ID `json:"memberId"`
}

// ProfileKey names a person's Profile.
func ProfileKey(uid model.ID) store.Key { return store.Key{Collection: store.People, ID: string(uid)} }

// PersonOf returns the person behind a uid that the caller has verified.
func (a *Authenticator) PersonOf(ctx context.Context, uid model.ID) (*Person, error) {
	if !store.ValidID(string(uid)) {
		return nil, fault.New(fault.Forbidden, msgNotManager)
	}
	profile, row, err := store.Load[Profile](ctx, a.db, ProfileKey(uid))
	if err != nil {
		return nil, err
	}
	if !row.Exists() {
		return nil, fault.New(fault.Forbidden, msgNotManager)
	}
	person, err := a.person(ctx, profile, model.ActorPerson)
	if err == nil && person.Member.UID != uid {
		return nil, fault.New(fault.Forbidden, msgNotManager)
	}
	return person, err
}

// PersonAt returns the person in a seat that the caller has verified to be theirs.
func (a *Authenticator) PersonAt(ctx context.Context, profile Profile) (*Person, error) {
	return a.person(ctx, profile, model.ActorPerson)
}

func (a *Authenticator) person(ctx context.Context, profile Profile, kind model.ActorKind) (*Person, error) {
	tenant, _, err := a.seat(ctx, a.db, profile.OrgID, profile.MemberID)
	if err != nil {
		return nil, err
	}
	if tenant == nil || !tenant.Member.Manages() {
		return nil, fault.New(fault.Forbidden, msgNotManager)
	}
	tenant.person = true
	tenant.Actor = model.Actor{ID: tenant.Member.ID, Name: tenant.Member.Name, Kind: kind}
	tenant.recheck = func(ctx context.Context) (*Tenant, error) {
		again, err := a.person(ctx, profile, kind)
		if err != nil {
			return nil, err
		}
		return again.seated, nil
	}
	return &Person{tenant}, nil
}

// Operator lets whoever holds the store's own credentials act as a firm's first owner.
func (a *Authenticator) Operator(ctx context.Context, orgID model.ID) (*Person, error) {
	if !store.ValidID(string(orgID)) {
		return nil, fault.New(fault.NotFound, msgNoSuchOrg)
	}
	members, err := store.All[*model.Member](ctx, a.db, string(orgID), store.Members)
	if err != nil {
		return nil, err
	}
	for _, member := range slices.Backward(members) {
		if member.Active && member.Role == model.RoleOwner {
			return a.person(ctx, Profile{orgID, member.ID}, model.ActorOperator)
		}
	}
	return nil, fault.New(fault.NotFound, msgNoSuchOrg)
}

// CreateOrg stores a new firm with its owner, who may have a UID. A person belongs to one firm.
func (a *Authenticator) CreateOrg(ctx context.Context, org *model.Organization, owner *model.Member) (Profile, error) {
	profile, err := a.createOrg(ctx, org, owner)
	if errors.Is(err, store.ErrConflict) {
		err = fault.New(fault.InvalidState, msgAlreadyMember)
	}
	return profile, err
}

// createOrg also stores the owner's Profile under each of pointers, which must be free.
func (a *Authenticator) createOrg(ctx context.Context, org *model.Organization, owner *model.Member, pointers ...store.Key) (Profile, error) {
	owner.ID, owner.Role, owner.Active = owner.UID, model.RoleOwner, true
	change := (&Tenant{auth: a, Org: org, person: true, Actor: model.Actor{ID: "operator", Kind: model.ActorOperator}}).begin()
	change.Touch(&org.Meta)
	change.Touch(&owner.Meta)
	profile := Profile{org.ID, owner.ID}
	if owner.UID != "" {
		pointers = append(pointers, ProfileKey(owner.UID))
	}
	for _, key := range pointers {
		change.Write(store.Swap(store.Holding(store.Row{Key: key}, profile)))
	}
	change.Write(
		store.Swap(store.Holding(store.Row{Key: change.OrgKey()}, org)),
		store.Swap(store.Holding(change.NewRow(store.Members, owner.ID), owner)),
	)
	change.Audit(model.AuditEvent{Action: "organization.create", EntityID: org.ID, Version: org.Version})
	return profile, change.commit(ctx)
}
