package doors_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office"
	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/schema"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// These tests build each operation's arguments from its schema, so a new one falls under them by itself.

// stocked is a firm with two records of every kind, whose text all holds its marker.
type stocked struct {
	*kit.Firm
	marker string
	// ids holds one id of each kind, by the name of a field that takes it.
	ids map[string]string
}

func stock(t *testing.T, w *kit.World, marker string) stocked {
	t.Helper()
	f := stocked{w.NewFirm(t), marker, map[string]string{}}
	f.Configure(`{"name":"` + marker + `"}`)
	for range 2 {
		add := func(field, tool, data string) {
			for name, id := range f.ids {
				data = strings.ReplaceAll(data, "$"+name, strconv.Quote(id))
			}
			record := f.Create(tool, strings.ReplaceAll(data, "$text", strconv.Quote("stock "+marker)))
			f.ids[field] = kit.ID(record)
		}
		const lines = `"editor":{"positions":[{"title":$text,"unitPrice":"10"}]}`
		f.ids["memberId"] = f.AddMember(`{"name":"` + marker + `","role":"member"}`)
		// These have no standard create, or are needed in a certain state. The rest come from the registry.
		add("customerId", "create_contact", `{"name":$text}`)
		add("invoiceId", "create_invoice_draft", `{"title":$text,"customerId":$customerId,"editor":{"positions":[{"title":$text,"unitPrice":"9000"}]}}`)
		f.Issue(f.ids["invoiceId"])
		for _, kind := range office.Kinds() {
			if about := kind.Info(); about.Sample != "" && about.Name != "contact" {
				add(idField(about.Name), about.Tools.Create.Name, about.Sample)
			}
		}
		add("priceAdjustmentId", "adjust_prices", `{"percent":"1","field":"unitCost","category":$text}`)
		add("draftInvoiceId", "create_invoice_draft", `{"title":$text,"customerId":$customerId,`+lines+`}`)
		add("extraId", "create_extra", `{"title":$text,"projectId":$projectId,`+lines+`}`)
		add("documentId", "create_quote_draft", `{"title":$text,"customerId":$customerId,`+lines+`}`)
		f.ids["requestId"] = kit.ID(f.Call("request_send_document", kit.Asking(f.ids["documentId"])))
	}
	for _, kind := range office.Kinds() {
		if about := kind.Info(); len(w.Rows(f.ID, about.Collection)) < 2 {
			t.Fatalf("no records of the kind %s were made: give it a Sample", about.Name)
		}
	}
	f.ids["citationId"] = "contact:" + f.ids["customerId"]
	return f
}

// idField names the field that takes the id of a kind: catalogItemId for catalog_item.
func idField(kind string) string {
	return regexp.MustCompile(`_.`).ReplaceAllStringFunc(kind, func(part string) string { return strings.ToUpper(part[1:]) }) + "Id"
}

// run calls an operation with a key, at the version that its record has now.
func (f stocked) run(key string, op *ops.Op, given map[string]string) kit.Outcome {
	f.T.Helper()
	caller := kit.Must(f.World.App.Auth.Authenticate(f.T.Context(), key))(f.T)
	value, err := f.World.App.Runner.Run(f.T.Context(), caller, op, []byte(f.fill(op.Input(), "", given)))
	if err == nil {
		return kit.Outcome{Value: gjson.ParseBytes(value)}
	}
	failure := fault.From(err)
	if failure.Code == fault.VersionConflict && given[".version"] == "" {
		given = maps.Clone(given)
		given[".version"] = strconv.Itoa(failure.CurrentVersion)
		return f.run(key, op, given)
	}
	return kit.Outcome{Code: failure.Code, Message: failure.Message(caller.Audience())}
}

