package billing

import (
	"slices"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
)

// Choice is what a customer made of a quote's options.
type Choice struct {
	// Taken are optional and alternative items, or sections of them.
	Taken []model.ID
	// Replaced are normal items that a taken alternative stands in for.
	Replaced []model.ID
}

// Apply returns a quote's outlined lines with the chosen ones counting, and the replaced ones not.
func (c Choice) Apply(offer []model.Line) ([]model.Line, error) {
	taken, replaced := setOf(c.Taken), setOf(c.Replaced)
	lines, alternative := slices.Clone(offer), false
	var (
		open []*model.Line
		// whole is the level of a section that was taken with all that it has.
		whole int
	)
	for i := range lines {
		line := &lines[i]
		for line.Kind == model.Section && len(open) > 0 && open[len(open)-1].Level >= line.Level {
			open = open[:len(open)-1]
		}
		if line.Kind == model.Section && line.Level <= whole {
			whole = 0
		}
		// Each line states its own mode, since its section may be about to count.
		if !line.Counted() {
			line.Mode = line.Effective
		}
		switch {
		case !line.Counted() && (taken[line.ID] || whole > 0):
			alternative = alternative || line.Effective == model.Alternative
			if line.Mode = ""; line.Kind == model.Section && whole == 0 {
				whole = line.Level
			}
			for _, section := range open {
				section.Mode = ""
			}
			delete(taken, line.ID)
		case line.Counted() && line.Kind == model.Item && replaced[line.ID]:
			line.Mode = model.Alternative
			delete(replaced, line.ID)
		}
		if line.Kind == model.Section {
			open = append(open, line)
		}
	}
	if len(taken)+len(replaced) > 0 {
		return nil, fault.New(fault.InvalidArgument, msgNotAnOption)
	}
	if len(c.Replaced) > 0 && !alternative {
		return nil, fault.New(fault.InvalidArgument, msgReplacedByNothing)
	}
	return lines, nil
}

func setOf(ids []model.ID) map[model.ID]bool {
	set := make(map[model.ID]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}
