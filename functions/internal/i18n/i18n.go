// Package i18n holds text that exists in Portuguese and English.
//
// Each package keeps its catalogue of phrases in a messages.go. A phrase is a
// variable, so a missing one fails to compile and none is loaded at start.
package i18n

import (
	"fmt"

	"github.com/aedifica/aedifica/functions/internal/codec"
)

// Language is a language that Aedifica speaks.
type Language string

// The languages. Any other value reads as English.
const (
	Portuguese Language = "pt"
	English    Language = "en"
)

// Values lists the languages.
func (Language) Values() []string { return codec.Strings(Portuguese, English) }

// Text is something that can be said in either language.
type Text interface {
	In(Language) string
}

// Phrase is a catalogue entry. Both sides take the same fmt verbs.
type Phrase struct{ EN, PT string }

// In returns the phrase as written.
func (p Phrase) In(language Language) string {
	if language == Portuguese {
		return p.PT
	}
	return p.EN
}

// With fills the phrase's verbs. An argument that is a Text is translated too.
func (p Phrase) With(args ...any) Text { return filled{p, args} }

type filled struct {
	phrase Phrase
	args   []any
}

func (f filled) In(language Language) string {
	args := make([]any, len(f.args))
	for i, arg := range f.args {
		if text, ok := arg.(Text); ok {
			arg = text.In(language)
		}
		args[i] = arg
	}
	return fmt.Sprintf(f.phrase.In(language), args...)
}
