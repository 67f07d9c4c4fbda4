package storage_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/backup"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"

	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// firstRow returns the newest row of a collection, with its tags.
func firstRow(f *kit.Firm, collection store.Collection) store.Row {
	f.T.Helper()
	return kit.Must(f.World.App.Store.Query(f.T.Context(), store.Query{Org: f.ID, Collection: collection, Limit: 1, WithTags: true}))(f.T)[0]
}

func TestCheckNamesEveryDifferenceAndRepairMendsThem(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.Restored(t, save(t, demoFirm(t, kit.OnSQLite(t))))
		sound, _ := aedifica(t, w, "check", "--org", f.ID)
		kit.Has(t, sound, "firms", "1", "differences", "[]")
		shown := readWhole(f)

		tally, claim, ledger, contact := firstRow(f, store.Tallies), firstRow(f, store.Claims), firstRow(f, store.Ledgers), firstRow(f, store.Contacts)
		stray := store.Row{Key: store.Key{Org: f.ID, Collection: store.Claims, ID: "code-stray"}, Data: []byte(`{"heldBy":"nobody"}`)}
		ledger.Data, contact.Tags = []byte(`"nonsense"`), []string{"wrong"}
		kit.Check(t, w.App.Store.Commit(t.Context(),
			store.Add(tally.Key, map[string]int64{"invoiced": 1}), store.Delete(claim.Key), store.Put(stray), store.Put(ledger), store.Put(contact)))
		tampered := f.Data()

		ran := kit.Run(t, kit.Aedifica(t, w.Env(), "check", "--org", f.ID))
		kit.Equal(t, "exit code", ran.Exit, 1)
		kit.Contains(t, ran.Stderr, "--repair")
		kit.Contains(t, gjson.Get(ran.Stdout, "differences.#.id").Raw, tally.Key.ID+"/invoiced", claim.Key.ID, "code-stray", ledger.Key.ID, contact.Key.ID)
		kit.Equal(t, "a check changes nothing", f.Data(), tampered)

		repaired, _ := aedifica(t, w, "check", "--org", f.ID, "--repair")
		kit.Has(t, repaired, "repaired.0", f.ID)
		f.Sound()
		kit.Equal(t, "what the tools show", readWhole(f), shown)
		carriesOn(t, f)
	})
}

func TestWritesBesideARebuildAreCountedOnce(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		project := kit.ID(f.Create("create_project", `{"name":"House"}`))
		const writers, each = 3, 6
		members := make([]string, writers)
		for i := range members {
			members[i] = f.AddMember(`{"name":"Rui","role":"member"}`)
		}
		kit.Together(writers+1, func(i int) bool {
			for n := range each {
				if i < writers {
					f.Try("create_time_entry", kit.Fresh(`{"memberId":%q,"projectId":%q,"date":"2026-03-02","minutes":10}`), members[i], project)
				} else if n < 2 {
					kit.Equal(t, "rebuilding", w.App.Migrator.Rebuild(t.Context(), model.ID(f.ID)), nil)
				}
			}
			return true
		})
		kit.Has(t, f.Call("get_project", `{"id":%q}`, project), "summary.minutesBooked", strconv.Itoa(writers*each*10))
		f.Sound()
	})
}

// An older Aedifica that has authenticated commits with the same guard, so it is stopped the same way.
func TestAWritePlannedBeforeARebuildDoesNotLandInIt(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		for range 2 {
			member := firstRow(f, store.Members)
			kit.Check(t, w.App.Migrator.Rebuild(t.Context(), model.ID(f.ID)))
			late := w.App.Store.Commit(t.Context(), store.Guard(member), store.Add(store.Key{Org: f.ID, Collection: store.Tallies, ID: "late"}, map[string]int64{"n": 1}))
			kit.Equal(t, "refused", errors.Is(late, store.ErrConflict), true)
		}
	})
}

// unknowing is a store in which a later Aedifica has added a collection.
type unknowing struct{ store.Store }

func (u unknowing) Collections(ctx context.Context, org string) ([]store.Collection, error) {
	names, err := u.Store.Collections(ctx, org)
	return append(names, "hovercraft"), err
}

func TestABackupNeverLeavesDataOut(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f, folder := w.NewFirm(t), t.TempDir()
		f.Create("create_project", `{"name":"House"}`)
		names := kit.Must(w.App.Store.Collections(t.Context(), f.ID))(t)
		kit.Equal(t, "the store names what it holds", []bool{slices.Contains(names, store.Projects), slices.Contains(names, store.Contacts)}, []bool{true, false})
		_, err := backup.Save(t.Context(), unknowing{w.App.Store}, model.ID(f.ID), filepath.Join(folder, "firm"))
		kit.Contains(t, fmt.Sprint(err), `"hovercraft"`, "upgrade")

		org, row, err := store.Load[*model.Organization](t.Context(), w.App.Store, store.OrgKey(f.ID))
		kit.Check(t, err)
		org.Format++
		kit.Check(t, w.App.Store.Commit(t.Context(), store.Put(store.Holding(row, org))))
		for _, command := range [][]string{{"backup", filepath.Join(folder, "firm")}, {"migrate"}, {"check"}} {
			kit.Contains(t, refusal(t, w.Env(), append(command, "--org", f.ID)...), "format 3", "pgrade Aedifica")
		}
		kit.Equal(t, "files", len(kit.Must(os.ReadDir(folder))(t)), 0)
	})
}

// refusal runs a command that must exit with 1, and returns why.
func refusal(t *testing.T, env []string, args ...string) string {
	t.Helper()
	ran := kit.Run(t, kit.Aedifica(t, env, args...))
	kit.Equal(t, "exit code of "+args[0], ran.Exit, 1)
	return ran.Stderr
}