// fill writes JSON for a schema: what is required, and the values given by path.
func (f stocked) fill(shape *schema.Schema, path string, given map[string]string) string {
	if value, ok := given[path]; ok && shape.Type == "integer" {
		return value
	} else if ok {
		return strconv.Quote(value)
	}
	name := path[strings.LastIndex(path, ".")+1:]
	switch {
	case name == "rows[]":
		return `{"type":"materials","name":"Sand"}`
	case shape.Type == "object":
		var members []string
		for _, property := range shape.Properties {
			below := path + "." + property.Name
			leads := func(given string) bool {
				return given == below || strings.HasPrefix(given, below+".") || strings.HasPrefix(given, below+"[")
			}
			if slices.Contains(shape.Required, property.Name) || property.Name == "minutes" || slices.ContainsFunc(slices.Collect(maps.Keys(given)), leads) {
				members = append(members, strconv.Quote(property.Name)+":"+f.fill(property.Schema, below, given))
			}
		}
		return "{" + strings.Join(members, ",") + "}"
	case shape.Type == "array":
		return "[" + f.fill(shape.Items, path+"[]", given) + "]"
	case shape.Type == "integer":
		return "1"
	case shape.Enum != nil:
		return strconv.Quote(shape.Enum[0])
	case name == "amount", name == "net", name == "percent", name == "quantity":
		return `"1"`
	case name == "query":
		return `"stock"`
	case name == "date", name == "dates[]", name == "start", name == "end":
		return `"2027-03-01"`
	case f.ids[fieldOf(path)] != "":
		return strconv.Quote(f.ids[fieldOf(path)])
	default:
		return strconv.Quote(string(model.NewID()))
	}
}

// fieldOf returns a path's last name, in the singular.
func fieldOf(path string) string {
	return strings.TrimSuffix(path[strings.LastIndex(path, ".")+1:], "s[]")
}

// references lists the paths in a schema that take a record's id.
func references(shape *schema.Schema, path string) (paths []string) {
	switch field := fieldOf(path); {
	case shape.Type == "array":
		return references(shape.Items, path+"[]")
	case shape.Type == "object":
		for _, property := range shape.Properties {
			paths = append(paths, references(property.Schema, path+"."+property.Name)...)
		}
	case path == ".id", strings.HasSuffix(field, "Id") && field != "afterId":
		paths = []string{path}
	}
	return paths
}

// working finds the arguments with which an operation succeeds, and the kind of record that it is about.
func (f stocked) working(op *ops.Op) (given map[string]string, subject string) {
	f.T.Helper()
	var last kit.Outcome
	for _, kind := range slices.Sorted(maps.Keys(f.ids)) {
		given = map[string]string{}
		for _, name := range []string{"id", "entityId"} {
			if slices.Contains(op.Input().Required, name) {
				given["."+name] = f.ids[kind]
			}
		}
		if op.Name == "match_catalog" {
			given[".documentId"] = f.ids["documentId"]
		}
		if last = f.run(f.Key, op, given); last.Code == "" {
			return given, kind
		}
	}
	f.T.Fatalf("no arguments make %s succeed: %s", op.Name, last.Message)
	return nil, ""
}

func with(given map[string]string, path, value string) map[string]string {
	given = maps.Clone(given)
	given[path] = value
	return given
}

func TestNoOperationReachesAnotherOrganization(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		own, other := stock(t, w, "ourmarker"), stock(t, w, "theirmarker")
		before, checked := other.Data(), 0
		for _, op := range w.App.Runner.Ops {
			given, subject := own.working(op)
			kit.Lacks(t, own.run(own.Key, op, given).Value.Raw, other.marker, other.ID)
			kit.Equal(t, op.Name+" with orgId", own.Try(op.Name, `{"orgId":%q}`, other.ID).Code != "", true)
			for _, path := range references(op.Input(), "") {
				// Fields that take one kind under another name, and the record itself.
				kind := map[string]string{"supplierId": "customerId", "sourceDocumentId": "documentId", "otherId": subject}[fieldOf(path)]
				kinds := slices.Sorted(maps.Keys(other.ids))
				if _, isSubject := given[path]; isSubject {
					kinds = []string{subject}
				} else if kind != "" {
					kinds = []string{kind}
				} else if other.ids[fieldOf(path)] != "" {
					kinds = []string{fieldOf(path)}
				}
				for _, kind := range kinds {
					id := other.ids[kind]
					foreign := own.run(own.Key, op, with(given, path, id))
					invented := own.run(own.Key, op, with(given, path, id[:len(id)-20]+string(model.NewID())))
					kit.Equal(t, op.Name+path+", foreign against invented",
						fmt.Sprint(foreign.Code, foreign.Message, foreign.Value.Raw), fmt.Sprint(invented.Code, invented.Message, invented.Value.Raw))
					if foreign.Code != fault.NotFound && foreign.Code != fault.InvalidArgument && foreign.Value.Raw != `{"items":[]}` {
						t.Errorf("%s%s took a foreign id: %s %s", op.Name, path, foreign.Code, foreign.Value.Raw)
					}
					checked++
				}
			}
		}
		kit.Equal(t, "enough references were found", checked > 80, true)
		kit.Equal(t, "the other firm's data", other.Data(), before)
	})
}

