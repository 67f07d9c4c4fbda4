// Package storage_test holds stored data to its promises: migrations, checks, backups and the local file.
package storage_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/backup"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/demo"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// aedifica runs a command that must succeed, and returns what it printed.
func aedifica(t *testing.T, w *kit.World, args ...string) (gjson.Result, string) {
	t.Helper()
	ran := kit.Run(t, kit.Aedifica(t, w.Env(), args...))
	if ran.Exit != 0 {
		t.Fatalf("aedifica %v: %s", args, ran.Stderr)
	}
	return gjson.Parse(ran.Stdout), ran.Stderr
}

// refused runs a command that must fail, and returns why.
func refused(t *testing.T, w *kit.World, args ...string) string {
	t.Helper()
	ran := kit.Run(t, kit.Aedifica(t, w.Env(), args...))
	kit.Equal(t, "exit code and output of "+args[0], kit.Ran{Exit: ran.Exit, Stdout: ran.Stdout}, kit.Ran{Exit: 1})
	return ran.Stderr
}

// demoFirm is the demo as a laptop's own firm, with a decision and some awkward text added.
func demoFirm(t *testing.T, w *kit.World) *kit.Firm {
	t.Helper()
	f := w.FirmOf(t, string(kit.Must(demo.Seed(t.Context(), w.App))(t).Owner.OrgID))
	request := f.Call("list_requests", `{"status":"pending"}`).Get("items.0")
	kit.Check(t, approvals.Decide(t.Context(), f.Person(), model.ID(kit.ID(request)), int(request.Get("entityVersion").Int()), true, ""))
	f.Call("create_contact", `{"idempotencyKey":"kept","data":{"name":"Zé <Fictício> & \"Filhos\"","notes":"linha 1\nlinha 2 \u2028 🧱","archived":true}}`)
	return f
}

func save(t *testing.T, f *kit.Firm) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "firm.jsonl.gz")
	kit.Must(backup.Save(t.Context(), f.World.App.Store, model.ID(f.ID), path))(t)
	return path
}

func restore(t *testing.T, db store.Store, path string) error {
	t.Helper()
	_, err := backup.Restore(t.Context(), db, bytes.NewReader(kit.Must(os.ReadFile(path))(t)))
	return err
}

func unzipped(t *testing.T, path string) string {
	t.Helper()
	return string(kit.Must(io.ReadAll(kit.Must(gzip.NewReader(bytes.NewReader(kit.Must(os.ReadFile(path))(t))))(t)))(t))
}

func zipped(t *testing.T, text string) []byte {
	t.Helper()
	var out bytes.Buffer
	zip := gzip.NewWriter(&out)
	kit.Must(io.WriteString(zip, text))(t)
	kit.Check(t, zip.Close())
	return out.Bytes()
}

func dataIn(t *testing.T, w *kit.World, org string) map[string]string {
	return (&kit.Firm{Client: &kit.Client{T: t}, World: w, ID: org}).Data()
}

