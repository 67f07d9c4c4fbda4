package console

import (
	"net/url"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/billing"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
)

// Options lists the items and sections of a quote that its customer may take.
func (d shownDocument) Options() (options []*model.Line) {
	for i := range d.Lines {
		if line := &d.Lines[i]; line.Kind != model.Text && !line.Counted() {
			options = append(options, line)
		}
	}
	return options
}

// Replaceable lists the items that an alternative may stand in for, if the quote has one.
func (d shownDocument) Replaceable() (items []*model.Line) {
	if !slices.ContainsFunc(d.Lines, func(line model.Line) bool { return line.Effective == model.Alternative }) {
		return nil
	}
	return slices.Collect((&billing.Contract{Lines: d.Lines}).Items)
}

// IsOutdated reports whether saving the draft again would remove an obstacle.
func (d shownDocument) IsOutdated() bool {
	return slices.ContainsFunc(d.Obstacles, func(obstacle model.Obstacle) bool { return obstacle.Outdated })
}

// Where returns the page on which a person removes an obstacle.
func (d shownDocument) Where(obstacle model.Obstacle) string {
	if obstacle.Day != "" {
		return d.Base + "/hours?week=" + string(obstacle.Day)
	}
	return d.Base + "/" + obstacle.Section + "/" + string(obstacle.ID)
}

// choiceOfOptions reads the lines that the form of a quote's acceptance has ticked.
func (v *visit) choiceOfOptions() billing.Choice {
	ids := func(name string) []model.ID {
		return each(v.r.PostForm[name], func(id string) model.ID { return model.ID(id) })
	}
	return billing.Choice{Taken: ids("taken"), Replaced: ids("replaced")}
}

func refresh(v *visit) error { return v.back(sales.Refresh(v.ctx, v.person, v.seen())) }

func answerCredit(v *visit) error {
	typed, problem := readNumber(v.r.PostFormValue("credited"), v.Org.Language)
	if problem != nil {
		return fault.Invalid("credited", problem)
	}
	answer, err := readValues[model.CreditAnswer](url.Values{"credited": {typed}, "of": v.r.PostForm["of"]}, "credited", "of")
	if err != nil {
		return err
	}
	return v.back(sales.AnswerCredit(v.ctx, v.person, v.seen(), answer))
}
