package console

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/web/ui"
)

// explain rewords for a person what is worded for an assistant.
func (v *visit) explain(err error) string {
	failure := fault.From(err)
	switch {
	case failure.CurrentVersion > 0:
		return v.say(msgChangedMeanwhile)
	case failure.Code == fault.NotFound && failure.Text != i18n.Text(msgOtherFirm) && v.r.Method != http.MethodPost:
		return v.say(msgNoPage)
	case failure.Code == fault.IdempotencyConflict:
		return v.say(msgSavedBefore)
	case failure.Code == fault.Internal, failure.Code == fault.Unavailable:
		return ui.Explain(failure, v.Org.Language)
	}
	var parts []string
	if failure.Text != nil {
		parts = append(parts, v.plain(v.say(failure.Text)))
	}
	for _, problem := range failure.Problems {
		parts = append(parts, strings.TrimPrefix(v.pathLabel(problem.Path)+": "+v.plain(v.say(problem.Text)), ": "))
	}
	return strings.TrimSpace(strings.Join(append(parts, v.stored(failure)), " "))
}

// stored returns what a refusal tells of the firm's data, unless it would show an id.
func (v *visit) stored(failure *fault.Error) string {
	if failure.Stored == nil {
		return ""
	}
	text := v.plain(v.say(failure.Stored))
	return record.Choose(patterns().id.MatchString(text), "", text)
}

// pathLabel names a path such as data.editor.positions[2].unitPrice by its last field.
func (v *visit) pathLabel(path string) string {
	name, _, _ := strings.Cut(path[strings.LastIndex(path, ".")+1:], "[")
	if name == "data" || name == "patch" || name == "cursor" {
		return ""
	}
	return v.labelIn(nil, name)
}

func (v *visit) plain(message string) string { return plain(message, v.Org.Language) }

type wordPatterns struct{ aside, sentenceEnd, token, id *regexp.Regexp }

var patterns = sync.OnceValue(func() wordPatterns {
	// A first owner has the longer id of their Firebase user.
	const id = `\b(?:[a-z2-7]{20}|[A-Za-z0-9]{28})\b`
	return wordPatterns{
		aside:       regexp.MustCompile(` \((?:(?:see|veja) [a-z]+_[^)]*|` + id + `)\)`),
		sentenceEnd: regexp.MustCompile(`[.?] \p{Lu}`),
		// A quoted text is the firm's own, and stays as it is.
		token: regexp.MustCompile(`"[^"]*"|«[^»]*»|\d{4}-\d\d-\d\d(?:T[\d:]+(?:Z|[-+][\d:]+))?|[\p{L}\p{N}_]+(?:[.@-][\p{L}\p{N}_]+)*`),
		id:    regexp.MustCompile(id),
	}
})

// identifiers holds the names of tools, fields and values, and whether each is a tool.
var identifiers = sync.OnceValue(func() map[string]bool {
	known := map[string]bool{}
	var collect func(*schema.Schema)
	collect = func(s *schema.Schema) {
		for _, value := range s.Enum {
			known[value] = false
		}
		for _, property := range s.Properties {
			known[property.Name] = false
			collect(property.Schema)
		}
		if s.Items != nil {
			collect(s.Items)
		}
	}
	all := ops.All()
	for _, op := range all {
		collect(op.Input())
		collect(op.Output())
	}
	for _, op := range all {
		known[op.Name] = strings.Contains(op.Name, "_")
	}
	return known
})

// jargon marks a sentence as advice for a program.
var jargon = []string{"null", "true", "false", "id", "ids", "JSON", "patch", "idempotencyKey", "cursor"}

// alsoPortuguese are the identifiers that a Portuguese sentence may hold as words.
var alsoPortuguese = []string{"data", "note", "item", "normal", "material", "total", "local", "final", "cheque", "email", "pt", "en", "standard", "minimal"}

// plain makes a message fit for people: identifiers become their labels, dates
// are written as usual, and advice that only a program can follow is left out.
func plain(message string, language i18n.Language) string {
	message = patterns().aside.ReplaceAllString(message, "")
	var kept []string
	for len(message) > 0 {
		sentence := message
		if end := patterns().sentenceEnd.FindStringIndex(message); end != nil {
			sentence = message[:end[0]+1]
		}
		message = strings.TrimPrefix(message[len(sentence):], " ")
		forProgram := strings.Contains(sentence, "{")
		sentence = patterns().token.ReplaceAllStringFunc(sentence, func(token string) string {
			word, technical := plainWord(token, language)
			forProgram = forProgram || technical
			return word
		})
		if !forProgram || kept == nil {
			kept = append(kept, sentence)
		}
	}
	return strings.Join(kept, " ")
}

// plainWord returns what people call a token, and whether only a program has any use for it.
func plainWord(token string, language i18n.Language) (word string, technical bool) {
	var moment model.Moment
	if moment.ReadInput(token) == nil {
		day, clock, timed := strings.Cut(token, "T")
		if word = model.Date(day).Format(language); timed {
			word += ", " + clock[:len("15:04")]
		}
		return word, false
	}
	name := strings.TrimPrefix(token, "editor.")
	tool, known := identifiers()[name]
	compound := name != spelled(name) && name[0] >= 'a'
	switch phrase, labelled := allLabels()[name]; {
	case slices.Contains(jargon, name):
		return token, true
	case !known, !compound && (language != i18n.Portuguese || name[0] < 'a' || slices.Contains(alsoPortuguese, name)):
		return token, false
	case labelled && !tool:
		word, _, _ = strings.Cut(phrase.In(language), " (")
		return record.Choose(language == i18n.Portuguese, "«"+word+"»", "“"+word+"”"), false
	default:
		return spelled(name), true
	}
}
