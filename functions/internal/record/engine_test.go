package record_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/testkit/assert"
	"github.com/aedifica/aedifica/functions/internal/testkit/local"
)

// A locker is a kind that uses each of the engine's mechanisms, and nothing of a subject.
type locker struct {
	Code   string   `json:"code,omitzero"`
	Room   string   `json:"room,omitzero"`
	Tools  int      `json:"tools,omitzero"`
	NextTo model.ID `json:"nextTo,omitzero"`
	Sealed bool     `json:"sealed,omitzero" is:"server"`
	model.Meta
}

type inRoom struct {
	Room string `json:"room,omitzero"`
	record.Listing
}

func (f inRoom) Selection() record.Selection[*locker] {
	return record.Selection[*locker]{Listing: f.Listing, Facets: []string{record.Facet("room", f.Room)}}
}

var lockers = &record.Kind[*locker]{
	About: record.About{
		Name: "locker", Collection: "lockers", Section: "lockers",
		One: i18n.Phrase{EN: "locker", PT: "cacifo"}, Many: i18n.Phrase{EN: "lockers", PT: "cacifos"},
	},
	Versioned: true,
	Facets:    func(l *locker) []string { return []string{record.Facet("room", l.Room)} },
	Frozen:    func(l *locker) error { return record.FrozenUnless(strconv.FormatBool(l.Sealed), "false") },
	Reserved:  func(l *locker) string { return record.Choose(l.Sealed, "sealed", "") },
	Links:     func(l *locker) []record.Link { return []record.Link{record.LinkTo("nextTo", "lockers", l.NextTo)} },
	Claims: func(l *locker) []record.Claim {
		return []record.Claim{{ID: model.ID("locker-" + l.Code), Code: fault.InvalidState, Path: "code", Refusal: i18n.Phrase{EN: "is taken.", PT: "já existe."}}}
	},
	Tallies: func(l *locker) []record.Tally {
		return []record.Tally{{ID: model.ID(l.Room), Sums: map[string]int64{"tools": int64(l.Tools)}}}
	},
}

func init() { record.Register(lockers) }

type bench struct {
	*local.Firm
	t       *testing.T
	session *record.Session
}

func benchOf(t *testing.T, f *local.Firm) bench {
	return bench{f, t, record.ForAssistant(f.Caller(), "")}
}

func (b bench) create(l locker) (*locker, error) {
	return lockers.Create(b.t.Context(), b.session, &l, string(model.NewID()))
}

func (b bench) patch(l *locker, patch string) (*locker, error) {
	read := assert.Must(schema.Read[schema.Patch[*locker]]([]byte(patch)))(b.t)
	return lockers.Update(b.t.Context(), b.session, record.VersionRef{ID: l.ID, Version: l.Version}, read)
}

func (b bench) tools(room model.ID) int64 { return b.Row(store.Tallies, room).Counts["tools"] }

func codeOf[T any](_ T, err error) fault.Code {
	if err == nil {
		return ""
	}
	return fault.From(err).Code
}

func TestAKeyMakesOneRecordAndAFailureDoesNotSpendIt(t *testing.T) {
	b := benchOf(t, local.NewFirm(t))
	create := func(l locker) (*locker, error) { return lockers.Create(t.Context(), b.session, &l, "key") }
	assert.Equal(t, "a missing link", codeOf(create(locker{Code: "a", NextTo: "nothing"})), fault.InvalidArgument)
	first := assert.Must(create(locker{Code: "a", Room: "hall", Tools: 2}))(t)
	assert.Equal(t, "a replay", assert.Must(create(locker{Code: "a", Room: "hall", Tools: 2}))(t), first)
	assert.Equal(t, "other data", codeOf(create(locker{Code: "b"})), fault.IdempotencyConflict)
	assert.Equal(t, "counted", b.tools("hall"), 2)
}

func TestAPatchMovesClaimsAndTalliesAndKeepsVersions(t *testing.T) {
	b := benchOf(t, local.NewFirm(t))
	first := assert.Must(b.create(locker{Code: "a", Room: "hall", Tools: 2}))(t)
	assert.Equal(t, "a taken claim", codeOf(b.create(locker{Code: "a"})), fault.InvalidState)

	moved := assert.Must(b.patch(first, `{"code":"b","room":"yard","tools":5}`))(t)
	assert.Equal(t, "tallies", []int64{b.tools("hall"), b.tools("yard")}, []int64{0, 5})
	assert.Equal(t, "a freed claim", codeOf(b.create(locker{Code: "a"})), "")
	assert.Equal(t, "a patch to a taken claim", codeOf(b.patch(moved, `{"code":"a"}`)), fault.InvalidState)
	assert.Equal(t, "a stale version", codeOf(b.patch(first, `{"tools":9}`)), fault.VersionConflict)
	assert.Equal(t, "the first version", assert.Must(lockers.GetVersion(t.Context(), b.session, first.ID, 1))(t).Room, "hall")
	assert.Equal(t, "the tally after refusals", b.tools("yard"), 5)
}

