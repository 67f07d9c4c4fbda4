package purchases

import (
	"cmp"
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// MaxSorted is how many purchases one step takes.
const MaxSorted = 200

// Sorting is what a person says of several purchases at once. What it leaves out stays as it is.
type Sorting struct {
	ProjectID model.ID       `json:"projectId,omitzero"`
	Overhead  bool           `json:"overhead,omitzero"`
	CostKind  model.CostKind `json:"costKind,omitzero"`
	// PaidDate is given to those that have none.
	PaidDate model.Date `json:"paidDate,omitzero"`
}

// Sort applies a sorting to purchases that are all still as they were shown, or to none.
func Sort(ctx context.Context, person *access.Person, sorting Sorting, shown ...record.VersionRef) error {
	switch {
	case len(shown) == 0 || len(shown) > MaxSorted:
		return fault.New(fault.InvalidArgument, msgTickSome.With(MaxSorted))
	case sorting == Sorting{}:
		return fault.New(fault.InvalidArgument, msgSaySomething)
	}
	return record.Step(ctx, person, Kind, "update", func(_ *access.Change, p *model.Purchase) error {
		if sorting.ProjectID != "" || sorting.Overhead {
			p.ProjectID, p.Overhead = sorting.ProjectID, sorting.Overhead
		}
		p.CostKind, p.PaidDate = cmp.Or(sorting.CostKind, p.CostKind), cmp.Or(p.PaidDate, sorting.PaidDate)
		return check(p)
	}, shown...)
}
