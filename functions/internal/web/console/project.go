package console

import "github.com/aedifica/aedifica/functions/internal/office/projects"

func showProject(v *visit) error {
	project, err := projects.Get(v.ctx, v.Session, v.id())
	if err != nil {
		return err
	}
	page, err := sectionOf(projects.Kind).page(v)
	if err != nil {
		return err
	}
	page.Meta, page.Summary = project.Meta, project.Summary
	page.Actions = append(page.Actions, place{Href: v.link("projects", project.ID) + "/bill", Name: "bill", Current: true})
	if project.Summary.Retained.Sign() > 0 {
		page.Actions = append(page.Actions, place{Href: v.link("projects", project.ID) + "/retention", Name: "releaseAll"})
	}
	page.Charts = v.jobCharts(project.Summary)
	return showRecord(v, page)
}