func TestAnotherFirmsRecordLooksMissing(t *testing.T) {
	b := benchOf(t, local.NewFirm(t))
	theirs := assert.Must(benchOf(t, b.Another()).create(locker{Code: "a"}))(t)
	assert.Equal(t, "get", codeOf(lockers.Get(t.Context(), b.session, theirs.ID)), fault.NotFound)
	assert.Equal(t, "patch", codeOf(b.patch(theirs, `{}`)), fault.NotFound)
	assert.Equal(t, "link", codeOf(b.create(locker{Code: "b", NextTo: theirs.ID})), fault.InvalidArgument)
	assert.Equal(t, "their claim is no obstacle", codeOf(b.create(locker{Code: "a"})), "")
}

func TestOnlyAPersonChangesWhatIsReserved(t *testing.T) {
	b := benchOf(t, local.NewFirm(t))
	assert.Equal(t, "made sealed", codeOf(b.create(locker{Code: "z", Sealed: true})), fault.Forbidden)
	first, second := assert.Must(b.create(locker{Code: "a"}))(t), assert.Must(b.create(locker{Code: "b"}))(t)
	seal := func(secondVersion int) error {
		return record.Step(t.Context(), b.Owner, lockers, "seal", func(_ *access.Change, l *locker) error { l.Sealed = true; return nil },
			record.VersionRef{ID: first.ID, Version: 1}, record.VersionRef{ID: second.ID, Version: secondVersion})
	}
	assert.Equal(t, "a step on a version that was not shown", codeOf(0, seal(2)), fault.VersionConflict)
	assert.Check(t, seal(1))
	assert.Equal(t, "a frozen record", codeOf(b.patch(assert.Must(lockers.Get(t.Context(), b.session, first.ID))(t), `{"tools":1}`)), fault.InvalidState)
}

func TestAListGivesEachRecordOnceWhileOthersWrite(t *testing.T) {
	b := benchOf(t, local.NewFirm(t))
	var want, got []string
	for i := range 20 {
		made := assert.Must(b.create(locker{Code: strconv.Itoa(i), Room: record.Choose(i%3 == 0, "yard", "hall"), Meta: model.Meta{Archived: i == 4}}))(t)
		if made.Room == "hall" && !made.Archived {
			want = append([]string{made.Code}, want...)
		}
	}
	filter := inRoom{Room: "hall"}
	for filter.Limit = 5; ; {
		page := assert.Must(lockers.List(t.Context(), b.session, filter))(t)
		for _, l := range page.Items {
			got = append(got, l.Code)
		}
		assert.Must(b.create(locker{Code: string(model.NewID()), Room: "hall"}))(t)
		if filter.Cursor = page.NextCursor; filter.Cursor == "" {
			break
		}
		assert.Equal(t, "the cursor under another filter", codeOf(lockers.List(t.Context(), b.session, inRoom{"yard", filter.Listing})), fault.InvalidArgument)
	}
	assert.Equal(t, "newest first", got, want)
}

func TestAReplayWritesWhatTheSavesDid(t *testing.T) {
	b := benchOf(t, local.NewFirm(t))
	assert.Must(b.patch(assert.Must(b.create(locker{Code: "a", Room: "hall", Tools: 2}))(t), `{"code":"b","tools":3}`))(t)
	assert.Must(b.create(locker{Code: "c", Room: "hall", Tools: 4}))(t)
	rows := assert.Must(b.session.Query(t.Context(), store.Query{Collection: lockers.Collection, Limit: 10, WithTags: true}))(t)
	c := access.Unattended(b.Store, b.Owner.Org)
	assert.Check(t, lockers.Replay(t.Context(), c, rows))
	assert.Equal(t, "two claims and a tally", len(c.Writes()), 3)
	for _, write := range c.Writes() {
		stored := b.Row(write.Row.Key.Collection, model.ID(write.Row.Key.ID))
		assert.Equal(t, write.Row.Key.ID, fmt.Sprint(string(write.Row.Data), write.Row.Counts), fmt.Sprint(string(stored.Data), stored.Counts))
	}
}
