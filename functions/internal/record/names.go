package record

import (
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// FillNames reads the records that names refer to, in one round trip, and fills in each that is still empty.
func FillNames(ctx context.Context, tenant *access.Tenant, names []model.Name) error {
	names = slices.DeleteFunc(slices.Clone(names), func(name model.Name) bool { return name.ID == "" || *name.Into != "" })
	if len(names) == 0 {
		return nil
	}
	keys := make([]store.Key, len(names))
	for i, name := range names {
		keys[i] = tenant.Key(Named(name.Kind).Info().Collection, name.ID)
	}
	rows, err := tenant.Get(ctx, Distinct(keys)...)
	if err != nil {
		return err
	}
	found := make(map[store.Key]string, len(rows))
	for _, row := range rows {
		named, err := store.Decode[struct {
			Name string `json:"name"`
		}](row)
		if err != nil {
			return err
		}
		found[row.Key] = named.Name
	}
	for i, name := range names {
		*name.Into = found[keys[i]]
	}
	return nil
}

func namesIn[R model.Record](records []R) (names []model.Name) {
	for _, record := range records {
		names = append(names, record.Names()...)
	}
	return names
}
