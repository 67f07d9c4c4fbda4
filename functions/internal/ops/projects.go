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
			"List the firm's jobs. With withSummary, see which of them make or lose money.",
		}, projects.List),
		Define(Reads, About{
			"get_project", "Get a project", standard, "/v1/projects/{id}",
			"Read one job with its summary in net euros: accepted quotes, approved extras, invoiced, hours, estimated cost and margin.",
		}, func(ctx context.Context, s *record.Session, in record.ByID) (*model.Project, error) {
			return projects.Get(ctx, s, in.ID)
		}),
	}
}
