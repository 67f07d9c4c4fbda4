package i18n

import "strings"

// Sentences are texts that are said one after another.
type Sentences []Text

// In implements Text.
func (s Sentences) In(language Language) string {
	said := make([]string, len(s))
	for i, text := range s {
		said[i] = text.In(language)
	}
	return strings.Join(said, " ")
}