func TestAFirmMovesToFirestoreAndBackUnchanged(t *testing.T) {
	t.Parallel()
	laptop, cloud, second := kit.OnSQLite(t), kit.OnEmulators(t), kit.OnSQLite(t)
	f := demoFirm(t, laptop)
	first, again, third := filepath.Join(t.TempDir(), "a"), filepath.Join(t.TempDir(), "b"), filepath.Join(t.TempDir(), "c")

	saved, _ := aedifica(t, laptop, "backup", first)
	kit.Has(t, saved, "orgId", f.ID, "name", "Obras Exemplo, Lda. (fictícia)")
	restored, note := aedifica(t, cloud, "restore", first)
	kit.Equal(t, "summary", restored.Raw, saved.Raw)
	kit.Contains(t, note, "org adopt --org "+f.ID+" --owner-email")
	aedifica(t, cloud, "backup", "--org", f.ID, again)
	aedifica(t, second, "restore", again)
	aedifica(t, second, "backup", third)

	text := unzipped(t, first)
	kit.Equal(t, "the backup of Firestore", unzipped(t, again), text)
	kit.Equal(t, "the backup of the second laptop", unzipped(t, third), text)
	kit.Equal(t, "stored rows", dataIn(t, cloud, f.ID), f.Data())
	kit.Contains(t, text, `"collection":"versions"`, `"status":"confirmed"`, `"reference":"ORC-`, `"action":"organization.create"`, `"counts":{`, `"expiresAt":`)
	kit.Lacks(t, text, f.Key, codec.Hash(f.Key), `"collection":"apiKeys"`)
	if runtime.GOOS != "windows" {
		kit.Equal(t, "permissions", kit.Must(os.Stat(first))(t).Mode().Perm(), 0o600)
	}

	(&kit.Client{T: t, URL: cloud.URL, Key: f.Key}).Refused(fault.Unauthenticated, "whoami", `{}`)
	moved := cloud.FirmOf(t, f.ID)
	kit.Equal(t, "what the tools show", readWhole(moved), readWhole(f))
	carriesOn(t, moved)
	replay := moved.Try("create_contact", `{"idempotencyKey":"kept","data":{"name":"Outro"}}`)
	kit.Equal(t, "a spent idempotency key", replay.Code, fault.IdempotencyConflict)
}

func TestRestoreNeverOverwrites(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		path := save(t, f)
		f.Create("create_contact", `{"name":"Made after the backup"}`)
		before, file := f.Data(), unzipped(t, path)
		kit.Contains(t, refused(t, w, "restore", path), "already in this store")
		kit.Contains(t, refused(t, w, "backup", "--org", f.ID, path), "exists")
		kit.Equal(t, "the file", unzipped(t, path), file)

		kit.Check(t, w.App.Store.Commit(t.Context(), store.Delete(f.Person().OrgKey())))
		kit.Contains(t, refused(t, w, "restore", path), "still has rows in organizations/"+f.ID)
		kit.Equal(t, "data", f.Data(), before)
	})
}

// watched is a real store that calls back ahead of each commit, and of each query in a snapshot.
type watched struct {
	store.Store
	commit func() error
	query  func(store.Query)
}

func (w watched) Commit(ctx context.Context, writes ...store.Write) error {
	if err := w.commit(); err != nil {
		return err
	}
	return w.Store.Commit(ctx, writes...)
}

func TestABadFileIsRefusedBeforeAnyWrite(t *testing.T) {
	t.Parallel()
	path := save(t, demoFirm(t, kit.OnSQLite(t)))
	sound, text := kit.Must(os.ReadFile(path))(t), unzipped(t, path)
	lines := strings.SplitAfter(text, "\n")
	db := watched{Store: kit.OnSQLite(t).App.Store, commit: func() error { return errors.New("it wrote") }}
	try := func(file []byte, want ...string) {
		t.Helper()
		_, err := backup.Restore(t.Context(), db, bytes.NewReader(file))
		if err == nil {
			t.Fatal("it was restored")
		}
		kit.Lacks(t, err.Error(), "it wrote")
		kit.Contains(t, err.Error(), want...)
	}
	edited := func(old, replacement string) []byte { return zipped(t, strings.Replace(text, old, replacement, 1)) }

	// The first ten bytes are gzip's header, which holds no data.
	for at := len(sound) - 1; at > 10; at -= 1 + (len(sound)-at)/8 {
		try(sound[:at], "backup")
		flipped := bytes.Clone(sound)
		flipped[at] ^= 0xff
		try(flipped, "backup")
	}
	try(sound[:len(sound)/2], "damaged or cut short")
	try(nil, "not an Aedifica backup")
	try([]byte(text), "still compressed")
	try(zipped(t, "name;price\n"), "not an Aedifica backup")
	try(append(bytes.Clone(sound), sound...), "more after its last line")
	try(zipped(t, strings.Join(lines[:len(lines)-2], "")), "cut short")
	try(edited(lines[5], ""), "of its")
	try(edited(`"format":2`, `"format":3`), "format 3", "upgrade")
	try(edited(`"collection":"contacts"`, `"collection":"apiKeys"`), "apiKeys")
	try(edited(`"collection":"organizations","id":"`, `"collection":"organizations","id":"other`), "organizations")
	try(edited(`"role":"owner"`, `"role":"member"`), "owner")
	try(edited(`"name":"Ana`, `"name":"`+strings.Repeat("a", 3<<20)), "too long")
}

