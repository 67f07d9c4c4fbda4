package console

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/testkit/assert"
)

// editor makes the edits that an assistant might, from few values so that lines often look alike.
type editor struct{ *rand.Rand }

func (e editor) change(line *model.Line) {
	number, word := money.Int(e.Int64N(3)), strconv.Itoa(e.IntN(3))
	edits := []func(){
		func() { line.Title = "Line " + word }, func() { line.Description = word }, func() { line.Ref = word }, func() { line.Unit = word },
		func() { line.Quantity = number }, func() { line.UnitPrice = number.Price() }, func() { line.UnitCost = number.Price() },
		func() { line.DiscountPercent = number }, func() { line.VATRate = number }, func() { line.ExemptionCode = word },
		func() { line.Mode = model.Mode(line.Mode.Values()[e.IntN(3)]) }, func() { line.CostKind = model.CostKind(line.CostKind.Values()[e.IntN(3)]) },
		func() { line.Kind = model.PositionKind(line.Kind.Values()[e.IntN(3)]) }, func() { line.Level = e.IntN(3) + 1 },
		func() { line.CatalogItemID = model.ID(word) }, func() { line.Additional = !line.Additional },
		func() { line.Measurements = []model.Measurement{{Label: word, Length: number}}[:e.IntN(2)] },
	}
	edits[e.IntN(len(edits))]()
}

func (e editor) edit(lines []model.Line, times int) []model.Line {
	lines = slices.Clone(lines)
	for range times {
		switch at := e.IntN(len(lines) + 1); {
		case at == len(lines) || e.IntN(5) == 0:
			lines = slices.Insert(lines, at, model.Line{Position: model.Position{ID: model.NewPositionID(), Kind: model.Item}})
			e.change(&lines[at])
		case e.IntN(6) == 0:
			lines = slices.Delete(lines, at, at+1)
		case e.IntN(5) == 0:
			moved := lines[at]
			lines = slices.Insert(slices.Delete(lines, at, at+1), e.IntN(len(lines)), moved)
		case e.IntN(4) == 0:
			lines[at].ID = model.NewPositionID()
		default:
			e.change(&lines[at])
		}
	}
	return lines
}

func written(line *model.Line) object {
	o := lineObject(line)
	maps.DeleteFunc(o, func(_ string, value any) bool { return textOf(value) == "" })
	return o
}

// applied returns the lines that a person would get from the ones that they saw, and the changes that are shown.
func applied(seen, present []model.Line, shown []lineChange) []object {
	edited, placed, gone := map[*model.Line]object{}, map[*model.Line]object{}, map[*model.Line]bool{}
	for _, change := range shown {
		o := written(change.From)
		for _, f := range change.fields {
			if o[f.path] = change.after[f.path]; textOf(o[f.path]) == "" {
				delete(o, f.path)
			}
		}
		if edited[change.From], gone[change.From] = o, change.To == nil || change.Moved; change.From == nil || change.Moved {
			placed[change.To] = o
		}
	}
	var lines []object
	for i := range seen {
		if o, changed := edited[&seen[i]]; !changed {
			lines = append(lines, written(&seen[i]))
		} else if !gone[&seen[i]] {
			lines = append(lines, o)
		}
	}
	// An added or a moved line is shown with its new number.
	for i := range present {
		if o, ok := placed[&present[i]]; ok {
			lines = slices.Insert(lines, i, o)
		}
	}
	return lines
}

func TestTheChangesShownTurnTheVersionSeenIntoThePresentOne(t *testing.T) {
	for seed := range uint64(400) {
		e := editor{rand.New(rand.NewPCG(seed, 16))}
		seen := e.edit(nil, e.IntN(60))
		present := e.edit(seen, e.IntN(20))
		var want []object
		for i := range present {
			want = append(want, written(&present[i]))
		}
		if got := applied(seen, present, lineChanges(seen, present)); len(got)+len(want) > 0 {
			assert.Equal(t, "seed "+strconv.FormatUint(seed, 10), got, want)
		}
	}
}

func TestLinesThatAreSentAgainOrMovedShowAsLittleAsChanged(t *testing.T) {
	seen := make([]model.Line, 50)
	for i := range seen {
		seen[i].Position = model.Position{ID: model.NewPositionID(), Kind: model.Item, Title: "Line " + strconv.Itoa(i%10), Quantity: money.Int(int64(i))}
	}
	present := append(slices.Clone(seen[1:]), seen[0])
	for i := range present {
		present[i].ID = model.NewPositionID()
	}
	present[20].UnitPrice = money.Int(450).Price()
	assert.Equal(t, "the changes", each(lineChanges(seen, present), func(c lineChange) string { return c.Change + " " + c.To.Title }), []string{"changed Line 1", "moved Line 0"})
}
