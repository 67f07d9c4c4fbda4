package storage_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// damage runs a statement on a local store's file. Its parameter is the number of one of a firm's collections.
func damage(t *testing.T, w *kit.World, org string, collection store.Collection, statement string) {
	t.Helper()
	db := kit.Must(sql.Open("sqlite", filepath.Join(w.App.Settings.DataDir, "aedifica.db")+"?_pragma=busy_timeout(10000)"))(t)
	defer func() { kit.Check(t, db.Close()) }()
	var number int
	kit.Check(t, db.QueryRowContext(t.Context(), `SELECT number FROM collections WHERE path = ?`, org+"/"+string(collection)).Scan(&number))
	changed := kit.Must(kit.Must(db.ExecContext(t.Context(), statement, number))(t).RowsAffected())(t)
	kit.Equal(t, "rows were damaged", changed > 0, true)
}

const firstOfThem = ` WHERE seq = (SELECT min(seq) FROM rows WHERE collection = ?)`

func TestRepairMendsUnreadableCountsAndLostPostings(t *testing.T) {
	t.Parallel()
	w := kit.OnSQLite(t)
	f := demoFirm(t, w)
	shown := readWhole(f)
	damage(t, w, f.ID, store.Tallies, `UPDATE rows SET counts = CAST('{oops' AS BLOB)`+firstOfThem)
	damage(t, w, f.ID, store.Documents, `DELETE FROM postings WHERE collection = ?`)
	ran := kit.Run(t, kit.Aedifica(t, w.Env(), "check"))
	kit.Equal(t, "exit code", ran.Exit, 1)
	kit.Contains(t, gjson.Get(ran.Stdout, "differences.#.collection").Raw, "postings", "tallies")

	aedifica(t, w, "check", "--repair")
	sound, _ := aedifica(t, w, "check")
	kit.Has(t, sound, "differences", "[]")
	kit.Equal(t, "what the tools show", readWhole(f), shown)
}

func TestCheckNamesADocumentWhoseLinesAreGone(t *testing.T) {
	t.Parallel()
	w := kit.OnSQLite(t)
	f := w.NewFirm(t)
	quote := kit.ID(f.Create("create_quote_draft", `{"editor":{"positions":[{"title":"Wall"}]}}`))
	damage(t, w, f.ID, store.PositionChunks, `DELETE FROM rows`+firstOfThem)
	ran := kit.Run(t, kit.Aedifica(t, w.Env(), "check", "--repair"))
	kit.Equal(t, "exit code", ran.Exit, 1)
	kit.Has(t, gjson.Parse(ran.Stdout), "differences.#", "1", "differences.0.id", quote, "differences.0.damaged", "true")
	kit.Contains(t, ran.Stderr, "damaged records: 1", "restore a backup")
}

func TestOneDamagedRecordDoesNotKeepAnOldFirmClosed(t *testing.T) {
	t.Parallel()
	f := oldOnSQLite(t)
	contacts := len(f.Rows(string(f.id), store.Contacts))
	damage(t, f.World, string(f.id), store.Contacts, `UPDATE rows SET data = CAST('{oops' AS BLOB)`+firstOfThem)
	kit.Contains(t, refusal(t, f.Env(), "backup", "--org", string(f.id), filepath.Join(t.TempDir(), "firm")), "contacts/", "is damaged")
	kit.Contains(t, kit.Run(t, kit.Aedifica(t, f.Env(), "status")).Stderr, "is in format 1")

	ran := kit.Run(t, kit.Aedifica(t, f.Env(), "migrate"))
	kit.Equal(t, "exit code", ran.Exit, 0)
	kit.Contains(t, ran.Stderr, "is damaged, and was left as it is", "aedifica-format-1-"+string(f.id)+".db")
	kit.Equal(t, "the catalog is open", f.assistant(t).Call("list_catalog_items", `{}`).Get("items.#").Int() > 0, true)
	kit.Equal(t, "contacts kept", len(f.Rows(string(f.id), store.Contacts)), contacts)
	kit.Has(t, gjson.Parse(kit.Run(t, kit.Aedifica(t, f.Env(), "check")).Stdout), "differences.#", "1", "differences.0.collection", "contacts", "differences.0.damaged", "true")
}

func TestAnEmptyFileIsNotASoundStore(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	kit.Check(t, os.WriteFile(filepath.Join(folder, "aedifica.db"), nil, 0o600))
	for _, command := range []string{"status", "check", "migrate"} {
		kit.Contains(t, refusal(t, []string{"AEDIFICA_DATA_DIR=" + folder}, command), "is an empty file")
	}
}

func TestARestoreKilledWhileItMigratesIsStillTheLaptopsFirm(t *testing.T) {
	t.Parallel()
	old, path := oldOnSQLite(t), filepath.Join(t.TempDir(), "firm")
	aedifica(t, old.World, "backup", "--org", string(old.id), path)
	env := []string{"AEDIFICA_DATA_DIR=" + t.TempDir()}
	command := kit.Aedifica(t, env, "restore", path)
	progress := kit.Must(command.StderrPipe())(t)
	kit.Check(t, command.Start())
	_, _ = progress.Read(make([]byte, 1))
	_ = command.Process.Kill()
	_ = command.Wait()
	saved := kit.Run(t, kit.Aedifica(t, env, "backup", path+"2"))
	kit.Has(t, gjson.Parse(saved.Stdout), "orgId", string(old.id))
}
