package imports_test

import (
	"bytes"
	"fmt"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
	"github.com/aedifica/aedifica/functions/internal/web/signin"
)

// sent is a file and the choices that go with it.
type sent struct {
	as, content, document, supplier string
	// nameColumn is the letter of the names, if the user gives it.
	nameColumn string
}

// answer is "created updated unchanged", or "refused", and all that the user was told.
type answer struct{ counts, said string }

const refused = "refused"

type door func(sent) answer

func answerOf(report gjson.Result) answer {
	if !report.Get("rows").Exists() || report.Get("errors.#").Int() > 0 {
		return answer{refused, report.Get("error.message").Str + strings.Join(kit.Texts(report.Get("errors.#.message")), " ")}
	}
	return answer{fmt.Sprint(report.Get("created"), " ", report.Get("updated"), " ", report.Get("unchanged")), strings.Join(kit.Texts(report.Get("warnings.#.message")), " ")}
}

func byTool(t *testing.T, f *kit.Firm) door {
	dir := newFolder(t)
	tools := inProcess(f.World, f.Key, dir)
	return func(s sent) answer {
		columns := "{}"
		if s.nameColumn != "" {
			columns = `{"name":"` + s.nameColumn + `"}`
		}
		return answerOf(importFile(t, tools, `{"as":%q,"path":%q,"documentId":%q,"supplierId":%q,"columns":%s}`, s.as, dir.write(t, "file", s.content), s.document, s.supplier, columns))
	}
}

func byCommand(t *testing.T, f *kit.Firm) door {
	dir := newFolder(t)
	return func(s sent) answer {
		args := []string{"import", dir.write(t, "file", s.content), "--as", s.as, "--org", f.ID}
		for flag, value := range map[string]string{"--document=": s.document, "--supplier=": s.supplier, "--columns=name=": s.nameColumn} {
			if value != "" {
				args = append(args, flag+value)
			}
		}
		ran := kit.Run(t, kit.Aedifica(t, f.World.Env(), args...))
		got := answerOf(gjson.Parse(ran.Stdout))
		kit.Equal(t, "the exit code says that it was refused", ran.Exit != 0, got.counts == refused)
		return answer{got.counts, ran.Stderr}
	}
}

// preview uploads a file in the console, with the names and values of the form's other fields.
func preview(t *testing.T, v *visitor.Visitor, content string, fields ...string) *visitor.Page {
	t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for pair := range slices.Chunk(append(fields, signin.ProofField, v.Proof), 2) {
		kit.Check(t, form.WriteField(pair[0], pair[1]))
	}
	kit.Must(kit.Must(form.CreateFormFile("file", "Moradia.csv"))(t).Write([]byte(content)))(t)
	kit.Check(t, form.Close())
	response := v.Do(http.MethodPost, v.Base+"/import/upload", body.String(), "Content-Type", form.FormDataContentType(), "Cookie", v.CookieName+"="+v.Cookie)
	return v.Visit(response.Header.Get("Location"))
}

func byConsole(t *testing.T, f *kit.Firm) door {
	v := visitor.Owner(f)
	return func(s sent) answer {
		page := preview(t, v, s.content, "as", s.as, "documentId", s.document, "supplierId", s.supplier)
		if s.nameColumn != "" {
			page = page.Try("#reread", "column"+s.nameColumn, "name")
		}
		if !page.Has("#confirm") {
			return answer{refused, page.Text()}
		}
		page = page.Submit("#confirm button")
		kit.Contains(t, page.Text(), "The file is imported")
		return answer{page.TextOf("#created, #updated, #unchanged"), page.Text()}
	}
}

// office is a firm with one door to import through.
type office struct {
	*kit.Firm
	t    *testing.T
	door door
}

// imports sends a file, and wants these counts and these words.
func (o office) imports(s sent, counts string, words ...string) {
	o.t.Helper()
	got := o.door(s)
	if got.counts != counts {
		o.t.Fatalf("got %s, want %s: %s\n%.600s", got.counts, counts, got.said, s.content)
	}
	kit.Contains(o.t, got.said, words...)
}

func joinedFields(record gjson.Result, fields string) string {
	var values []string
	for field := range strings.FieldsSeq(fields) {
		values = append(values, record.Get(field).String())
	}
	return strings.Join(values, "|")
}

// all returns some fields of every record that a list has, sorted.
func (o office) all(list, fields string) (records []string) {
	o.t.Helper()
	for _, found := range o.Walk(list, "") {
		records = append(records, joinedFields(found, fields))
	}
	slices.Sort(records)
	return records
}

func (o office) holds(list, fields string, want ...string) {
	o.t.Helper()
	kit.Equal(o.t, list, o.all(list, fields), want)
}

func (o office) draft() string { return kit.ID(o.Create("create_quote_draft", `{}`)) }

// linesOf returns some fields of a document's lines, in their order.
func (o office) linesOf(id, fields string) (found []string) {
	o.t.Helper()
	for cursor, more := "", true; more; more = cursor != "" {
		page := o.Call("get_document", `{"id":%q,"cursor":%q}`, id, cursor)
		for _, line := range page.Get("editor.positions").Array() {
			found = append(found, joinedFields(line, fields))
		}
		cursor = page.Get("nextCursor").Str
	}
	return found
}

func (o office) hasLines(id, fields string, want ...string) {
	o.t.Helper()
	kit.Equal(o.t, "lines", o.linesOf(id, fields), want)
}

func officeIn(t *testing.T, w *kit.World) office {
	f := w.NewFirm(t)
	return office{f, t, byTool(t, f)}
}
