package identity

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/testkit/assert"
)

// The emulator sends no mail, so a stand-in hears the request.
func TestResetMailIsAskedForInThePersonsLanguage(t *testing.T) {
	locales := make(chan string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		locales <- r.Header.Get("X-Firebase-Locale")
		_, _ = io.WriteString(w, "{}")
	}))
	defer server.Close()
	t.Setenv(EmulatorVariable, server.Listener.Addr().String())
	for language, want := range map[i18n.Language]string{i18n.Portuguese: "pt-PT", i18n.English: "en"} {
		assert.Check(t, NewFirebase("demo-mail", true).SendPasswordReset(t.Context(), "ana@cliente.example", language))
		assert.Equal(t, "locale", <-locales, want)
	}
}
