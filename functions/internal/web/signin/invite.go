package signin

import (
	"context"
	"errors"
	"net/http"
	"time"
	"unicode/utf8"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/identity"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const (
	invitationPrefix = "aed_inv_"
	invitationLife   = 7 * 24 * time.Hour
	joinPath         = "/app/join"
	minPassword      = 10
)

// invitation offers one version of a member's seat, for as long as the inviter could offer it again.
type invitation struct {
	Inviter  access.Profile `json:"inviter"`
	Tenure   int            `json:"tenure,omitzero"`
	MemberID model.ID       `json:"memberId"`
	Version  int            `json:"version"`
}

// Invite returns a link that lets whoever holds it sign in as a member, and ends any earlier one.
func (s *Service) Invite(ctx context.Context, inviter *access.Person, memberID model.ID, version int) (link string, err error) {
	if s.Firebase == nil {
		return "", fault.New(fault.InvalidState, msgNoInvitations)
	}
	err = inviter.Mutate(ctx, func(c *access.Change) error {
		member, row, err := openSeat(ctx, c.Tenant, c, memberID, version)
		if err != nil {
			return err
		}
		c.SaveMember(row, member, "member.invite")
		secret, write := newTicket(s, invitationPrefix, invitationLife,
			invitation{access.Profile{OrgID: c.Org.ID, MemberID: c.Member.ID}, c.Member.Tenure, member.ID, member.Version})
		c.Write(write)
		link = s.PublicURL + joinPath + "#" + secret
		return nil
	})
	return link, err
}

// openSeat returns a member to whom the inviter may give a login.
func openSeat(ctx context.Context, inviter *access.Tenant, from store.Getter, id model.ID, version int) (member *model.Member, row store.Row, err error) {
	if store.ValidID(string(id)) {
		member, row, err = store.Load[*model.Member](ctx, from, inviter.Key(store.Members, id))
	}
	switch {
	case err != nil:
	case member == nil || member.Version != version:
		err = fault.New(fault.VersionConflict, msgMemberChanged)
	case member.UID != "" || member.Email == "" || !member.Manages():
		err = fault.New(fault.InvalidState, msgCannotInvite)
	case member.Role == model.RoleOwner && inviter.Member.Role != model.RoleOwner:
		err = fault.New(fault.Forbidden, msgOwnersInviteOwners)
	}
	return member, row, err
}

// offer is an invitation that still stands.
type offer struct {
	inviter *access.Person
	member  *model.Member
	ticket  store.Row
}

func (s *Service) offerIn(ctx context.Context, secret string) (o offer, err error) {
	var invited invitation
	if invited, o.ticket, err = readTicket[invitation](ctx, s, invitationPrefix, secret); err != nil {
		return o, err
	}
	if o.inviter, err = s.Auth.PersonAt(ctx, invited.Inviter); err == nil {
		if !o.inviter.Member.Upholds(invited.Tenure) {
			return o, errDeadTicket
		}
		o.member, _, err = openSeat(ctx, o.inviter.Tenant(), o.inviter, invited.MemberID, invited.Version)
	}
	if err != nil && fault.From(err).Cause == nil {
		err = errDeadTicket
	}
	return o, err
}

// join asks for a password, and takes it.
func (s *Service) join(w http.ResponseWriter, r *http.Request) error {
	secret := secretIn(r.PostFormValue("ticket"))
	o, err := s.offerIn(r.Context(), secret)
	if err != nil {
		return err
	}
	if r.PostForm.Has("password") {
		var signIn identity.SignIn
		if signIn, err = s.accept(r.Context(), o, r.PostFormValue("password")); err == nil {
			return s.admit(w, r, signIn, o.member.Email)
		}
		if fault.From(err).Cause != nil {
			return err
		}
	}
	show(w, r, "join", screen{Ticket: secret, Firm: o.inviter.Org.Name, Member: o.member}, err)
	return nil
}

// accept binds the seat to a uid. An account that already has the e-mail must
// give its password: the link proves the invitation, and the e-mail proves nothing.
func (s *Service) accept(ctx context.Context, o offer, password string) (signIn identity.SignIn, err error) {
	// Only a new account's password is held to our length.
	refusal := msgShortPassword.With(minPassword)
	if utf8.RuneCountInString(password) >= minPassword {
		refusal = msgAccountExists
		if err := s.Firebase.Enrol(ctx, o.member.Email, password); err != nil && !errors.Is(err, identity.ErrEmailTaken) {
			return signIn, err
		}
	}
	if signIn, err = s.checkPassword(ctx, o.member.Email, password); fault.Is(err, fault.Unauthenticated) {
		err = fault.New(fault.Unauthenticated, refusal)
	}
	if err != nil {
		return signIn, err
	}
	return signIn, o.inviter.Mutate(ctx, func(c *access.Change) error {
		member, row, err := openSeat(ctx, c.Tenant, c, o.member.ID, o.member.Version)
		if err != nil {
			return err
		}
		_, profile, err := store.Load[access.Profile](ctx, c, access.ProfileKey(signIn.UID))
		if err != nil {
			return err
		}
		if profile.Exists() {
			return fault.New(fault.InvalidState, msgBelongsElsewhere)
		}
		member.UID, c.Actor = signIn.UID, model.Actor{ID: member.ID, Name: member.Name, Kind: model.ActorPerson}
		c.SaveMember(row, member, "member.join")
		c.Write(store.Delete(o.ticket.Key), store.Swap(store.Holding(profile, access.Profile{OrgID: c.Org.ID, MemberID: member.ID})))
		return nil
	})
}
