package faults_test

import (
	"crypto/sha256"
	"encoding/base64"
	"path"
	"strings"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// mangled is the start of a genuine string, and then anything.
func mangled(genuine string, keep uint8, rest string) string {
	return genuine[:min(int(keep), len(genuine))] + rest
}

func FuzzTokens(f *testing.F) {
	firm := onLocalStore(f)
	link := path.Base(firm.must(f, "render_document_pdf_link", `{"id":"$quote"}`).Get("url").Str)
	for _, rest := range []string{"", " ", "\x00", "/../a", "\xff", access.TestKeyPrefix, access.AccessTokenPrefix + "a", access.ServicePrefix + "a_b"} {
		for _, keep := range []uint8{0, 9, 30, 255} {
			f.Add(keep, rest)
		}
	}
	f.Fuzz(func(t *testing.T, keep uint8, rest string) {
		check := func(genuine string, refusal fault.Code, use func(token string) error) {
			token, before := mangled(genuine, keep, rest), firm.db.writes.Load()
			if err := use(token); token == genuine {
				kit.Check(t, err)
			} else if !fault.Is(err, refusal) || firm.db.writes.Load() != before {
				t.Errorf("%q gave %v, after %d writes", token, err, firm.db.writes.Load()-before)
			}
		}
		check(firm.key, fault.Unauthenticated, func(token string) error {
			_, err := firm.Auth.Authenticate(t.Context(), token)
			return err
		})
		check(link, fault.NotFound, func(token string) error {
			_, _, err := sales.FollowPDFLink(t.Context(), firm.Store, firm.Auth, token)
			return err
		})
	})
}

// A cursor's seal has no secret, so what it seals is a caller's input too.
const sealBytes = 9

func sealed(binding, place string) string {
	seal := sha256.Sum256([]byte(binding + "\x00" + place))
	return base64.RawURLEncoding.EncodeToString(append(seal[:sealBytes], place...))
}

func FuzzCursors(f *testing.F) {
	firm := onLocalStore(f)
	firm.must(f, "create_contact", creating(`{"name":"Ana Dias"}`))
	firm.must(f, "update_draft_positions", patching("$quote", `{"editor":{"keepOthers":true,"positions":[`+strings.Repeat(`{"title":"a"},`, 300)+`{"title":"z"}]}}`))
	type paged struct{ tool, args, binding, cursor, place string }
	pagers := []*paged{
		{tool: "list_contacts", args: `"limit":1`, binding: "contact||||false|"},
		{tool: "search_global", args: `"query":"ana","limit":1`, binding: "search||false|ana"},
		{tool: "get_quote", args: `"id":"$quote"`, binding: "positions|$quote"},
		{tool: "compare_documents", args: `"id":"$quote"`, binding: "compare|$quote||0|0"},
	}
	for i, p := range pagers {
		p.binding = strings.NewReplacer(append(firm.names, "|", "\x00")...).Replace(string(firm.caller.Org.ID) + "|" + p.binding)
		p.cursor = firm.must(f, p.tool, `{`+p.args+`}`).Get("nextCursor").Str
		p.place = string(kit.Must(base64.RawURLEncoding.DecodeString(p.cursor))(f)[sealBytes:])
		kit.Equal(f, p.tool+"'s cursor, sealed here", sealed(p.binding, p.place), p.cursor)
		for _, rest := range []string{"", "=", "\n", "-1", "1 2 99999", "0 0 18446744073709551615", "2 9223372036854775807", "-1 -1 0", "\xff"} {
			for _, keep := range []uint8{0, 2, 255} {
				f.Add(uint8(i), keep, rest)
			}
		}
	}
	f.Fuzz(func(t *testing.T, which, keep uint8, rest string) {
		p := pagers[int(which)%len(pagers)]
		follow := func(cursor string) error {
			_, err := firm.call(t, p.tool, `{`+p.args+`,"cursor":`+quote(cursor)+`}`)
			return err
		}
		if cursor := mangled(p.cursor, keep, rest); cursor == p.cursor || cursor == "" {
			kit.Check(t, follow(cursor))
		} else if err := follow(cursor); !fault.Is(err, fault.InvalidArgument) {
			t.Errorf("%s took the cursor %q: %v", p.tool, cursor, err)
		}
		_ = follow(sealed(p.binding, mangled(p.place, keep, rest)))
	})
}