// manyRows gives a firm more rows than one commit of a restore, or one page of a backup, holds.
func manyRows(f *kit.Firm) {
	var writes []store.Write
	for range 700 {
		writes = append(writes, store.Put(store.Row{Key: store.Key{Org: f.ID, Collection: store.Claims, ID: string(model.NewID())}, Data: []byte(`{}`)}))
	}
	kit.Check(f.T, f.World.App.Store.Commit(f.T.Context(), writes...))
}

func TestAnInterruptedRestoreLeavesNoFirmAndCanBeRunAgain(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := kit.OnSQLite(t).NewFirm(t)
		earlier, want := save(t, f), f.Data()
		manyRows(f)
		later := save(t, f)
		for _, lives := range []int{2, 3, 1} {
			dying := watched{Store: w.App.Store, commit: func() error {
				if lives--; lives < 0 {
					return errors.New("the power went")
				}
				return nil
			}}
			kit.Contains(t, restore(t, dying, later).Error(), "can be run again", "the power went")
			_, err := w.App.Auth.PersonAt(t.Context(), f.Owner)
			kit.Equal(t, "the owner is kept out", fault.Is(err, fault.Forbidden), true)
		}
		refused(t, w, "key", "create", "--org", f.ID)
		kit.Equal(t, "rows were left", len(dataIn(t, w, f.ID)) > len(want), true)
		kit.Check(t, restore(t, w.App.Store, earlier))
		kit.Equal(t, "data", dataIn(t, w, f.ID), want)
	})
}

func TestOfTwoRestoresAtOnceOneStops(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := kit.OnSQLite(t).NewFirm(t)
		earlier, want := save(t, f), f.Data()
		manyRows(f)
		commits := 0
		overtaken := watched{Store: w.App.Store, commit: func() error {
			if commits++; commits == 3 {
				return restore(t, w.App.Store, earlier)
			}
			return nil
		}}
		kit.Contains(t, restore(t, overtaken, save(t, f)).Error(), "another restore")
		kit.Equal(t, "data", dataIn(t, w, f.ID), want)
	})
}

func (w watched) Snapshot(ctx context.Context, read func(store.Reader) error) error {
	return w.Store.Snapshot(ctx, func(snapshot store.Reader) error { return read(watchedSnapshot{snapshot, w.query}) })
}

type watchedSnapshot struct {
	store.Reader
	query func(store.Query)
}

func (w watchedSnapshot) Query(ctx context.Context, query store.Query) ([]store.Row, error) {
	w.query(query)
	return w.Reader.Query(ctx, query)
}

func TestABackupAmongWritersIsTheFirmAtOneInstant(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		customer := f.Create("create_contact", `{"name":"Ana"}`)
		want := f.Data()
		busy := watched{Store: w.App.Store, query: func(store.Query) {
			customer = f.Update("update_contact", customer, `{"notes":%q}`, model.NewID())
			f.Create("create_project", `{"name":"Garage","customerId":%q}`, kit.ID(customer))
		}}
		path := filepath.Join(t.TempDir(), "firm")
		kit.Must(backup.Save(t.Context(), busy, model.ID(f.ID), path))(t)
		kit.Equal(t, "the firm was busy", customer.Get("version").Int() > 10, true)
		other := kit.OnSQLite(t)
		kit.Check(t, restore(t, other.App.Store, path))
		kit.Equal(t, "data", dataIn(t, other, f.ID), want)
	})
}
