package console

import (
	"maps"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// label words a code that records hold: a status, a value or a field's name. An unknown one stays as it is.
func label(code string, language i18n.Language) string {
	if phrase, ok := allLabels()[code]; ok {
		return phrase.In(language)
	}
	return code
}

// allLabels adds the words that each kind of record brings.
var allLabels = sync.OnceValue(func() map[string]i18n.Phrase {
	all := map[string]i18n.Phrase{}
	for _, kind := range office.Kinds() {
		about := kind.Info()
		maps.Copy(all, about.Labels)
		all[about.Name], all[about.Section] = about.One, about.Many
	}
	maps.Copy(all, labels)
	return all
})

func phraseIn(about *record.About, code string) (phrase i18n.Phrase, ok bool) {
	if about != nil {
		if phrase, ok = about.Labels[code]; ok {
			return phrase, true
		}
	}
	phrase, ok = allLabels()[code]
	return phrase, ok
}

func hasLabel(about *record.About, code string) bool {
	_, ok := phraseIn(about, code)
	return ok
}

// labelIn prefers a kind's own word. A code that has none is at least spelled as words.
func (v *visit) labelIn(about *record.About, code string) string {
	if phrase, ok := phraseIn(about, code); ok {
		return v.say(phrase)
	}
	return capitalized(spelled(code))
}

func (v *visit) fieldLabel(about *record.About, f field) string {
	if f.widget == hoursWidget {
		return v.label("hours")
	}
	if !hasLabel(about, f.Name) && f.refers != nil {
		return v.say(f.refers.Info().One)
	}
	return v.labelIn(about, record.Choose(hasLabel(about, f.path), f.path, f.Name))
}

// hint is the help under a control: the label of its name and ".hint".
func (v *visit) hint(about *record.About, f field) string {
	phrase, _ := phraseIn(about, f.path+".hint")
	if about != nil {
		if own, ok := labels[about.Name+"."+f.path+".hint"]; ok {
			phrase = own
		}
	}
	return v.say(phrase)
}

func spelled(code string) string {
	return strings.ToLower(strings.ReplaceAll(capital().ReplaceAllString(code, " $0"), "_", " "))
}

func capitalized(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// actorName translates the names that the product gives where nobody chose one.
func actorName(actor model.Actor, language i18n.Language) string {
	if actor.Kind == model.ActorLocal {
		return msgLocalAssistant.In(language)
	}
	if actor.Name == "" || (actor.Kind == model.ActorAPIKey && actor.Name == "API key") {
		return label(string(actor.Kind), language)
	}
	return actor.Name
}

func (v *visit) actor(actor model.Actor) string { return actorName(actor, v.Org.Language) }
