package console

import (
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
)

func showProject(v *visit) error {
	project, err := projects.Get(v.ctx, v.Session, v.id())
	if err != nil {
		return err
	}
	page, err := sectionOf(projects.Kind).page(v)
	if err != nil {
		return err
	}
	page.Meta, page.Figures, page.FiguresNote = project.Meta, v.projectFigures(project.Summary), v.say(msgBeforeVAT)
	page.Actions = append(page.Actions, place{Href: v.link("projects", project.ID) + "/bill", Name: "bill", Current: true})
	return showRecord(v, page)
}

func (v *visit) projectFigures(sum *model.ProjectSummary) []fact {
	return []fact{
		{Name: "quotedNet", Value: v.euros(sum.Quoted)}, {Name: "extrasNet", Value: v.euros(sum.Extras)},
		{Name: "invoiced", Value: v.euros(sum.Invoiced)}, {Name: "cost", Value: v.euros(sum.Cost)},
		{Name: "margin", Value: v.euros(sum.Margin)}, {Name: "minutesBooked", Value: duration(sum.MinutesBooked)},
	}
}
