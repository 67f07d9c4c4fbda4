package sales

import (
	"cmp"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/files/typeface"
	"github.com/aedifica/aedifica/functions/internal/model"
)

// warnOfUnprintable points out the characters that a PDF would show as a mark, while they can still be changed.
func warnOfUnprintable(meta *model.Meta, org *model.Organization, lines []model.Line, texts ...string) {
	var (
		found  []rune
		places []string
	)
	check := func(place string, texts ...string) {
		var here []rune
		for _, text := range texts {
			here = typeface.Unprintable(here, text)
		}
		if here != nil {
			found, places = typeface.Unprintable(found, string(here)), append(places, place)
		}
	}
	check(msgInTheFirm.In(org.Language), slices.Concat(partyTexts(org.Party), []string{org.Licence, org.Footer})...)
	check(msgInTheHeading.In(org.Language), texts...)
	for i := range lines {
		line := &lines[i]
		texts := []string{line.Ref, line.Title, line.Description, line.Unit}
		for _, row := range line.Measurements {
			texts = append(texts, row.Label)
		}
		check(cmp.Or(line.PrintedNumber(), string(line.ID)), texts...)
	}
	if found != nil {
		meta.Warn(org.Language, "unprintable", msgUnprintable.With(string(found), model.Enumerate(places)))
	}
}

func partyTexts(party model.Party) []string { return append(party.Address.Lines(), party.Name) }

// printedTexts are what a document prints beside its lines and the firm's own details.
func printedTexts(doc *model.Document, parties model.Parties) []string {
	return slices.Concat(partyTexts(parties.Customer), parties.Site.Lines(), []string{parties.Project, doc.Title, doc.Intro, doc.Closing})
}