func TestACursorWorksOnlyWhereItCameFrom(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		own, other := stock(t, w, "ourmarker"), stock(t, w, "theirmarker")
		ownCursor := own.Call("list_contacts", `{"limit":1}`).Get("nextCursor").Str
		for _, op := range w.App.Runner.Ops {
			if op.Input().Properties.Get("cursor") == nil {
				continue
			}
			given, _ := own.working(op)
			wrong := []string{"x", "AAAAAAAAAAAAAAAAAAAAAAAAAAAA", other.Call("list_contacts", `{"limit":1}`).Get("nextCursor").Str}
			if op.Name != "list_contacts" {
				wrong = append(wrong, ownCursor)
			}
			if op.Input().Properties.Get("limit") != nil {
				if given[".limit"] = "1"; op.Name == "get_report" {
					given[".report"] = "availability"
				}
				cursor := own.run(own.Key, op, given).Value.Get("nextCursor").Str
				kit.Equal(t, op.Name+" goes on", own.run(own.Key, op, with(given, ".cursor", cursor)).Value.Get("[items,rows].0.#").Int(), 1)
				wrong = append(wrong, other.run(other.Key, op, given).Value.Get("nextCursor").Str)
			}
			for _, cursor := range wrong {
				kit.Equal(t, op.Name+" with "+cursor, own.run(own.Key, op, with(given, ".cursor", cursor)).Code, fault.InvalidArgument)
			}
		}
		own.Refused(fault.InvalidArgument, "list_contacts", `{"cursor":%q,"kind":"person"}`, ownCursor)
	})
}

func TestEachScopeAloneAllowsOnlyItsOperations(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := stock(t, w, "ourmarker")
		for _, scope := range []access.Scope{access.Read, access.Write} {
			client := f.NewClient(scope)
			listed := kit.Texts(client.RPC("tools/list", `{}`).JSON().Get("result.tools.#.name"))
			for _, op := range w.App.Runner.Ops {
				given, _ := f.working(op)
				outcome := f.run(client.Key, op, given)
				kit.Equal(t, op.Name+" listed for "+string(scope), slices.Contains(listed, op.Name), op.Scope == scope && op.In(access.All))
				if op.Scope != scope {
					kit.Equal(t, op.Name+" with "+string(scope), outcome.Code, fault.Forbidden)
					continue
				}
				kit.Equal(t, op.Name+" with "+string(scope), outcome.Message, "")
				for field := range outcome.Value.Map() {
					// An import's counts and errors are about the caller's own rows.
					if scope == access.Write && !slices.Contains([]string{"id", "version", "status", "confirmationUrl", "created", "updated", "errors"}, field) {
						t.Errorf("%s shows a write-only key %s", op.Name, field)
					}
				}
			}
		}
	})
}

func TestReadOperationsChangeNoRecord(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := stock(t, w, "ourmarker")
		before := f.Data()
		for _, op := range w.App.Runner.Ops {
			if op.ReadOnly {
				f.working(op)
			}
		}
		kit.Equal(t, "data", f.Data(), before)
	})
}

func TestAWriteOnlyKeySeesNoStoredValue(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := stock(t, w, "ourmarker")
		blind := f.NewClient(access.Write)
		args := kit.Fresh(`{"type":"materials","name":"Sand","code":"S1"}`)
		item := f.Call("create_catalog_item", args)
		kit.Equal(t, "a replay", blind.Call("create_catalog_item", args).Raw, `{"id":"`+kit.ID(item)+`","version":1}`)

		taken := kit.Fresh(`{"type":"materials","name":"Other","code":"s1"}`)
		kit.Contains(t, f.Refused(fault.InvalidArgument, "create_catalog_item", taken), kit.ID(item))
		kit.Lacks(t, blind.Refused(fault.InvalidArgument, "create_catalog_item", taken), kit.ID(item))

		f.Create("create_invoice_draft", `{"sourceDocumentId":%q,"percent":"63"}`, f.ids["documentId"])
		tooMuch := kit.Fresh(`{"sourceDocumentId":"` + f.ids["documentId"] + `","percent":"50"}`)
		kit.Contains(t, f.Refused(fault.InvalidState, "create_invoice_draft", tooMuch), "3.70")
		kit.Lacks(t, blind.Refused(fault.InvalidState, "create_invoice_draft", tooMuch), "3.70")
	})
}
