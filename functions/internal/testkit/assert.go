package testkit

import (
	"flag"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/emulator"
	"github.com/aedifica/aedifica/functions/internal/testkit/assert"
)

// Has checks pairs of a gjson path and its value as text; "" means absent.
func Has(t testing.TB, value gjson.Result, pathsAndValues ...string) {
	t.Helper()
	for i := 0; i < len(pathsAndValues); i += 2 {
		path, want := pathsAndValues[i], pathsAndValues[i+1]
		if got := value.Get(path).String(); got != want {
			t.Errorf("%s is %q, want %q, in: %.1500s", path, got, want, value.Raw)
		}
	}
}

// Texts returns the strings in a JSON array.
func Texts(array gjson.Result) (texts []string) {
	for _, item := range array.Array() {
		texts = append(texts, item.String())
	}
	return texts
}

// Together runs n calls that start at the same moment, and returns their results.
func Together[T any](n int, call func(i int) T) []T {
	results, start := make([]T, n), make(chan struct{})
	var calls sync.WaitGroup
	for i := range n {
		calls.Go(func() {
			<-start
			results[i] = call(i)
		})
	}
	close(start)
	calls.Wait()
	return results
}

// Eventually waits for something to hold, and ends the test when its patience runs out.
func Eventually(t testing.TB, patience time.Duration, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// InRepo returns the path of a file in the checkout.
func InRepo(t testing.TB, name string) string {
	t.Helper()
	return filepath.Join(Must(emulator.Root())(t), filepath.FromSlash(name))
}

var update = flag.Bool("update", false, "rewrite generated files")

// Generated checks that a file in the checkout holds want, or with -update writes it.
func Generated(t testing.TB, name string, want []byte) {
	t.Helper()
	path := InRepo(t, name)
	if *update {
		Check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		Check(t, os.WriteFile(path, want, 0o644))
	}
	Equal(t, name+" is out of date; run this test with -update", string(Must(os.ReadFile(path))(t)), string(want))
}

// The checks of package assert, so that a test of the whole product needs one import.
var (
	Check    = assert.Check
	Contains = assert.Contains
	Lacks    = assert.Lacks
)

// Must is assert.Must.
func Must[T any](value T, err error) func(testing.TB) T { return assert.Must(value, err) }

// Equal is assert.Equal.
func Equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	assert.Equal(t, what, got, want)
}
