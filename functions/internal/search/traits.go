package search

import "strings"

// traits is a set of the qualities and the kinds of work that can rule a match out, a bit for each.
type traits uint32

// Commas part the traits, and the words of one trait mean it alike.
const (
	placeWords    = "interior interno, exterior externo"
	materialWords = "pvc, alumínio, madeira, cobre, inox inoxidável, zinco, aço ferro, latão, ppr, pex multicamada, pead polietileno, granito mármore calcário, gesso pladur"
	specialWords  = "hidrófugo, fogo ignífugo, acústico, dupla duplo"
	upkeepWords   = `pintura pintar repintura, limpeza lavagem desentupimento, envernizamento verniz, afagamento raspagem lixagem decapagem,
		reparação arranjo conserto recuperação restauro reabilitação tratamento`
)

// traitWords holds the traits by their stems.
type traitWords struct {
	of map[string]traits
	// Places rival one another, and so do materials. Upkeep is work on a thing that is there already.
	places, materials, upkeep traits
	// A special quality makes a thing dearer than the plain one.
	special traits
}

func readTraits() traitWords {
	t, next := traitWords{of: map[string]traits{}}, traits(1)
	family := func(words string) (all traits) {
		for alike := range strings.SplitSeq(words, ",") {
			for _, stem := range stemsOf(alike) {
				t.of[stem] = next
			}
			all, next = all|next, next<<1
		}
		return all
	}
	t.places, t.materials, t.upkeep = family(placeWords), family(materialWords), family(upkeepWords)
	t.special = family(specialWords)
	return t
}

// rulesOut reports whether an item lacks the work that leads a line, or each has a rival of the other's quality.
func (t *traitWords) rulesOut(line, item traits) bool {
	rivals := func(family traits) bool { return line&^item&family != 0 && item&^line&family != 0 }
	return rivals(t.places) || rivals(t.materials) || (line&t.upkeep != 0 && line&item&t.upkeep == 0)
}
