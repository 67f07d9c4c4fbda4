package ops

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
	"github.com/aedifica/aedifica/functions/internal/record"
)

func projectOps() []*Op {
	return []*Op{
		Define(Reads, About{
			"list_projects", "List projects", standard, "/v1/projects",
			"List jobs (obras). To compare their margins, use get_report.",
		}, projects.List),
		Define(Reads, About{
			"get_project", "Get a project", standard, "/v1/projects/{id}",
			"Read one job with its revenue, budget and actual cost, margin, hours, and what is unbilled, paid and open.",
		}, func(ctx context.Context, s *record.Session, in record.ByID) (*model.Project, error) {
			return projects.Get(ctx, s, in.ID)
		}),
	}
}
