package identity

import (
	"context"
	"fmt"
	"time"

	"firebase.google.com/go/v4/auth"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
)

// HasUser reports whether a uid is a user of this project.
func (f *Firebase) HasUser(ctx context.Context, uid model.ID) (bool, error) {
	user, err := f.user(ctx, uid)
	return user != nil, err
}

// Ended reports whether a user is disabled or deleted.
func (f *Firebase) Ended(ctx context.Context, uid model.ID) (bool, error) {
	user, err := f.user(ctx, uid)
	return err == nil && (user == nil || user.Disabled), err
}

// patience bounds a call to Firebase Auth, whose client would go on retrying for most of a minute.
const patience = 8 * time.Second

// user returns nil for a user who does not exist.
func (f *Firebase) user(ctx context.Context, uid model.ID) (*auth.UserRecord, error) {
	client, err := f.client()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	user, err := client.GetUser(ctx, string(uid))
	if err != nil && !auth.IsUserNotFound(err) {
		return nil, fault.Unreachable(fmt.Errorf("reading the Firebase user: %w", err))
	}
	return user, nil
}
