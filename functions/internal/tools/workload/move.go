package workload

import (
	"errors"
	"os"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/backup"
	"github.com/aedifica/aedifica/functions/internal/model"
)

// Password is what the owner of a firm that was moved to the emulators signs in with.
const Password = "a password for benchmarks"

// OwnerEmail goes with Password.
func (f *Firm) OwnerEmail() model.Email { return model.Email(f.Owner.OrgID) + "@firm.example" }

// MoveTo copies the firm to the emulators through a backup at path, and gives its owner a login there.
func (f *Firm) MoveTo(a *app.App, path string) (*Firm, error) {
	if _, err := backup.Save(f.ctx, f.App.Store, f.Owner.OrgID, path); err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	_, err = backup.Restore(f.ctx, a.Store, file)
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	uid, _, err := a.Firebase.CreateUser(f.ctx, f.OwnerEmail())
	if err != nil {
		return nil, err
	}
	moved := &Firm{App: a, Owner: f.Owner, Size: f.Size, IDs: f.IDs, ctx: f.ctx}
	moved.fail(errors.Join(a.Firebase.SetPassword(f.ctx, uid, Password), a.Auth.SetLogin(f.ctx, f.Owner, uid, f.OwnerEmail())))
	moved.Key = moved.NewKey(access.All)
	return moved, moved.Err()
}
