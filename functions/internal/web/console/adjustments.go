package console

import (
	"strconv"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/catalog"
)

func (v *visit) riseTitle(rise model.PriceRise) string {
	sign := ""
	if rise.Percent.Sign() > 0 {
		sign = "+"
	}
	return v.label(string(rise.Field)) + " " + sign + v.percent(rise.Percent)
}

// notRestored counts the items that an undo had to leave, because their values had changed since.
func (v *visit) notRestored(a *model.PriceAdjustment) string {
	left := a.Result.Changed - a.Restored
	switch {
	case a.Status != model.AdjustmentUndone || left == 0:
		return ""
	case a.Percent.Sign() > 0:
		return v.say(msgStillRaised.With(left))
	}
	return v.say(msgStillLowered.With(left))
}

func adjustmentEntries(v *visit, list []*model.PriceAdjustment) ([]entry, error) {
	suppliers, err := v.contactNames(each(list, func(a *model.PriceAdjustment) model.ID { return a.SupplierID })...)
	return each(list, func(a *model.PriceAdjustment) entry {
		return entry{
			Href: v.link(catalog.Adjustments.Section, a.ID), Title: v.riseTitle(a.PriceRise), Status: string(a.Status),
			Detail: dotted(v.say(msgItemsChanged.With(a.Result.Changed)), v.notRestored(a), a.Category, suppliers[a.SupplierID], v.label(string(a.Type)), v.when(a.CreatedAt)),
		}
	}), err
}

func showAdjustment(v *visit) error {
	adjustment, err := catalog.Adjustments.Get(v.ctx, v.Session, v.id())
	if err != nil {
		return err
	}
	page, err := sectionOf(catalog.Adjustments).page(v)
	if err != nil {
		return err
	}
	result := adjustment.Result
	page.Title, page.Meta, page.Status = v.riseTitle(adjustment.PriceRise), adjustment.Meta, string(adjustment.Status)
	page.Facts = append(page.Facts, fact{Name: "itemsChanged", Value: strconv.Itoa(result.Changed)})
	page.Texts = append(page.Texts, fact{Name: "undo", Value: v.say(msgUndoKeeps)})
	if adjustment.Status == model.AdjustmentUndone {
		page.Facts = append(page.Facts, fact{Name: "itemsRestored", Value: strconv.Itoa(adjustment.Restored)})
	}
	if adjustment.Restored < result.Changed || adjustment.Status == model.AdjustmentUnfinished {
		page.Steps = []step{{Href: v.link(page.Section, adjustment.ID) + "/undo", Name: "undo", Question: v.say(msgUndoHowMany.With(result.Changed - adjustment.Restored))}}
	}
	page.Related = []listing{{Section: "examples", Entries: each(result.Sample, func(change model.PriceChange) entry {
		return entry{Href: v.link(catalog.Kind.Section, change.ID), Title: change.Name, Amount: v.euros(change.Before) + " → " + v.euros(change.After)}
	})}}
	return showRecord(v, page)
}

func undoAdjustment(v *visit) error { return v.back(catalog.Undo(v.ctx, v.person, v.seen())) }

func showAdjustmentForm(v *visit, f *form, refusal error) error {
	page := formPage{Title: v.say(catalog.Adjustments.One), Intro: v.say(msgAdjustIntro), Back: "/" + catalog.Adjustments.Section}
	return showForm(v, page, f, refusal)
}

func adjustmentForm(v *visit) *form { return sectionOf(catalog.Adjustments).form(v) }

func showNewAdjustment(v *visit) error { return showAdjustmentForm(v, adjustmentForm(v), nil) }

func adjustPrices(v *visit) error {
	f := adjustmentForm(v).posted()
	rise, err := readForm[model.PriceRise](f)
	var done catalog.Adjusted
	if err == nil {
		done, err = catalog.Adjust(v.ctx, v.Session, catalog.Adjusting{PriceRise: rise}, f.key)
	}
	if err != nil {
		return showAdjustmentForm(v, f, err)
	}
	return v.goTo(markedSaved("/" + catalog.Adjustments.Section + "/" + string(done.ID)))
}

var (
	msgItemsChanged = i18n.Phrase{EN: "Items changed: %d", PT: "Artigos alterados: %d"}
	msgStillRaised  = i18n.Phrase{EN: "Still raised or changed since: %d", PT: "Ainda aumentados ou alterados entretanto: %d"}
	msgStillLowered = i18n.Phrase{EN: "Still lowered or changed since: %d", PT: "Ainda reduzidos ou alterados entretanto: %d"}
	msgUndoHowMany  = i18n.Phrase{EN: "Items to get their old values back: %d.", PT: "Artigos que voltam ao valor antigo: %d."}
	msgAdjustIntro  = i18n.Phrase{
		EN: "Changes every catalog item that fits the filters. Documents keep their values, and you can undo it.",
		PT: "Altera todos os artigos do catálogo abrangidos pelos filtros. Os documentos mantêm os seus valores, e pode reverter.",
	}
	msgUndoKeeps = i18n.Phrase{
		EN: "Undoing brings back the old values. A value that has been changed since stays as it is, so undo a later adjustment first.",
		PT: "Reverter repõe os valores antigos. Um valor que tenha sido alterado entretanto fica como está, por isso reverta primeiro uma atualização posterior.",
	}
)
