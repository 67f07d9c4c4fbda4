package faults_test

import (
	"bytes"
	"context"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/tools/storeproxy"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

// behindProxy returns a world that reaches Firestore directly, and the address of another that reaches it through the proxy.
func behindProxy(t *testing.T, delay time.Duration) (direct *kit.World, proxy *storeproxy.Lossy, url string) {
	t.Helper()
	direct = kit.OnEmulators(t)
	proxy = kit.Must(storeproxy.StartLossy(t.Context(), direct.App.Settings.FirestoreEmulator, delay))(t)
	return direct, proxy, kit.OnEmulators(t, kit.Config{Env: map[string]string{"FIRESTORE_EMULATOR_HOST": proxy.Addr}}).URL
}

// strike gives the first commits that write to a collection their fates, and returns how many it has struck.
func strike(proxy *storeproxy.Lossy, collection store.Collection, fates ...storeproxy.Fate) (struck func() int) {
	var seen atomic.Int64
	proxy.Inject(func(call storeproxy.Call) storeproxy.Fate {
		if call.Method == "Commit" && bytes.Contains(call.Request, []byte("/"+collection+"/")) {
			if n := int(seen.Add(1)); n <= len(fates) {
				return fates[n-1]
			}
		}
		return storeproxy.Deliver
	})
	return func() int { return min(int(seen.Load()), len(fates)) }
}

func TestALostCommitIsAppliedOnce(t *testing.T) {
	t.Parallel()
	const request, answer = storeproxy.LoseRequest, storeproxy.LoseAnswer
	w, proxy, url := behindProxy(t, 0)
	for name, c := range map[string]struct {
		fates []storeproxy.Fate
		want  fault.Code
		saved bool
	}{
		"the answer":    {[]storeproxy.Fate{answer}, "", true},
		"the request":   {[]storeproxy.Fate{request}, "", true},
		"both answers":  {[]storeproxy.Fate{answer, answer}, fault.Unavailable, true},
		"both requests": {[]storeproxy.Fate{request, request}, fault.Unavailable, false},
	} {
		t.Run(name, func(t *testing.T) {
			f := w.NewFirm(t)
			f.URL = url
			create := kit.Fresh(`{"type":"materials","name":"Brick","code":"B1"}`)
			struck := strike(proxy, store.Audit, c.fates...)
			kit.Equal(t, "the create", f.Try("create_catalog_item", create).Code, c.want)
			kit.Equal(t, "commits lost", struck(), len(c.fates))
			kit.Equal(t, "saved", len(w.Rows(f.ID, store.CatalogItems)) == 1, c.saved)
			item := f.Call("create_catalog_item", create)

			strike(proxy, store.Audit, c.fates...)
			kit.Equal(t, "the update", f.Try("update_catalog_item", kit.Patching(item, `{"code":"B2"}`)).Code, c.want)
			want := map[bool]string{true: `[["B2",2]]`, false: `[["B1",1]]`}[c.saved]
			kit.Has(t, f.Call("list_catalog_items", `{}`), "items.#.[code,version]", want)
		})
	}
}

func TestALostAnswerDoesNotMakeASignedRequestAReplay(t *testing.T) {
	t.Parallel()
	w, proxy, url := behindProxy(t, 0)
	key := kit.Must(w.NewFirm(t).Person().CreateKey(t.Context(), access.KeySpec{Signed: true}))(t)
	signedAt := func(at time.Time) kit.Outcome {
		timestamp := strconv.FormatInt(at.Unix(), 10)
		return attempt(&kit.Client{T: t, URL: url, Key: key.Secret}, "whoami", `{}`, wire.TimestampHeader, timestamp,
			wire.SignatureHeader, wire.Sign(key.SigningSecret, timestamp, []byte(callBody("whoami", `{}`))))
	}
	struck, now := strike(proxy, store.InstallationRates, storeproxy.LoseAnswer), time.Now()
	kit.Equal(t, "the request whose answer was lost", signedAt(now).Code, fault.Unavailable)
	kit.Equal(t, "commits lost", struck(), 1)
	kit.Equal(t, "signed anew", signedAt(now.Add(time.Second)).Code, "")
	kit.Equal(t, "a true replay", signedAt(now.Add(time.Second)).Code, fault.Unauthenticated)
}

func TestRetriesConvergeOnABadNetwork(t *testing.T) {
	t.Parallel()
	w, proxy, url := behindProxy(t, 2*time.Millisecond)
	j, random := newJob(t, w, 4), seeded(-1)
	var choosing sync.Mutex
	proxy.Inject(func(storeproxy.Call) storeproxy.Fate {
		choosing.Lock()
		defer choosing.Unlock()
		switch n := random.IntN(100); {
		case n < 2:
			proxy.Cut()
			proxy.Mend(t.Context())
		case n < 12:
			return storeproxy.LoseRequest
		case n < 35:
			return storeproxy.LoseAnswer
		}
		return storeproxy.Deliver
	})
	j.work(j.at(url), 20)
	j.checkBooks(w)
}

// Each outage is mostly waiting, so they all run at once.
func TestTheServerOutlivesAnOutage(t *testing.T) {
	t.Parallel()
	var outages sync.WaitGroup
	for name, begin := range map[string]func(context.Context, *storeproxy.Lossy) (end func()){
		"connections are cut": func(ctx context.Context, proxy *storeproxy.Lossy) func() {
			proxy.Cut()
			return func() { proxy.Mend(ctx) }
		},
		"no answer comes": func(_ context.Context, proxy *storeproxy.Lossy) func() {
			proxy.Inject(func(storeproxy.Call) storeproxy.Fate { return storeproxy.WithholdAnswer })
			return func() { proxy.Inject(nil) }
		},
		"no answer to a commit comes": func(_ context.Context, proxy *storeproxy.Lossy) func() {
			strike(proxy, store.Audit, storeproxy.WithholdAnswer, storeproxy.WithholdAnswer)
			return func() { proxy.Inject(nil) }
		},
	} {
		outages.Go(func() {
			t.Run(name, func(t *testing.T) {
				w, proxy, url := behindProxy(t, 0)
				j := newJob(t, w, 1)
				j.work(j.at(url), 3)
				end, began := begin(t.Context(), proxy), time.Now()
				kit.Contains(t, j.clerks[0].step(j.at(url)), "may or may not have been saved")
				kit.Equal(t, "answered within the two deadlines", time.Since(began) < 2*ops.Deadline, true)
				end()
				j.work(j.at(url), 3)
				j.checkBooks(w)
			})
		})
	}
	outages.Go(func() {
		t.Run("the connection falls silent for good", func(t *testing.T) {
			w, proxy, url := behindProxy(t, 0)
			f := w.NewFirm(t)
			f.URL = url
			f.Call("whoami", `{}`)
			proxy.Silence()
			eventually(t, func() string { return f.Try("whoami", `{}`).Message })
		})
	})
	outages.Wait()
}
